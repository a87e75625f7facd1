"""Where a statement gives a provision's verb another force: must for may, 간주 for 추정."""

import re
import unicodedata
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from evaluator.checks.wording.analysis import Phrase
from evaluator.checks.wording.morphology import VERB, WordKind, analyse
from evaluator.core.types import Text


class Force(StrEnum):
    MUST = "must"
    MAY = "may"
    MUST_NOT = "must_not"
    PRESUMED = "presumed"
    DEEMED = "deemed"
    DOES = "does"
    DOES_NOT = "does_not"


FORCE_NAMES = {
    Force.MUST: Text(ko="의무", en="a duty"),
    Force.MAY: Text(ko="재량 또는 권리", en="a discretion or a right"),
    Force.MUST_NOT: Text(ko="금지", en="a prohibition"),
    Force.PRESUMED: Text(ko="추정", en="a rebuttable presumption"),
    Force.DEEMED: Text(ko="간주", en="a conclusive deeming"),
    Force.DOES: Text(ko="긍정", en="an affirmation"),
    Force.DOES_NOT: Text(ko="부정", en="a denial"),
}
_SWAPPED = ({Force.MUST, Force.MAY}, {Force.PRESUMED, Force.DEEMED})
_REVERSED = (
    *({Force.MUST_NOT, other} for other in (Force.MUST, Force.MAY, Force.DOES)),
    *({Force.DOES_NOT, other} for other in (Force.MUST, Force.MAY, Force.DOES)),
)
"""Only the oracle reports these. `check` calls a reversal a misstated rule."""

_ENDS_IN_RIEUL = "[" + "".join(chr(code) for code in range(ord("가") + 8, ord("힣") + 1, 28)) + "]"
_KOREAN = re.compile(
    rf"""(?=[지야서면도수한된합됩미추간의본봅보권필]|\s[수의권필추간본봅보])
    (?: (?P<must> 지\s*(?:아니할|않을)\s*수\s*없 | 지\s*(?:아니하|않으)면\s*(?:아니|안)\s*[되된됩]
                | (?<=\w)(?<!분)야만?\s*(?:[하한합할함했해]|[된됩되])
                | (?<={_ENDS_IN_RIEUL})\s*의무[가를]\s*(?:있|[진지집]|부담) )
      | (?P<may> (?<={_ENDS_IN_RIEUL})\s*(?:수[도는가]?|권리가)\s*있 | 지\s*(?:아니하여|않아)도\s*[되된됩]
               | (?<=[여해어아])도\s*(?:된다|됩니) | (?<={_ENDS_IN_RIEUL})\s*(?:의무|필요)[는가]\s*없 )
      | (?P<must_not> (?<={_ENDS_IN_RIEUL})\s*수[도는가]?\s*없 | 지\s*못 | (?:서는|면)\s*(?:아니|안)\s*[되된됩] )
      | (?P<presumed> (?<=로)\s*추정(?!..야)[하한합할함되된됩될됨] )
      | (?P<deemed> (?<=로)\s*(?:간주(?!..야)
                                   [하한합할함되된됩될됨]|의제[하한되된]|본다|봅니|보며|보고(?=[\s,])) )
      | (?P<does_not> 지\s*(?:아니[한하합](?=다|니)|않(?=는다|다|습니)) )
      | (?P<does> (?<=\w\w)(?:한다|된다|합니다|됩니다) | 미친다 | 미칩니다 )
    )\w*""",
    re.VERBOSE,
)
_ADVERBS = r"(?:(?:also|then|only|always|be|\w+ly)\s+){0,2}"
_ENGLISH = re.compile(
    rf"""\b(?: (?P<presumed> presumed ) | (?P<deemed> deemed )
      | (?P<must_not> (?:shall|must|may|can)\s*not | can[’']t )
      | (?P<may> may | can | (?:is|are)\s+(?:entitled|permitted|allowed|free|not\s+required)\s+to | need\s+not )
      | (?P<must> shall | must | ha(?:s|ve)\s+to | (?:is|are)\s+(?:required|obliged|obligated|bound)\s+to )
    )(?!\s+(?:not\s+)?be\s+(?:presumed|deemed))(?:,[^,.]{{1,60}},)?\s+{_ADVERBS}(?:to\s+(?:be\s+|have\s+)?)?[a-z]+""",
    re.VERBOSE | re.IGNORECASE,
)
_HAS_ENGLISH = re.compile("[a-z] [a-z]")
_QUALIFIES_A_NOUN = re.compile(
    r"(?:[하되]?는|[던을]|[하되]?[으]?면|다면|더라도|게|도록|기|여|여도|였[다으]?)(?:지|데|것.*)?|[한할]"
)
_A_STEP = re.compile(r"려면|위(?:하여|해)(?:서)?는|[내안]에|까지|전에|in order to|within", re.IGNORECASE)
"""A right that must be used in time, or a step that must be taken to use it, is still a right."""
_NOBODY = re.compile(r"(?:^|[.;]\s+)(?:No|Neither)\s[^,.;]*$")
_SENTENCE_OPENS = re.compile(r"다\.|\n\s*\n")
_CONTEXT = 4
"""Words."""
_MOST_USES = 24
"""Of one verb that are compared with a statement's, so that time stays linear."""
_WINDOW = 48
"""Characters."""


