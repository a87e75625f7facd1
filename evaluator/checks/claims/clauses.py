"""Cuts a Korean sentence into clauses, and a long one into stretches short enough to read."""

from collections.abc import Iterator

from evaluator.checks.mentions.marks import Stretch, around, brackets
from evaluator.checks.mentions.model import verbose

# Endings that join two assertions. A condition (…하면, …때에는) is part of its assertion, and is never cut off.
_JOINS = verbose(
    r"""(?: (?!(?<=불구)하고|(?<=제외)하고|(?<=불문)하고|(?<=불구하|제외하|불문하)고|(?<=[다라냐])고
            |(?:않고|아니하고|하고(?<=아니하고)|고(?<=않고)|고(?<=아니하고))\ )
            (?: (?:[하되있없않받었았였했겠]|(?<!적)이|아니|넘어가)고 | (?<=\w)고(?=,) )
          | [하되이으지]며 | (?<=\w)며(?=,)
          | (?<!나머)(?<!까)지만 | 으나 | [하되]나(?=,) | 므로 | [는은인]데 | [는인한]바
          | 하되 | (?<=\w)되(?=,) | 반면 | 뿐만\ 아니라 | (?:어서|여서|아서|면서)(?=,) )
        ,?\ +(?![있싶]|(?:한다|할|하[여면는고]|하였\w*)\b) | ;\ +"""
)
# With no comma these mostly join two steps or conditions of one rule: 통지를 받고 석 달 뒤에.
_RUNS_ON = verbose(r"(?:(?<!야\ )(?<!못)하[고며]|받고|이고)\ +$")
_PAUSES = verbose(r"(?<!\d),\ +")
_SHORTEST = 12


def clause_spans(text: str) -> list[Stretch]:
    """The clauses of one sentence, in order and without gaps."""
    enclosed = brackets(text)
    spans, start = [], 0
    for join in _JOINS.finditer(text):
        if join.end() - start >= _SHORTEST <= len(text) - join.end() + 4 and not around(enclosed, join.start()):
            spans.append((start, join.end()))
            start = join.end()
    return [*spans, (start, len(text))]


def assertion_spans(text: str) -> list[Stretch]:
    """The runs of clauses that are true or false by themselves."""
    spans: list[Stretch] = []
    for start, end in clause_spans(text):
        runs_on = spans and _RUNS_ON.search(text, max(0, start - 8), start)
        spans.append((spans.pop()[0] if runs_on else start, end))
    return spans


def windows(text: str, longest: int) -> list[Stretch]:
    """Overlapping runs of whole clauses, each of about `longest` characters at most, that cover a sentence."""
    if len(text) <= longest:
        return [(0, len(text))]
    pieces = [piece for span in clause_spans(text) for piece in _pieces(text, span, longest)]
    runs: list[Stretch] = []
    last = 0
    for index, (start, _) in enumerate(pieces):
        last = max(last, index)
        while last + 1 < len(pieces) and pieces[last + 1][1] - start <= longest:
            last += 1
        if not runs or pieces[last][1] > runs[-1][1]:
            runs.append((start, pieces[last][1]))
    return runs


def _pieces(text: str, span: Stretch, longest: int) -> Iterator[Stretch]:
    """A clause that is too long is cut from its end, where its verb is: at a comma if possible, else at a space."""
    start, end = span
    cuts = [end]
    while cuts[-1] - start > longest:
        earliest = cuts[-1] - longest
        pause = _PAUSES.search(text, earliest, cuts[-1] - longest // 3)
        space = text.find(" ", earliest, cuts[-1] - 2) + 1
        cuts.append(pause.end() if pause else space or earliest)
    cuts.append(start)
    yield from zip(cuts[:0:-1], cuts[-2::-1], strict=True)
