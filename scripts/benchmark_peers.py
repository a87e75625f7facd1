"""Put the same checks on the same real opinions to one vLLM server: this product, a bare client, and two peers.

It needs `pip install autorubric inspect_ai openai`, and a server that nothing else is using, since the tokens are read
from the server's own counters. Each contestant has a cache salt of its own, and so starts from a cold cache.
"""

import asyncio
import io
import logging
import os
import re
import secrets
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

import click
import httpx

from evaluator.documents.reader import read_document
from evaluator.engines.journal import Journal, Status
from evaluator.engines.pool import open_models
from evaluator.engines.profile import load_profile
from evaluator.engines.protocol import Role
from evaluator.engines.vllm.client import request_body
from evaluator.law.source import open_library
from evaluator.panel.case import Case
from evaluator.panel.dossier import Dossier
from evaluator.panel.framing import Options
from evaluator.panel.graders import mark_items
from evaluator.panel.items import RubricItem, list_items
from evaluator.panel.preparation import prepare_case
from evaluator.panel.questioner import Questioner
from evaluator.runs.method import load_method

METHOD = load_method()
PEERS = ("autorubric", "autorubric_whole", "inspect_ai")


@dataclass(frozen=True)
class Opinion:
    dossier: Dossier
    items: Sequence[RubricItem]

    @property
    def text(self) -> str:
        return "\n".join(paragraph.text for paragraph in self.dossier.document.paragraphs)

    @property
    def task(self) -> str:
        """The peers get the same date and sources as the product's own judge."""
        sources = "\n".join(f"{receipt.citation} {receipt.text}" for receipt in self.dossier.receipts)
        return f"법률의견서를 작성하라. 기준일: {self.dossier.reference_date}\n{sources}"

    @property
    def criteria(self) -> list[tuple[str, float]]:
        """Each check's question, with its weight; a fault's is negative."""
        return [
            (
                f"{item.query.subject or ''} {item.query.question.ko}".strip(),
                item.points * (1 if item.check.kind == "merit" else -1),
            )
            for item in self.items
            if item.query
        ]


@dataclass(frozen=True)
class Contest:
    """Each method runs one contestant, and returns its number of unusable replies."""

    server: str
    model: str
    profile: str
    concurrency: int
    peer_tokens: int
    opinions: Sequence[Opinion]
    scratch: Path

    @property
    def key(self) -> str:
        return os.environ.get("VLLM_API_KEY", "none")

    async def evaluator(self) -> int:
        (self.scratch / "journal.jsonl").unlink(missing_ok=True)
        journal = Journal(self.scratch / "journal.jsonl")
        async with open_models(self.profile, server=self.server, concurrency=self.concurrency) as pool:
            judge = pool.judge(Role.GRADER_A, journal)
            await asyncio.gather(
                *(mark_items(Questioner(judge, each.dossier, METHOD.prompts), each.items, ()) for each in self.opinions)
            )
        return sum(attempt.status is not Status.OK for _, attempt in journal.exchanges())

    async def again(self) -> int:
        """The product once more, on a server that has now compiled its grammars, as the bare client finds it."""
        return await self.evaluator()

    async def bare_client(self) -> int:
        """The product's own requests, each opinion's first one ahead of its others."""
        requests, sampling = (
            list(Journal(self.scratch / "journal.jsonl").requests()),
            load_profile(self.profile).sampling,
        )
        slots, salt = asyncio.Semaphore(self.concurrency), _salt()
        headers = {"Authorization": f"Bearer {self.key}"}
        async with httpx.AsyncClient(base_url=self.server, headers=headers, timeout=None, trust_env=False) as http:

            async def send(body: dict[str, object]) -> bool:
                async with slots:
                    return (await http.post("/v1/chat/completions", json=body | salt)).is_error

            async def opinion(prefix: str) -> int:
                first, *rest = (request_body(self.model, each, sampling) for each in requests if each.prefix == prefix)
                return await send(first) + sum(await asyncio.gather(*map(send, rest)))

            return sum(await asyncio.gather(*map(opinion, dict.fromkeys(each.prefix for each in requests))))

    async def autorubric(self) -> int:
        return await self._autorubric("per_criterion", self.peer_tokens)

    async def autorubric_whole(self) -> int:
        """Its low-cost mode: the whole rubric in one reply, which may fill the context window."""
        return await self._autorubric("per_item", None)

    async def _autorubric(self, calls: str, max_tokens: int | None) -> int:
        from autorubric import LLMConfig, Rubric
        from autorubric.graders import CriterionGrader

        config = LLMConfig(
            model=f"hosted_vllm/{self.model}",
            api_base=f"{self.server}/v1",
            api_key=self.key,
            temperature=0,
            max_tokens=max_tokens,
            timeout=3600,
            max_parallel_requests=self.concurrency,
            extra_params={"extra_body": _salt()},
        )
        grader = CriterionGrader(judge_model_config=config, llm_calls=calls)
        reports = await asyncio.gather(
            *(
                Rubric.from_dict([{"requirement": text, "weight": weight} for text, weight in each.criteria]).grade(
                    to_grade=each.text, grader=grader, query=each.task
                )
                for each in self.opinions
            )
        )
        return sum(criterion.is_error for report in reports for criterion in report.report)

    async def inspect_ai(self) -> int:
        from inspect_ai import Task, eval_async
        from inspect_ai.dataset import Sample
        from inspect_ai.model import GenerateConfig, ModelOutput, get_model
        from inspect_ai.scorer import model_graded_qa
        from inspect_ai.solver import Generate, Solver, TaskState, solver

        @solver
        def already_written() -> Solver:
            async def solve(state: TaskState, generate: Generate) -> TaskState:
                state.output = ModelOutput.from_content("opinion", state.metadata["opinion"])
                return state

            return solve

        config = GenerateConfig(
            temperature=0, max_tokens=self.peer_tokens, max_connections=self.concurrency, extra_body=_salt()
        )
        model = get_model(
            f"openai-api/local/{self.model}", config=config, base_url=f"{self.server}/v1", api_key=self.key
        )
        samples = [
            Sample(input=each.task, target=text, metadata={"opinion": each.text})
            for each in self.opinions
            for text, _ in each.criteria
        ]
        task = Task(dataset=samples, solver=already_written(), scorer=model_graded_qa(model=model))
        [log] = await eval_async(task, model=model, log_dir=str(self.scratch / "inspect"), fail_on_error=False)
        graded = sum(score.value in ("C", "I") for sample in log.samples for score in (sample.scores or {}).values())
        return len(samples) - graded


