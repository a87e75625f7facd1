"""How far one draft's review has come, in words for its page."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from evaluator.core.errors import EvaluatorError
from evaluator.core.progress import ProgressUnit
from evaluator.core.types import Text
from evaluator.web.jobs import JobKind, JobState, QueuedJob
from evaluator.web.matter_folder import JobFailure, MatterFolder, ReviewRequest
from evaluator.web.processes import CRASHED
from evaluator.web.service import ReviewService

JOB_NAMES = {
    JobKind.CHECK: Text(ko="인용과 수치 검사", en="Checking citations and figures"),
    JobKind.SUPPORT: Text(ko="서술과 원문 대조", en="Reading each claim against its source"),
    JobKind.GRADE: Text(ko="채점", en="Grading"),
}
_NOTHING = Text(ko="", en="")
_BEHIND = Text(ko="앞에 {count}건이 기다리고 있습니다.", en="{count} ahead of this one.")
_COUNTED = Text(ko="{label} {done}/{total}", en="{label} {done}/{total}")
_ESTIMATED = Text(ko="{detail} · 약 {minutes}분 남음", en="{detail} · about {minutes} min left")


class ShownProgress(NamedTuple):
    stage: Text
    detail: Text = _NOTHING
    share: float | None = None


@dataclass(frozen=True)
class DraftState:
    service: ReviewService
    folder: MatterFolder
    jobs: list[QueuedJob]

    @classmethod
    def of(cls, service: ReviewService, matter: str, draft: int) -> "DraftState":
        return cls(service, service.folder(matter), service.queue.of_draft(matter, draft))

    @property
    def request(self) -> ReviewRequest:
        return self.folder.request(self.jobs[0].draft, self.jobs[0].review)

    @property
    def done(self) -> QueuedJob | None:
        """The last job that is done. Its folder holds all that the earlier ones found."""
        return next((job for job in reversed(self.jobs) if job.state is JobState.DONE), None)

    @property
    def output(self) -> Path | None:
        return self.folder.output(self.done) if self.done else None

    @property
    def pending(self) -> QueuedJob | None:
        return next((job for job in self.jobs if job.pending), None)

    @property
    def stopped(self) -> QueuedJob | None:
        """The job that failed or was cancelled."""
        return next((job for job in self.jobs if job.state in (JobState.FAILED, JobState.CANCELLED)), None)

    @property
    def failure(self) -> JobFailure | None:
        if not (self.stopped and self.stopped.state is JobState.FAILED):
            return None
        try:
            return self.folder.failure(self.stopped)
        except EvaluatorError:  # The disk was too full to record why.
            return JobFailure(code="CRASHED", wording=CRASHED)

    @property
    def version(self) -> str:
        """It changes whenever the page has something new to show."""
        return "-".join(f"{job.id}{'' if job.pending else job.state}" for job in self.jobs)

    @property
    def progress(self) -> ShownProgress:
        if (job := self.pending) is None:
            return ShownProgress(_NOTHING)
        name, model = JOB_NAMES[job.kind], self.service.model
        if job.state is JobState.QUEUED and (ahead := self.service.queue.ahead_of(job)):
            return ShownProgress(name, _BEHIND.format(count=ahead))
        if job.state is JobState.QUEUED or job.kind is JobKind.CHECK or not (model and model.stages):
            return ShownProgress(name)
        stages = list(model.stages.values())
        event, left = next((each for each in reversed(stages) if not each.event.finished), stages[-1])
        if not event.total:
            return ShownProgress(name, event.label)
        counted = _COUNTED.format(label=event.label, done=event.done, total=event.total)
        detail = counted if event.unit is ProgressUnit.ITEMS else event.label
        if left:
            detail = _ESTIMATED.format(detail=detail, minutes=math.ceil(left / 60))
        return ShownProgress(name, detail, event.done / event.total)
