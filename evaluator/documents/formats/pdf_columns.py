"""Text beside other text on a PDF page: line numbers in the margin, and two columns that were drawn row by row."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from evaluator.documents.formats.pdf_glyphs import GlyphRun
from evaluator.documents.formats.pdf_objects import Box

_FEWEST_ROWS = 3
_GUTTER, _NARROWEST_COLUMN = 1.2, 11
"""In ems."""

Row = list[GlyphRun]


def without_line_numbers(runs: Sequence[GlyphRun]) -> list[GlyphRun]:
    """Numbers that stand clear of all the text beside them, and count its lines by ones or by fives."""
    edges: dict[tuple[bool, int], list[GlyphRun]] = defaultdict(list)
    for run in runs:
        if len(run.glyphs) < 6 and run.text.strip().isdecimal():
            for key in ((False, round(run.left / 16)), (True, round(run.right / 16))):
                edges[key].append(run)
    numbers = {id(run) for column in edges.values() if _counts_lines(column, runs) for run in column}
    return [run for run in runs if id(run) not in numbers]


def _counts_lines(column: Sequence[GlyphRun], runs: Sequence[GlyphRun]) -> bool:
    if len(column) < _FEWEST_ROWS:
        return False
    ordered = sorted(column, key=lambda run: -run.baseline)
    steps = {int(after.text) - int(before.text) for before, after in pairwise(ordered)}
    if len(steps) > 1 or not 0 < (step := steps.pop()) <= 10:
        return False
    low, high, size = ordered[-1].baseline - 2, ordered[0].baseline + 2, ordered[0].size
    own = set(map(id, column))
    beside = [run for run in runs if low <= run.baseline <= high and id(run) not in own and run.text.strip()]
    beside = [run for run in beside if not (run.text.strip().isdecimal() and abs(run.left - ordered[0].left) < 16)]
    left, right = min(run.left for run in column), max(run.right for run in column)
    clear = all(run.left > right + size / 2 for run in beside) or all(run.right < left - size / 2 for run in beside)
    lines = len({round(run.baseline / size) for run in beside})
    return bool(beside) and clear and lines <= 1.3 * ((len(column) - 1) * step + 1)


def in_columns(rows: Sequence[Row], page: Box) -> Iterator[tuple[Row, float | None]]:
    """Each row, with its column's right edge if it was cut in two. A band's left column comes before its right."""
    starts = [_second_column(row, page) for row in rows]
    common = Counter(round(start / 6) for start in starts if start is not None).most_common(1)
    if not common:
        yield from ((row, None) for row in rows)
        return
    gutter = min(start for start in starts if start is not None and abs(start / 6 - common[0][0]) < 1.5) - 1

    def crosses(each: tuple[Row, float | None]) -> bool:
        return any(run.left < gutter and run.right > gutter - run.size / 2 and run.text.strip() for run in each[0])

    for crossing, group in groupby(zip(rows, starts, strict=True), key=crosses):
        band = list(group)
        two_sided = sum(len({run.left < gutter for run in row}) == 2 for row, _ in band)
        if crossing or sum(start is not None for _, start in band) < max(_FEWEST_ROWS, two_sided / 2):
            yield from ((row, None) for row, _ in band)
            continue
        for on_left in (True, False):
            column = [part for row, _ in band if (part := [run for run in row if (run.left < gutter) == on_left])]
            edge = max(run.right for part in column for run in part)
            yield from ((part, edge) for part in column)


def _second_column(row: Row, page: Box) -> float | None:
    """Where it starts, in a row that is two stretches of prose with one gap near the middle of the page."""
    runs = sorted((run for run in row if run.text.strip()), key=lambda run: run.left)
    gaps = [
        (before.right, after.left)
        for before, after in pairwise(runs)
        if after.left - before.right > _GUTTER * after.size
    ]
    if len(gaps) != 1:
        return None
    (end, start), narrowest = gaps[0], _NARROWEST_COLUMN * runs[0].size
    central = 0.4 < (start - page.left) / page.width < 0.65
    return start if central and min(end - runs[0].left, runs[-1].right - start) > narrowest else None
