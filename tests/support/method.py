"""Digests of all that the method derives from fixed inputs. `scripts/record_method.py` records them."""

import asyncio
import json
from datetime import date
from pathlib import Path

from evaluator.core.files import sha256
from evaluator.core.options import CheckOptions
from evaluator.engines.journal import Journal
from evaluator.engines.pool import scripted_pool
from evaluator.law.recording import Recording
from evaluator.law.source import open_library
from evaluator.panel.framing import Options
from evaluator.runs.check_job import CheckAttachments, CheckJob
from evaluator.runs.job import Job, RunContext, derive
from evaluator.runs.method import load_method
from evaluator.runs.mock_judge import mock_reply
from evaluator.runs.submission import read_opinion, read_submission
from tests.support.library import small_library
from tests.support.panel import FIXTURE

ROOT = Path(__file__).parents[2]
RECORD = ROOT / "tests" / "stored" / "method.json"
FAULTY_OPINION = ROOT / "tests" / "stored" / "faulty-opinion.md"
TODAY = date(2026, 6, 1)


def derived_digests():
    evaluations = (("opinion.md", "ensemble"), ("earlier-draft.md", "quick"))
    samples = {name: asyncio.run(_evaluation(FIXTURE / name, mode)) for name, mode in evaluations}
    samples[FAULTY_OPINION.name] = _check(FAULTY_OPINION)
    return {
        f"{name}: {part}": sha256(json.dumps(value, sort_keys=True))[:16]
        for name, parts in samples.items()
        for part, value in parts.items()
    }


async def _evaluation(opinion, mode):
    pool = scripted_pool(mock_reply, qualified=True, record=True)
    context = await RunContext.open(pool, load_method(), open_library(small_library()))
    job = Job.prepare(context, read_submission(FIXTURE, opinion), Options(mode=mode), TODAY)
    result = await derive(job.prepared, job.submission, context.method, job.manifest, pool, Journal())
    return {
        "document": job.submission.document.model_dump(mode="json"),
        "look-ups": job.inputs["law.json"].decode(),
        "requests": sorted(map(repr, pool.requests)),
        "result": result.model_dump(mode="json", exclude={"telemetry"}),
    }


def _check(opinion):
    job = CheckJob(*read_opinion(opinion), CheckAttachments.read((), ()), CheckOptions(), TODAY)
    recording = Recording(open_library(small_library()))
    result = job.inspect(recording.source)
    return {
        "document": job.document.model_dump(mode="json"),
        "look-ups": recording.dump(),
        "result": result.model_dump(mode="json"),
    }
