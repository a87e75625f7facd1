"""Administrative rules (고시, 훈령, 예규) from regulate-kr: plain lines, with each 별표 in a file of its own."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from evaluator.core.types import Text
from evaluator.law.article_text import split_title, without_notes, without_pictures
from evaluator.law.library.records import (
    AnnexFile,
    Edition,
    Version,
    annex_kind,
    article_json,
    bad_file,
    date_field,
    require,
)
from evaluator.law.model import UNNUMBERED, Annex, article_order, name_key

# A line that merely begins with a reference has a particle or 제1항 after the number.
_ARTICLE = re.compile(
    r"""\n [ \t]* (?:\#+[ ])? 제 [ ]? (?P<main> \d{1,4} (?:-\d{1,4})? ) [ ]? 조 (?: [의-] [ ]? (?P<branch> \d{1,3} ) )?
        (?= [ \t]* (?: [(\[<①\n] | 삭\s?제 | \Z )
          | [ ] (?! 제\d | 및 | 내지 | 또는 | 규정 | 각\s?호 | 단서 ) ) [ \t]*""",
    re.VERBOSE,
)
_DIVISION = re.compile(r"\n[ \t]*(?:#+ )?제 ?\d+ ?[편장절관](?:의\d+)?(?: [^\n]{0,60})?(?<!다\.)(?=\n|\Z)")
_ADDENDA = re.compile(r"\n[ \t]*(?:#+ )?부[ \t]*칙[ \t]*(?=[<(\n]|\Z)")
_RUN_ON = re.compile(r"(?<=[.>]) ?(?=[②-⑳])")
_ANNEX_FILE = re.compile(r"(?P<word>별표|별지|서식|기타)(?P<number>\d+(?:[-의]\d+)*)?")
_ANNEX_HEADING = re.compile(r"#\s*(?:\[[^\]]*\]|별[표지]\s*[\d의-]*)?\s*")
_DRAWING = re.compile("[─-╿]")
_NO_REAL_DATE = Text(ko="시행일자 {day}이(가) 실제 날짜가 아닙니다.", en="시행일자 {day} is no real date.")


def rule_edition(fields: Mapping[str, str], body: str) -> Edition:
    """A rule has no id but its name, and no date but that of its commencement. Its text may be missing."""
    require(fields, "제목", "시행일자")
    effective = date_field(fields, "시행일자")
    if effective is None:
        raise bad_file(_NO_REAL_DATE.format(day=fields["시행일자"]))
    issued_as = fields.get("발령번호", "")
    version = Version(
        law_id=f"rule:{name_key(fields['제목'])}",
        name=" ".join(fields["제목"].split()),
        kind=fields.get("행정규칙구분") or "행정규칙",
        promulgated=effective,
        number=int("0" + "".join(re.findall("[0-9]", issued_as))[:12]),
        effective=effective,
        origin="regulate-kr",
        serial=fields.get("admRulSeq", ""),
        issued_as=issued_as,
    )
    body = _ADDENDA.split(body, maxsplit=1)[0]
    whole = {UNNUMBERED: article_json(UNNUMBERED, None, body)} if body.strip() else {}
    return Edition(version, _articles(body) or whole, {})


def is_annex_file(name: str) -> bool:
    return bool(_ANNEX_FILE.fullmatch(PurePosixPath(name).stem))


def annex_file(name: str, text: str) -> AnnexFile | None:
    """`name` is the file's path, whose folder is named after the rule. None for an attachment of another kind."""
    path = PurePosixPath(name)
    named = _ANNEX_FILE.fullmatch(path.stem)
    kind = named and annex_kind(named["word"])
    if not (named and kind):
        return None
    heading, _, rest = text.partition("\n") if text.startswith("#") else ("", "", text)
    title = "" if _DRAWING.search(heading) else without_notes(_ANNEX_HEADING.sub("", heading, count=1))
    lines = filter(None, map(str.rstrip, without_pictures(rest).split("\n")))
    annex = Annex(kind=kind, number=named["number"] or "", title=title, text="\n".join(lines))
    return AnnexFile(name_key(path.parent.name.rpartition(":")[2]), annex)


def _articles(body: str) -> dict[str, str]:
    body = _DIVISION.sub("", body)
    headings: list[tuple[str, re.Match[str]]] = []
    for match in _ARTICLE.finditer(body):
        number = "의".join(filter(None, match.group("main", "branch")))
        # An untitled number that goes back is a reference at the start of a line.
        titled = body.startswith("(", match.end())
        if titled or not headings or article_order(number) > article_order(headings[-1][0]):
            headings.append((number, match))
    if not any(body.startswith("(", match.end()) for _, match in headings):
        return {}
    articles: dict[str, str] = {}
    ends = [*(match.start() for _, match in headings[1:]), len(body)]
    for (number, match), end in zip(headings, ends, strict=True):
        title, text = split_title(body[match.end() : end])
        articles.setdefault(number, article_json(number, title, _RUN_ON.sub("\n", text)))
    return articles
