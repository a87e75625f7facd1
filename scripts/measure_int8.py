"""int8 against float32 on a profile's models: tokens read per CPU second, agreement of the flags, and peak memory.

    python scripts/measure_int8.py --out DIR [--profile small] [--pairs 20] [PART]

The pairs are claims of scripts/drafts/tuning with their passages; every second claim gets another claim's passage. The
chat model answers five questions about each pair, and the classifier reads each claim against five passages. Each part
runs in a process of its own and is kept in DIR, so an interrupted measurement resumes.
"""

import argparse
import asyncio
import json
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

from evaluator.engines.answers import YesNo
from evaluator.engines.classifier import RELATIONS
from evaluator.engines.journal import Journal
from evaluator.engines.judge import Question
from evaluator.engines.pool import ModelPool, open_models
from evaluator.engines.profile import Profile, load_profile
from evaluator.engines.protocol import Role

PASSAGES = Path(__file__).with_name("drafts") / "tuning" / "passages.jsonl"
DTYPES = ("float32", "int8")
PARTS = [f"{model}-{dtype}" for model in ("chat", "classifier") for dtype in DTYPES]
QUESTIONS = (
    "Does the claim contradict the passage?",
    "Does the passage support the claim?",
    "Are both about the same subject?",
    "Does the claim state an exception?",
    "Does the claim name a period or an amount?",
)


def claims_and_passages(count: int) -> list[tuple[str, str]]:
    rows = [json.loads(line) for line in PASSAGES.read_text(encoding="utf-8").splitlines()]
    rows = rows[:: max(len(rows) // count, 1)][:count]
    return [(row["claim"], rows[index - 7 * (index % 2)]["passage"]) for index, row in enumerate(rows)]


def in_dtype(profile: Profile, dtype: str) -> Profile:
    models = {name: model.model_copy(update={"dtype": dtype}) for name, model in profile.models.items()}
    classifier = profile.classifier and profile.classifier.model_copy(update={"dtype": dtype})
    return profile.model_copy(update={"models": models, "classifier": classifier})


async def ask_chat(pool: ModelPool, pairs: list[tuple[str, str]]) -> tuple[list[float], int]:
    judge = pool.judge(Role.SUPPORT, Journal())
    texts = [f"Passage: {passage}\nClaim: {claim}\n{asked}" for claim, passage in pairs for asked in QUESTIONS]
    questions = (Question("", "Answer Yes or No.", text, YesNo, "ko", analyse=False) for text in texts)
    answers = await asyncio.gather(*map(judge.ask, questions))
    tokens = sum(call.prompt_tokens - call.cached_tokens for answer in answers for call in answer.calls)
    return [answer.log_odds for answer in answers], tokens


async def ask_classifier(pool: ModelPool, pairs: list[tuple[str, str]]) -> tuple[list[float], int]:
    classifier = pool.classifier(Journal())
    crossed = [(passage, claim) for at, (claim, _) in enumerate(pairs) for _, passage in (pairs * 2)[at : at + 5]]
    answers = await asyncio.gather(*(classifier.classify("", *pair) for pair in crossed))
    flags = [answer.value.log_odds(relation) for answer in answers for relation in (RELATIONS[0], RELATIONS[2])]
    return flags, sum(call.prompt_tokens for answer in answers for call in answer.calls)


async def measure(part: str, profile: str, count: int) -> dict[str, object]:
    model, dtype = part.split("-")
    ask = ask_chat if model == "chat" else ask_classifier
    async with open_models(in_dtype(load_profile(profile), dtype), concurrency=4 * len(QUESTIONS)) as pool:
        await ask(pool, [("A", "B")])
        loaded = time.process_time()
        log_odds, tokens = await ask(pool, claims_and_passages(count))
        seconds = time.process_time() - loaded
    peak_gb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 10**9
    return {"log_odds": log_odds, "tokens": tokens, "seconds": seconds, "load_seconds": loaded, "peak_gb": peak_gb}


def report(model: str, out: Path) -> None:
    exact, fast = (json.loads((out / f"{model}-{dtype}.json").read_text(encoding="utf-8")) for dtype in DTYPES)
    for dtype, run in zip(DTYPES, (exact, fast), strict=True):
        pace = run["tokens"] / run["seconds"]
        print(f"{model} {dtype}: {pace:.1f} tokens/CPU s, start {run['load_seconds']:.0f} s, {run['peak_gb']:.1f} GB")
    both = list(zip(exact["log_odds"], fast["log_odds"], strict=True))
    agreeing, gaps = sum((a > 0) == (b > 0) for a, b in both), [abs(a - b) for a, b in both]
    print(
        f"  {exact['seconds'] / fast['seconds']:.2f} times the speed; {agreeing} of {len(both)} flags agree "
        f"({sum(a > 0 for a, _ in both)} are 1); log-odds differ by {statistics.median(gaps):.2f} at the median "
        f"and {max(gaps):.2f} at most"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", nargs="?", choices=PARTS, help="measure only this, in this process")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--profile", default="small")
    parser.add_argument("--pairs", type=int, default=20)
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    if given.part:
        result = asyncio.run(measure(given.part, given.profile, given.pairs))
        (given.out / f"{given.part}.json").write_text(json.dumps(result), encoding="utf-8")
        return
    for part in PARTS:
        if not (given.out / f"{part}.json").exists():
            subprocess.run([sys.executable, __file__, part, *sys.argv[1:]], check=True)
    for model in ("chat", "classifier"):
        report(model, given.out)


if __name__ == "__main__":
    main()
