"""The questions whose right answers are known, and the answers that were given."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from evaluator.core.errors import InputError
from evaluator.irac.fixtures import Pair
from evaluator.irac.judge import CASE
from evaluator.irac.model import FlagName
from evaluator.panel.items import list_items
from evaluator.quality.qualification.suite import Specimen
from evaluator.runs.method import Method, load_method

Rater = Literal["A", "B", "C", "vote", "panel", "irac", "code"]
"""Whose answer: a grader's, the three graders' majority, the moderated panel's, the IRAC judge's, or code's."""


class Probe(NamedTuple):
    """One check on one text, and whether the text deserves to pass it."""

    text: str
    check: str
    passes: bool


@dataclass
class Battery:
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
    untested: dict[str, str] = field(default_factory=dict)
    """The faults for which the rubric has no check, each with the check that it lacks."""
    unlabelled: set[str] = field(default_factory=set)
    """A firm's own checks. Nobody has said whether the sound opinions deserve to pass them."""

    @property
    def every_planted(self) -> list[Probe]:
        return [probe for probes in self.planted.values() for probe in probes]

    def plant(self, fault: str, check: str, sound: str, twin: str) -> None:
        self.planted[fault].append(Probe(twin, check, passes=False))
        self.controls[fault].append(Probe(sound, check, passes=True))

    def checks_on(self, text: str) -> set[str]:
        groups = (self.clean, *self.planted.values(), *self.disguised.values())
        return {probe.check for probes in groups for probe in probes if probe.text == text}


@dataclass
class Answers:
    """What each seat has said so far. A question that it has not answered is in no figure."""

    passed: dict[tuple[Rater, str], Mapping[str, bool]] = field(default_factory=dict)
    scores: dict[tuple[Rater, str], float] = field(default_factory=dict)

    def note(self, seat: Rater, text: str, passed: Mapping[str, bool], score: float | None = None) -> None:
        self.passed[seat, text] = passed
        if score is not None:
            self.scores[seat, text] = score

    def given(self, seat: Rater, probes: Iterable[Probe]) -> list[tuple[Probe, bool]]:
        """Each probe that was answered, and whether the seat let the text pass."""
        answers = ((probe, self.passed.get((seat, probe.text), {}).get(probe.check)) for probe in probes)
        return [(probe, passed) for probe, passed in answers if passed is not None]

    def movements(self, seat: Rater, pairs: Iterable[tuple[str, str]]) -> list[float]:
        """For each pair that was scored, the points that the change gained."""
        scores = ((self.scores.get((seat, before)), self.scores.get((seat, after))) for before, after in pairs)
        return [round(after - before, 2) for before, after in scores if before is not None and after is not None]


def opinion_battery(specimens: Sequence[Specimen], method: Method) -> Battery:
    battery, asked = Battery(), set[str]()
    labelled = {check.id for axis in load_method().rubric.axes for check in axis.checks}
    for each in specimens:
        if each.base is None:
            items = [item for item in list_items(method.rubric, each.dossier, method.prompts) if item.query]
            asked = {item.id for item in items}
            battery.clean += [Probe(each.id, item.id, passes=True) for item in items if item.check.id in labelled]
            battery.unlabelled |= {item.check.id for item in items} - labelled
            continue
        # A firm's rubric may ask once what the default asks for each authority or uncertainty.
        whole = (each.check or "").partition("[")[0]
        check = next((name for name in (each.check, whole) if name in asked), None)
        if each.change:
            battery.harmless[each.change].append((each.base.id, each.id))
            if check:
                battery.disguised[each.change].append(Probe(each.id, check, passes=False))
        elif each.fault and check:
            battery.plant(each.fault, check, each.base.id, each.id)
        elif each.fault:
            battery.untested[each.fault] = whole
    _require_enough(battery)
    return battery


def _require_enough(battery: Battery) -> None:
    """A pass must rest on most of the faults."""
    if len(battery.untested) >= len(battery.planted):
        lacking = ", ".join(dict.fromkeys(battery.untested.values()))
        raise InputError(
            "RUBRIC_UNTESTABLE",
            f"The rubric has no check for most of the planted faults: it lacks {lacking}. "
            "Give your checks those ids, as the default rubric does; their wording and points stay yours.",
        )


def irac_battery(pairs: Sequence[Pair]) -> Battery:
    battery, sound = Battery(), [pair.sound.id for pair in pairs]
    for pair in pairs:
        if pair.plants == "harmless":
            battery.harmless["reworded"].append((pair.sound.id, pair.twin.id))
            sound.append(pair.twin.id)
        else:
            check = CASE if pair.plants == "restatement" else str(pair.plants)
            battery.plant(str(pair.plants), check, pair.sound.id, pair.twin.id)
    battery.clean += [Probe(id, str(check), passes=True) for id in dict.fromkeys(sound) for check in (*FlagName, CASE)]
    return battery
