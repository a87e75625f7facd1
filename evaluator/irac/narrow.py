"""The IRAC judge's narrow questions: one sentence of the reasoning at a time, with the one source that it needs."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from evaluator.checks.figures.reading import read_figures
from evaluator.irac.model import CASE, FlagName
from evaluator.irac.numbering import NumberedItem
from evaluator.irac.prompts import irac_prompts
from evaluator.panel.locating.opinion import LONGEST_PASSAGE, pieces
from evaluator.panel.locating.stems import Stems, share, stems
from evaluator.panel.narrow import NarrowQuery, ShownPassage
from evaluator.panel.prompts import PromptLine, joined

_LONGEST_SOURCE = 4 * LONGEST_PASSAGE
_INFERS = re.compile(
    r"""므로|때문|따라서|그래서|결국|[어아여해라]서\s|[으이하]니\s|[은는한인된]\s?이상
    |\b(?:so|because|since|therefore|thus|hence|follows|means|as|which|accordingly)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_CONCLUSION = re.compile(r"^\W*(?:결론|conclusion)", re.IGNORECASE)

Ranked = Iterator[tuple[float, ShownPassage]]


def narrow_queries(item: NumberedItem, thresholds: Mapping[str, float], most: int) -> list[NarrowQuery]:
    """One for each flag and one for the case, each with its `most` likeliest sentences."""
    finder, questions = _PassageFinder(item), irac_prompts().narrow.questions
    searches: Mapping[str, Callable[[], Ranked]] = {
        FlagName.RULE_MISSTATED: finder.on_the_rule,
        FlagName.FACT_MISSTATED: finder.on_the_facts,
        FlagName.WRONG_OUTCOME: finder.conclusion,
        FlagName.LOGIC_ERROR: finder.steps,
        FlagName.ARITHMETIC_ERROR: finder.calculations,
        CASE: finder.applications,
    }
    queries = []
    for key, search in searches.items():
        found = [shown for _, shown in sorted(search(), key=lambda each: -each[0])]
        question = questions["expected" if key == FlagName.WRONG_OUTCOME and item.expected_outcome else key]
        threshold, unasked = thresholds.get(key, 0.0), max(len(found) - most, 0)
        queries.append(NarrowQuery(str(key), question, tuple(found[:most]), threshold, unasked))
    return queries


class _PassageFinder:
    def __init__(self, item: NumberedItem) -> None:
        self._item = item
        self._sentences = [
            (number, piece, stems(piece)) for number, text in enumerate(item.sentences, 1) for piece in pieces(text)
        ]
        self._facts, self._rule = ([(each, stems(each)) for each in pieces(text)] for text in (item.facts, item.rule))
        fact_words, self._rule_words = stems(item.facts), stems(item.rule)
        self._fact_words = fact_words - self._rule_words or fact_words

    def on_the_rule(self) -> Ranked:
        for number, text, own in self._sentences:
            if (like := share(own, self._rule_words) - share(own, self._fact_words)) > 0:
                yield like, _shown(number, text, rule=_nearest(self._rule, own))

    def on_the_facts(self) -> Ranked:
        for number, text, own in self._sentences:
            if like := len(own & self._fact_words):
                yield like, _shown(number, text, facts=_nearest(self._facts, own))

    def conclusion(self) -> Ranked:
        headed = [each for each in self._sentences if _CONCLUSION.match(each[1]) and len(each[2]) > 1]
        number, text, own = (headed or self._sentences)[-1]
        if expected := self._item.expected_outcome:
            yield 0, _shown(number, text, expected=pieces(expected)[0])
        else:
            near = own | self._rule_words
            yield 0, _shown(number, text, facts=_nearest(self._facts, near), rule=_nearest(self._rule, near))

    def steps(self) -> Ranked:
        for at, (number, text, _) in enumerate(self._sentences):
            if inference := _INFERS.search(text):
                leans_back = at > 0 and inference.start() < 12
                yield len(_INFERS.findall(text)), _shown(number, text, before=self._sentences[at - 1][1] * leans_back)

    def calculations(self) -> Ranked:
        for number, text, _ in self._sentences:
            if (figures := len(read_figures(text))) >= 2:
                yield figures, _shown(number, text)

    def applications(self) -> Ranked:
        for number, text, own in self._sentences:
            if own & self._fact_words or _INFERS.search(text):
                yield bool(_INFERS.search(text)) + share(own, self._fact_words), _shown(number, text)


def _nearest(source: Sequence[tuple[str, Stems]], wanted: Stems) -> str:
    """A short source whole; of a long one, the pieces that share the most with the sentence, in their order."""
    best = sorted(range(len(source)), key=lambda at: -len(source[at][1] & wanted))[: _LONGEST_SOURCE // LONGEST_PASSAGE]
    return " ".join(source[at][0] for at in sorted(best))


def _shown(number: int, sentence: str, **sources: str) -> ShownPassage:
    labels = irac_prompts().narrow.labels
    lines = (PromptLine(f"{labels[name]}:", text) for name, text in {**sources, "sentence": sentence}.items() if text)
    return ShownPassage(joined(*lines), number)
