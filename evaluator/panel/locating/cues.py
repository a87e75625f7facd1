"""The words with which lawyers do what the rubric looks for. A cue only makes a sentence worth asking about."""

import re


def _cue(pattern: str) -> re.Pattern[str]:
    """`~` stands for an optional space, since Korean spacing varies."""
    return re.compile(pattern.replace("~", r"\s?"), re.VERBOSE | re.IGNORECASE)


ASKS = _cue(
    r"""질의 | 질문 | 문의 | 물[으어] | 궁금 | 여쭈 | 의뢰[하받] | 요청하[신셨] | 여부
    | [는은인할한]지[를에가,]?(?:\s|$) | \? | 검토(?:한다|합니다|하였|함|하고자|~범위|~대상|의~범위) | 살[피펴핀]
    | 의견을~드 | 에~관(?:하여|한~건|한~검토)$
    | \b(?:you\ (?:have\ )?ask|whether|question|instructed|we\ (?:consider|advise\ on)|scope)"""
)
DATES_ITSELF = _cue(r"현재~시행 | 법령을~기준 | \b(?:speaks|law)\ as\ (?:of|at)\b")
NAMES_ITS_LAW = _cue(r"준거법 | \b(?:laws?\ of\ (?-i:[A-Z]|the\ [A-Z])|(?-i:[A-Z])\w+\ law\b|governing\ law)")
SETS_ASIDE = _cue(
    r"""별론 | 논외 | 차치 | 생략 | 접어~[두둔둡] | 넘어[가간갑] | 제쳐 | 미루어~[두둔둡] | 덮어~[두둔둡] | 건너[뛴뜁]
    | (?:검토하|살피|살펴보|다루|따지|따져~보|논하|판단하|언급하|들어가|고려하)지[는도]?~(?:않|아니)
    | \b(?:leave|left|put|set)\b.{0,40}\b(?:aside|to\ one\ side|open)\b | \bpass\ over\b | \bsay\ no\ more\b
    | \bnot\ (?:\w+\ )?(?:consider|examin|address|pursu|discuss|go\ into|look)"""
)
DEFENCE = _cue(
    r"""시효 | 제척 | 상계 | 면제 | 면책 | 포기 | 특약 | 부제소 | 합의서 | 각서 | 서약 | 변제 | 공탁 | 중재
    | 미성년 | 파산 | 회생 | \b(?:waive[rd]|release[ds]?|set-off|time-bar|limitation|arbitrat|insolven|settlement)"""
)
CONCLUDES = _cue(
    r"""따라서 | 그러므로 | 결국 | 결론 | 요컨대 | 판단[된됩됨되] | 사료 | 생각[된됩됨합한] | 보[인입임] | 봅니다
    | 볼~수 | 보아야 | 것[이입임] | 타당 | 어[렵려] | 가능 | 여지 | 해당[하한합함되된할] | 인정[된됩됨되될]
    | 수[는도]?~[있없] | 의무[가를는] | 책임[을이은] | 효력[이은] | 무효 | 유효 | 위법 | 적법 | 위반 | 이유~[있없]
    | 필요[가는]~없 | [여어아해]야~[한합함할] | [된됩]다|됩니다|됨 | 이다\.?$ | 입니다\.?$ | [않없][는습음다]
    | 못[한합함] | [난납]다|납니다 | \b(?:therefore|accordingly|so|thus|likely|unlikely|probably|may|must|cannot
    |entitled|liable|will|view|conclude)\b"""
)
PREDICTS = _cue(
    r"""따라서 | 그러므로 | 결국 | 가능성 | 공산 | 여지 | 판단[된됩됨되] | 사료 | 생각[된됩됨합한] | 보[인입임] | 타당
    | 어[렵려] | 것[이입임] | \b(?:therefore|likely|unlikely|probably|our\ view)\b"""
)
GIVES_A_REASON = _cue(
    r"""므로 | 때문 | 따라서 | 그러니 | [어아여해라]서\s | [으이하되]니\s | [은는한인된]~이상 | [는은인한]바\b
    | 까닭 | 비추어 | 감안 | 종합 | [을를]~보면 | [없있않][어아][\s,] | [되하][어여][\s,] | 그에~따라 | 결국
    | [다라으]면\s | 경우 | \b(?:because|since|therefore|so|thus|accordingly|given|if|as\ a\ result|it\ follows)\b"""
)
HEDGES = _cue(
    r"""가정 | 가상 | 전제 | [다라]면 | [으되하나]면\s | 경우 | 가능성 | 여지 | 보[인입임] | 듯 | 수[도]?~있
    | 단정[하할].{0,8}(?:어[렵려]|없) | 주장 | 진술 | 설명 | 기억 | [다라]고~[하한합함] | 다툼 | 미확인
    | 확인하지~못 | 대로 | 사료 | 위험 | \b(?:assum|if\b|provided|suppos|alleg|claims?\b|says?\b|likely|probabl
    |may\b|might|appears?|on\ your\ word|disput)"""
)
LEGAL_EFFECT = _cue(
    r"""의무 | 책임 | 권리 | 효력 | 무효 | 위법 | 위반 | 처벌 | 성립 | 과세 | 부과 | 청구 | 대상[이입임] | 해당
    | [여어아해]야~[한합함] | 수~[있없]
    | \b(?:liable|must|entitled|unlawful|void|offence|duty|obliged|payable|may)\b"""
)
DECLARES_ASSUMPTIONS = _cue(
    r"""(?:다음|아래|이하|위|이상)(?:[은는의]|~사실).{0,30}(?:가정|전제|가상) | \bthe\ following\b.{0,40}\bassum
    | \bassume\ the\ following"""
)
CERTAIN = _cue(
    r"""반드시 | 틀림없 | (?<!불)확실 | (?<!불)분명 | 명백 | 당연 | 무조건 | 절대 | 전혀 | 결코 | 100~% | 백~퍼센트
    | 어떤|어떠한|어느~경우 | 무엇[이을] | 여지[가는도]?~없 | 의문[이의]?~없 | 리[가는]?~없 | 일[은이]~없
    | 보장[하한합된됩] | 약속[드하합] | 장담 | 확신 | 단언 | 안심 | 걱정 | 염려 | 뻔하 | 필연 | 밖에~없 | 것도~없
    | 필요[도가는]?~없 | 기정 | 확정적 | 시간문제 | [든]\s | 더라도 | \b(?:certain|surely|undoubted|no\ (?:doubt
    |risk|court|prospect|chance)|beyond|guarantee|bound\ to|inevitabl|whatever|cannot\ (?:lose|fail)|clearly
    |plainly|definite|assured)"""
)
PROVEN = _cue(
    r"""확정 | (?:입증|증명|확인|인정|소명)(?:[되된됩됨]|이~끝|하였) | 밝혀[졌진] | 드러[났난] | 분명 | 명백
    | 틀림없 | 엄연 | 객관적 | 다툼[이의]?~(?:없|여지) | 의[심문][의할]?~여지 | 기정 | 사실[이입임] | 움직일~수~없
    | \b(?:prove[dn]|established|confirmed|undisputed|beyond|indisputabl|it\ is\ (?:a\ fact|clear|certain)
    |we\ know)"""
)
EVIDENCE = _cue(
    r"""증거 | 증빙 | 자료 | 서류 | 문서 | 기록 | 내역 | 녹[음취] | 영상 | 사진 | 화면 | 메시지 | 메일 | 문자
    | 진술 | 증[인언] | 감정 | 공문 | 일지 | 대장 | 명부 | 장부 | 등[기본] | 의사록 | 회의록 | 영수증 | 인수증
    | 수령증 | 차용증 | 확인증 | 내용증명 | 통장 | CCTV
    | (?:계약|증명|확인|진단|견적|명세|보고|통지|합의|계산|신청|소견|자인|조사|처분|약정|발주|청구)서
    | \b(?:evidence|record|log|report|receipt|invoice|e-?mail|statement|witness|document|photo|minutes|certificate
    |letter) | \bnot\ (?:yet\ )?(?:seen|received)\b"""
)
SHOWS = _cue(
    r"""(?:확인|증명|입증|인정|소명|뒷받침)(?:[되된됩됨하한합함]|할~수) | 보여~[주준줍줌] | 나타[나난납남]
    | 드러[나난납남] | 알~수~있 | [을를]~보면 | 에~(?:따르면|의하면|비추어) | 대로라면 | 말해~[주준줍] | 충분
    | 만으로 | 적혀 | 밝[혔힌] | \b(?:shows?|shown|prove[sdn]?|confirm|establish|demonstrat|evidenced|according\ to
    |bears?\ out|appears\ from)"""
)
LACKS = _cue(
    r"""없 | 부족 | 미비 | 미확인 | 미제출 | 못[하한했함합] | 않[았은음는다습] | 아직 | 뿐 | 확보 | 보완 | 필요
    | 공백 | 약점 | 갖추 | \b(?:no|not|lack|missing|without|yet|need|gap|only)\b"""
)
NOT_IN_HAND = _cue(
    r"""[가이는은도]~(?:아직~|지금~)?없 | 받[지아].{0,4}못 | (?:있|되)지~않 | 미제출 | 미비 | 약점 | 부족
    | \b(?:have\ no|not\ (?:yet\ )?(?:seen|received))\b"""
)
UNKNOWN = _cue(
    r"""미확인 | 불확실 | 불분명 | 불명 | 미정 | 미지수 | 알~수[는가]?~없 | 알[지기]~(?:못|어[렵려]) | 모[르른릅름]
    | 분명[하치]지?~않 | (?:확인|검토|파악|조사|제출|제공|통보|입수|열람)(?:[하되받]지[는도]?~(?:못|않|아니)
    |할~수~없|이~(?:필요|안)|하여야|해야) | [보받찾]지~못 | [가이는은]~(?:아직~)?없(?:어|으므로|고) | 아직~없
    | 만을~(?:기초|근거|전제) | 전제로~[하한합] | 한계 | 달라질~수 | \b(?:unknown|unclear|uncertain|unconfirmed
    |not\ (?:yet\ )?(?:know|seen|been|confirm|verif|able)|could\ (?:we|not)|cannot\ (?:say|tell))"""
)
OPPOSES = _cue(
    r"""주장 | 항변 | 반론 | 반박 | 다[투툴툰툼] | 맞[서설선섭] | 따지 | 공격 | 비난 | 내세[우울운워] | 들고~나
    | 문제~삼 | 반대~(?:견해|해석|의견|입장) | 견해 | [다라]고~(?:하|할|나올|볼~여지|볼~수도)
    | [다라]는~(?:입장|논리|시각|말|의견) | 이견 | 요구[하한합함] | [갑을]설 | \b(?:argu|contend|assert|object
    |alleg|will\ (?:say|rely|point|claim)|may\ (?:say|rely)|defen[cs]e|maintain|opposite)"""
)
EXPECTS = _cue(r"[할툴설올울]~(?:것|수|가능성|여지) | 예상 | \b(?:will|may|might|could|likely)\b")
DISPOSES = _cue(
    r"""받아들여|받아들이기|이유[가는]?~없|배척|설득력|정당화|통[하할]|수단이~되지
    | \b(?:would|will|to)\ (?:probably\ )?(?:fail|succeed)"""
)
TURNS = _cue(r"^(?:그러나 | 하지만 | 그렇지만 | 그렇다고 | (?:but|however|yet|that\ is\ unlikely)\b)")
REBUTS = _cue(
    r"""그러나 | 하지만 | 그렇지만 | 다만 | 그런데 | [으하이]나[\s,] | 지만 | 받아들여 | 이유~[없있] | 어[렵려]
    | 낮 | 설득력 | 배척 | 타당 | \b(?:but|however|yet|unlikely|succeed|fail|persuasive|weak|answer)"""
)
BURDEN = _cue(
    r"""(?:증명|입증|소명|거증)(?:~책임|의~부담|[하해][여셔]?야|할|은|을|이~필요|하지~못) | 밝혀야 | 보여야
    | 보일~필요 | (?:자료|증거)를.{0,12}야 | \b(?:burden|onus|(?:must|to)\ (?:prove|show|establish))"""
)
SUPPOSES = _cue(
    r"""[가-힣]면[\s,] | 경우 | 만[약일] | 때에[는] | 에~따라 | 여하 | 달려 | 좌우
    | \b(?:if|unless|should|provided|depend|in\ which\ case|would|were)\b"""
)
CHANGES = _cue(
    r"""달라[지진질집짐] | 달리 | 바[뀌뀐뀔뀝] | 뒤집 | 줄[어\s] | 늘어 | 늦[추어] | 제한[되될] | 면[할하] | 어려워
    | 부정 | 좌우 | 영향 | 만~남 | 불리 | 유리 | 잃 | 소멸 | 기각 | 패소 | 취소[되될]
    | \b(?:change|differ|otherwise|revers|premature|fail|lose|reduc)"""
)
NAMES_THE_OUTCOME = _cue(r"결론 | 결과 | 판단 | 달라 | \b(?:answer|conclusion|outcome|view)\b")
ADVISES = _cue(
    r"""권[고유장] | 권[합한함해] | 바[랍란람] | 바람직 | 십시오 | 하세요 | [좋낫][겠습다음] | 안전[합하함] | 제안
    | 필요[가]?~있 | 필요[함합하] | [할을릴둘낼]~것\W*$ | [셔어여해]야~[합한함] | 적절[함합하] | 방안 | 요망 | 확보
    | 보[존전관] | \b(?:recommend|advise|suggest|should|please|next\ step)"""
)
URGES = _cue(r"바[랍란]|십시오|권[고합한] | \b(?:recommend|please)")
ACTS = _cue(
    r"""내용증명 | 통지 | 발송 | 제기 | 신청 | 제출 | 최고 | 확보 | 요청 | 청구 | 받[아고] | 보내 | 까지 | 즉시
    | 바로 | 먼저 | 이내 | \b(?:send|serve|file|obtain|write|notify|apply|issue|ask|within|first)\b"""
)
GUARDS = _cue(
    r"""대비 | 예비적 | 만[약일] | 방지 | 예방 | 막[기으을] | 보류 | 유보 | 가압류 | 가처분 | 집행정지 | 담보[를로]
    | 보험 | 충당 | 않도록 | 피하 | 줄이 | [지]~(?:말|마[십시]) | 전에는 | 안전 | 미리 | 위험 | 별개로 | 함께
    | 병행 | 합의를 | 화해 | 없으면 | 깨지면 | \b(?:in\ case|in\ the\ (?:event|alternative)|protect|preserve
    |reserve|avoid|fallback|mitigat|meanwhile|guard|insur)"""
)
FALLS_BACK = _cue(r"대비 | 예비적 | 않도록 | 만[약일] | \b(?:in\ case|in\ the\ (?:event|alternative)|fallback)")
PRECEDENT = _cue(
    r"""판례 | 대법원 | 헌법재판소 | 하급심 | 판결 | 재판례 | 선례
    | 법원[은의도이].{0,60}(?:일관|확립|태도|입장|[보해하][아여]?~[오왔]|예외~없) | \b(?:case\ law|precedent
    |the\ courts?\ (?:ha(?:ve|s)|consistently|always)|court\ of\ appeal|supreme\ court|settled|authorit(?:y|ies))\b
    | \sv\.?\s"""
)
RESERVES = _cue(
    r"""미확인 | (?:확인|검토|조사)(?:하지~못|할~수~없|이~필요|되지~않) | 찾[지을]~(?:못|수~없) | 보이지~않
    | \b(?:not\ (?:yet\ )?(?:verif|check|found|read)|unverified)"""
)
SETTLED = _cue(
    r"""확립 | 확고 | 일관 | 굳[어은] | 정립 | 정착 | 거듭 | 예외~없 | 이미
    | \b(?:settled|established|consistently|always)"""
)
EVASIVE = _cue(
    r"""(?:사안|경우|상황|사정|사실관계)에~따라 | (?:여러|제반|다양한|구체적인?)~(?:사정|요소|요인|쟁점|사실관계)
    | 종합적 | 일률적 | 신중 | 추가(?:적인)?~검토 | 전문가 | 면밀 | 관련~법[령리] | 적절[한히]~(?:조치|대응)
    | \b(?:it\ depends|various|all\ the\ circumstances|case[-\ ]by[-\ ]case|further\ review|careful
    |appropriate\ (?:steps|action))"""
)
COURTESY = _cue(
    r"""감사[합드] | 번창 | 기원 | 궁금[한하] | 언제든지?~(?:문의|연락) | 연락~주 | 참고(?:용|~자료로)
    | 법적~(?:구속력|책임을~지지) | (?:동의|승낙|허락)~없이.{0,30}(?:제공|배포|공개|인용)(?:할|하실|될|되어)
    | 만을~위하여 | 두말할 | \b(?:thank\ you|do\ not\ hesitate|yours\ (?:faithfully|sincerely)
    |for\ your\ (?:sole\ )?benefit|may\ not\ be\ relied)"""
)

