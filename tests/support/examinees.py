"""Scripted judges for the qualification. `right` knows the labels; the others are made from it, or know nothing."""

import random
import re
from functools import cache

from evaluator.engines.protocol import Role
from evaluator.irac.fixtures import planted_pairs
from evaluator.irac.judge import CASE
from evaluator.panel.verifier import CHECKLIST
from evaluator.quality.qualification.suite import specimens
from evaluator.runs.method import load_method
from evaluator.runs.mock_judge import mock_reply


def right(request):
    """The reply that the labels call for. On the late-delivery fixture, the mock story's."""
    key = request.key
    if request.role is Role.IRAC:
        plants = _planted()[_letters(request.prefix)]
        return says(request, plants != "restatement" if key == CASE else plants == key)
    if (specimen := specimen_of(request)) is None:
        return mock_reply(request)
    if kind := kind_of(request):
        return says(request, (kind == "merit") != (key == specimen.check))
    return says(request, key in (*CHECKLIST, "evaluable", "central_authorities"))


def says(request, yes):
    """A 1 or a 0, in the form that the question takes."""
    if request.key == CASE:
        return {CASE: "inference" if yes else "restatement"}
    numbers = [int(re.search(r"\d+", request.regex)[0])] if yes else []
    return {"numbers": numbers} if '"numbers"' in request.regex else {"evidence": numbers, "flag": len(numbers)}


def approves(request, passes):
    """The reply that lets the text pass the check, or fails it."""
    return says(request, passes == (request.key == CASE or kind_of(request) == "merit"))


def wrong(request):
    reply = right(request)
    return says(request, not (reply.get("flag") or reply.get("numbers") or reply.get(CASE) == "inference"))


def erring(share, seed=0):
    """Each answer is wrong with this probability, whatever any other role or question got."""

    def script(request):
        luck = random.Random(f"{seed} {request.role} {request.key} {_letters(request.prefix)}").random()
        return wrong(request) if luck < share else right(request)

    return script


def on_opinions(script):
    """It gets the IRAC pairs right, so that the opinions decide."""
    return lambda request: right(request) if request.role is Role.IRAC else script(request)


def specimen_of(request):
    return _specimens().get(_letters(request.prefix))


def kind_of(request):
    return _kinds().get(request.key.partition("[")[0])


@cache
def _letters(prefix):
    return _squeezed(" ".join(re.findall(r"^\[\d+\] (.*)$", prefix, re.MULTILINE)))


def _squeezed(text):
    return re.sub(r"[\W_]", "", text)


@cache
def _specimens():
    return {_squeezed(each.text): each for each in specimens()}


@cache
def _planted():
    pairs = planted_pairs()
    return {_squeezed(p.sound.reasoning): None for p in pairs} | {_squeezed(p.twin.reasoning): p.plants for p in pairs}


@cache
def _kinds():
    return {check.id: check.kind for axis in load_method().rubric.axes for check in axis.checks}
