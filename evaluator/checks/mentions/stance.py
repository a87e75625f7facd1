"""Whose words a citation is: the opinion's own, the other side's, or ones that it calls outdated or wrong."""

from evaluator.checks.mentions.marks import without_parentheticals
from evaluator.checks.mentions.model import REACH, Stance, verbose

# Most sentences hold none of the words that the patterns below need.
_CUE = verbose(
    r"""주장|항변|반[박론]|[원인]용|제시|언급|적시|거론|내세|근거로
    |삭제|폐[지기]|실효|변경|위헌|불합치|효력[을이]|오기|잘못|허위|가공|가짜
    |없는\ [조규판사]|않는\ [조규판사]|[존실]재하지|실존|확인되지|검색|[은는]\ 없|찾을
    |개정|종[전래]|과거|당시|구법|시행|부터\ 적용|였[으지는다]|있었
    |argue|contend|allege|claims|repealed|overruled|revoked"""
)

_OPPONENT = (
    r"(?:상대방|상대\ ?측|상대편|반대\ ?측|반대\ ?견해|소장|준비서면|답변서|내용증명|상고이유|항소이유|논지|소론)"
)
_INVOKES = r"(?:주장|항변|반박|반론|원용|인용|제시|언급|적시|거론|내세[우운워웠울웁]|근거로\ ?(?:들|든|드|듭|삼))"
_OPPONENT_SPEAKS = verbose(rf"{_OPPONENT}(?:\ ?측|\ ?대리인)?(?:[은는이가도]|에서는?|으?로서는)\ ")
_INVOKED = verbose(_INVOKES)
# 주장할 수 있다 and 주장하여야 한다 are advice; these endings report a claim that has been made.
_CLAIM_AFTER = verbose(
    r"""(?:주장|항변|원용)(?:한다|합니다|하나|하지만|하였|했|하고\ 있|하는데|하는바|하며|하면서|함|하므로|한\ 바)
    | 다는\ (?:\S+\ ){0,2}주장은 | 내세(?:운다|웁니다|우나|우지만|웠|우고\ 있)
    | 근거로\ ?(?:들지만|드나|들었|들고\ 있|삼았|삼지만|삼고\ 있)"""
)
_CLAIM_BEFORE = verbose(
    rf"""[이가]\ (?:\S{{1,12}}\ ){{0,2}}{_INVOKES}(?:하는|한|하고\ 있는|고\ 있는|는|은)?\ [「『]?$
    | (?:{_OPPONENT}|원고|피고|측)의?\ 주장(?:에\ (?:따르면|의하면)|대로라면|은|의\ 요지는)
    | \b(?:argues|contends|alleges|claims)\b"""
)
_TURN = verbose(r"(?:지만|으나|하나|드나|는데|반면),?\ |\b(?:but|however)\b")
_PROVIDES = verbose(r"고\ ?(?:규정|정하|정한|판시)")

_THE_SAME = r"(?:(?:이|위|그|동|해당|같은|그런|그러한)\ ?(?:조문|조항|규정|조|항|판결|판례|결정|사건번호)|이(?=는))"
_AS_SUBJECT = r"(?:\ ?(?:판결|결정|규정))?(?:[은는이가도]|의\ 경우|이?라는\ \S+|에\ 대(?:하여|해서?)는?),?\ "
# No other subject may come between: in `제N조는 … 등기가 삭제된 …` it is not the article that was deleted.
_NO_OTHER_SUBJECT = (
    r"(?:(?:\S{0,30}[^은는이가\s]|헌법재판소가|대법원이|이미|더\ 이상|현재는|지금은|실제로는|현행\S{1,4})\ ){0,14}"
)
_OUTDATED_OR_WRONG = r"""(?:
      (?:삭제|폐지|실효|폐기|변경)(?:되[었어고]|된\ (?:조|규정|판|바|것|상태)|됐|됨)
    | 위헌(?:으로|\ ?결정) | 헌법불합치
    | 효력[을이]\ (?:잃었|상실(?:하였|되었)) | 오기(?:[이로임입]|\b) | 잘못(?:된)?\ (?:인용|기재|표기)
    | (?:없는|않는|허위의?|가공의|가짜)\ (?:조문|조항|규정|판례|판결|사건번호)
    | (?:존재|실재|실존)하지\ (?:않|아니) | (?:확인|검색)되지\ 않 | 찾을\ 수\ 없
)"""
_DISOWNED_AFTER = verbose(
    rf"""(?:^|{_THE_SAME}){_AS_SUBJECT}(?:{_NO_OTHER_SUBJECT}{_OUTDATED_OR_WRONG}|없[다습으고음])
    | ^,?\ (?:which\ )?(?:was|has\ been|is)\ (?:since\ )?(?:repealed|overruled|revoked)"""
)
_MARKED = verbose(r"(?:\ ?\([^()]{0,40}\))?\ ?\((?:[^()]{0,40}\ )?(?:변경|폐기|삭제|폐지)(?:됨|되었음)?\)")
_DISOWNED_BEFORE = verbose(r"(?:(?:삭제|폐지|폐기|변경)(?:된|되기\ 전의?)|존재하지\ 않는|잘못\ 인용[한된])\ [「『]?$")
_REFERS_BACK = verbose(rf"(?:(?:그러나|하지만|그런데|다만),?\ )?{_THE_SAME}")