def _salt() -> dict[str, object]:
    return {"cache_salt": secrets.token_urlsafe(32)}


def _counters(server: str) -> tuple[float, float]:
    """Prompt tokens computed, and tokens generated, since the server started."""
    metrics = httpx.get(f"{server}/metrics", trust_env=False).text

    def total(name: str) -> float:
        return sum(map(float, re.findall(rf"^vllm:{name}_total{{.*}} (\S+)$", metrics, re.MULTILINE)))

    return total("prompt_tokens") - total("prompt_tokens_cached"), total("generation_tokens")


def _measure(server: str, contestant: Callable[[], Awaitable[int]]) -> tuple[float, float, float, int]:
    before, started = _counters(server), time.perf_counter()
    with redirect_stdout(io.StringIO()):  # The peers' chatter would break up the table.
        unusable = asyncio.run(contestant())
    seconds, after = time.perf_counter() - started, _counters(server)
    return after[0] - before[0], after[1] - before[1], seconds, unusable


def _shortest(folder: Path, library: Path | None, count: int) -> list[Opinion]:
    """The shortest that pass the input gate. Short ones favour the peers, which repeat the text for every check."""
    lay = partial(
        prepare_case, case=Case(), options=Options(mode="quick"), source=open_library(library), today=date.today()
    )
    paths = sorted(folder.iterdir(), key=lambda path: (path.stat().st_size, path.name))
    dossiers = [dossier for path in paths if (dossier := lay(read_document(path)).dossier)][:count]
    return [Opinion(dossier, list_items(METHOD.rubric, dossier, METHOD.prompts)) for dossier in dossiers]


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, path_type=Path), default="../shared/data/opinions")
@click.option("--server", required=True)
@click.option("--library", type=click.Path(exists=True, path_type=Path))
@click.option("--profile", default="tiny", show_default=True)
@click.option("--opinions", "count", default=2, show_default=True)
@click.option("--concurrency", default=16, show_default=True)
@click.option("--peer-tokens", default=1024, show_default=True, help="The most for a peer's reply on one check.")
@click.option("--peers/--no-peers", default=True)
def main(
    folder: Path,
    server: str,
    library: Path | None,
    profile: str,
    count: int,
    concurrency: int,
    peer_tokens: int,
    peers: bool,
) -> None:
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
    logging.disable(logging.WARNING)
    server, opinions = server.rstrip("/").removesuffix("/v1"), _shortest(folder, library, count)
    headers = {"Authorization": f"Bearer {os.environ.get('VLLM_API_KEY', 'none')}"}
    model = httpx.get(f"{server}/v1/models", headers=headers, trust_env=False).json()["data"][0]["id"]
    for name in ("autorubric", "inspect_ai") * peers:
        __import__(name)  # Importing is not timed.
    characters, checks = sum(len(each.text) for each in opinions), sum(len(each.criteria) for each in opinions)
    click.echo(f"{len(opinions)} opinions of {characters:,} characters, {checks} checks, on {model}")
    click.echo(f"{'':16}{'prompt tokens computed':>24}{'generated':>11}{'seconds':>9}{'unusable':>10}")
    with tempfile.TemporaryDirectory() as scratch:
        contest, rows = Contest(server, model, profile, concurrency, peer_tokens, opinions, Path(scratch)), {}
        for name in ("evaluator", "bare_client", "again", *PEERS * peers):
            rows[name] = _measure(server, getattr(contest, name))
            click.echo("{:16}{:>24,.0f}{:>11,.0f}{:>9.1f}{:>10}".format(name, *rows[name]))
    ours = rows["evaluator"]
    click.echo(f"Time against the bare client: {rows['again'][2] / rows['bare_client'][2]:.2f}")
    for name in PEERS * peers:
        tokens, _, seconds, _ = rows[name]
        shares = tokens and f"{ours[0] / tokens:.2f} of its prompt tokens, {ours[2] / seconds:.2f} of its time"
        click.echo(f"Against {name}: {shares or 'the server refused its requests'}")


if __name__ == "__main__":
    main()
