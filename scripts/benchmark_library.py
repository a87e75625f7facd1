"""CPU time of the `check` command on a large library, as a multiple of its time on a small one.

    python scripts/benchmark_library.py sample.sqlite full.sqlite OPINION...

The two take turns, and the least of three runs counts.
"""

import os
import subprocess
import sys


def cpu_seconds(opinion: str, library: str) -> float:
    before = sum(os.times()[2:4])
    command = ["check", opinion, "--library", library, "--as-of", "2026-02-20", "--json"]
    done = subprocess.run([sys.executable, "-m", "evaluator", *command], capture_output=True, check=False, text=True)
    if done.returncode > 1:
        sys.exit(done.stdout + done.stderr)
    return sum(os.times()[2:4]) - before


def main() -> None:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    small, large, *opinions = sys.argv[1:]
    for opinion in opinions:
        runs = [(cpu_seconds(opinion, small), cpu_seconds(opinion, large)) for _ in range(3)]
        on_small, on_large = map(min, zip(*runs, strict=True))
        print(f"{opinion}: {on_small:.2f} s, {on_large:.2f} s, ratio {on_large / on_small:.2f}", flush=True)


if __name__ == "__main__":
    main()
