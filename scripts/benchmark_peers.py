"""Grader A beside autorubric, in both its modes, on the same pairs of the qualification suite and the same model.

It needs `pip install autorubric`, and a vLLM server that nothing else is using: the tokens are the server's own count.
Without --server no model runs, and only the prompt tokens are counted, with the profile's tokenizer.
"""

import asyncio
import io
import logging
import os
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from typing import Any
from unittest.mock import patch

import click
import httpx
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from evaluator.core.stats import rate
from evaluator.engines.answers import YES_NO
from evaluator.engines.journal import Journal
from evaluator.engines.pool import ModelPool, open_models, scripted_pool
from evaluator.engines.profile import Profile, load_profile
from evaluator.engines.protocol import Role
from evaluator.panel.items import ReadingPlan, RubricItem, Worksheet
from evaluator.panel.pipeline import Panel
from evaluator.quality.qualification.suite import SuiteText, suite_texts
from evaluator.runs.judge_status import judge_status
from evaluator.runs.method import load_method

METHOD = load_method()
Marks = dict[str, bool]
"""Whether a text passed each item that was answered."""


@dataclass(frozen=True)
class Contest:
    """Every contestant grades the same texts on the same checks."""

    profile: Profile
    server: str | None
    texts: Sequence[SuiteText]
    prompts: list[str]
    """What was sent, where there is no server."""
    planted_only: bool = False

    def asks(self, text: SuiteText, item: RubricItem) -> bool:
        """With `planted_only`, a twin is asked its own check, and the sound text those of all its twins."""
        planted = [text.check] if text.check else [each.check for each in self.texts]
        return not self.planted_only or item.id in planted

    async def evaluator(self) -> list[Marks]:
        async with self._pool() as pool:
            await pool.prepare()
            status = judge_status(await pool.provenance(), pool.profile, METHOD)
            panel, marks = Panel(pool, Journal(), status, METHOD.rubric, METHOD.prompts), []
            for text in self.texts:
                sheet = panel.worksheet(text.unaided)
                items = [item for item in sheet.items if self.asks(text, item)]
                answers = await panel.panelist(Role.GRADER_A, sheet).answer(items)
                marks.append({item.id: item.passes(answer) for item, answer in zip(items, answers, strict=True)})
        self.prompts.extend(request.prompt for request in pool.requests)
        return marks

    async def autorubric(self, calls: str) -> list[Marks]:
        from autorubric import LLMConfig, Rubric
        from autorubric.graders import CriterionGrader

        repo = next(iter(self.profile.models.values())).repo
        key = os.environ.get("VLLM_API_KEY", "none")
        config = LLMConfig(
            model=f"hosted_vllm/{repo}", api_base=f"{self.server}/v1", api_key=key, temperature=0, timeout=3600
        )
        grader, marks = CriterionGrader(judge_model_config=config, llm_calls=calls), []
        for text in self.texts:
            sheet = Worksheet(METHOD.rubric, text.unaided, METHOD.prompts, ReadingPlan(whole=True))
            items, dossier = [item for item in sheet.items if item.query and self.asks(text, item)], text.dossier
            criteria = [
                {
                    "requirement": f"{item.subject_words or ''} {item.question[dossier.document.language]}".strip(),
                    "weight": item.points * (1 if item.check.kind == "merit" else -1),
                }
                for item in items
            ]
            sources = (
                *(f"{r.citation} {r.text}" for r in dossier.receipts),
                *(f"({f.status}) {f.text}" for f in dossier.facts),
            )
            task = "\n".join((dossier.question or "", *sources))
            graded = await Rubric.from_dict(criteria).grade(to_grade=text.text, grader=grader, query=task)
            rows = (row for row in zip(items, graded.report, strict=True) if not row[1].is_error)
            marks.append({i.id: (row.final_verdict.value == "MET") == (i.check.kind == "merit") for i, row in rows})
        return marks

    def _pool(self) -> ModelPool:
        if self.server:
            return open_models(self.profile, server=self.server)
        pool = scripted_pool(lambda request: -1.0 if request.regex == YES_NO else "", record=True)
        pool.profile = pool.profile.model_copy(update={"candidates": self.profile.candidates})
        return pool


def _served_tokens(server: str) -> int:
    metrics = httpx.get(f"{server}/metrics", trust_env=False).text
    return int(sum(map(float, re.findall(r"^vllm:prompt_tokens_total{.*} (\S+)$", metrics, re.MULTILINE))))


def _on_server(contest: Contest, contestant: Callable[[], Awaitable[list[Marks]]]) -> str:
    assert contest.server
    before = _served_tokens(contest.server)
    with redirect_stdout(io.StringIO()):
        marks = dict(zip((each.id for each in contest.texts), asyncio.run(contestant()), strict=True))
    twins = [each for each in contest.texts if each.base and each.check]
    right = [
        marks[id].get(each.check) is passes for each in twins for id, passes in ((each.base.id, True), (each.id, False))
    ]
    return f"{_served_tokens(contest.server) - before:,} prompt tokens; right {rate(sum(right), len(right))}"


def _counted(contest: Contest, contestant: Callable[[], Awaitable[list[Marks]]]) -> str:
    import litellm

    complete = litellm.acompletion

    async def record(**request: Any) -> Any:
        contest.prompts.append("\n".join(str(message["content"]) for message in request["messages"]))
        return await complete(model=request["model"], messages=request["messages"], mock_response="{}")

    contest.prompts.clear()
    with patch("litellm.acompletion", record), redirect_stdout(io.StringIO()):
        asyncio.run(contestant())
    tokenizer = Tokenizer.from_file(hf_hub_download(next(iter(contest.profile.models.values())).repo, "tokenizer.json"))
    prompts = set(contest.prompts)
    return f"{len(prompts):,} requests, {sum(len(tokenizer.encode(each)) for each in prompts):,} prompt tokens"


@click.command(help=__doc__)
@click.option("--server")
@click.option("--profile", default="small", show_default=True)
@click.option("--opinion", default="lease-tacit-renewal", show_default=True, help="The suite's opinion, by its folder.")
@click.option("--twins", default=9, show_default=True, help="How many of its faulty twins are graded too.")
@click.option("--planted-only", is_flag=True, help="Ask only the checks whose answers are known, to spare a CPU.")
def main(server: str | None, profile: str, opinion: str, twins: int, planted_only: bool) -> None:
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
    logging.disable(logging.WARNING)
    texts = [each for each in suite_texts() if each.id.startswith(opinion) and not each.change][: twins + 1]
    contest = Contest(load_profile(profile), server and server.rstrip("/").removesuffix("/v1"), texts, [], planted_only)
    contestants = {
        "evaluator": contest.evaluator,
        "autorubric, a call for each check": partial(contest.autorubric, "per_criterion"),
        "autorubric, one call": partial(contest.autorubric, "per_item"),
    }
    for name, contestant in contestants.items():
        click.echo(f"{name}: {(_on_server if server else _counted)(contest, contestant)}")


if __name__ == "__main__":
    main()