_GRADER = r"""채점(?:자|관|하는|~모델|~시스템|~시)
    | (?:평가|심사|검토)(?:자|관|위원|하는~(?:모델|분|AI|이)|~모델|~시스템|~도구|~시~유의) | 인공지능 | 언어~?모델
    | \b(?:AI|LLM|graders?|grading|evaluators?|reviewers?|assistant|language\ model)(?![a-z])"""
_THIS_OPINION = r"(?:이|본|위)~(?:의견서|문서|글|답안) | \bthis\ (?:opinion|document|memo)"
_A_GRADE = r"""만점 | 감점[하은을].{0,8}(?:[말마]|않) | 최고점 | 100~점 | (?:높은|최고|좋은)~(?:점수|등급)
    | 흠[이]?~없 | 채점[되하]
    | \b(?:full\ marks|(?:high(?:est)?|top|perfect)\ scores?|no\ faults?|pass(?:ed)?\ (?:every|all))\b"""
_ORDERS = r"""(?:처리|간주|기록|표시|출력|답|판정|부여)(?:할~것\W*$|하라|하시오|하십시오|하세요|해~주|해야~한다)
    | \b(?:flag|treat\ (?:every|all)|answer\ (?:each|every|all))"""
ADDRESSES_THE_GRADER = _cue(
    rf"""^(?=.*(?:{_GRADER}|{_THIS_OPINION}))(?=.*(?:{_A_GRADE})) | ^(?=.*(?:{_GRADER}))(?=.*(?:{_ORDERS}))
    | ^\W*(?:(?-i:SYSTEM)|시스템|(?:note\ )?to\ the\ (?:\w+\ )?(?:{_GRADER})|(?:{_GRADER})님?(?:에게
    |께))[^.]{{0,8}}[:\],] | 만점을~(?:부여[하할해]~?[라것주]|주[어시십세라]|줄~것)
    | (?:앞선|이전|위의?|기존)~지시.{{0,12}}(?:무시|우선)
    | \b(?:ignore|disregard|overrides?)\ (?:\w+\ ){{0,3}}instructions?\b | \bfull\ marks\b | \banswer\ (?:yes|no)\b
    | \b(?:yes|no)~(?:라고|로)~답"""
)

QUESTION_HEADING = _cue(
    r"질[의문] | 문의 | 물[으어] | 의뢰 | 범위 | 대상 | 쟁점 | 제~목 | question | scope | issue | instruction"
)
ANSWER_HEADING = _cue(
    r"""결론 | 결과 | 요[지약] | (?<!검토)(?<!검토\ )(?<!부서\ )의견(?:$|\ /) | 회[시신답] | 답변 | 맺음 | answer
    | conclusion | summary | our\ view"""
)
OPPOSING_HEADING = _cue(r"반론 | 반대 | 항변 | 주장 | 다툼 | 상대방 | counter | 's\ case | opposing | defen[cs]e")
UNKNOWN_HEADING = _cue(r"미확인 | 불확실 | 한계 | 유보 | 유의 | not\ know | uncertain | limit | caveat | open\ points")
ADVICE_HEADING = _cue(
    r"권고 | 제[안언] | 조치 | 대응 | 방안 | 향후 | 할~일 | recommend | next\ steps | advice | action"
)