class ModalShift(NamedTuple):
    start: int
    end: int
    """The span of `stated` in the statement."""
    stated: str
    source: str
    stated_force: Force
    source_force: Force


class _Modal(NamedTuple):
    force: Force
    verb: str
    context: list[str]
    """The stems of the verb's object and what lies beyond it: before a Korean verb, after an English one."""
    start: int
    end: int
    asserted: bool
    """False inside a condition or a relative clause: `청구할 수 있는 때`."""
    step: bool


def modal_shifts(source: str, statement: str, *, reversals: bool = False) -> list[ModalShift]:
    """Each verb of the source to which the statement gives a force that the source does not."""
    pairs = (*_SWAPPED, *_REVERSED) if reversals else _SWAPPED
    said = _marks(statement)
    written = _marks(source) if said else []
    if not _may_conflict(said, written, pairs):
        return []
    stated = [modal for modal in map(_read, said) if modal and modal.asserted]
    uses: dict[tuple[str, ...], list[_Modal]] = {}
    for each in filter(None, map(_read, written)):
        for key in ((each.verb,), (each.verb, *each.context)):
            some = uses.setdefault(key, [])
            if len(some) < _MOST_USES or all(other.force is not each.force for other in some):
                some.append(each)
    matched = [
        (modal, _closest(modal, uses.get((modal.verb, *modal.context)) or uses.get((modal.verb,), [])))
        for modal in stated
    ]
    kept = {original.start for modal, originals in matched for original in originals if original.force is modal.force}
    shifts = []
    for modal, originals in matched:
        if all({modal.force, original.force} in pairs for original in originals):
            original = next((each for each in originals if _same_act(modal, each, each.start in kept)), None)
            if original:
                words = statement[modal.start : modal.end], source[original.start : original.end]
                shifts.append(ModalShift(modal.start, modal.end, *words, modal.force, original.force))
    return shifts


def _agreement(one: _Modal, other: _Modal) -> int:
    pairs = zip(one.context, other.context, strict=False)
    return next((count for count, (a, b) in enumerate(pairs) if a != b), min(len(one.context), len(other.context)))


def _closest(modal: _Modal, originals: list[_Modal]) -> list[_Modal]:
    """Where the source uses a verb with several forces, the words around it tell which use is meant."""
    scores = [_agreement(modal, original) for original in originals]
    best = max(scores, default=0)
    return [each for each, score in zip(originals, scores, strict=True) if score == best or best < 2]


