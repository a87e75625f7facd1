"""A dataset's rates, counted as its verdicts go by."""

from collections import Counter

from evaluator.core.stats import rate
from evaluator.irac.model import FlagName, IracSummary, IracVerdict, JudgeNote


class Tally:
    def __init__(self) -> None:
        self.bad_lines = 0
        self._scored = self._unscored = self._correct = self._analysed = 0
        self._flags: Counter[FlagName] = Counter()

    def add(self, verdict: IracVerdict) -> None:
        if verdict.flags is None:
            self._unscored += 1
            return
        self._scored += 1
        self._correct += verdict.correctness == 1
        self._analysed += verdict.analysis == 1
        self._flags.update(verdict.flags.raised)

    def summary(self, judge: JudgeNote | None) -> IracSummary:
        correctness, analysis = rate(self._correct, self._scored), rate(self._analysed, self._scored)
        return IracSummary(
            correctness_rate=correctness.value,
            analysis_rate=analysis.value,
            score=(self._correct + self._analysed) / (2 * self._scored) if self._scored else None,
            scored=self._scored,
            unscored=self._unscored,
            bad_lines=self.bad_lines,
            correctness=correctness,
            analysis=analysis,
            flags={name: rate(self._flags[name], self._scored) for name in FlagName},
            judge=judge,
        )
