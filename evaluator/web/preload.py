"""Imported once by the process that workers are forked from, so that each starts with the code loaded and warm."""

import tempfile
from contextlib import suppress
from pathlib import Path

from evaluator.core.files import shipped
from evaluator.core.options import CheckOptions
from evaluator.law.source import NoLibrary
from evaluator.runs.check import Checker
from evaluator.runs.check_job import CheckAttachments
from evaluator.web import lookups, model_process  # noqa: F401

# A synthetic opinion compiles the patterns, validators and templates. A fork must inherit no open library.
# A fault here must not stop the workers: a job that meets it too will report it.
with suppress(Exception), tempfile.TemporaryDirectory() as _scratch:
    Checker(NoLibrary(), CheckOptions(), CheckAttachments.read((), ())).by_code(
        shipped("fixtures") / "late-delivery" / "earlier-draft.md", Path(_scratch)
    )
