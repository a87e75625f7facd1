"""The queue. It is stored, and each job writes a folder that resumes, so a killed server loses nothing."""

import sqlite3
import time
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from evaluator.web.database import Database


class JobKind(StrEnum):
    """In the order in which a review goes through them."""

    CHECK = "check"
    SUPPORT = "support"
    GRADE = "grade"


class JobState(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class QueuedJob(NamedTuple):
    id: int
    matter: str
    draft: int
    review: int
    """A draft is reviewed anew whenever its date or its case changes."""
    kind: JobKind
    state: JobState

    @property
    def pending(self) -> bool:
        return self.state in (JobState.QUEUED, JobState.RUNNING)


_IN_LANE = "(kind = 'check') = ?"
_CHECK_DONE = """EXISTS (SELECT 1 FROM jobs AS first WHERE first.matter = jobs.matter AND first.draft = jobs.draft
                         AND first.kind = 'check' AND first.state = 'done')"""


class JobQueue:
    """Two lanes, each served in order: the model-free checks, and all that needs the model."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add_review(self, matter: str, draft: int, review: int, kinds: Sequence[JobKind]) -> None:
        """Its jobs take the place of the draft's earlier ones. A new draft, and a new matter, is listed from now on."""
        with self._database.transaction() as connection:
            connection.execute("DELETE FROM jobs WHERE matter = ? AND draft = ?", (matter, draft))
            insert = "INSERT INTO jobs (matter, draft, review, kind, state) VALUES (?, ?, ?, ?, 'queued')"
            connection.executemany(insert, ((matter, draft, review, kind) for kind in kinds))
            connection.execute(
                """UPDATE matters SET drafts = ?1, deleted = 0, updated = ?2, as_of = NULL, errors = NULL,
                   warnings = NULL, unchecked = NULL, score = NULL, proven = NULL WHERE id = ?3 AND drafts <= ?1""",
                (draft, time.time(), matter),
            )

    def of_draft(self, matter: str, draft: int) -> list[QueuedJob]:
        query = "SELECT * FROM jobs WHERE matter = ? AND draft = ? ORDER BY id"
        return [_job(row) for row in self._database.rows(query, matter, draft)]

    def take(self, *, checks: bool) -> QueuedJob | None:
        """The lane's oldest job, now running. A model reads no draft before its check is done."""
        oldest = f"SELECT min(id) FROM jobs WHERE state = 'queued' AND {_IN_LANE} AND (kind = 'check' OR {_CHECK_DONE})"
        with self._database.transaction() as connection:
            update = f"UPDATE jobs SET state = 'running' WHERE id = ({oldest}) RETURNING *"
            return next(map(_job, connection.execute(update, (checks,)).fetchall()), None)

    def end(self, job: QueuedJob, state: JobState) -> None:
        """Unless it was cancelled or replaced meanwhile. A failure cancels the review's later jobs."""
        with self._database.transaction() as connection:
            ended = connection.execute("UPDATE jobs SET state = ? WHERE id = ? AND state = 'running'", (state, job.id))
            if ended.rowcount and state is JobState.FAILED:
                later = "UPDATE jobs SET state = 'cancelled' WHERE matter = ? AND draft = ? AND state = 'queued'"
                connection.execute(later, (job.matter, job.draft))

    def cancel(self, matter: str, draft: int) -> None:
        update = "UPDATE jobs SET state = 'cancelled' WHERE matter = ? AND draft = ? AND state IN ('queued', 'running')"
        self._database.write(update, matter, draft)

    def resume(self, matter: str, draft: int) -> None:
        update = "UPDATE jobs SET state = 'queued' WHERE matter = ? AND draft = ? AND state IN ('cancelled', 'failed')"
        self._database.write(update, matter, draft)

    def resume_interrupted(self) -> None:
        self._database.write("UPDATE jobs SET state = 'queued' WHERE state = 'running'")

    def cancel_model_jobs(self) -> None:
        """Where there is no model. They can be resumed when there is one."""
        self._database.write("UPDATE jobs SET state = 'cancelled' WHERE state = 'queued' AND kind != 'check'")

    def ahead_of(self, job: QueuedJob) -> int:
        """How many other drafts the job's lane serves first."""
        query = f"""SELECT count(DISTINCT matter || '/' || draft) FROM jobs WHERE state IN ('queued', 'running')
                    AND {_IN_LANE} AND id < ? AND NOT (matter = ? AND draft = ?)"""
        return int(self._database.rows(query, job.kind is JobKind.CHECK, job.id, job.matter, job.draft)[0][0])

    def waiting(self, *, checks: bool) -> int:
        query = f"SELECT count(*) FROM jobs WHERE state IN ('queued', 'running') AND {_IN_LANE}"
        return int(self._database.rows(query, checks)[0][0])


def _job(row: sqlite3.Row) -> QueuedJob:
    return QueuedJob(
        row["id"], row["matter"], row["draft"], row["review"], JobKind(row["kind"]), JobState(row["state"])
    )
