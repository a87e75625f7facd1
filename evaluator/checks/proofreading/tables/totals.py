"""Total and subtotal rows, balances under a list of deductions, and shares that should make 100%."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from evaluator.checks.figures.model import QuantityKind, plain
from evaluator.checks.figures.rounding import rounds_to
from evaluator.checks.findings import Code, Fault
from evaluator.checks.proofreading.tables.numbers import NumberCell, NumberTable
from evaluator.checks.proofreading.tables.relation import Compute, Relation, computed, fixed, signed_sum
from evaluator.core.types import Text

_ENDS = r"(?:[(\[][^|]*)?(?:\||$)"
TOTAL = re.compile(
    rf"""(?:합계|총계|소계|총액|합산|총합|도합)(?:금?액)?{_ENDS}
    | (?:^|[|.)①-⑳])(?:계|합|전체|合計|計|총(?:[가-힣]{{1,6}}[액금]|부담|비용|손해|지출)){_ENDS}
    | (?:^|\|)(?:sub|grand)?total""",
    re.VERBOSE | re.IGNORECASE,
)
_BALANCE = re.compile(
    r"잔액|잔금|잔여|잔존|차액|차인|차감후|공제후|최종|실지급|실수령|정산|청구(?:금?액|가능)|반환|미지급|부족|나머지|남[은는]|^순|원리금|차익|과세표준"
)
DEDUCTION = re.compile(
    r"공제(?!후)|차감(?!후)|기지급|기수령|기변제|기납부|변제|상계(?!후)|감액(?!후)|할인|\([-−△]\)|이미|소극|채무|부채|취득가|경비|감경|less",
    re.I,
)
_PART_OF_THE_ROW_ABOVE = re.compile(r"(?:^|\|)(?:[-(※└ㄴ]*(?:그중|이중(?!지급|과세)|참고|ofwhich)|[-(※└ㄴ]+[중내])")
_NOT_SUMMED = re.compile(
    r"단가|[이세]율|상실[률율]|잔액|잔금|잔존|잔여|누계|누적|평균|[가-힣]후|[월일시]급|[일인]당|나이|연령|계수|수치|기준"
)
_SHARE = re.compile(r"지분|구성비|비중|점유율|(?:분담|배분|분배|부담|출자|보유|소유|상속|안분)비율|상속분|^비율")
_RATE_IN_A_LABEL = re.compile(r"\((\d\d?(?:\.\d+)?)%\)$")
_MOST_UNSIGNED = 8
_WAYS_OF_A_RATE: Sequence[tuple[Compute, str]] = (
    (lambda terms: terms[0] * terms[1], "{} × {}"),
    (lambda terms: terms[0] * (1 - terms[1]), "{} × (100% - {})"),
    (lambda terms: terms[0] * (1 + terms[1]), "{} × (100% + {})"),
)
_NOT_WHOLE = Text(ko="비율의 합이 100%가 아니라 {total}입니다.", en="These shares add up to {total}, not 100%.")


class _Entry(NamedTuple):
    label: str
    cell: NumberCell


def total_relations(table: NumberTable) -> Iterator[Relation]:
    unread: dict[int, list[int]] = defaultdict(list)
    for row, column in table.unread:
        unread[column].append(row)
    for column, cells in table.transposed().rows.items():
        entries = [_Entry(table.labels[row], cell) for row, cell in cells.items()]
        whole = not any(min(cells) - 1 <= row < max(cells) for row in unread.get(column, ()))
        for relation in (*_column_totals(entries), *_rates_applied(entries), *_rates_in_labels(entries)):
            if relation.holds or (whole and not _NOT_SUMMED.search(table.headers[column])):
                yield relation


def _rates_applied(entries: Sequence[_Entry]) -> Iterator[Relation]:
    """Three rows of a worksheet: 과세표준, 세율 and 산출세액."""
    for base, rate, result in zip(entries, entries[1:], entries[2:], strict=False):
        kinds = [each.cell.quantity.kind for each in (base, rate, result)]
        if kinds == [QuantityKind.AMOUNT, QuantityKind.RATE, QuantityKind.AMOUNT]:
            tried = [computed(result.cell, (base.cell, rate.cell), *each) for each in _WAYS_OF_A_RATE]
            nearest = min(tried, key=lambda each: abs(each.exact - result.cell.value))
            later = {abs(each.cell.value) for each in entries[: _MOST_UNSIGNED * 4]}
            error = abs(nearest.exact - result.cell.value)
            if nearest.holds or (error * 4 < nearest.exact and error not in later):
                yield replace(nearest, sure=False)


def _rates_in_labels(entries: Sequence[_Entry]) -> Iterator[Relation]:
    """`부가가치세(10%)` is that share of a row above it, or of their sum."""
    for at, (label, cell) in enumerate(entries[: 4 * _MOST_UNSIGNED]):
        if not (at and (rate := _RATE_IN_A_LABEL.search(label)) and cell.quantity.kind is QuantityKind.AMOUNT):
            continue
        share, above = Fraction(rate[1]) / 100, [abs(each.cell.value) for each in entries[:at]]
        signed = [each.cell.value for each in entries[:at]]
        bases = {*above, *(sum(signed[first:], Fraction(0)) for first in range(at)), above[0] - sum(above[1:])}
        others = [abs(each.cell.value) for each in entries[at + 1 :]]
        ways = (share, 1 - share, 1 + share, share / (1 + share))
        if any(rounds_to(base * way, cell.quantity) for base in (*bases, *others) for way in ways):
            continue
        base = entries[at - 1].cell
        exact = base.value * share
        if abs(exact - abs(cell.value)) * 5 < exact and not _RATE_IN_A_LABEL.search(entries[at - 1].label):
            yield replace(fixed(cell, exact, f"{base.shown} × {rate[1]}%", holds=False), sure=False)


def _column_totals(entries: Sequence[_Entry]) -> Iterator[Relation]:
    if len(entries) > 2 and TOTAL.search(entries[0].label) and not any(TOTAL.search(e.label) for e in entries[1:]):
        # A total may head its parts, or be what the rows below are taken from.
        first = _total(entries[0].cell, [entries[1:]])
        if first and (first.holds or re.fullmatch("합?계|총계", entries[0].label)):
            yield first
            return
    items: list[_Entry] = []
    subtotals: list[_Entry] = []
    for index, entry in enumerate(entries):
        is_total = index > 0 and TOTAL.search(entry.label)
        after_a_minus = (
            index == len(entries) - 1 and bool(items) and items[-1].cell.negative and not entry.cell.negative
        )
        if not (is_total or (len(items) + len(subtotals) > 1 and (after_a_minus or _BALANCE.search(entry.label)))):
            items.append(entry)
            continue
        readings = [items]
        if subtotals:
            carried = [[*subtotals[-_MOST_UNSIGNED:], *items], [subtotals[-1], *items]]
            readings = [*carried, items] if "소계" not in entry.label or len(items) < 2 else [items, *carried]
            readings += [[*subtotals, *items]] if index == len(entries) - 1 else []
        relation = _total(entry.cell, readings) if is_total or len(items) <= 4 * _MOST_UNSIGNED else None
        deducts = any(each.cell.negative or DEDUCTION.search(each.label) for each in items)
        near = relation is not None and abs(relation.exact - entry.cell.value) * 8 < entry.cell.value
        closes = deducts and (near or (index == len(entries) - 1 and bool(_BALANCE.search(entry.label))))
        if relation and (relation.holds or is_total or closes):
            yield relation if is_total else replace(relation, sure=False)
        if is_total or (relation and relation.holds):
            subtotals = subtotals[: -(len(relation.terms) - len(items)) or None] if relation else subtotals
            subtotals, items = [*subtotals, entry], []
        else:
            items.append(entry)


def _total(stated: NumberCell, readings: Sequence[Sequence[_Entry]]) -> Relation | None:
    """The first reading that gives `stated`; or else the nearest of the plain ones."""
    plain_ones = []
    for entries in readings:
        parts = [each for each in entries if not _PART_OF_THE_ROW_ABOVE.search(each.label)]
        if len(parts) < len(entries):
            whole = signed_sum(stated, [each.cell for each in entries], [1] * len(entries))
            if whole.holds:
                return whole
        cells = [each.cell for each in parts]
        if not cells or any(not _same_kind(cell, stated) for cell in cells):
            continue
        deducted = [-1 if DEDUCTION.search(each.label) and not each.cell.negative else 1 for each in parts]
        tried = [signed_sum(stated, cells, signs) for signs in ([1] * len(cells), deducted)]
        if found := next((each for each in itertools.chain(tried, _other_readings(stated, cells)) if each.holds), None):
            return found
        plain_ones += tried if len(cells) > 1 else []
    return min(plain_ones, key=lambda each: abs(each.exact - stated.value), default=None)


def _other_readings(stated: NumberCell, cells: Sequence[NumberCell]) -> Iterator[Relation]:
    """A row may be taken off without saying so, or may itself sum up the rows above it."""
    if len(cells) > _MOST_UNSIGNED:
        return
    for signs in itertools.product(*((1,) if cell.negative else (1, -1) for cell in cells[1:])):
        yield signed_sum(stated, cells, (1, *signs))
    for first in range(2, len(cells) - 1):
        yield signed_sum(stated, cells[first:], [1] * (len(cells) - first))


def _same_kind(one: NumberCell, other: NumberCell) -> bool:
    first, second = one.quantity, other.quantity
    if QuantityKind.NUMBER in (first.kind, second.kind):
        return first.kind is second.kind or first.value == 0 or (first.value >= 1000 and first.step == second.step)
    return (first.kind, first.unit) == (second.kind, second.unit)


def share_columns(table: NumberTable) -> Iterator[list[NumberCell]]:
    """Each column of shares that has no total of its own."""
    for column, cells in table.transposed().rows.items():
        rates = all(cell.quantity.kind is QuantityKind.RATE for cell in cells.values())
        totalled = any(TOTAL.search(table.labels[row]) for row in cells)
        if rates and not totalled and len(cells) > 1 and _SHARE.search(table.headers[column]):
            yield list(cells.values())


def share_fault(cells: Sequence[NumberCell]) -> Fault | None:
    """A sum far from 100% is of some holders only, or of shares in different things."""
    total = sum((cell.value for cell in cells), Fraction(0))
    slack = sum(cell.quantity.step for cell in cells if "/" not in cell.quantity.text and cell.value % Fraction(1, 20))
    if abs(total - 1) <= slack / 2 or not Fraction(17, 20) <= total <= Fraction(13, 10):
        return None
    shown = cells[0].quantity.like(total)
    return Fault(
        Code.FIGURE_MISMATCH,
        _NOT_WHOLE.format(total=shown),
        cells[-1].span,
        partial=True,
        working=(plain(f"{' + '.join(cell.shown for cell in cells[:40])} = {shown}"),),
        related=tuple(cell.span for cell in cells[:-1][:12]),
    )
