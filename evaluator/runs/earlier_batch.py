"""What a batch's output folder already holds. Running again adds to it, and never blanks or replaces it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from evaluator.core.errors import InputError
from evaluator.core.types import joined
from evaluator.reports.batch import BatchRow
from evaluator.runs import errors
from evaluator.runs.discovery import BatchInput
from evaluator.runs.folder import RunFolder
from evaluator.runs.layout import INDEX, MANIFEST, RESULT, TABLE, opinion_place
from evaluator.runs.manifest import Manifest, setting_differences
from evaluator.runs.submission import read_submission


class EarlierBatch:
    def __init__(self, out: Path) -> None:
        self.out = out
        self.manifests: dict[str, Manifest] = {}
        """By the run folder's name. A damaged one is left for its own row to report."""
        for path in sorted(out.glob(f"*/{MANIFEST}")):
            with suppress(InputError):
                if isinstance(manifest := RunFolder(path.parent).manifest(), Manifest):
                    self.manifests[path.parent.name] = manifest
        self._summary_is_current = self._summarised()

    def require_same(self, now: Manifest, inputs: Sequence[BatchInput]) -> None:
        """Refuse a batch with other settings, or of other opinions, before anything is written."""
        differences = [each for earlier in self.manifests.values() for each in setting_differences(now, earlier)]
        if self.manifests and not differences and not any(map(self._holds, inputs)):
            differences = [errors.OTHER_OPINIONS]
        if differences:
            what = joined(dict.fromkeys(differences))
            raise InputError("OTHER_RUN", errors.OTHER_BATCH.format(path=self.out, what=what))

    def is_finished(self, run: str) -> bool:
        return run in self.manifests and self.manifests[run].outputs is not None

    def row(self, file: str, run: str) -> BatchRow | None:
        """The row of a run that was finished before, and is still as it was then."""
        folder = RunFolder(self.out / run)
        with suppress(InputError):
            if self.is_finished(run) and not folder.edited(self.manifests[run], [RESULT]):
                return BatchRow.of(file, run, folder.result())
        return None

    def rows_without_input(self, inputs: Sequence[BatchInput]) -> list[BatchRow]:
        named = {each.run for each in inputs}
        rows = (self.row(run, run) for run in self.manifests if run not in named)
        return [row.model_copy(update={"remark": errors.INPUT_GONE}) for row in rows if row]

    def summary_stands(self, rows: Sequence[BatchRow]) -> bool:
        """Where inputs have changed and no run has, the summary that was made with the runs still describes them."""
        unchanged = all(self.row(row.file, row.run) for row in rows if row.run)
        return self._summary_is_current and any(row.outdated for row in rows) and unchanged

    def _summarised(self) -> bool:
        with suppress(OSError, ValueError):
            newest = max((self.out / run / MANIFEST).stat().st_mtime for run in self.manifests)
            return all((self.out / name).stat().st_mtime >= newest for name in (INDEX, TABLE))
        return False

    def _holds(self, given: BatchInput) -> bool:
        """Whether this very opinion has its run here."""
        if (manifest := self.manifests.get(given.run)) is None:
            return False
        with suppress(InputError):
            return read_submission(given.path).document.sha256 == manifest.inputs.get(opinion_place(manifest.opinion))
        return False
