"""The form for a case, to and from a `Case`. Its values stay text until valid, so a refusal loses no typing."""

from collections.abc import Mapping, Set
from itertools import count
from pathlib import PureWindowsPath
from typing import Any

import yaml

from evaluator.core.errors import InputError
from evaluator.core.types import Text
from evaluator.panel.case import Case, parse_case
from evaluator.web.forms import PostedForm
from evaluator.web.matter_folder import safe_name

CaseValues = dict[str, Any]
"""A case as YAML would hold it."""

ROWS = {
    "facts": ("id", "text", "status"),
    "evidence": ("id", "title", "supports", "file"),
    "authorities": ("citation", "text", "source", "in_force_from", "in_force_until", "title"),
    "rechecks": ("citation", "source", "checked_by", "checked_on", "kind", "sha256", "synthetic", "marker"),
    "uncertainties": ("id", "text", "settled_by"),
}
"""The sections that are lists, with each entry's fields."""
_ID_LETTERS = {"facts": "F", "evidence": "E", "uncertainties": "U"}
_PRESET = {"id", "status", "kind", "synthetic"}
"""A row that holds nothing else is empty."""
_PREDICTION = ("premises", "pivots", "risk_controls")

_FILE_NOT_HERE = Text(
    ko="증거 파일 ‘{name}’이(가) 이 사건에 올라와 있지 않습니다. 그 파일도 함께 올리십시오.",
    en="The evidence file “{name}” has not been sent to this matter. Send it too.",
)


def values_of(case: Case) -> CaseValues:
    return case.model_dump(mode="json", exclude_unset=True)


def read_values(form: PostedForm, earlier: CaseValues, stored_files: Mapping[int, str]) -> CaseValues:
    """`earlier` with what the form says. `stored_files` names the file just sent with each row of evidence."""
    values = earlier | {
        "question": form.text("question") or None,
        "jurisdiction": form.text("jurisdiction") or None,
        "scenario": form.text("scenario") or "real",
        "question_of_law": bool(form.text("question_of_law")),
        "event_dates": _listed(form.text("event_dates")),
        "prediction": {part: form.lines(part) for part in _PREDICTION},
        "gold": _contract(form, earlier.get("gold") or {}) if form.text("gold") else None,
    }
    return values | {section: _rows(form, section, stored_files if section == "evidence" else {}) for section in ROWS}


def case_of(values: CaseValues, name: str, files: Set[str]) -> Case:
    """The case, if it is valid. It names no opinion, and of evidence only files that are in its matter's folder."""
    case = parse_case(yaml.safe_dump(values, allow_unicode=True, sort_keys=False), name)
    evidence = tuple(each.model_copy(update={"file": each.file and _held(each.file, files)}) for each in case.evidence)
    return case.model_copy(update={"opinion": None, "reference_date": None, "evidence": evidence, "waivers": ()})


def _held(path: str, files: Set[str]) -> str:
    """Only a path's last part counts, so it cannot lead anywhere."""
    if (file := path if path in files else f"evidence/{safe_name(path)}") not in files:
        raise InputError("CASE_INVALID", _FILE_NOT_HERE.format(name=PureWindowsPath(path).name))
    return file


def _contract(form: PostedForm, earlier: CaseValues) -> CaseValues:
    return earlier | {
        "required_authorities": list(dict.fromkeys(form.lines("required_authorities"))),
        "optional_authorities": form.lines("optional_authorities"),
        "allow_bounded_uncertainties": bool(form.text("allow_bounded_uncertainties")),
        "recheck": "person" if form.text("recheck") else "any",
    }


def _rows(form: PostedForm, section: str, files: Mapping[int, str]) -> list[CaseValues]:
    names = ROWS[section]
    rows: list[CaseValues] = []
    for index, cells in enumerate(zip(*(form.fields[f"{section}.{name}"] for name in names), strict=False)):
        row: CaseValues = {
            name: cell.strip().replace("\r\n", "\n") for name, cell in zip(names, cells, strict=True) if cell.strip()
        }
        if index in files:
            row = {"title": PureWindowsPath(files[index]).stem} | row | {"file": files[index]}
        if "supports" in row:
            row["supports"] = _listed(row["supports"])
        if set(row) - _PRESET - {"file"}:
            rows.append(row)
    if letter := _ID_LETTERS.get(section):
        used = {row.get("id") for row in rows}
        free = (f"{letter}{number}" for number in count(1) if f"{letter}{number}" not in used)
        rows = [row if "id" in row else {"id": next(free)} | row for row in rows]
    return rows


def _listed(text: str) -> list[str]:
    return [each.strip() for each in text.split(",") if each.strip()]