_A_VIEW = r"(?:판결|결정|판례|선례|견해|법리|입장|태도|해석|이론|그\ ?[뒤후]|이후|현재|지금|이제|나중)"
_GIVEN_UP = r"""(?: (?:변경|폐기|번복|파기|극복|포기)(?:하[였고여면기]|했|한\ [바것]|함|되[었어고면기]|된|됐|됨)
    | 뒤집 | 바꾸[었어]|바꿨|바뀌[었어]|바뀐 | 버[렸리] | 유지(?:되지|될\ 수|하지|할\ 수)\ (?:않|없|아니)
    | (?:따르지|따를\ 수|[원인적]용할\ 수|[원인적]용하기|통용되지|유효하지)\ (?:않|없|아니|어렵)
    | (?:가치|효력|의미)[가를이을]\ (?:없|잃|상실) )"""
_SAYS_OVERRULED = verbose(
    rf"""(?: {_A_VIEW}\S{{0,5}} | \S+(?:으나|지만|다가),? | ^\S{{0,3}} )
        \ (?:(?:\S*[^을를이가은는\s]|이[를는]|(?:대법원|전원합의체)[이은가는]|{_A_VIEW}\S)\ ){{0,9}}?
        {_GIVEN_UP}
    | (?:폐기된|변경된|뒤집힌|변경\ ?전의?|변경되기\ 전의?)\ (?:\S+\ )?(?:판례|판결|대법원|견해)
    | 판례\ ?변경 | \boverruled\b"""
)

_EARLIER_OR_COMING = verbose(
    r"""(?:개정\ ?전의?|개정되기\ 전의?|종전의?|종래|과거에?는?|당시의?|당시에는|구법인?|개정안
    |시행될|예정인|시행되던|시행되는),?\ (?:개정\ )?[「『]?$"""
)
_SPEAKS_OF_TIME = verbose(
    r"""시행(?:될|\ ?예정|\ ?전|되기\ 전|되지\ (?:않|아니)|을\ 앞두)
    | 부터\ (?:시행|적용)(?:된다|됩니다|되므로|되어|되는)
    | 개정\ ?전 | 개정되기\ 전 | (?:규정|정)(?:하였|했|하고\ 있었)(?:으나|지만|는데|다가)"""
)


def stance(before: str, after: str, following: str) -> Stance:
    """From the words of a citation's sentence on either side of it, less quotations, and from the next sentence."""
    comment = following if _REFERS_BACK.match(following) else ""
    if not _CUE.search(f"{before} {after} {comment}"):
        return Stance.RELIES
    if _MARKED.match(after) or _DISOWNED_BEFORE.search(before[-20:]):
        return Stance.DISOWNS
    after = without_parentheticals(after)
    if _DISOWNED_AFTER.search(after) or _DISOWNED_AFTER.search(comment):
        return Stance.DISOWNS
    if _is_claimed(before, after):
        return Stance.OTHER_SIDE
    if _EARLIER_OR_COMING.search(before[-20:]) or _SPEAKS_OF_TIME.search(f"{after} {comment}"):
        return Stance.OTHER_TIME
    return Stance.RELIES


def says_overruled(sentence: str, following: str) -> bool:
    """Whether a sentence that cites an overruled decision, or the next one, says that its view was given up."""
    goes_on = _REFERS_BACK.match(following) or following.startswith(("그러나", "하지만", "그런데", "다만"))
    return any(
        _SAYS_OVERRULED.search(without_parentheticals(each[: 4 * REACH]))
        for each in (sentence, following if goes_on else "")
    )


def _is_claimed(before: str, after: str) -> bool:
    """A claim stops where the sentence turns: what follows `…고 주장하나,` is the author's answer."""
    lead = _TURN.split(before)[-1]
    clause = after[: turn.end()] if (turn := _TURN.search(after)) else after
    if _CLAIM_BEFORE.search(lead) or (_OPPONENT_SPEAKS.search(lead) and _INVOKED.search(clause)):
        return True
    claim = _CLAIM_AFTER.search(clause)
    return claim is not None and not _PROVIDES.search(clause, 0, claim.start())
