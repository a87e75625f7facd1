"""One line of `doctor`'s answer."""

from typing import Literal, Self

from pydantic import Field

from evaluator.core.types import Frozen, Text

DiagnosticName = Literal["engine", "gpu", "driver", "compiler", "memory", "weights", "disk", "library", "server"]
DiagnosticStatus = Literal["ok", "warning", "failed"]


class Diagnostic(Frozen):
    name: DiagnosticName
    status: DiagnosticStatus
    message: str
    """In English. Where the status is not `ok`, it ends with the way to mend it."""
    wording: Text | None = Field(default=None, exclude=True)

    @classmethod
    def of(cls, name: DiagnosticName, status: DiagnosticStatus, *sentences: Text) -> Self:
        wording = Text(ko=" ".join(each.ko for each in sentences), en=" ".join(each.en for each in sentences))
        return cls(name=name, status=status, message=wording.en, wording=wording)