def _same_act(modal: _Modal, original: _Modal, also_stated_rightly: bool) -> bool:
    """Whether the statement speaks of the very act that the source does, and not of another with the same verb."""
    agreement = _agreement(modal, original)
    word_for_word = agreement == len(original.context) > 0
    if {modal.force, original.force} not in _SWAPPED:
        # A faithful answer may state the converse: without fault, no damages may be claimed.
        return word_for_word and original.asserted and not also_stated_rightly
    if word_for_word:
        return True
    if also_stated_rightly or not original.asserted:
        return False
    if modal.force in (Force.PRESUMED, Force.DEEMED):
        return agreement > 0
    return modal.force is Force.MAY or not modal.step


def _marks(text: str) -> list[re.Match[str]]:
    """Each word or ending that gives a force. The group that matched is named for it."""
    return [*_KOREAN.finditer(text), *(_ENGLISH.finditer(text) if _HAS_ENGLISH.search(text) else ())]


def _may_conflict(said: Sequence[re.Match[str]], written: Sequence[re.Match[str]], pairs: Sequence[set[Force]]) -> bool:
    """A quick look that spares most statements the reading of their verbs: what is copied cannot have shifted."""

    def with_lead(mark: re.Match[str]) -> tuple[str | None, str]:
        return mark.lastgroup, mark.string[max(0, mark.start() - _WINDOW // 2) : mark.start()]

    if any(mark.re is _ENGLISH for mark in said):
        return True
    copied, forces = set(map(with_lead, written)), {mark.lastgroup for mark in written}
    changed = {mark.lastgroup for mark in said if with_lead(mark) not in copied}
    return any({one, other} in pairs for one in changed for other in forces)


def _read(mark: re.Match[str]) -> _Modal | None:
    return (_english if mark.re is _ENGLISH else _korean)(mark, Force(str(mark.lastgroup)))


def _korean(mark: re.Match[str], force: Force) -> _Modal | None:
    text, window = mark.string, max(0, mark.start() - _WINDOW)
    opening = max([window, *(stop.end() for stop in _SENTENCE_OPENS.finditer(text, window, mark.start()))])
    # `청구한다` and `영향을 미친다` hold their own verb; the other forms follow theirs.
    lead = Phrase(text, opening, mark.end() if force is Force.DOES else mark.start())
    if not lead.words:
        return None
    verb, first = ("", len(lead.words)) if force in (Force.PRESUMED, Force.DEEMED) else _verb(lead)
    context = ["때" if stem == "경우" else stem for stem in reversed(lead.stems[:first]) if stem != "것"][:_CONTEXT]
    start = lead.span(min(first, len(lead.words) - 1), -1)[0]
    asserted = not _QUALIFIES_A_NOUN.fullmatch(text, mark.end(force), mark.end())
    return _Modal(force, verb, context, start, mark.end(), asserted, bool(_A_STEP.search(str(lead))))


def _english(mark: re.Match[str], force: Force) -> _Modal:
    text, verb = mark.string, analyse(mark[0].split()[-1]).stem
    rest = text[mark.end() : mark.end() + _WINDOW].partition(".")[0]
    context = Phrase(rest).stems[:_CONTEXT]
    if force in (Force.PRESUMED, Force.DEEMED):
        verb, context = "", [verb, *context]
    elif _NOBODY.search(text, max(0, mark.start() - _WINDOW), mark.start()):
        force = Force.MUST_NOT
    return _Modal(force, verb, context, *mark.span(), asserted=True, step=bool(_A_STEP.search(rest)))


def _verb(lead: Phrase) -> tuple[str, int]:
    """What names the act, the same in every conjugation and voice, and the word at which it starts."""
    last = len(lead.words) - 1
    form = lead.words[last].form
    light = re.fullmatch(r"(.*?)(?:하여|되어|[하할해되될]|[한된]다.*|[합됩]니다.*)", form)
    if light and light[1]:
        return light[1], last
    before = lead.words[last - 1] if last else None
    if light and before:
        # 청구를 할 수 있다 is 청구할 수 있다.
        return before.stem, last - 1
    if lead.words[last].ending == VERB and lead.words[last].kind is WordKind.TERM:
        return lead.stems[last], last
    # A native verb changes its vowel (둘, 두어야), so it is known by its first sound and the word before it.
    return (before.stem if before else "") + unicodedata.normalize("NFD", form)[0], last
