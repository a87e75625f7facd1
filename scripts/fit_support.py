"""Makes the support check's labelled claims from the drafts, and fits the weights of evaluator/support/head.py.

`claims` writes fixtures/support-claims.jsonl, and needs a library with what the drafts cite. `weights` has a profile's
classifier read the claims that are marked for fitting, and prints the weights, with what they find in drafts that were
left out of the fit in turn.
"""

import argparse
import asyncio
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from support_drafts import DRAFTS, WRONG_AUTHORITY, InspectedDraft, inspected_drafts, inspected_sentences

from evaluator.checks.result import Inspection
from evaluator.engines.journal import Journal
from evaluator.engines.pool import ModelPool, open_models
from evaluator.law.source import open_library
from evaluator.support.head import WEIGHTS, clause_features
from evaluator.support.pairs import pair_clauses
from evaluator.support.qualification import SUITE, LabelledClaim, labelled_claims
from evaluator.support.readers import ClaimToRead
from evaluator.support.reading import unread_claims
from evaluator.support.signals import clause_signals

Matrix = NDArray[np.float64]
FOLDS = 5
FALSE_ALARMS = 0.06
PRIOR = {"contradiction": 0.2, "entailment": -0.2, "fit": 0.0, "constant": -1.5, "must": 2.5, "opposite": 2.5}
"""What the weights are drawn toward. Two signals are precise, but too rare to be fitted. The rest go toward 0.6."""


def labelled(draft: InspectedDraft, part: str) -> Iterator[LabelledClaim]:
    """A draft's claims, and each twin's changed ones. Code's own warnings are left for the model to find again."""
    sound = _claims(draft.inspection)
    groups = [(draft.name.removesuffix(".md"), "supported", sound)]
    known = {(each.claim, each.passages) for each in sound}
    for twin in draft.twins:
        changed = [each for each in _claims(twin.inspection) if (each.claim, each.passages) not in known]
        groups.append((twin.id, "unsupported" if twin.kind in WRONG_AUTHORITY else "contradicted", changed[:1]))
    for id, label, claims in groups:
        for claim in claims:
            yield LabelledClaim.model_validate({**dict(claim), "id": id, "part": part, "label": label})


def _claims(inspection: Inspection) -> list[ClaimToRead]:
    reopened = [
        each.model_copy(update={"support": support.model_copy(update={"reason": "not_read", "better_fit": better})})
        if (support := each.support) and support.status in ("contradicted", "unsupported")
        else each
        for each in inspection.citations
        for better in [
            each.support and (each.support.better_fit or ("?" if each.support.status == "unsupported" else None))
        ]
    ]
    return [claim for claim, _ in unread_claims(reopened)]


def write_claims(shared_drafts: Path, library: Path) -> None:
    source = open_library(library)
    parts = (
        (inspected_drafts(shared_drafts, source, with_reversals=True), "fit"),
        (inspected_drafts(DRAFTS / "tuning", source, with_reversals=True), "fit"),
        (inspected_sentences(source), "fit"),
        (inspected_drafts(DRAFTS / "proofreading", source), "report"),
    )
    lines = (
        claim.model_dump_json(exclude_defaults=True) + "\n"
        for drafts, part in parts
        for draft in drafts
        for claim in labelled(draft, part)
    )
    (DRAFTS.parents[1] / "fixtures" / SUITE).write_text("".join(lines), encoding="utf-8")


async def features(pool: ModelPool, journal: Journal, claim: LabelledClaim) -> Matrix:
    """One row for each clause."""
    classifier = pool.classifier(journal)
    assert classifier, "The profile names no classifier."
    pairs = pair_clauses(claim.claim, claim.passages, claim.citations).pairs
    answers = await asyncio.gather(*(classifier.classify(claim.id, pair.premise, pair.clause) for pair in pairs))
    rows = []
    for pair, answer in zip(pairs, answers, strict=True):
        if answer.value:
            named = clause_features(answer.value, clause_signals(pair.clause, pair.premise, claim.sources), pair.fit)
            rows.append([named[name] for name in WEIGHTS])
    return np.array(rows)


def fitted(examples: Sequence[tuple[Matrix, bool]]) -> Matrix:
    """Logistic regression in which a claim scores as its worst clause."""
    prior = np.array([PRIOR.get(name, 0.6) for name in WEIGHTS])
    signs = np.array([-1 if faulty else 1 for _, faulty in examples])

    def loss(weights: Matrix) -> float:
        scores = np.array([(rows @ weights).max() for rows, _ in examples])
        return float(np.logaddexp(0, signs * scores).sum() + ((weights - prior) ** 2).sum() / 2)

    return np.asarray(minimize(loss, prior, method="L-BFGS-B").x)


def report(name: str, scored: Sequence[tuple[float, bool]]) -> None:
    sound = sorted((score for score, faulty in scored if not faulty), reverse=True)
    wrong = [score for score, faulty in scored if faulty]
    area = np.mean([one > other for one in wrong for other in sound])
    found = sum(score > sound[int(FALSE_ALARMS * len(sound))] for score in wrong)
    print(f"{name}: AUC {area:.2f}; {found} of {len(wrong)} found at {FALSE_ALARMS:.0%} alarms on {len(sound)} claims")


def fit_weights(profile: str, journal: Journal) -> None:
    claims = [each for each in labelled_claims() if each.part == "fit" and each.label != "unsupported"]

    async def read(pool: ModelPool) -> list[Matrix]:
        return await asyncio.gather(*(features(pool, journal, claim) for claim in claims))

    with open_models(profile) as pool:
        matrices = pool.run(read(pool))
    drafts = sorted({claim.id for claim in claims if claim.label == "supported"})
    examples = [
        (rows, claim.label == "contradicted", next(n for n, name in enumerate(drafts) if claim.id.startswith(name)))
        for claim, rows in zip(claims, matrices, strict=True)
        if len(rows)
    ]
    report("The classifier alone", [((rows[:, 0] - rows[:, 1]).max(), faulty) for rows, faulty, _ in examples])
    scored = []
    for fold in range(FOLDS):
        weights = fitted([(rows, faulty) for rows, faulty, draft in examples if draft % FOLDS != fold])
        scored += [((rows @ weights).max(), faulty) for rows, faulty, draft in examples if draft % FOLDS == fold]
    report("With code's signals, on drafts left out", scored)
    print(dict(zip(WEIGHTS, fitted([each[:2] for each in examples]).round(2).tolist(), strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["claims", "weights"])
    parser.add_argument("--drafts", type=Path, default=Path("../shared/cases/drafts"), help="default: %(default)s")
    parser.add_argument("--library", type=Path)
    parser.add_argument("--profile", default="small")
    parser.add_argument("--journal", type=Path, help="keeps the answers, so that a second run costs nothing")
    given = parser.parse_args()
    if given.step == "claims":
        write_claims(given.drafts, given.library)
    else:
        fit_weights(given.profile, Journal(given.journal))


if __name__ == "__main__":
    main()
