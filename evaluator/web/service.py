"""What the pages can do: add a draft, review it again, cancel, and delete. It ties the stores to the lanes."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import filelock

from evaluator.core.errors import InputError
from evaluator.core.types import Text
from evaluator.web.accounts import Accounts, User
from evaluator.web.database import Database
from evaluator.web.jobs import JobKind, JobQueue, QueuedJob
from evaluator.web.lanes import Lane
from evaluator.web.matter_folder import MatterFolder, ReviewRequest
from evaluator.web.matters import Matters
from evaluator.web.model_process import ModelProcess
from evaluator.web.processes import ProcessCall
from evaluator.web.settings import WebSettings
from evaluator.web.tasks import run_check

_MOST_CHECKS_AT_ONCE = 8
_IN_USE = Text(
    ko="{path}: 이 폴더를 쓰는 웹 앱이 이미 실행 중입니다. 그것을 쓰거나 --data에 다른 폴더를 지정하십시오.",
    en="{path}: another web app is running on this folder. Use that one, or give --data another folder.",
)
_GONE = Text(ko="삭제된 사건입니다.", en="The matter has been deleted.")


class ReviewService:
    def __init__(self, settings: WebSettings) -> None:
        self.settings = settings
        database = Database(settings.data)
        self.accounts, self.matters, self.queue = Accounts(database), Matters(database), JobQueue(database)
        self.model = ModelProcess(settings) if settings.open_models else None
        self._changing = threading.RLock()
        lane = partial(Lane, settings, self.queue, ended=self._wake)
        cores = min(os.cpu_count() or 1, _MOST_CHECKS_AT_ONCE)
        self._lanes = [
            lane(lambda job: ProcessCall(partial(run_check, settings, job)), checks=True) for _ in range(cores)
        ]
        self._model_lane = lane(self.model.start, checks=False) if self.model else None
        self._lanes += filter(None, [self._model_lane])

    @contextmanager
    def running(self) -> Iterator[None]:
        """Finish what the last start left undone, and serve the queue."""
        try:
            lock = filelock.FileLock(self.settings.data / "web.lock", blocking=False, mode=0o600).acquire()
        except filelock.Timeout:
            raise InputError("FOLDER_LOCKED", _IN_USE.format(path=self.settings.data)) from None
        with lock:
            self.accounts.end_local_logins()
            for matter in self.matters.marked_deleted():
                self.delete(matter)
            self.queue.resume_interrupted()
            if self.model:
                self.model.open()
            else:
                self.queue.cancel_model_jobs()
            for lane in self._lanes:
                lane.open()
            try:
                yield
            finally:
                for lane in self._lanes:
                    lane.close()
                if self.model:
                    self.model.close()

    def folder(self, matter: str) -> MatterFolder:
        return MatterFolder(self.settings.data, matter)

    @contextmanager
    def changing(self, user: User, matter: str) -> Iterator[MatterFolder]:
        """One change at a time, and none to a matter that was deleted since the request began."""
        with self._changing:
            if self.matters.find(user, matter) is None:
                raise InputError("NO_MATTER", _GONE)
            yield self.folder(matter)

    def add_matter(self, owner: User, upload: str, title: str, name: str, data: bytes, request: ReviewRequest) -> str:
        matter = self.matters.reserve(owner, upload)
        self.folder(matter).save_title(title)
        self.add_draft(matter, 1, name, data, request)
        return matter

    def add_draft(self, matter: str, draft: int, name: str, data: bytes, request: ReviewRequest) -> None:
        self.folder(matter).add_draft(draft, name, data)
        self.review(matter, draft, request)

    def review(self, matter: str, draft: int, request: ReviewRequest) -> None:
        """Check the draft anew. What a model has answered about this matter is not asked again."""
        self.cancel(matter, draft)
        kinds = [JobKind.CHECK]
        if self.model:
            kinds += [JobKind.SUPPORT, JobKind.GRADE] if request.mode else [JobKind.SUPPORT]
        self.queue.add_review(matter, draft, self.folder(matter).add_review(draft, request), kinds)
        self._wake()

    def cancel(self, matter: str, draft: int) -> None:
        self.queue.cancel(matter, draft)
        self._interrupt(lambda job: (job.matter, job.draft) == (matter, draft))

    def resume(self, matter: str, draft: int) -> None:
        self.queue.resume(matter, draft)
        if not self.model:
            self.queue.cancel_model_jobs()
        self._wake()

    def delete(self, matter: str) -> None:
        """Its files go, and so does every process that has held its text. Another matter's grading then resumes."""
        with self._changing:
            self.matters.mark_deleted(matter)
        self._interrupt(lambda job: job.matter == matter)
        self.folder(matter).delete()
        self.matters.remove(matter)
        if self.model and self._model_lane and self.model.has_seen(matter):
            with self._model_lane.paused():
                self.model.close()

    def _interrupt(self, applies: Callable[[QueuedJob], bool]) -> None:
        for lane in self._lanes:
            lane.interrupt(applies)

    def _wake(self) -> None:
        for lane in self._lanes:
            lane.wake()
