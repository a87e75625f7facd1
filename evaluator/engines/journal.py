"""Every request and reply of a run, written as it arrives. It resumes and replays the run."""

import os
import secrets
from collections.abc import Iterator, Sequence
from pathlib import Path

from evaluator.core.errors import EngineError, InputError
from evaluator.core.files import cannot_write, sha256, write_private
from evaluator.core.types import Text
from evaluator.engines.journal_lines import (
    VERSION,
    Attempt,
    CountLine,
    DiscardedLine,
    HeaderLine,
    JournalLine,
    JudgeLine,
    OutageLine,
    RequestLine,
    Status,
    TextLine,
    decode_line,
    encode_line,
)
from evaluator.engines.protocol import Request, Role
from evaluator.engines.provenance import Provenance
from evaluator.engines.records import newer_format

__all__ = ["Attempt", "Journal", "Status"]

_UNREADABLE = Text(ko="{path}: 읽을 수 없습니다({cause}).", en="{path}: cannot be read ({cause}).")


class Journal:
    """With no `path` it is kept in memory. The file is not touched until there is something new to record.

    A line that is damaged or was edited answers nothing: its request is asked again. Nor do the unsealed lines of
    version 1, which `exchanges` still lists. An answer that one of `reuse` has is copied here when it is needed.
    """

    def __init__(self, path: Path | None = None, *, reuse: Sequence["Journal"] = ()) -> None:
        self.path = path
        self.reuse = list(reuse)
        self.provenances: list[Provenance] = []
        self.damaged: list[int] = []
        """The numbers of the file's lines that are damaged or were edited. The next write takes them out."""
        self.discarded = 0
        """How many such lines were taken out earlier."""
        self.cache_salt = secrets.token_urlsafe(32)
        """Keeps this run's prompts apart from all others in a server's prefix cache."""
        self._texts: dict[str, str] = {}
        self._counts: dict[str, int] = {}
        self._exchanges: list[RequestLine] = []
        self._attempts: dict[str, list[RequestLine]] = {}
        self._asked: set[str] = set()
        self._outages: dict[Role, OutageLine] = {}
        self._version: int | None = None
        self._size = 0
        self._write_error: OSError | None = None
        if path is not None:
            self._read(path)

    def attempts(self, id: str) -> Sequence[RequestLine]:
        """The attempts at a request since it was last asked afresh."""
        return self._attempts.get(id, ())

    def was_just_asked(self, id: str) -> bool:
        """Whether the request was sent since this journal was opened."""
        return id in self._asked

    def count(self, id: str) -> int | None:
        return self._counts.get(id)

    def outage(self, role: Role) -> EngineError | None:
        """The error that last stopped `role`."""
        line = self._outages.get(role)
        return EngineError(line.code, line.wording or Text(ko=line.message, en=line.message)) if line else None

    def requests(self) -> Iterator[Request]:
        """Every recorded request, retries included, in the order of the replies."""
        return (request for request, _ in self.exchanges())

    def exchanges(self) -> Iterator[tuple[Request, Attempt]]:
        for line in self._exchanges:
            regex = line.regex and self._texts[line.regex]
            request = Request(line.role, line.key, self._texts[line.prefix], line.suffix, regex, line.max_tokens)
            yield request, line.attempt

    def require_writable(self) -> None:
        """Once a write has failed, a request is not worth sending: its reply would be lost."""
        if self.path and self._write_error:
            raise cannot_write(self.path, self._write_error)

    def record_judge(self, provenance: Provenance) -> None:
        if not any(each is provenance or each == provenance for each in self.provenances):
            self._append(JudgeLine(provenance=provenance))

    def record_count(self, id: str, tokens: int) -> None:
        self._append(CountLine(id=id, tokens=tokens))

    def record_attempt(self, id: str, request: Request, attempt: Attempt, *, reused: bool = False) -> None:
        prefix, regex = self._store(request.prefix), request.regex and self._store(request.regex)
        self._append(
            RequestLine(
                id=id,
                role=request.role,
                key=request.key,
                prefix=prefix,
                suffix=request.suffix,
                regex=regex,
                max_tokens=request.max_tokens,
                attempt=attempt,
                reused=reused,
            )
        )
        self._asked.add(id)

    def record_outage(self, role: Role, error: EngineError) -> None:
        line = OutageLine(role=role, code=error.code, message=error.message, wording=error.wording)
        if self._outages.get(role) != line:
            self._append(line)

    def _store(self, text: str) -> str:
        digest = sha256(text)
        if digest not in self._texts:
            self._append(TextLine(sha256=digest, text=text))
        return digest

    def _append(self, line: JournalLine) -> None:
        lines = [line] if self._version == VERSION else [HeaderLine(), line]
        if self.damaged:
            lines.insert(-1, DiscardedLine(lines=len(self.damaged)))
        if self.path is not None:
            self._write(self.path, b"".join(map(encode_line, lines)))
        for each in lines:
            self._remember(each)

    def _write(self, path: Path, data: bytes) -> None:
        try:
            if self.damaged:
                with path.open("rb") as old:
                    dropped = set(self.damaged)
                    kept = [raw for number, raw in enumerate(old, 1) if raw.endswith(b"\n") and number not in dropped]
                write_private(path, data := b"".join([*kept, data]))
                self.damaged, self._size = [], 0
            else:
                with open(path, "ab", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                    if file.tell() > self._size:  # A crash or a full disk left half a line.
                        file.truncate(self._size)
                    file.write(data)
        except OSError as error:
            self._write_error = error
            raise cannot_write(path, error) from None
        self._size += len(data)

    def _read(self, path: Path) -> None:
        try:
            with path.open("rb") as file:
                for number, raw in enumerate(file, 1):
                    if not raw.endswith(b"\n"):
                        break
                    self._size += len(raw)
                    line = decode_line(raw, self._version or VERSION)
                    if isinstance(line, HeaderLine) and line.version > VERSION:
                        raise newer_format(path)
                    if line is None or not self._has_texts_of(line):
                        self.damaged.append(number)
                    else:
                        self._remember(line)
        except FileNotFoundError:
            pass
        except OSError as error:
            raise InputError("FILE_UNREADABLE", _UNREADABLE.format(path=path, cause=error.strerror)) from None

    def _has_texts_of(self, line: JournalLine) -> bool:
        return not isinstance(line, RequestLine) or all(t in self._texts for t in (line.prefix, line.regex) if t)

    def _remember(self, line: JournalLine) -> None:
        sealed = self._version != 1
        match line:
            case HeaderLine():
                self._version = line.version
            case RequestLine():
                self._exchanges.append(line)
                if sealed:
                    self._attempts[line.id] = [*self.attempts(line.id)[: line.attempt.number], line]
            case TextLine():
                self._texts[line.sha256] = line.text
            case CountLine() if sealed:
                self._counts[line.id] = line.tokens
            case OutageLine():
                self._outages[line.role] = line
            case JudgeLine():
                self.provenances.append(line.provenance)
            case DiscardedLine():
                self.discarded += line.lines
