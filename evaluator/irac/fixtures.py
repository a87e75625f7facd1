"""Shipped items with known answers: sound ones, and twins that differ from them by one edit. All are model-labelled."""

from typing import Literal, NamedTuple

from evaluator.core.files import shipped
from evaluator.core.types import Frozen
from evaluator.core.yaml import load_yaml
from evaluator.irac.model import FlagName, IracItem

Planted = FlagName | Literal["restatement", "harmless"]


class _PlantedEdit(Frozen):
    plants: Planted
    old: str | None = None
    """Words that stand once in the reasoning. With none, `new` is the whole reasoning."""
    new: str


class _Sound(IracItem):
    twins: tuple[_PlantedEdit, ...]


class _File(Frozen):
    version: Literal["1"]
    items: tuple[_Sound, ...]


class Pair(NamedTuple):
    """`sound` deserves no flag and is an inference. `twin` deserves what is planted, and maybe what that entails."""

    plants: Planted
    sound: IracItem
    twin: IracItem


def planted_pairs() -> list[Pair]:
    pairs = []
    for entry in load_yaml(shipped("fixtures") / "irac" / "pairs.yaml", _File, "BAD_FIXTURE").items:
        sound = IracItem.model_validate(entry.model_dump(exclude={"twins"}))
        for edit in entry.twins:
            reasoning = sound.reasoning.replace(edit.old, edit.new) if edit.old else edit.new
            twin = sound.model_copy(update={"id": f"{sound.id}/{edit.plants}", "reasoning": reasoning})
            pairs.append(Pair(edit.plants, sound, twin))
    return pairs
