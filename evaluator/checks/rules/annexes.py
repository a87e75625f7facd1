"""Whether a cited table (별표) or form (별지 서식) exists, and has the title that the opinion gives it."""

from dataclasses import replace

from rapidfuzz import fuzz

from evaluator.checks.findings import Code, Fault
from evaluator.checks.quotation import comparable_letters
from evaluator.checks.rules.status import NO_LAW, AuthorityStatus, CitedVersion, Dates, unverified
from evaluator.core.types import Text
from evaluator.law.citations.types import AnnexCitation
from evaluator.law.model import Annex, Law
from evaluator.law.source import LawSource

_NOT_LISTED = Text(ko="라이브러리에 그 별표·서식이 없음", en="the library does not have that annex")
_TITLE_ONLY = Text(ko="제목만 확인, 내용 미확인", en="title checked, content unchecked")
_NO_SUCH = Text(
    ko="{name}: {law}에는 개정 전후를 통틀어 그런 {kind}가 없습니다.",
    en="{name}: no version of {law} that the library has lists such a {kind}.",
)
_DELETED = Text(ko="{name}: {day} 현재 삭제되어 있습니다.", en="{name} stood deleted on {day}.")
_ANOTHERS = Text(
    ko="{name}의 제목은 ‘{title}’입니다. 괄호 안의 제목(‘{written}’)은 {other}의 것입니다.",
    en="{name} is titled “{title}”. “{written}” is the title of {other}.",
)
_LISTED = Text(ko="{day} 현재의 {kind} 목록", en="The list of {kind} on {day}")
_ALIKE = 90
_MOST_LISTED = 30


def annex_status(citation: AnnexCitation, source: LawSource, dates: Dates) -> AuthorityStatus:
    law = source.law(citation.law)
    if law is None:
        return unverified(citation.authority, NO_LAW, law=citation.law)
    citation = replace(citation, law=law.name)
    unknown = unverified(citation.authority, _NOT_LISTED, law=law.name)
    day = citation.old.amended_on if citation.old else dates.as_of
    if day is None or not law.covers(day) or citation.naming == "guessed":
        return unknown
    day = day.fromordinal(day.toordinal() - 1) if citation.old else day
    listed = [each for each in source.annexes(law.name, day) if each.kind == citation.kind]
    annex = next((each for each in listed if each.number == citation.number), None)
    status = AuthorityStatus(authority=citation.authority, name=citation.authority, law=law.name, status="wrong")
    if annex is None:
        if not _cannot_exist(citation, law, listed, source):
            return unknown
        wording = _NO_SUCH.format(name=citation.authority, law=law.name, kind=citation.kind)
        titles = "\n".join(f"{_name(citation, each)} {each.title}" for each in listed[:_MOST_LISTED])
        label = _LISTED.format(day=day, kind=citation.kind)
        return replace(status, faults=(Fault(Code.ARTICLE_NOT_FOUND, wording, source_text=titles, source_label=label),))
    if annex.deleted:
        return replace(status, faults=(Fault(Code.NOT_IN_FORCE, _DELETED.format(name=citation.authority, day=day)),))
    text = (source.annex(law.name, annex.kind, annex.number, day) or annex).text
    return replace(
        status,
        status="verified",
        title=annex.title or None,
        in_force_on=day,
        remark=None if text else _TITLE_ONLY,
        passages=(CitedVersion(text, text),) if text else (),
        faults=_title_faults(citation, annex, listed),
    )


def _cannot_exist(citation: AnnexCitation, law: Law, listed: list[Annex], source: LawSource) -> bool:
    """`별표 제4호` may be an item of a law's only table, and `별표 1의3` an item of 별표 1."""
    if law.administrative or citation.old or not citation.number or not all(each.number for each in listed):
        return False
    ever = {each.number for each in source.annexes(law.name, None) if each.kind == citation.kind}
    main = citation.number.replace("-", "의").partition("의")[0]
    return bool(listed) and ever.isdisjoint((citation.number, main))


def _title_faults(citation: AnnexCitation, annex: Annex, listed: list[Annex]) -> tuple[Fault, ...]:
    written = comparable_letters(citation.title or "")
    alike = [each for each in listed if fuzz.partial_ratio(written, comparable_letters(each.title)) >= _ALIKE]
    if not written or not alike or annex in alike:
        return ()
    other = _name(citation, alike[0])
    wording = _ANOTHERS.format(name=citation.authority, title=annex.title, written=citation.title, other=other)
    return (Fault(Code.TITLE_MISMATCH, wording),)


def _name(citation: AnnexCitation, annex: Annex) -> str:
    return replace(citation, law="", number=annex.number).authority
