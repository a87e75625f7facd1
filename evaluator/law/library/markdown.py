"""The Markdown of legalize-kr (statutes) and precedent-kr (decisions)."""

import re
from collections.abc import Iterator
from functools import lru_cache

import yaml

from evaluator.law.article_text import parse_article, split_title
from evaluator.law.library.cases import case_record
from evaluator.law.library.records import CaseRecord, Edition, bad_file, make_edition
from evaluator.law.model import Section

_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
_TOP_LEVEL_FIELD = re.compile(r"^[가-힣A-Z]{1,12}:[ \t]+[^\s\[{&!*?-].*(?:\n[ \t]+[^\s-].*)*", re.MULTILINE)
_ADDENDA = re.compile(r"\n#{1,3} +부 *칙[ \t]*(?=\n|\Z)")
# 민법 has divisions below the 관, printed in bold: **제1항 협의상 파양**.
_HEADING = re.compile(r"\n(?:#{1,6} +|\*\*(?=제\d+[항목] [^\n]*\*\*))")
_ARTICLE = re.compile(r"제(\d{1,5})조(?:의(\d{1,3}))? *")
_SECTION = re.compile(r"\n## +(.*)")
_MARKUP = re.compile(r"\*\*|\\(?=[^\w\s])")


def has_front_matter(text: str) -> bool:
    return text.startswith("---")


def read_markdown(text: str) -> Edition | CaseRecord:
    front = _FRONT_MATTER.match(text)
    if front is None:
        raise bad_file("has no front matter between two lines of ---.")
    fields, body = _fields(front[1]), "\n" + text[front.end() :]
    if "사건번호" in fields:
        names_and_texts = _SECTION.split(body)[1:]
        pairs = zip(names_and_texts[::2], names_and_texts[1::2], strict=True)
        sections = tuple(Section(name=name.strip(), text=part.strip()) for name, part in pairs if part.strip())
        return case_record(fields, sections)
    articles, *addenda = _ADDENDA.split(body, maxsplit=1)
    return make_edition(fields, "legalize-kr", _articles(articles), "".join(addenda))


def _fields(front_matter: str) -> dict[str, str]:
    """The plain fields only. The lists of attachments can be far longer than the rest, and are not needed."""
    try:
        fields = yaml.load("\n".join(_TOP_LEVEL_FIELD.findall(front_matter)), Loader=yaml.CBaseLoader) or {}
    except yaml.YAMLError:
        raise bad_file("its front matter is not valid YAML.") from None
    return {key: value.strip() for key, value in fields.items() if isinstance(value, str)}


def _articles(text: str) -> Iterator[tuple[str, str]]:
    return filter(None, map(_article, _HEADING.split(text)[1:]))


# Successive versions of a law repeat nearly every article.
@lru_cache(maxsize=4096)
def _article(block: str) -> tuple[str, str] | None:
    heading = _ARTICLE.match(block)
    if heading is None:
        return None
    number = "의".join(str(int(part)) for part in heading.groups() if part)
    first, _, body = block[heading.end() :].partition("\n")
    title, rest = split_title(first)
    # A title that holds brackets is printed again, in square ones, in front of the text.
    body = body.strip().removeprefix(f"[{title}]")
    article = parse_article(number, title, _MARKUP.sub("", f"{rest}\n{body}").split("\n"))
    return number, article.model_dump_json(exclude_defaults=True)
