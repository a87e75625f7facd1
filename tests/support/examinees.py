"""Scripted judges for the qualification. `right` knows the labels; the others are made from it, or know nothing."""

import random
import re
from collections import defaultdict
from functools import cache

from evaluator.engines.answers import YES_NO
from evaluator.engines.protocol import Role
from evaluator.irac.fixtures import planted_pairs
from evaluator.irac.model import CASE
from evaluator.panel.rubric import default_checks
from evaluator.panel.verifier import CHECKLIST
from evaluator.quality.qualification.suite import suite_texts
from evaluator.runs.mock_judge import SURE, passage


def right(request):
    """The reply that the labels call for."""
    if not (kind := kind_of(request)):
        return says(request, request.key in (*CHECKLIST, "evaluable", "central_authorities"))
    words = _letters(passage(request))
    pairs = _pairs()[request.role is Role.IRAC, request.key]
    if kind == "merit":
        return says(request, not any(words in twin for _, twin in pairs))
    return says(request, any(words in twin and words not in sound for sound, twin in pairs))


def says(request, yes):
    """A 1 or a 0, in the form that the question takes."""
    if request.regex == YES_NO:
        return SURE if yes else -SURE
    return {"numbers": [int(re.search(r"\d+", request.regex)[0])] if yes else []}


def approves(request, passes):
    """The reply that lets the text pass the check, or fails it."""
    return says(request, passes == (kind_of(request) == "merit"))


def wrong(request):
    reply = right(request)
    return says(request, not (reply["numbers"] if isinstance(reply, dict) else reply > 0))


def biased(shift):
    """It tells every pair apart, but its own even odds are in the wrong place."""
    return lambda request: right(request) + shift if kind_of(request) else right(request)


def coin(request):
    luck = random.Random(request.prompt)
    return luck.uniform(-SURE, SURE) if request.regex == YES_NO else says(request, luck.random() < 0.5)


def kind_of(request):
    if request.role is Role.IRAC:
        return "merit" if request.key == CASE else "fault"
    check = default_checks().get(request.key.partition("[")[0])
    return check and check.kind


def _letters(text):
    return re.sub(r"\[\^\d\]|[\W_]", "", text)


@cache
def _pairs():
    """The sound and the faulty text of each pair, by the question that should tell them apart."""
    pairs = defaultdict(list)
    for each in suite_texts():
        if each.fault and not each.change:
            pairs[False, each.check].append((_letters(each.base.text), _letters(each.text)))
    for pair in planted_pairs():
        key = CASE if pair.plants == "restatement" else pair.plants
        pairs[True, key].append((_letters(pair.sound.reasoning), _letters(pair.twin.reasoning)))
    return pairs
