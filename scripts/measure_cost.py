"""Count the requests and prompt tokens of an evaluation: as an opinion grows, and when a revised draft reuses a run.

No model runs. A script gives each request a fixed, arbitrary answer under a profile's budget, and the tokens are
counted with the tokenizer of `small`. Sharing a prefix is not credited, and the classifier is left out.
"""

import asyncio
import random
import re
import tempfile
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import click
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from evaluator.documents.reader import read_document
from evaluator.engines.answers import YES_NO
from evaluator.engines.pool import scripted_pool
from evaluator.engines.profile import Profile, load_profile
from evaluator.engines.protocol import Request
from evaluator.panel.framing import Options
from evaluator.panel.result import Mode
from evaluator.runs.evaluate import evaluate_async

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
PAGE = 1_200
"""Characters."""
QUESTION = "의뢰인은 상대방에게 어떤 청구를 할 수 있는가?"


def answer(request: Request) -> object:
    """Most merits are met and few faults are found, as in a fair draft."""
    if request.regex is None:
        return "."
    if request.regex != YES_NO:
        return {"numbers": []}
    merit = re.match(r"states_(?:question|opp|piv)|uses|names_gaps|answers|places|disc|next|risk|eval", request.key)
    return 4.0 if random.Random(request.prompt).random() < (0.7 if merit else 0.1) else -4.0


class CostCounter:
    def __init__(self, library: Path, scratch: Path) -> None:
        model = next(iter(load_profile("small").models.values()))
        self._tokenizer = Tokenizer.from_file(hf_hub_download(model.repo, "tokenizer.json"))
        self._library, self._scratch, self._runs = library, scratch, 0

    def run(self, text: str, profile: Profile, mode: Mode, reuse: Sequence[Path] = ()) -> tuple[Path, int, int]:
        """The run's folder, its requests and their tokens."""
        self._runs += 1
        opinion, out = self._scratch / f"{self._runs}.md", self._scratch / str(self._runs)
        opinion.write_text(text, "utf-8")
        classifier = (lambda *_: (0.8, 0.1, 0.1)) if profile.classifier else None
        pool = scripted_pool(
            answer, record=True, classifier=classifier, analysis_tokens=profile.sampling.analysis_tokens
        )
        pool.profile = pool.profile.model_copy(update={"reading": profile.reading, "candidates": profile.candidates})
        options = Options(mode=mode, as_of=date(2026, 5, 20), question=QUESTION)
        asyncio.run(evaluate_async(pool, opinion, options, out, library=self._library, reuse=reuse))
        return out, len(pool.requests), sum(len(self._tokenizer.encode(each.prompt)) for each in pool.requests)


def revised(draft: Path) -> str:
    """With three sentences reworded, chosen at random among the long ones."""
    text = draft.read_text("utf-8")
    long = [each.text for each in read_document(draft).sentences if len(each.text) > 40 and text.count(each.text) == 1]
    for sentence in random.Random(0).sample(long, 3):
        first, _, rest = sentence.rpartition(" ")
        text = text.replace(sentence, f"{first} 사실상 {rest}")
    return text


@click.command(help=__doc__)
@click.option("--library", required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--shared", default=SHARED, type=click.Path(exists=True, path_type=Path))
def main(library: Path, shared: Path) -> None:
    drafts = sorted((shared / "cases" / "drafts").glob("*.md"))
    others = [*(ROOT / "scripts" / "drafts").glob("*/*.md"), *(shared / "data" / "opinions").iterdir()]
    texts = [path.read_text("utf-8") for path in (*drafts, *sorted(others))]
    random.Random(0).shuffle(texts)
    with tempfile.TemporaryDirectory() as scratch:
        counter, gpu = CostCounter(library, Path(scratch)), load_profile("gpu")
        for pages in (30, 90):
            text = "\n\n".join(texts)[: pages * PAGE]
            _, requests, tokens = counter.run(text, gpu, "ensemble")
            click.echo(f"gpu, ensemble, {len(text) // PAGE} pages: {requests} requests, {tokens:,} tokens")
        for profile in (load_profile("small"), gpu):
            costs = []
            for draft in drafts:
                first, requests, tokens = counter.run(draft.read_text("utf-8"), profile, "quick")
                costs.append((requests, tokens, counter.run(revised(draft), profile, "quick", [first])[2] / tokens))
            means = [sum(column) / len(costs) for column in zip(*costs, strict=True)]
            click.echo(
                f"{profile.name}, quick, mean of {len(costs)} drafts: {means[0]:.0f} requests, {means[1]:,.0f} tokens; "
                f"with three sentences changed, {means[2]:.0%} of those tokens (at most {max(c[2] for c in costs):.0%})"
            )


if __name__ == "__main__":
    main()
