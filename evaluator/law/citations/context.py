"""What a reader remembers of a document: the laws named so far, and the names that it has defined."""

from collections.abc import Mapping
from typing import NamedTuple

from evaluator.law.citations.parentheticals import LawParenthetical
from evaluator.law.citations.provisions import ProvisionReference
from evaluator.law.citations.text import fold, key, loose, pattern
from evaluator.law.citations.types import Naming, OldLaw

DECREES = ("시행령", "시행규칙", "시행세칙")
_REMEMBERED = 5
_DECREE = pattern(rf"\s? {loose(' '.join(DECREES))} $")
_HOLDS_AN_ARTICLE = pattern(r"제\d+조")


class NamedLaw(NamedTuple):
    """A law as one place of the text means it."""

    name: str
    old: OldLaw | None = None
    naming: Naming = "named"
    candidates: tuple[str, ...] = ()


class Cited(NamedTuple):
    law: NamedLaw
    provision: ProvisionReference


class Context:
    def __init__(self, spellings: Mapping[str, str]) -> None:
        self.spellings = spellings
        self.defined: dict[str, NamedLaw] = {}
        self.private = False
        """A contract or the like was named after the last law, so a bare 제N조 is probably one of its clauses."""
        self.in_excerpt = False
        """A line has named a law and ended there, so headings such as 제4조(성년) are its articles."""
        self.last: Cited | None = None
        """What 같은 조 would mean."""
        self.before_aside: tuple[NamedLaw, Cited | None] | None = None
        """What 같은 법 and 같은 조 go back to, once the brackets that cite another law in passing have closed."""
        self.names_with_articles = [name for name in spellings if _HOLDS_AN_ARTICLE.search(name)]
        """Keys such as that of 이자제한법 제2조제1항의 최고이자율에 관한 규정."""
        self._recent: list[NamedLaw] = []
        self._versions: dict[str, OldLaw] = {}

    def spell(self, name: str) -> str:
        """The full name. A decree follows its Act's spelling, so 근기법시행령 is 근로기준법 시행령."""
        name_key = key(fold(name))
        if known := self.spellings.get(name_key):
            return known
        if (decree := _DECREE.search(name)) and decree.start():
            act = name[: decree.start()]
            full = f"{self.spellings.get(key(fold(act)), act)} {key(decree[0])}"
            return self.spellings.get(key(fold(full)), full)
        return name

    def named(self, name: str, old: bool) -> NamedLaw:
        """The law that goes by this name here."""
        name_key = key(name)
        law = (old and self.defined.get(f"구{name_key}")) or self.defined.get(name_key)
        if not law:
            full = self.spell(name)
            law = NamedLaw(full, self._versions.get(full))
        return law._replace(old=OldLaw()) if old and not law.old else law

    def decree_of(self, act: NamedLaw, decree: str) -> NamedLaw:
        """A decree has versions of its own, so it keeps only that the Act was an old one."""
        name, *candidates = (self.spell(f"{_act_of(each)} {decree}") for each in (act.name, *act.candidates))
        old = self._versions.get(name) or (act.old and OldLaw())
        return NamedLaw(name, old, act.naming, tuple(candidates))

    def last_of_kind(self, kind: str, naming: Naming) -> NamedLaw | None:
        """What 같은 법, 위 특별법 or a bare 시행령 points back to."""
        if kind in ("영", "령"):
            kind = "령" if self._recent and self._recent[0].name.endswith("령") else "시행령"
        if kind in DECREES:
            act = self.last_of_kind("법", naming)
            return act and self._as_last_meant(self.decree_of(act, kind))
        endings = ("법", "법률") if kind in ("법", "법률") else (kind,)
        laws = [
            NamedLaw(name, law.old if name == law.name else law.old and OldLaw())
            for law in self._recent
            if (name := law.name if law.name.endswith(endings) else self.spell(_act_of(law.name))).endswith(endings)
        ]
        # Nobody calls 민법 "위 법률", or shortens it to 법.
        if kind == "법률":
            laws.sort(key=lambda law: not law.name.endswith("법률"))
        elif naming == "guessed":
            laws.sort(key=lambda law: len(law.name) == 2)
        return self._as_last_meant(_first_of(laws, naming)) if laws else None

    def guess(self) -> NamedLaw | None:
        """The law of a bare 제N조."""
        return _first_of(self._recent, "guessed") if self._recent and not self.private else None

    def remember(self, law: NamedLaw) -> None:
        self._recent = [law, *(other for other in self._recent[: _REMEMBERED - 1] if other.name != law.name)]
        self.private = False

    def apply(self, remark: LawParenthetical, law: NamedLaw) -> NamedLaw:
        """Take note of what brackets say about a law, and return it as they describe it."""
        if remark.old:
            law = law._replace(old=remark.old)
        if remark.from_here_on and law.old:
            self._versions[law.name] = law.old
        if remark.defined_name:
            self.defined[remark.defined_name] = law._replace(naming="defined") if law.naming == "named" else law
        return law

    def _as_last_meant(self, law: NamedLaw) -> NamedLaw:
        return next((law._replace(old=other.old) for other in self._recent if other.name == law.name), law)


def _act_of(name: str) -> str:
    return _DECREE.sub("", name) if name.endswith(DECREES) else name


def _first_of(laws: list[NamedLaw], naming: Naming) -> NamedLaw:
    name, *others = dict.fromkeys(law.name for law in laws)
    return NamedLaw(name, laws[0].old, naming, tuple(others))
