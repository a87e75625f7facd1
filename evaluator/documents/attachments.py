"""Where the opinion ends and its attachments (별지, 별첨) begin."""

import re
from collections.abc import Sequence

from evaluator.documents.blocks import Block
from evaluator.documents.date_forms import DATE, HAS_YEAR
from evaluator.documents.markers import parts_named, unmarked
from evaluator.documents.model import PAGE_MARGINS
from evaluator.documents.outline import Outline

_LONGEST_TITLE = 70
_NEAR = 8
_LABEL = re.compile(
    r"""
    [\[<〈【(※]?\ ?
    (?: (?:별\ ?[지첨표]|첨\ ?부|붙\ ?임|부\ ?록)(?:\ ?(?:자료|서류|문서))? | 참고\ ?자료(?=\ ?\d|[\]>〉】])
      | annex | appendix | attachment | exhibit | schedule(?=\ \w\b) | enclosure )
    (?: \ ?제?\ ?\d{1,2}호? )? (?![가-힣a-z\d])
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ONLY_LISTED = re.compile(
    r"\d ?[부통매]\b|끝\.?$|다\.?$|참조\W*$|^\W*(?:첨 ?부|붙 ?임|별 ?첨) ?(?:자료|서류|문서) ?목록"
)
_PAPER = re.compile(
    r"""
    (?: 계\ ?약\ ?서 | 약\ ?정\ ?서 | 합\ ?의\ ?서 | 각\ ?서 | 확\ ?인\ ?서
      | 통\ ?[지고보]\ ?서 | 내\ ?용\ ?증\ ?명 | 차\ ?용\ ?증 | 감정(?:평가)?서
      | 진\ ?술\ ?서 | 의\ ?사\ ?록 | 판\ ?결\ ?문 | 계약 | 협\ ?약\ ?서? | 경위서 | 계산서 | 증명서 | 약관 | 정관
      | 취업규칙 | 제\ ?\d{1,3}\ ?호증 | agreement | contract )
    (?:\ ?\(?(?:사본|발췌|안|전문|요약)\)?)? [\]>〉】]? $
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BY_A_LAWYER = re.compile("내용 ?증명|통[지고보]서|의견서|회신|소장|답변서|서면|판결|위임")
_SIGNER = re.compile(
    r"""
    (?:작성자?\ ?[:：]?\ ?)?
    (?: 법\ ?무\ ?법\ ?인 | 法務法人 | 법\ ?무\ ?조\ ?합 | 노무법인 | \S{0,12}\ ?법률\ ?사무소 | 공인노무사
      | (?:담\ ?당|대표|파트너|구성원|소속|사내|자문|고문)?\ ?변\ ?호\ ?사 | (?:\S{1,20}\ ){0,2}법무[팀실]
      | [가-힣]{2,4}\ 변호사$ )
    (?![은는이가의을를에와과]\ |\ ?(?:보수|비용|선임|법))
    """,
    re.VERBOSE,
)
"""How the line that names an opinion's author begins."""


def is_signature(text: str) -> bool:
    return len(text) <= _LONGEST_TITLE and not text.endswith("다.") and bool(_SIGNER.match(text))


def attachment_titles(blocks: Sequence[Block], plan: Outline) -> list[str]:
    """For each block, the title of the attachment that it is part of, or nothing."""
    flow = [index for index, block in enumerate(blocks) if block.kind not in ("footnote", *PAGE_MARGINS)]
    begun = next((at for at, index in enumerate(flow) if _is_sentence(blocks[index].text)), len(flow))
    signatures = [at for at, index in enumerate(flow) if at > begun and is_signature(blocks[index].text)]
    signed = signatures[0] if signatures else len(flow)
    dated = next((at for at in range(begun, signed) if _is_date(blocks[flow[at]].text)), signed)

    def may_title(at: int) -> bool:
        block = blocks[flow[at]]
        short = len(block.text) <= _LONGEST_TITLE and not _ONLY_LISTED.search(block.text)
        return short and not block.cell and not block.quoted and flow[at] not in plan.contents

    labelled = {at for at in range(begun + 1, len(flow)) if _LABEL.match(blocks[flow[at]].text)}
    opens: dict[int, str] = {}
    for at in range(begun + 1, len(flow) - 1):
        index, text = flow[at], blocks[flow[at]].text
        if at in labelled and may_title(at):
            # A list of enclosures names one after another, or stands just above the signature.
            listed = at + 1 in labelled or (
                at < signed <= min(at + _NEAR, len(flow) - 1) and not _has_content(blocks, flow[at + 1 : signed])
            )
            if not listed:
                opens[index] = text
        elif (
            at > min(signed, dated + 1)
            and not opens
            and may_title(at)
            and _PAPER.search(text)
            and unmarked(text) == text
        ):
            opens[index] = text
        elif opens and at < signed and index in plan.sections and parts_named(text):
            opens[index] = ""  # The opinion goes on, after a table that it set in its midst.
    # An opinion that is signed only after its attachments resumes at the date above the signature.
    resumes = flow[signed - bool(HAS_YEAR.match(blocks[flow[signed - 1]].text))] if signatures else None
    titles, title = [], ""
    for index, block in enumerate(blocks):
        title = "" if index == resumes and not _BY_A_LAWYER.search(title) else opens.get(index, title)
        titles.append("" if block.kind in PAGE_MARGINS else title)
    return titles


def _has_content(blocks: Sequence[Block], indexes: Sequence[int]) -> bool:
    return any(blocks[index].cell or _is_sentence(blocks[index].text) for index in indexes)


def _is_sentence(text: str) -> bool:
    return text.endswith("다.") or (text.endswith(".") and len(text) > 20 and text[-2].isalpha())


def _is_date(text: str) -> bool:
    return len(text) < 24 and bool(HAS_YEAR.match(text) and re.fullmatch(DATE, text, re.VERBOSE))
