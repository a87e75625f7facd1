"""A rule that is stated without its exception (단서), and whether that matters."""

from evaluator.checks.claims.overlap import ClaimTerms
from evaluator.checks.findings import Code, Fault, Span
from evaluator.checks.mentions.model import Frame, Statement, verbose
from evaluator.checks.quotation import compare
from evaluator.checks.rules.paraphrase import meant_texts
from evaluator.checks.rules.status import AuthorityStatus
from evaluator.checks.wording.analysis import OpinionWords
from evaluator.checks.wording.provisos import DENIES_ANY_EXCEPTION, Proviso, unmentioned_provisos
from evaluator.core.types import Text

_DROPPED = Text(
    ko="{name}의 원칙만 서술하였고, 그 예외는 의견서 어디에도 없습니다.",
    en="The opinion states the rule of {name}, and nowhere its exception.",
)
_DENIED = Text(
    ko="{name}에는 예외가 있는데, 의견서는 ‘{words}’라고 단정하였습니다.",
    en="{name} has an exception, but the opinion says “{words}”.",
)
# `다만, 송달 전에도 할 수 있다` takes nothing from the rule.
_ONLY_WIDENS = verbose(r"(?:전|후|때|경우)(?:에도|라도)\ (?:\S+\ ){0,3}수\ 있다")
# What any opponent may plead, whatever the facts that the opinion was given.
_A_DEFENCE = verbose(
    r"고의|과실|선의|악의|알았|알지|알\ 수|주의|귀책|책임\ ?[있없]|부득이|정당한|불가항력|증명|입증|fault|knew"
)
_LEAD = verbose(r"\s*(?:에\ (?:따르면|의하면|따라서?|의하여)|[은는]|\(?\d{1,2}[.)]),?\ +")
_VERBATIM = 0.75
_TELLING_WEIGHT = 5.0


def proviso_fault(statement: Statement, status: AuthorityStatus, opinion: OpinionWords) -> Fault | None:
    """A warning where the exception bears on the point or is denied, and otherwise a note."""
    sources = meant_texts(statement, status) if statement.frame is not Frame.NAMED else []
    dropped = [unmentioned_provisos(source, statement.text, opinion) for source in sources]
    if not dropped or not all(dropped):
        return None
    text = "\n".join(proviso.text for proviso in dropped[0])
    span = _without_lead(statement)
    denial = DENIES_ANY_EXCEPTION.search(statement.text)
    if denial and denial[0] not in sources[0]:
        return Fault(Code.PROVISO_DROPPED, _DENIED.format(name=status.name, words=denial[0]), span, text)
    bears = any(_bears(proviso, statement, opinion) for proviso in dropped[0])
    return Fault(Code.PROVISO_DROPPED, _DROPPED.format(name=status.name), span, text, minor=not bears)


def _without_lead(statement: Statement) -> Span:
    """The statement less what is left of `제N조에 따르면,` and its list marker."""
    lead = _LEAD.match(statement.text)
    return statement.span._replace(start=statement.span.start + (lead.end() if lead else 0))


def _bears(proviso: Proviso, statement: Statement, opinion: OpinionWords) -> bool:
    """It is a defence, the rule is given as the law's very words, or the opinion touches on the excepted case."""
    if _ONLY_WIDENS.search(proviso.text):
        return False
    rule = " ".join(map(str, proviso.limits))
    if _A_DEFENCE.search(proviso.text) or compare(rule, statement.text).likeness >= _VERBATIM:
        return True
    terms = ClaimTerms(proviso.text)
    touched = terms.found(opinion.text) - terms.found(rule)
    return sum(terms.terms[at].weight >= _TELLING_WEIGHT and len(terms.terms[at].spellings) == 1 for at in touched) > 1
