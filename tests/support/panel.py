"""The late-delivery fixture, with its case, its opinion or the judge's answers changed for one test."""

import asyncio
import copy
import shutil
from datetime import date

import yaml

from evaluator.core.files import shipped
from evaluator.documents.reader import document_from_text
from evaluator.engines.answers import YES_NO
from evaluator.engines.journal import Journal
from evaluator.engines.pool import scripted_pool
from evaluator.engines.protocol import Role
from evaluator.law.source import NoLibrary
from evaluator.panel.case import Case
from evaluator.panel.conclusion import conclude
from evaluator.panel.framing import Options
from evaluator.panel.items import ReadingPlan, Worksheet
from evaluator.panel.pipeline import Panel, run_panel
from evaluator.panel.preparation import prepare_case
from evaluator.panel.result import JudgeStatus
from evaluator.runs.evaluate import evaluate_async
from evaluator.runs.method import load_method
from evaluator.runs.mock_judge import flag, mock_reply

FIXTURE = shipped("fixtures") / "late-delivery"
OPINION = (FIXTURE / "opinion.md").read_text("utf-8")
DRAFT = (FIXTURE / "earlier-draft.md").read_text("utf-8")
CASE = yaml.safe_load((FIXTURE / "case.yaml").read_text("utf-8"))
QUALIFIED = JudgeStatus(profile="scripted", live=False, qualified=True, weights_verified=False)
UNPROVEN = JudgeStatus(profile="tiny", live=True, qualified=False, weights_verified=True)
A, B, C, VERIFIER, MODERATOR = Role.GRADER_A, Role.GRADER_B, Role.GRADER_C, Role.VERIFIER, Role.MODERATOR
WHOLE = {"reading": "whole"}
YES, NO = flag([4]), flag([])


def agreeing(request):
    """The mock judge without its quarrel or its deduction: every role finds the opinion sound."""
    if request.key == "missing_authorities":
        return {"numbers": []}
    return NO if request.key == "names_evidence" else mock_reply(request)


def answering(answers, otherwise=agreeing):
    """A script. `answers` maps a key, or a (role, key) pair, to a reply or a function that gives one.

    A narrow question gets `YES` or `NO` on every passage.
    """

    def script(request):
        reply = answers.get((request.role, request.key), answers.get(request.key, otherwise))
        return reply(request) if callable(reply) else reply

    return script


def saying_no(body):
    """For a stand-in server: nothing is shown, and nothing is chosen."""
    if body["structured_outputs"]["regex"] == YES_NO:
        return "No"
    return '{"numbers":[]}' if "numbers" in body["structured_outputs"]["regex"] else '{"evidence":[],"flag":0}'


def case_with(**changes):
    """The fixture's case. `gold__recheck="person"` changes a nested key, and None removes one."""
    case = copy.deepcopy(CASE)
    for path, value in changes.items():
        *parents, key = path.split("__")
        place = case
        for parent in parents:
            place = place[int(parent) if parent.isdigit() else parent]
        place.pop(key, None) if value is None else place.update({key: value})
    return case


def prepare_fixture(case=CASE, opinion=OPINION, law=None, **options):
    options = Options(**{"mode": "ensemble"} | options)
    document = document_from_text(opinion)
    return prepare_case(document, Case.model_validate(case), options, law or NoLibrary(), date(2026, 3, 1))


def worksheet(prepared=None, method=None, **reading):
    method = method or load_method()
    return Worksheet(method.rubric, prepared or prepare_fixture(), method.prompts, ReadingPlan(**reading))


def heard(script=agreeing, *, standing=QUALIFIED, pool=None, method=None, profile=None, **given):
    """The result, with no run folder, and the requests that led to it."""
    pool, method = scripted_pool(script, record=True, **(pool or {})), method or load_method()
    pool.profile = pool.profile.model_copy(update=profile or {})
    preparation = prepare_fixture(**given)
    said = asyncio.run(run_panel(preparation, Panel(pool, Journal(), standing, method.rubric, method.prompts)))
    result = conclude(
        preparation, said, rubric=method.rubric, standing=standing, provenance=None, hashes={}, evidence_hashes={}
    )
    return result, pool.requests


def result_of(script=agreeing, **given):
    return heard(script, **given)[0]


def case_folder(folder, case=None, opinion=OPINION):
    shutil.copytree(FIXTURE / "evidence", folder / "evidence", dirs_exist_ok=True)
    (folder / "opinion.md").write_text(opinion, "utf-8")
    text = yaml.safe_dump(case, allow_unicode=True) if case else (FIXTURE / "case.yaml").read_text("utf-8")
    (folder / "case.yaml").write_text(text, "utf-8")
    return folder


def run_into(out, case=FIXTURE, script=mock_reply, pool=None, library=None, rubric=None, profile=None, **options):
    """Evaluate into a run folder. Returns the result and the requests that were sent."""
    pool = scripted_pool(script, **{"qualified": True, "record": True} | (pool or {}))
    pool.profile = pool.profile.model_copy(update=profile or {})
    options = Options(**{"mode": "quick"} | options)
    return asyncio.run(evaluate_async(pool, case, options, out, library=library, rubric=rubric)), pool.requests
