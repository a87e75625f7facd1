"""The words around a quotation that say whose it is, shared by the rules for running text and for blocks."""

from evaluator.checks.mentions.model import verbose

PROVIDES = r"""(?:(?:각각?|명시적으로|명문으로|분명히|명확히|일관되게|거듭)\ )?
    (?:규정|정[하한합해함했]|명시|명문화|정의|선언|되어\ ?있|판시|설시|판결하|판단[하한했]|밝[히힌혔힙]|못\ ?박
      |적[고혀]|쓰[고여]|보[았고])"""
ONLY_THE_GIST = verbose(r"\ ?(?:이?라)?는\ (?:취지|내용|뜻|의미|식)|\ ?등")
OTHER_SPEAKER = verbose(
    r"""(?:계약서?|약정서?|합의서|각서|약관|특약|정관|규칙|규약|협약|지침|고시|세칙|내규
          |공문|통지서|이메일|문자|조례|부칙|별표|원심|학설|교과서)(?:[은는이가도]|에서?[는도]?|상)[\ ,]
    | 제\ ?\d+\ ?조 | \b(?:contract|agreement|letter|email|clause|witness)\b"""
)
# A provision set out as the statute book prints it.
HEADER = verbose(r"(?:[「『]?[\w\ ]{2,40}[」』]?\ )?제\d+조(?:의\d+)?\ ?[(\[【][^()]{1,60}[)\]】]\ (?![은는이가]\ )")
