"""The oracle's lexicon: the glossary, with a firm's own list and a library's titles and defined terms."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from evaluator.checks.wording.lexicon import Lexicon, LexiconEntry, glossary, letters, parse_entries, split_list
from evaluator.checks.wording.morphology import everyday_words
from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE, read_text
from evaluator.core.records import BadLine, read_records
from evaluator.core.types import Frozen, Text
from evaluator.law.source import LawSource

MAX_BYTES = 5 * MEGABYTE

_NO_TERMS = Text(
    ko="{path}: 용어가 없습니다. 한 줄에 하나씩, 또는 '용어 = 풀어 쓴 말, 풀어 쓴 말' 형식으로 적으십시오.",
    en="{path}: holds no terms. Write one a line, or 'term = paraphrase, paraphrase'.",
)


class _TermRow(Frozen):
    term: str
    paraphrases: str | tuple[str, ...] = ""


def build_lexicon(library: LawSource, terms: str | Path | Iterable[str] | None) -> Lexicon:
    """`terms` is a file, or the lines of one."""
    own = _read(Path(terms)) if isinstance(terms, str | Path) else list(parse_entries("\n".join(terms or ())))
    # An article may be titled 목적 or 방법, which makes neither a term of art.
    titles = [
        LexiconEntry(term) for term in library.terms(None) if len(letters(term)) > 1 and term not in everyday_words()
    ]
    return Lexicon([*glossary().entries, *own, *titles]) if own or titles else glossary()


def _read(path: Path) -> list[LexiconEntry]:
    if path.suffix.lower() in (".csv", ".tsv", ".jsonl", ".json", ".xlsx", ".xls"):
        return list(_rows(path))
    entries = list(parse_entries(read_text(path, MAX_BYTES)))
    if not entries:
        raise InputError("NO_RECORDS", _NO_TERMS.format(path=path))
    return entries


def _rows(path: Path) -> Iterator[LexiconEntry]:
    for record in read_records(path, _TermRow):
        if isinstance(record, BadLine):
            raise record.error
        given = record.value.paraphrases
        yield LexiconEntry(record.value.term, split_list(given) if isinstance(given, str) else given)
