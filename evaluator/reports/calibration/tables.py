"""A calibration as tables of figures, for the page and for the screen."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from evaluator.core.types import Language, Text
from evaluator.reports.calibration import words
from evaluator.reports.calibration.result import FAULTS, Calibration, Figure, Measures

Form = Literal[".1f", "+.1f", ".3f", ".0%", ",.0f"]


class FigureRow(NamedTuple):
    name: Text
    form: Form
    figures: tuple[Figure, ...]

    def cells(self, language: Language) -> Iterator[tuple[str, str]]:
        """Each figure's value, and then its interval and n."""
        for each in self.figures:
            if each.missing:
                yield "", words.MISSING[each.missing][language] + f", n={each.n}" * bool(each.n)
                continue
            interval = "" if None in (each.low, each.high) else f"[{each.low:{self.form}}, {each.high:{self.form}}] "
            count = f"n={each.n}" if each.hits is None else f"{each.hits}/{each.n}"
            yield f"{each.value:{self.form}}", interval + count


class FigureTable(NamedTuple):
    title: Text
    heads: tuple[Text, ...]
    rows: list[FigureRow]


_ALL = (Text(ko="사람이 채점한 의견서 전부", en="All graded opinions"),)
_CONSTANT = Text(ko="기준선: 모두 같은 점수의 오차", en="Baseline: error of a constant")
_LENGTH = Text(ko="기준선: 길이로 짐작한 점수의 오차", en="Baseline: error of length alone")
_LENGTH_R = Text(ko="기준선: 길이와 사람 점수의 상관", en="Baseline: correlation of length")
_PEOPLE = Text(ko="사람끼리의 오차", en="Error of one person against the others")


