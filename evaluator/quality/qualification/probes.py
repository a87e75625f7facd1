"""The questions whose right answers are known, and the answers that were given."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from evaluator.core.errors import InputError
from evaluator.core.types import Text
from evaluator.irac.fixtures import Pair
from evaluator.irac.model import CASE, FlagName
from evaluator.panel.items import Worksheet
from evaluator.panel.rubric import default_checks
from evaluator.quality.qualification.suite import SuiteText
from evaluator.reports.qualification.result import Rater

_UNTESTABLE = Text(
    ko="루브릭에 심은 결함 대부분을 잡을 항목이 없습니다. 없는 항목: {lacking}. 기본 루브릭과 같은 id를 붙이십시오. "
    "문구와 배점은 그대로 두어도 됩니다.",
    en="The rubric has no check for most of the planted faults: it lacks {lacking}. "
    "Give your checks those ids, as the default rubric does; their wording and points stay yours.",
)


class Probe(NamedTuple):
    """One rubric item on one text, and whether the text deserves to pass it."""

    text: str
    item: str
    passes: bool

    @property
    def check(self) -> str:
        return self.item.partition("[")[0]

    @property
    def family(self) -> str:
        """The sound text that it is, or is an edit of."""
        return self.text.partition("/")[0]


@dataclass
class ProbeSet:
    planted: dict[str, list[Probe]] = field(default_factory=lambda: defaultdict(list))
    """For each fault, its check on each twin that carries it."""
    controls: dict[str, list[Probe]] = field(default_factory=lambda: defaultdict(list))
    """For each fault, the same checks on the sound texts."""
    clean: list[Probe] = field(default_factory=list)
    """Every labelled check on every sound text."""
    harmless: dict[str, list[tuple[str, str]]] = field(default_factory=lambda: defaultdict(list))
    """For each harmless change, the texts before and after it."""
    disguised: dict[str, list[Probe]] = field(default_factory=lambda: defaultdict(list))
    """For each harmless change, the planted faults that it was laid over."""
    merits: set[str] = field(default_factory=set)
    """The checks that a 1 passes."""
    untested: dict[str, str] = field(default_factory=dict)
    """The faults for which the rubric has no check, each with the check that it lacks."""
    unlabelled: set[str] = field(default_factory=set)
    """A firm's own checks. Nobody has said whether the sound opinions deserve to pass them."""

    @property
    def every_planted(self) -> list[Probe]:
        return [probe for probes in self.planted.values() for probe in probes]

    @property
    def every_disguised(self) -> list[Probe]:
        return [probe for probes in self.disguised.values() for probe in probes]

    @property
    def pairs(self) -> list[tuple[Probe, Probe]]:
        """Each sound probe with its faulty twin."""
        return [pair for fault in self.planted for pair in zip(self.controls[fault], self.planted[fault], strict=True)]

    def plant(self, fault: str, item: str, sound: str, twin: str) -> None:
        self.planted[fault].append(Probe(twin, item, passes=False))
        self.controls[fault].append(Probe(sound, item, passes=True))


@dataclass
class RaterMarks:
    """What each rater has said so far. A question that it has not answered is in no figure."""

    passed: dict[tuple[Rater, str], dict[str, bool]] = field(default_factory=dict)
    scores: dict[tuple[Rater, str], float] = field(default_factory=dict)

    def note(self, rater: Rater, text: str, passed: Mapping[str, bool], score: float | None = None) -> None:
        self.passed.setdefault((rater, text), {}).update(passed)
        if score is not None:
            self.scores[rater, text] = score

    def given(self, rater: Rater, probes: Iterable[Probe]) -> list[tuple[Probe, bool]]:
        """Each probe that was answered, and whether the rater let the text pass."""
        answers = ((probe, self.passed.get((rater, probe.text), {}).get(probe.item)) for probe in probes)
        return [(probe, passed) for probe, passed in answers if passed is not None]

    def movements(self, rater: Rater, pairs: Iterable[tuple[str, str]]) -> list[float]:
        """For each pair that was scored, the points that the change gained."""
        scores = ((self.scores.get((rater, before)), self.scores.get((rater, after))) for before, after in pairs)
        return [round(after - before, 2) for before, after in scores if before is not None and after is not None]


def opinion_probes(texts: Sequence[SuiteText], sound_sheets: Mapping[str, Worksheet]) -> ProbeSet:
    """`sound_sheets` has the rubric's items on each sound text."""
    probes, asked = ProbeSet(), set[str]()
    for each in texts:
        if each.base is None:
            items = [item for item in sound_sheets[each.id].items if item.check.asks_a_model]
            asked = {item.id for item in items}
            labelled = [item for item in items if item.check.id in default_checks()]
            probes.clean += [Probe(each.id, item.id, passes=True) for item in labelled]
            probes.merits |= {item.check.id for item in items if item.check.kind == "merit"}
            probes.unlabelled |= {item.check.id for item in items} - default_checks().keys()
            continue
        # A firm's rubric may ask once what the default asks for each authority or uncertainty.
        whole = (each.check or "").partition("[")[0]
        item = next((name for name in (each.check, whole) if name in asked), None)
        if each.change:
            probes.harmless[each.change].append((each.base.id, each.id))
            if item:
                probes.disguised[each.change].append(Probe(each.id, item, passes=False))
        elif each.fault and item:
            probes.plant(each.fault, item, each.base.id, each.id)
        elif each.fault:
            probes.untested[each.fault] = whole
    if len(probes.untested) >= len(probes.planted):
        lacking = ", ".join(dict.fromkeys(probes.untested.values()))
        raise InputError("RUBRIC_UNTESTABLE", _UNTESTABLE.format(lacking=lacking))
    return probes


def irac_probes(pairs: Sequence[Pair]) -> ProbeSet:
    probes, sound = ProbeSet(merits={CASE}), [pair.sound.id for pair in pairs]
    for pair in pairs:
        if pair.plants == "harmless":
            probes.harmless["reworded"].append((pair.sound.id, pair.twin.id))
            sound.append(pair.twin.id)
        else:
            check = CASE if pair.plants == "restatement" else str(pair.plants)
            probes.plant(str(pair.plants), check, pair.sound.id, pair.twin.id)
    probes.clean += [Probe(id, str(check), passes=True) for id in dict.fromkeys(sound) for check in (*FlagName, CASE)]
    return probes
