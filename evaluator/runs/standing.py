"""Whether a judge has proved itself."""

from evaluator.engines.provenance import Provenance
from evaluator.panel.result import Standing
from evaluator.runs.method import Method


def standing_of(provenance: Provenance, method: Method) -> Standing:
    return Standing(
        profile=provenance.profile,
        live=provenance.live,
        qualified=provenance.declared_qualified,
        weights_verified=provenance.weights_verified,
    )
