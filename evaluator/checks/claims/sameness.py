"""Whether a claim is in its passage's own words, so that the two cannot differ in sense."""

import re
from collections.abc import Sequence

from evaluator.checks.claims.clauses import clause_spans
from evaluator.checks.claims.model import AuthorityPassage
from evaluator.checks.mentions.marks import blanked, quotations, without_parentheticals
from evaluator.checks.quotation import comparable_letters, quotes
from evaluator.checks.wording.analysis import AnalysedText

_FRAME = re.compile(
    r"^\W*(?:대법원|판례|법)[은는]"
    r"|(?:이?라?고|[와과] 같이)\s*(?:규정|정|판시|판단|명시|설시|정의|보|하)\w*(?: 있\w*)?\W*$"
)
_ENDING = re.compile(
    r"(?:(?<=[있없])(?:습니다|다|으며|고|음)|[한합하함](?:니다|다|며|고)?|[된됩되됨](?:니다|다|며|고)?)$"
)
_OPENER = re.compile(r"^(?:다만|그러나|따라서|이경우)")
_LEAST_LETTERS = 14


def in_its_own_words(claim: str, passages: Sequence[AuthorityPassage]) -> bool:
    """Whether each sentence of the claim is a whole sentence of a passage, or all of it a quotation.

    Part of a sentence is not enough: it may have lost a condition or a negation.
    """
    marked = quotations(claim)
    if marked and len(comparable_letters(_FRAME.sub("", blanked(claim, marked)))) <= 3:
        whole = "\n".join(passage.whole for passage in passages)
        said = [claim[start:end] for start, end in marked]
        return all(quotes(each, whole) for each in said) and _ends_as(said[-1], passages)
    stated = [_essence(str(sentence)) for sentence in AnalysedText(_FRAME.sub("", claim)).sentences]
    if sum(map(len, stated)) < _LEAST_LETTERS:
        return False
    sentences = [str(each) for passage in passages for each in AnalysedText(passage.text).sentences]
    return set(stated) <= {_essence(each) for each in sentences}


def _ends_as(quotation: str, passages: Sequence[AuthorityPassage]) -> bool:
    """Whether a quotation stops where a clause of the source does, and so before no `…고 할 수 없다`."""
    tail = _essence(quotation)[-_LEAST_LETTERS:]
    sentences = (str(each) for passage in passages for each in AnalysedText(passage.text).sentences)
    return len(tail) == _LEAST_LETTERS and any(
        _essence(sentence[:end]).endswith(tail) for sentence in sentences for _, end in clause_spans(sentence)
    )


def _essence(sentence: str) -> str:
    """Its letters, less what stands in brackets, its linking word and the style of its last verb."""
    letters = comparable_letters(without_parentheticals(sentence) if "제외" not in sentence else sentence)
    return _ENDING.sub("", _OPENER.sub("", letters).replace("않는", "아니한").replace("않습", "아니합"))
