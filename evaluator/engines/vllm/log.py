"""The log of a server that the product starts, kept in the data folder without anything that could quote a prompt."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import IO

from evaluator.core.errors import InputError
from evaluator.core.files import data_folder, make_private_folder, write_private

_EXCEPTION = r"\b[A-Za-z_.]{0,60}(?:Error|Exception)\b"
_SAFE_TO_KEEP = re.compile(
    rf"""
      File\ "/[!#-~]+\.py",\ line\ \d+,\ in\ [\w<>]+
    | {_EXCEPTION} (?: :\ CUDA\ (?:out\ of\ memory|error:[a-z\ -]{{1,80}}) | (?=:) )
    """,
    re.VERBOSE | re.ASCII,
)


class ServerLog:
    """`file` is the server's output. It has no name, and is gone when it is closed."""

    def __init__(self, file: IO[bytes], model_name: str) -> None:
        self.file = file
        self.path: Path = data_folder() / "logs" / f"vllm-{model_name}.log"
        self._ready_at: int | None = None

    def mark_ready(self) -> None:
        """Prompts are sent from here on, and an error's message may quote one."""
        self._ready_at = len(self._read())
        self.save()

    def save(self) -> None:
        """All of the start; of the rest, only where errors arose and of what kind they were."""
        data = self._read()
        start = data[: self._ready_at]
        later = _SAFE_TO_KEEP.findall(data[len(start) :].decode(errors="replace"))
        with suppress(InputError):  # A log is no reason to fail a run.
            make_private_folder(self.path.parent)
            write_private(self.path, start + "".join(f"{line}\n" for line in later).encode())

    def first_error(self) -> str | None:
        """It is the cause of a failed start; the later ones are other processes reporting it."""
        lines = self._read().decode(errors="replace").splitlines()
        serious = "\n".join(line for line in lines if "WARNING" not in line and "INFO" not in line)
        found = re.search(rf"{_EXCEPTION}: [^\n]{{1,300}}", serious)
        return found[0].rstrip(". ") if found else None

    def _read(self) -> bytes:
        # The server shares the file's position, which must stay at the end.
        return os.pread(self.file.fileno(), os.fstat(self.file.fileno()).st_size, 0)
