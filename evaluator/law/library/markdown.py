"""The Markdown of legalize-kr (statutes), precedent-kr (decisions), constitution-kr and regulate-kr."""

import re
import unicodedata
from functools import lru_cache

import yaml

from evaluator.core.types import Text
from evaluator.law.article_text import split_title, without_pictures
from evaluator.law.library.cases import case_record, ruling_record
from evaluator.law.library.records import CaseRecord, Edition, article_json, bad_file, listed_annex, make_edition
from evaluator.law.library.rules import rule_edition
from evaluator.law.model import Annex, Section

_FENCE = re.compile(r"\n---[ \t]*(?:\n|\Z)")
_TOP_LEVEL_FIELD = re.compile(r"\n([가-힣A-Za-z]{1,12}):[ \t]+(\S.*(?:\n+(?:[ \t]+[^\s-].*|'(?=\n)))*)")
_ANNEX_FIELD = re.compile(r"\n  (별표가지번호|별표구분|제목):[ \t]+(.*(?:\n+(?:    .*|'))*)")
_ADDENDA = re.compile(r"\n#{1,3} +부 *칙[ \t]*(?=\n|\Z)")
_HEADING = re.compile(r"\n#{1,6} +")
# 민법 has divisions below the 관, printed in bold: **제1항 협의상 파양**.
_BOLD_HEADING = re.compile(r"\n\*\*제\d+[항목] [^\n]*\*\*")
_ARTICLE = re.compile(r"제(\d{1,5})조(?:의(\d{1,3}))? *")
_SECTION = re.compile(r"\n## +(.*)")
_ESCAPE = re.compile(r"\\(?=[^\w\s])")
_TITLE_LINE = re.compile(r"\A\s*# .*")

_NO_FRONT_MATTER = Text(
    ko="두 --- 줄 사이의 머리말(front matter)이 없습니다.", en="has no front matter between two lines of ---."
)
_BAD_FRONT_MATTER = Text(ko="머리말(front matter)이 올바른 YAML이 아닙니다.", en="its front matter is not valid YAML.")


def has_front_matter(text: str) -> bool:
    return text.startswith("---")


def is_composed_statute(text: str) -> bool:
    """Whether this is a statute in ordinary Hangul. Its text is then normalised by article, and only where new."""
    return has_front_matter(text) and "\n법령ID:" in text[:1000]


def read_markdown(text: str) -> Edition | CaseRecord:
    fence = _FENCE.search(text)
    if fence is None:
        raise bad_file(_NO_FRONT_MATTER)
    front, *annexes = text[: fence.start()].split("\n- 별표번호:")
    fields = {key: _scalar(value) for key, value in _TOP_LEVEL_FIELD.findall("".join((front, *annexes[-1:])))}
    if "사건번호" in fields or "행정규칙구분" in fields or "admRulSeq" in fields:
        body = "\n" + text[fence.end() :]
        if "사건번호" not in fields:
            return rule_edition(fields, _TITLE_LINE.sub("", body))
        is_ruling = "법원명" not in fields and ("종국일자" in fields or "헌재결정례일련번호" in fields)
        return (ruling_record if is_ruling else case_record)(fields, _sections(body))
    addenda = _ADDENDA.search(text, fence.end() - 1)
    body = text[fence.end() - 1 : addenda.start() if addenda else None]
    articles: dict[str, str] = {}
    for number, article in filter(None, map(_article, _HEADING.split(body)[1:])):
        articles.setdefault(number, article)
    return make_edition(
        fields,
        "legalize-kr",
        articles,
        text[addenda.end() :] if addenda else "",
        unnumbered="" if articles else _plain(_HEADING.sub("\n", _TITLE_LINE.sub("", body))),
        annexes=tuple(filter(None, map(_annex, annexes))),
    )


def _scalar(value: str) -> str:
    """One value of the front matter. Few need a YAML parser, and regulate-kr's titles are never quoted for one."""
    value = " ".join(unicodedata.normalize("NFC", value).split())
    quote = value[:1]
    if quote not in ("'", '"') or (quote in value[1:-1] and not value.endswith(quote)):
        return value
    if value.endswith(quote) and quote not in value[1:-1] and "\\" not in value:
        return value[1:-1].strip()
    try:
        return str(yaml.load(value, Loader=yaml.CBaseLoader)).strip()
    except (yaml.YAMLError, UnicodeError):
        if value.count(quote) > 1:
            return value
        raise bad_file(_BAD_FRONT_MATTER) from None


def _sections(body: str) -> tuple[Section, ...]:
    names_and_texts = _SECTION.split(body)[1:]
    pairs = zip(names_and_texts[::2], names_and_texts[1::2], strict=True)
    return tuple(Section(name=name.strip(), text=part.strip()) for name, part in pairs if part.strip())


def _annex(entry: str) -> Annex | None:
    # The links differ in every version, and the rest seldom does.
    return _listed_annex(entry.partition("\n  파일링크:")[0])


@lru_cache(maxsize=4096)
def _listed_annex(entry: str) -> Annex | None:
    fields = {key: _scalar(value) for key, value in _ANNEX_FIELD.findall(entry)}
    number = _scalar(entry.partition("\n")[0])
    return listed_annex(fields.get("별표구분", ""), number, fields.get("별표가지번호", ""), fields.get("제목", ""))


def _plain(text: str) -> str:
    return _ESCAPE.sub("", unicodedata.normalize("NFC", text).replace("**", ""))


# Successive versions of a law repeat nearly every article.
@lru_cache(maxsize=8192)
def _article(block: str) -> tuple[str, str] | None:
    heading = _ARTICLE.match(block)
    if heading is None:
        return None
    number = "의".join(str(int(part)) for part in heading.groups() if part)
    first, _, body = _plain(_BOLD_HEADING.split(block[heading.end() :], maxsplit=1)[0]).partition("\n")
    title, rest = split_title(first)
    # A title that holds brackets is printed again, in square ones, in front of the text.
    body = body.strip().removeprefix(f"[{title}]")
    return number, article_json(number, title and without_pictures(title), f"{rest}\n{body}")
