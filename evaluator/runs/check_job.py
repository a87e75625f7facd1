"""One opinion's check, from its files to its result. A check and its replay both come this way."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Self

from evaluator.checks.inspection import inspect
from evaluator.checks.reference_date import choose_reference_date
from evaluator.checks.result import CheckResult
from evaluator.core.errors import InputError
from evaluator.core.options import CheckOptions
from evaluator.core.paths import readable
from evaluator.documents.model import Document
from evaluator.documents.reader import parse_document
from evaluator.law.source import LawSource
from evaluator.panel.waivers import Waiver, still_pinned, waive
from evaluator.runs import errors
from evaluator.runs.inputs import GivenWaivers, read_evidence, stored_waivers, waiver_files
from evaluator.runs.layout import opinion_place, plain_suffix, short_stem

_EVIDENCE = "evidence/"


@dataclass(frozen=True)
class CheckAttachments:
    """The evidence and waivers, which serve any number of opinions."""

    files: Mapping[str, bytes]
    """By their place in a check folder's `inputs`."""
    evidence: tuple[Document, ...]
    waivers: tuple[Waiver, ...]

    @classmethod
    def read(cls, evidence: str | Path | Iterable[str | Path], waivers: GivenWaivers) -> Self:
        paths = [Path(each) for each in ([evidence] if isinstance(evidence, str | Path) else evidence)]
        names = (short_stem(readable(path.name)) + plain_suffix(readable(path.name)) for path in paths)
        places = (f"{_EVIDENCE}{number}/{name}" for number, name in enumerate(names, 1))
        return cls.restore(read_evidence(zip(places, paths, strict=True)) | waiver_files(waivers))

    @classmethod
    def restore(cls, files: Mapping[str, bytes]) -> Self:
        evidence = (parse_document(data, Path(at).name) for at, data in files.items() if at.startswith(_EVIDENCE))
        return cls(files, tuple(evidence), stored_waivers(files))


@dataclass(frozen=True)
class CheckJob:
    original: bytes
    document: Document
    attachments: CheckAttachments
    options: CheckOptions
    today: date

    @classmethod
    def restore(cls, files: Mapping[str, bytes], name: str, options: CheckOptions, today: date) -> Self:
        if (original := files.get(opinion_place(name))) is None:
            raise InputError("RUN_DAMAGED", errors.LACKS_INPUT.format(name=opinion_place(name)))
        return cls(original, parse_document(original, name), CheckAttachments.restore(files), options, today)

    @property
    def files(self) -> dict[str, bytes]:
        return {opinion_place(self.document.file): self.original, **self.attachments.files}

    def inspect(self, source: LawSource) -> CheckResult:
        """What code finds, before any model or waiver."""
        document, options = self.document, self.options
        language = options.language or document.language
        day, origin = choose_reference_date(document, flag=options.as_of) or (self.today, "today")
        inspection = inspect(
            document,
            as_of=day,
            source=source,
            today=self.today,
            language=language,
            event_dates=options.event_dates,
            evidence=self.attachments.evidence,
        )
        return CheckResult(
            **dict(inspection),
            file=document.file,
            sha256=document.sha256,
            as_of=day,
            as_of_source=origin,
            event_dates=options.event_dates,
            language=language,
        )

    def after(self, earlier: Sequence[Waiver], found: CheckResult) -> Self:
        """The same job, with each waiver that an earlier draft used still tied to its finding there."""
        given = self.attachments
        waivers = still_pinned(given.waivers, earlier, found.findings)
        if waivers == given.waivers:
            return self
        attachments = replace(given, files={**given.files, **waiver_files(waivers)}, waivers=waivers)
        return replace(self, attachments=attachments)

    def waived(self, result: CheckResult) -> CheckResult:
        findings, notices = waive(result.findings, self.attachments.waivers, self.document)
        return result.model_copy(update={"findings": findings, "notices": (*notices, *result.notices)})
