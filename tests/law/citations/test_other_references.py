"""Tables, agencies' documents, short names, and words that only look like citations."""

import pytest

from evaluator.law.citations.parser import find_citations, find_references
from evaluator.law.citations.short_names import full_name

RATE = "이자제한법 제2조제1항의 최고이자율에 관한 규정"
KNOWN = ["민법", "근로기준법", "근로기준법 시행령", "이자제한법", RATE, "외국환거래규정"]


def cited(text):
    return [getattr(each, "provision", each.authority) for each in find_references([text], KNOWN)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("근로기준법 시행령 [별표 7] 제2호 가목", ["근로기준법 시행령 별표 7"]),
        ("근로기준법 시행령 제60조 및 별표 1의2", ["근로기준법 시행령 제60조", "근로기준법 시행령 별표 1의2"]),
        ("근로기준법 시행규칙 별지 제3호의2 서식", ["근로기준법 시행규칙 별지 제3호의2 서식"]),
        ("민법 제3조 [별지 1] 기재와 같다", ["민법 제3조"]),
        (
            "외국환거래규정 제7-14조의2 제1항, 제1-2조 제3-1호",
            ["외국환거래규정 제7-14조의2 제1항", "외국환거래규정 제1-2조 제3-1호"],
        ),
        ("민법 제2조 제6호 나목 9)의 주주", ["민법 제2조 제6호 나목 9)"]),
        ("이자제한법 제2조 제1항의 최고이자율에 관한 규정에 따른다", [RATE]),
        ("법제처 2017. 1. 26. 회신 16-0718", ["법제처 2017. 1. 26. 회신 16-0718"]),
        ("그렇다(근기 68207-619, 2003. 5. 23.)", ["근기 68207-619"]),
        ("조심 2019부3460, 서면-2019-법인-1234", ["조심 2019부3460", "서면-2019-법인-1234"]),
        ("고용노동부 고시 제2025-47호, 410 U.S. 113", ["고용노동부 고시 제2025-47호", "410 U.S. 113"]),
        ("구청은 시정명령(건축과-1234, 2025. 3. 4.)을 하였다. 전화 02-123-4567", []),
    ],
)
def test_each_kind_of_reference_is_read(text, expected):
    assert cited(text) == expected


@pytest.mark.parametrize("document", ["각서", "동의서의", "이 사건 약정 중", "MOU", "본건 계약상", "차용증"])
def test_a_clause_of_a_private_document_is_not_of_the_law_named_last(document):
    assert cited(f"민법 제398조에 비추어 {document} 제2조를 본다.") == ["민법 제398조"]


@pytest.mark.parametrize(
    ("text", "law"),
    [
        ("근로기준법 제23조는 해고를 제한한다(민법 제660조). 같은 법 제27조도 있다.", "근로기준법"),
        ("근로기준법 제23조를 본다. 해지는 자유롭다(민법 제660조 참조). 같은 법 제27조도 있다.", "근로기준법"),
        ("근로기준법 제23조를 본다. 해지는 자유롭다(민법 제660조). 같은 법 제661조도 있다.", "민법"),
        ("근로기준법 제23조는 해고를 제한한다(민법 제660조, 같은 법 제661조).", "민법"),
    ],
)
def test_the_same_act_passes_over_a_law_that_is_only_an_aside(text, law):
    assert find_citations([text], KNOWN)[-1].law == law


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("대법원 2009다24842, 2009. 7. 9. 선고, 97다26210, 1997. 9. 30. 선고 판결", ["2009-07-09", "1997-09-30"]),
        ("대법원 2009다24842 2009. 7. 9.; 대법원 97다26210 1997. 9. 30. 등은", ["2009-07-09", "1997-09-30"]),
        ("대법원 2009다24842, 1997. 9. 30. 선고 97다26210 판결", ["None", "1997-09-30"]),
        ("대법원 2009다24842, 2020. 1. 1. 맺은 계약은", ["None"]),
    ],
)
def test_a_date_stays_with_its_own_number(text, days):
    assert [str(each.decided) for each in find_citations([text])] == days


@pytest.mark.parametrize("count", ["2024도3건", "2023도12곳", "2022도5대"])
def test_a_count_is_no_case(count):
    assert cited(f"사고는 {count}이다.") == []


NAMES = [
    "금융산업의 구조개선에 관한 법률",
    "금융회사의 지배구조에 관한 법률",
    "기업구조조정 촉진에 관한 법률",
    "채권의 공정한 추심에 관한 법률",
    "성폭력방지 및 피해자보호 등에 관한 법률",
    "가정폭력방지 및 피해자보호 등에 관한 법률",
    "증권거래세법",
]


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("금산법", NAMES[0]),
        ("지배구조법 시행령", f"{NAMES[1]} 시행령"),
        ("채권추심법", NAMES[3]),
        ("피해자보호법", None),
        ("증권거래법", None),
    ],
)
def test_a_short_name_is_resolved_only_where_one_long_name_fits(short, full):
    assert full_name(short, NAMES) == full
