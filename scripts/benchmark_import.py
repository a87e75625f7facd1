"""Time and memory of `library import`, beside the time that git takes to print the same files.

    python scripts/benchmark_import.py --library full.sqlite legalize-kr precedent-kr constitution-kr regulate-kr

Memory is the peak of the sum over the command and all its workers, with mapped files such as git's packs left out.
"""

import argparse
import json
import os
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from evaluator.law.library.clones import Clone, CloneBatch


def cpu_seconds() -> float:
    return sum(os.times()[:4])


def own_memory(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        memory = process.memory_info()
        return int(memory.rss - getattr(memory, "shared", 0))
    return 0


def measure_import(paths: list[Path], library: Path) -> dict[str, object]:
    command = [sys.executable, "-m", "evaluator", "library", "import", *paths, "--library", library, "--json"]
    started, peak, cpu = time.monotonic(), 0, cpu_seconds() - time.process_time()
    with tempfile.TemporaryFile() as out:
        process = psutil.Popen(command, stdout=out)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(map(own_memory, (process, *process.children(recursive=True)))))
            time.sleep(0.5)
        out.seek(0)
        result = json.loads(out.read().splitlines()[-1])
    return {
        "wall_seconds": round(time.monotonic() - started),
        "cpu_seconds": round(cpu_seconds() - time.process_time() - cpu),
        "peak_mb": peak // 10**6,
        "file_mb": library.stat().st_size // 10**6,
        "result": result,
    }


def measure_git(folder: Path, share: int) -> dict[str, object]:
    """Listing the whole history, and printing every version of one file in `share`, multiplied back."""
    before = cpu_seconds()
    files = Clone(folder).changes(since=())
    listed = cpu_seconds()
    batch = CloneBatch(folder, [change for versions in files[::share] for change in versions])
    size = sum(len(file.content) for file in batch if isinstance(file.content, bytes))
    printing = (cpu_seconds() - listed) * share
    return {
        "clone": str(folder),
        "list_cpu_seconds": round(listed - before),
        "print_cpu_seconds": round(printing),
        "mb": size * share // 10**6,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clones", nargs="+", type=Path)
    parser.add_argument("--library", type=Path, help="import into this file; without it, only git is timed")
    parser.add_argument("--share", type=int, default=10, help="have git print one file in so many")
    options = parser.parse_args()
    if options.library:
        print(json.dumps(measure_import(options.clones, options.library), ensure_ascii=False), flush=True)
    for folder in options.clones:
        print(json.dumps(measure_git(folder, options.share), ensure_ascii=False), flush=True)


if __name__ == "__main__":
    main()
