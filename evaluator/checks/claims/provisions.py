"""Cuts a provision into passages, and adds the provisions that it defers to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from evaluator.checks.claims.model import AuthorityPassage
from evaluator.law.citations.types import StatuteCitation
from evaluator.law.model import CIRCLED, UNNUMBERED, article_label, article_order
from evaluator.law.source import LawSource

_LINE = re.compile(rf"(?:(?P<paragraph>[{CIRCLED}])|(?P<item>\d+(?:의\d+)?)\.|(?P<subitem>[가-힣])\.) ")
_BORROWS = re.compile(r"준용|예에 (?:따른다|의한다)|같다\.")
_AN_ARTICLE = re.compile(r"(?<![」법령] )(?<![」법령])제(\d+)조(?:의(\d+))?")
_THE_ARTICLES_BEFORE = re.compile(r"(?<![가-힣])전(\d?)조")
_DELEGATES = re.compile(r"(?:대통령령|[가-힣]*부령|총리령|대법원규칙)(?:으로|이|에서) 정")
_MOST_DEFERRED = 6
_DEFERRED_PREFERENCE = 0.8


def provision_passages(text: str, label: str = "") -> list[AuthorityPassage]:
    """One passage for each 항 with its proviso, and one for each 호 with its 목, from `Provision.full_text`.

    `label` names the 항 where the text itself has no marker for it.
    """
    passages: list[AuthorityPassage] = []
    lead = ""
    for line in text.splitlines():
        mark = _LINE.match(line)
        if mark and mark["item"]:
            number = f"제{mark['item'].replace('의', '호의')}{'' if '의' in mark['item'] else '호'}"
            passages.append(AuthorityPassage(f"{label} {number}".strip(), line, lead))
        elif mark and mark["subitem"] and passages:
            passages[-1] = replace(passages[-1], text=f"{passages[-1].text}\n{line}")
        elif line.strip():
            label = f"제{CIRCLED.index(mark['paragraph']) + 1}항" if mark and mark["paragraph"] else label
            lead = line[mark.end() :] if mark else line
            passages.append(AuthorityPassage(label, lead))
    return [passage for passage in passages if not passage.text.endswith("삭제")]


def cited_passages(citation: StatuteCitation, text: str) -> list[AuthorityPassage]:
    """The passages of the very provision that is cited. The words that lead into a cited 호 are no passage alone."""
    passages = provision_passages(text, f"제{citation.paragraph}항" if citation.paragraph else "")
    return [each for each in passages if each.lead or not citation.item] or passages


def deferred_passages(
    source: LawSource, law: str, number: str, day: date, own: Sequence[AuthorityPassage]
) -> Iterator[AuthorityPassage]:
    """The articles that the passages apply by reference (준용), and those of a decree that they leave a matter to."""
    borrowing = " ".join(each.text for each in own if _BORROWS.search(each.text))
    others = [(law, f"{main}의{branch}" if branch else main) for main, branch in _AN_ARTICLE.findall(borrowing)]
    if any(_DELEGATES.search(each.whole) for each in own):
        others += [(each.law, each.number) for each in source.delegated(law, number, day)]
    for name, other in list(dict.fromkeys(others))[:_MOST_DEFERRED]:
        for passage in article_passages(source, name, other, day)[1]:
            label = f"{name} {'' if other == UNNUMBERED else article_label(other)} {passage.label}"
            yield replace(
                passage, label=" ".join(label.split()), preference=_DEFERRED_PREFERENCE, delegated=name != law
            )


def referred_titles(source: LawSource, law: str, number: str, day: date, own: Sequence[AuthorityPassage]) -> str:
    """The titles of the same law's articles that the passages name, by number or as 전조."""
    text = " ".join(each.whole for each in own if not _BORROWS.search(each.whole))
    numbers = [f"{main}의{branch}" if branch else main for main, branch in _AN_ARTICLE.findall(text)][:_MOST_DEFERRED]
    titles = [article_passages(source, law, other, day)[0] for other in dict.fromkeys(numbers)]
    if count := max((int(each or 1) for each in _THE_ARTICLES_BEFORE.findall(text)), default=0):
        nearby = source.neighbours(law, number, day)
        titles += [each.title or "" for each in nearby if article_order(each.number) < article_order(number)][-count:]
    return " ".join(titles)


def article_passages(source: LawSource, law: str, number: str, day: date) -> tuple[str, list[AuthorityPassage]]:
    """An article's title and passages on a day; no passages where it was not in force."""
    article = source.article(law, number)
    wording = article.on(day) if article else None
    if wording is None or wording.deleted:
        return "", []
    return wording.title or "", provision_passages(wording.body.full_text)
