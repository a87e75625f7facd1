"""Runs a command until standard input closes, then stops it and all that it started.

The evaluator holds the other end of that pipe, which closes however the evaluator ends, kill -9 included.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

SECONDS_TO_STOP = 20


def main(command: list[str]) -> int:
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
    released = threading.Event()

    def wait_for_the_pipe() -> None:
        os.read(0, 1)
        released.set()

    threading.Thread(target=wait_for_the_pipe, daemon=True).start()
    signal.signal(signal.SIGTERM, lambda *_: released.set())
    while process.poll() is None and not released.wait(0.1):
        pass
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(SECONDS_TO_STOP)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)  # Workers that outlive the server would keep the GPU's memory.
    return process.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