def tables(result: Calibration) -> list[FigureTable]:
    def row(ko: str, en: str, form: Form, pick: Callable[[Measures], Figure]) -> FigureRow:
        return named(Text(ko=ko, en=en), form, pick)

    def named(name: Text, form: Form, pick: Callable[[Measures], Figure]) -> FigureRow:
        return FigureRow(name, form, tuple(map(pick, result.modes.values())))

    def table(ko: str, en: str, *rows: FigureRow) -> FigureTable:
        return FigureTable(Text(ko=ko, en=en), tuple(words.MODES.values()), list(rows))

    def by_axis(ko: str, en: str, form: Form, figure: str) -> FigureTable:
        def one(axis: str, title: Text) -> FigureRow:
            return named(title, form, lambda m: getattr(m.axes[axis], figure))

        return table(ko, en, *(one(axis.id, axis.title) for axis in result.axis_weights))

    def by_fault(ko: str, en: str, figure: str) -> FigureTable:
        rows = (
            FigureRow(name, ".0%", tuple(getattr(each.faults[fault], figure) for each in result.modes.values()))
            for fault, name in FAULTS.items()
        )
        return table(ko, en, *rows)

    people = result.people
    spread = by_axis("영역별 채점자 간 분산", "Variance between graders, by axis", ".1f", "variance_between_graders")
    return [
        table(
            "사람의 점수와 비교",
            "Against people's grades",
            row("평균절대오차", "Mean absolute error", ".1f", lambda m: m.mae),
            named(_PEOPLE, ".1f", lambda m: m.people_mae),
            named(_CONSTANT, ".1f", lambda m: m.baselines.constant_mae),
            named(_LENGTH, ".1f", lambda m: m.baselines.length_mae),
            row("편향 (기계 − 사람)", "Bias (machine less people)", "+.1f", lambda m: m.bias),
            row("상관계수", "Correlation", ".3f", lambda m: m.correlation),
            named(_LENGTH_R, ".3f", lambda m: m.baselines.length_correlation),
        ),
        FigureTable(
            Text(ko="3인 채점의 효과", en="What the ensemble gains"),
            (Text(ko="두 방식으로 모두 채점한 의견서", en="Opinions scored in both modes"),),
            [
                FigureRow(
                    Text(ko="1인 채점보다 줄어든 오차", en="Error saved over quick"), "+.1f", (result.ensemble_gain,)
                )
            ],
        ),
        FigureTable(
            Text(ko="사람끼리의 일치", en="People's agreement with each other"),
            _ALL,
            [
                FigureRow(Text(ko="급내상관 ICC(2,1)", en="ICC(2,1)"), ".3f", (people.icc,)),
                FigureRow(_PEOPLE, ".1f", (people.mae,)),
                FigureRow(_CONSTANT, ".1f", (people.baselines.constant_mae,)),
                FigureRow(_LENGTH, ".1f", (people.baselines.length_mae,)),
                FigureRow(_LENGTH_R, ".3f", (people.baselines.length_correlation,)),
            ],
        ),
        by_axis("영역별 평균절대오차", "Mean absolute error, by axis", ".1f", "mae"),
        by_axis("영역별 의견서 간 분산", "Variance across opinions, by axis", ".1f", "variance_across_opinions"),
        FigureTable(
            spread.title,
            (*spread.heads, Text(ko="사람", en="People")),
            [
                each._replace(figures=(*each.figures, theirs))
                for each, theirs in zip(spread.rows, people.variance_between_graders.values(), strict=True)
            ],
        ),
        table(
            "누락, 감점, 게이트",
            "Omissions, deductions and gates",
            row("누락된 근거 발견", "Omitted authorities found", ".0%", lambda m: m.omitted_authorities_found),
            row("누락된 법리 발견", "Omitted doctrine found", ".0%", lambda m: m.omitted_doctrine_found),
            row("없는 누락을 지적", "Omissions claimed wrongly", ".0%", lambda m: m.omissions_claimed_wrongly),
            row(
                "사람의 판정과 어긋난 감점",
                "Deductions that people's grades deny",
                ".0%",
                lambda m: m.unsupported_deductions,
            ),
            row(
                "검증자가 근거 없다고 본 감점",
                "Deductions that the verifier doubted",
                ".0%",
                lambda m: m.deductions_doubted_by_verifier,
            ),
            row("인용 연결표 완성", "Citation map complete", ".0%", lambda m: m.citation_map_complete),
            row("입력 판정 일치", "Agreement on the input gate", ".0%", lambda m: m.gate_agreement),
            row(
                "결과가 없는 사안의 부당한 LIMITED",
                "LIMITED though evaluable, with no outcome",
                ".0%",
                lambda m: m.limited_without_outcome,
            ),
            row(
                "Gold 이후 재개 조건 발견", "Reopen condition found after Gold", ".0%", lambda m: m.reopened_after_gold
            ),
        ),
        table(
            "조정자",
            "The moderator",
            row("개입", "Stepped in", ".0%", lambda m: m.moderator.stepped_in),
            row("점수를 바꿈", "Changed the score", ".0%", lambda m: m.moderator.changed_score),
            row("개입 전 오차", "Error before", ".1f", lambda m: m.moderator.mae_before),
            row("개입 후 오차", "Error after", ".1f", lambda m: m.moderator.mae_after),
            row("줄어든 오차", "Error removed", "+.1f", lambda m: m.moderator.error_removed),
        ),
        by_fault("잘못이 있는 의견서: 기계의 판정", "Opinions with a fault, by the machine", "by_machine"),
        by_fault("잘못이 있는 의견서: 사람의 판정", "Opinions with a fault, by people", "by_people"),
        by_fault("사람이 본 잘못 중 기계도 찾은 것", "Faults that people see and the machine found", "found"),
        by_fault("사람이 없다고 본 잘못을 지적한 것", "False alarms", "false_alarms"),
        table(
            "의견서 한 건의 시간과 토큰",
            "Time and tokens for one opinion",
            row("시간 (초)", "Seconds", ".1f", lambda m: m.cost["seconds"]),
            row("요청", "Requests", ",.0f", lambda m: m.cost["calls"]),
            row("입력 토큰", "Prompt tokens", ",.0f", lambda m: m.cost["prompt_tokens"]),
            row("그중 캐시된 토큰", "Of those, cached", ",.0f", lambda m: m.cost["cached_tokens"]),
            row("출력 토큰", "Output tokens", ",.0f", lambda m: m.cost["output_tokens"]),
        ),
    ]


def counts(result: Calibration) -> Text:
    return words.COUNTS.format(
        opinions=len(result.opinions), labelled=sum(each.graders > 0 for each in result.opinions)
    )
