"""The prefix that every role shares: instructions, case, receipts, then the numbered opinion.

The role and the question come after it, so that an engine computes it once.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from evaluator.core.errors import EngineError
from evaluator.core.types import Text
from evaluator.documents.model import Document, Sentence
from evaluator.panel.dossier import Dossier
from evaluator.panel.packing import Count, Lines, pack
from evaluator.panel.prompts import PromptLine, Prompts, joined

FACTS = "#facts"
"""Names the facts and evidence among the sources; the other names are authorities."""

# Where the opinion is read in parts, the sources may take up this share of each part.
_SOURCES_SHARE = 1 / 3
# For headings and line breaks.
_SLACK = 32

_NO_ROOM = Text(
    ko="지시문과 질의가 길어 모델의 문맥 창에 의견서가 들어갈 자리가 없습니다. 질의를 줄이거나 문맥 창이 더 큰 "
    "프로필을 쓰십시오.",
    en="The instructions and the question leave no room for the opinion in the model's context window. "
    "Shorten the question, or use a profile with a larger window.",
)


@dataclass(frozen=True)
class OpinionPart:
    """A prefix, and the numbers of the sentences in it."""

    prefix: str
    numbers: tuple[int, ...]


@dataclass(frozen=True)
class Layout:
    passages: tuple[OpinionPart, ...]
    left_out: Mapping[str, Lines]
    """Sources that do not fit the prefix. They go with the questions that need them."""


async def lay_out(
    dossier: Dossier, sentences: Sequence[Sentence], prompts: Prompts, budget: int, count: Count
) -> Layout:
    """One passage where everything fits in `budget` tokens; else fewer sources; else overlapping runs of sections."""
    sources, sections = _sources(dossier, prompts), _sections(dossier.document, sentences)
    opinion = tuple(line for section in sections for line in section)
    partial = len(sentences) < len(dossier.document.sentences)
    whole = _passage(dossier, prompts, sources, opinion, partial)
    if await count(whole.prefix) <= budget:
        return Layout((whole,), {})

    free = budget - await count(_passage(dossier, prompts, {}, (), True).prefix) - _SLACK
    if free < budget * _SOURCES_SHARE:
        raise EngineError("CONTEXT_TOO_SMALL", _NO_ROOM)
    beside_opinion = free - await count(joined(*opinion))
    spare = beside_opinion if beside_opinion >= 0 else int(free * _SOURCES_SHARE)
    kept: dict[str, Lines] = {}
    for name, lines in sources.items():
        if (size := await count(joined(*lines)) + 1) <= spare:
            kept[name], spare, free = lines, spare - size, free - size
    pages = await pack(sections, free, count, overlap=True)
    return Layout(
        tuple(_passage(dossier, prompts, kept, page, partial or len(pages) > 1) for page in pages),
        {name: lines for name, lines in sources.items() if name not in kept},
    )


def _sources(dossier: Dossier, prompts: Prompts) -> dict[str, Lines]:
    labels = prompts.labels_in(dossier.document.language)
    facts = () if dossier.facts_are_own else dossier.facts
    record = (
        *(PromptLine("-", f"{fact.id} ({labels[fact.status]}) {fact.text}") for fact in facts),
        *(PromptLine("-", f"{item.id} {item.title} → {', '.join(item.supports) or '?'}") for item in dossier.evidence),
    )
    receipts = {
        receipt.citation: (
            PromptLine("-", f"{receipt.citation}{f'({receipt.title})' if receipt.title else ''} {receipt.text}"),
        )
        for receipt in dossier.receipts
    }
    return ({FACTS: record} if record else {}) | receipts


def _sections(document: Document, sentences: Sequence[Sentence]) -> list[Lines]:
    by_section = groupby(sentences, key=lambda sentence: document.paragraphs[sentence.paragraph].section)
    return [tuple(PromptLine(f"[{each.number}]", each.text, each.number) for each in group) for _, group in by_section]


def _passage(
    dossier: Dossier, prompts: Prompts, sources: Mapping[str, Lines], opinion: Lines, partial: bool
) -> OpinionPart:
    language = dossier.document.language
    labels = prompts.labels_in(language)

    def part(heading: str, *lines: object) -> str:
        return joined(prompts.headings[heading][language], *lines)

    question = f"{labels['question']}:"
    case = part(
        "case",
        PromptLine(question, dossier.question) if dossier.question else f"{question} {labels['as_stated']}",
        f"{labels['reference_date']}: {dossier.reference_date}",
        PromptLine(f"{labels['jurisdiction']}:", dossier.jurisdiction),
        labels["question_of_law"] if dossier.question_of_law else dossier.facts_are_own and labels["own_facts"],
    )
    authorities = [line for name, lines in sources.items() if name != FACTS for line in lines]
    parts = (
        prompts.instructions[language],
        case,
        part("facts", *sources[FACTS]) if FACTS in sources else "",
        part("authorities", *authorities) if authorities else "",
        part("opinion", partial and prompts.part_of_opinion[language], *opinion),
    )
    numbers = dict.fromkeys(line.number for line in opinion if line.number is not None)
    return OpinionPart("\n\n".join(filter(None, parts)), tuple(numbers))
