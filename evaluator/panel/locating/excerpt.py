"""What a search returns: a sentence of the opinion, with the one thing that it must be read against."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from evaluator.panel.locating.opinion import GradedSentence, IndexedOpinion

SourceLabel = Literal["question", "authority", "exception", "fact", "unproven", "argument", "open_point"]


@dataclass(frozen=True)
class Excerpt:
    sentence: GradedSentence
    rank: float
    """Higher is likelier to show what is looked for."""
    source: tuple[SourceLabel, str] | None = None
    words: str | None = None
    """The claim, where that is not the whole sentence."""
    supported: bool = False
    """The check of the citations has already found that the source says this."""
    unsure: bool = False
    """A model has already read it there, and could not tell."""

    @property
    def text(self) -> str:
        return self.words or self.sentence.text


Search = Callable[[IndexedOpinion, str | None], Iterable[Excerpt]]
"""Takes the check's subject, if it has one: an authority's name, or the words of a fact or an uncertainty."""


def ranked(excerpts: Iterable[Excerpt]) -> list[Excerpt]:
    """The likeliest first, each text once. Position breaks no tie, so that moving a section changes nothing."""
    order = sorted(excerpts, key=lambda each: (-round(each.rank, 6), len(each.text), each.text))
    first: dict[object, Excerpt] = {}
    for each in order:
        first.setdefault((each.text, each.source), each)
    return list(first.values())
