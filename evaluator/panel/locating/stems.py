"""The content words of a text, in a form that survives Korean particles and spacing, and the nearest of some texts."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

Stems = frozenset[str]

_WORD = re.compile(r"[가-힣]+|[a-z]{3,}|\d[\d,]*\d")
_ENDING = re.compile(
    r"""
    (?: (?<=..) (?:하|되|한|된|할|될|함|됨|합|됩|해|했|였|이었|이다|이라|이며|이고|이므|입니|시키) .*
      | 에게서? | 에서 | 으로서? | 로부터 | 부터 | 까지 | 습니다 | (?<=..) [은는이가을를의에와과도로만고며다] )
    [은는도의]? $
    """,
    re.VERBOSE,
)
_COMMON = frozenset(
    """
    있다 있는 있고 있으 있을 있어 있었 있음 없다 없는 없고 없으 없을 없이 없어 없음 아니 니하 니한 않는 않았 않은 않고
    하는 하여 하고 한다 하였 하지 하면 하기 되는 되어 된다 되지 것이 것은 것을 것으 때에 경우 대한 대하 관한 관하 따라
    따른 라서 의한 의하 위한 위하 그러 러나 그리 리고 다만 또는 또한 이를 이는 그에 는지 여부 인지 이다 으나 으면 으므
    므로 지만 다고 다는 다면 는데 여야 니다 합니 관련 해당 본건 사건 사안 의뢰 뢰인 귀사 귀하 검토 의견 견서 법률 법령
    판단 사항 내용 사정 민법 규정 조항 정한 어야 었다 았다
    the and that this with from for not are was were has have had its our your you may must will would shall can could
    any under which whether where when there their than then been being but nor also only opini claus secti
    """.split()  # noqa: SIM905
)


def stems(text: str) -> Stems:
    """Syllable pairs of each Korean word less its ending, an English word's first five letters, and numbers."""
    found: set[str] = set()
    for word in _WORD.findall(text.lower()):
        if word.isascii():
            found.update(() if word in _COMMON else (word[:5] if word.isalpha() else word,))
        else:
            stem = _ENDING.sub("", word)
            found.update(stem[at : at + 2] for at in range(len(stem) - 1))
    return frozenset(found - _COMMON)


def share(part: Stems, whole: Stems) -> float:
    """How much of `part` is in `whole`, from 0 to 1."""
    return len(part & whole) / len(part) if part else 0.0


class StemIndex:
    """Finds which of some texts shares the most stems with another."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.stems = [stems(text) for text in texts]
        self._holders: dict[str, list[int]] = defaultdict(list)
        for position, own in enumerate(self.stems):
            for stem in own:
                self._holders[stem].append(position)

    def nearest(self, wanted: Stems, least: int = 1) -> int | None:
        """The text's position, if it shares at least `least` stems. Of equals, the shortest wins."""
        shared = Counter(position for stem in wanted for position in self._holders.get(stem, ()))
        best = min(shared, key=lambda position: (-shared[position], len(self.stems[position]), position), default=None)
        return best if best is not None and shared[best] >= least else None
