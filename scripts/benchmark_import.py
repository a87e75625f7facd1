"""Time `evaluator library import`, and show that its memory does not grow with the number of files."""

import argparse
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

# The versions of a law of ordinary size, copied under other names to stand for a larger corpus.
MODEL_LAW = "약관의규제에관한법률"


def measure(label: str, sources: Path, library: Path) -> None:
    command = [sys.executable, "-m", "evaluator", "library", "import", str(sources), "--library", str(library)]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"The import failed: {' '.join(command)}")
    peak = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    seconds, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    print(f"{label:28}{seconds:8.1f}{cpu:8.1f}{peak:10.0f}{library.stat().st_size / 1024**2:10.0f}", flush=True)


def write_corpus(archive: Path, laws: int, folder: Path) -> int:
    """Each copy gets words of its own, so that no two laws share a text. Returns the number of files."""
    with tarfile.open(archive) as statutes:
        files = (statutes.extractfile(member) for member in statutes if MODEL_LAW in member.name)
        versions = [file.read().decode() for file in files if file]
    for law in range(laws):
        (folder / str(law)).mkdir(parents=True)
        for number, text in enumerate(versions):
            renamed = re.sub(r"(?m)^법령ID: .*", f"법령ID: '{law:06}'", text).replace("약관", f"약관{law}")
            (folder / str(law) / f"{number}.md").write_text(renamed, encoding="utf-8")
    return laws * len(versions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--laws", type=int, nargs="*", default=[20, 200], help="sizes of the made-up corpora")
    arguments = parser.parse_args()
    print(f"{'':28}{'wall s':>8}{'CPU s':>8}{'peak MB':>10}{'file MB':>10}")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        measure("data/law", arguments.data / "law", scratch / "real.sqlite")
        measure("data/law again", arguments.data / "law", scratch / "real.sqlite")
        for laws in arguments.laws:
            files = write_corpus(arguments.data / "law" / "statutes.tar.xz", laws, scratch / str(laws))
            measure(f"{laws:,} laws in {files:,} files", scratch / str(laws), scratch / f"{laws}.sqlite")


if __name__ == "__main__":
    main()
