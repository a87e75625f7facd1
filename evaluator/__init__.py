"""An offline evaluator of legal opinions.

The names here are the whole public API: each command as a typed function, and the types that go in or come out.
Every module inside the package is private. A name is imported when it is first used, so that start-up stays short.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evaluator.checks.findings import Finding as Finding
    from evaluator.checks.oracle.guard import Oracle as Oracle
    from evaluator.checks.oracle.model import AnswerRejected as AnswerRejected
    from evaluator.checks.oracle.model import Correction as Correction
    from evaluator.checks.oracle.model import ForcedAnswer as ForcedAnswer
    from evaluator.checks.oracle.model import Source as Source
    from evaluator.checks.oracle.model import TermMismatchException as TermMismatchException
    from evaluator.checks.oracle.model import Verdict as Verdict
    from evaluator.checks.result import CheckResult as CheckResult
    from evaluator.core.errors import EngineError as EngineError
    from evaluator.core.errors import EvaluatorError as EvaluatorError
    from evaluator.core.errors import InputError as InputError
    from evaluator.core.records import BadLine as BadLine
    from evaluator.documents.reading import read as read
    from evaluator.engines.checkup import doctor as doctor
    from evaluator.engines.manage import list_models as list_models
    from evaluator.engines.manage import pull_models as pull_models
    from evaluator.engines.manage import serve_models as serve_models
    from evaluator.engines.manage import verify_models as verify_models
    from evaluator.irac.model import IracItem as IracItem
    from evaluator.irac.model import IracSummary as IracSummary
    from evaluator.irac.model import IracVerdict as IracVerdict
    from evaluator.law.library.desk import library_status as library_status
    from evaluator.law.library.desk import record_recheck as record_recheck
    from evaluator.law.library.desk import show_authority as show_authority
    from evaluator.law.library.importer import import_library as import_library
    from evaluator.panel.draft import init_case as init_case
    from evaluator.panel.result import Result as Result
    from evaluator.quality.calibration.calibrate import calibrate as calibrate
    from evaluator.quality.calibration.calibrate import calibration_template as calibration_template
    from evaluator.quality.outcome.outcome import outcome as outcome
    from evaluator.quality.outcome.outcome import outcome_template as outcome_template
    from evaluator.quality.qualification.qualify import qualify as qualify
    from evaluator.runs.batch import batch as batch
    from evaluator.runs.canary import canary as canary
    from evaluator.runs.check import check as check
    from evaluator.runs.compare import compare as compare
    from evaluator.runs.evaluate import evaluate as evaluate
    from evaluator.runs.irac import judge_reasoning as judge_reasoning
    from evaluator.runs.repair import repair_answers as repair_answers
    from evaluator.runs.replay import replay as replay
    from evaluator.runs.report import report as report

_MODULES = {
    "checks.findings": "Finding",
    "checks.oracle.guard": "Oracle",
    "checks.oracle.model": "AnswerRejected Correction ForcedAnswer Source TermMismatchException Verdict",
    "checks.result": "CheckResult",
    "core.errors": "EngineError EvaluatorError InputError",
    "core.records": "BadLine",
    "documents.reading": "read",
    "engines.checkup": "doctor",
    "engines.manage": "list_models pull_models serve_models verify_models",
    "irac.model": "IracItem IracSummary IracVerdict",
    "law.library.desk": "library_status record_recheck show_authority",
    "law.library.importer": "import_library",
    "panel.draft": "init_case",
    "panel.result": "Result",
    "quality.calibration.calibrate": "calibrate calibration_template",
    "quality.outcome.outcome": "outcome outcome_template",
    "quality.qualification.qualify": "qualify",
    "runs.batch": "batch",
    "runs.canary": "canary",
    "runs.check": "check",
    "runs.compare": "compare",
    "runs.evaluate": "evaluate",
    "runs.irac": "judge_reasoning",
    "runs.repair": "repair_answers",
    "runs.replay": "replay",
    "runs.report": "report",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'evaluator' has no attribute '{name}'")
        return getattr(importlib.import_module(f"evaluator.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
