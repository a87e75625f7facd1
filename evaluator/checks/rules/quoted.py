"""Quoted words held against the authorities that they are said to come from."""

from collections.abc import Sequence

from evaluator.checks.findings import Code, Fault
from evaluator.checks.mentions.model import Quote
from evaluator.checks.quotation import QuoteComparison, changes_a_word, comparable_letters, compare, quotes
from evaluator.checks.rules.status import AuthorityStatus, CitedVersion, period
from evaluator.core.types import Text

# Words that the opinion does not plainly call a quotation are taken for one only if this long, and this alike.
_LEAST_LETTERS = 14
_LEAST_LIKENESS = 0.8
_LEAST_LIKENESS_SET_OUT = 0.68
"""Also for words that begin and end as the authority's do."""
_END_LETTERS = 5
# Below this, a difference word by word would only pair words at random.
_UNRELATED = 0.45
_LONGEST_SHOWN = 1200

_DIFFERS = Text(ko="인용문이 {name}의 문언과 다릅니다.", en="The quotation differs from the text of {name}.")
_NOT_THERE = Text(ko="인용문을 {name}에서 찾을 수 없습니다.", en="The quoted words are not in {name}.")
_ELSEWHERE = Text(
    ko="인용문이 {name}에는 없고, 같은 조의 다른 항·호에 있습니다.",
    en="The quoted words are not in {name}, but in another paragraph or item of that article.",
)
_OTHER_VERSION = Text(
    ko="인용문은 {period} 시행된 {name}의 문언으로, 기준일의 문언이 아닙니다.",
    en="The quotation is {name} as in force {period}, not on the reference date.",
)
_UNCHECKED = Text(
    ko="{name}의 원문이 라이브러리에 없어 인용문을 대조하지 못했습니다.",
    en="The quotation could not be compared, since the library lacks the text of {name}.",
)


def quote_fault(quote: Quote, statuses: Sequence[AuthorityStatus]) -> tuple[Fault, AuthorityStatus] | None:
    """A quotation under a list of citations is right if any of them has its words."""
    letters = len(comparable_letters(quote.text))
    if letters < (2 if quote.firm else _LEAST_LETTERS):
        return None
    if any(_has(passage, quote.text) for each in statuses for passage in (*each.passages, *each.variants)):
        return None
    if unread := [each for each in statuses if not each.passages]:
        if (quote.firm or quote.set_out) and unread[0].status == "verified":
            return Fault(Code.UNVERIFIED, _UNCHECKED.format(name=unread[0].name), quote.span), unread[0]
        return None
    return _misplaced(quote, statuses) or _misquoted(quote, statuses)


def is_exact(quote: Quote, status: AuthorityStatus) -> bool:
    """Whether the words are long enough to count as a quotation, and the authority has them."""
    long_enough = len(comparable_letters(quote.text)) >= (2 if quote.firm else _LEAST_LETTERS)
    return long_enough and any(_has(passage, quote.text) for passage in (*status.passages, *status.variants))


def _has(passage: CitedVersion, words: str) -> bool:
    """A quotation may start in the provision that is cited, and run on into the next."""
    if quotes(words, passage.cited):
        return True
    return (
        passage.cited not in ("", passage.whole)
        and quotes(words, passage.whole)
        and comparable_letters(passage.cited)[-12:] in comparable_letters(words)
    )


def _misplaced(quote: Quote, statuses: Sequence[AuthorityStatus]) -> tuple[Fault, AuthorityStatus] | None:
    """The words are real, but of another date or another paragraph."""
    for status in (each for each in statuses if each.sure):
        current = status.passages[0]
        versions = [each for each in status.outdated if each.cited and _has(each, quote.text)]
        if not versions and quotes(quote.text, current.whole):
            wording = _ELSEWHERE.format(name=status.name)
            return (Fault(Code.QUOTE_MISMATCH, wording, quote.span, current.whole), status) if quote.firm else None
        if versions := versions or [each for each in status.outdated if quotes(quote.text, each.whole)]:
            wording = _OTHER_VERSION.format(name=status.name, period=period(versions[-1].since, versions[0].until))
            return _shown(Code.WRONG_VERSION, wording, quote, current, compare(quote.text, current.cited)), status
    return None


def _misquoted(quote: Quote, statuses: Sequence[AuthorityStatus]) -> tuple[Fault, AuthorityStatus] | None:
    tried = ((compare(quote.text, passage.cited), passage, each) for each in statuses for passage in each.passages)
    comparison, passage, status = max(tried, key=lambda attempt: attempt[0].likeness)
    letters, source = comparable_letters(quote.text), comparable_letters(passage.cited)
    same_ends = 0 <= source.find(letters[:_END_LETTERS]) < source.rfind(letters[-_END_LETTERS:])
    least = _LEAST_LIKENESS_SET_OUT if quote.set_out or same_ends else _LEAST_LIKENESS
    alike = comparison.likeness >= least and len(letters) >= _LEAST_LETTERS
    if not (quote.firm and all(each.sure for each in statuses)):
        if not (alike and (quote.firm or changes_a_word(comparison))):
            return None
        if any(quotes(quote.text, each.whole) for each in (*status.passages, *status.outdated)):
            return None
    wording = (_DIFFERS if comparison.likeness >= _UNRELATED else _NOT_THERE).format(name=status.name)
    return _shown(Code.QUOTE_MISMATCH, wording, quote, passage, comparison), status


def _shown(code: Code, wording: Text, quote: Quote, passage: CitedVersion, comparison: QuoteComparison) -> Fault:
    related = comparison.likeness >= _UNRELATED
    text = passage.cited if len(passage.cited) <= _LONGEST_SHOWN else comparison.passage if related else None
    return Fault(code, wording, quote.span, text, comparison.difference if related else ())
