import json
from datetime import date

import pytest

from evaluator.law.citations.parser import find_citations, parse_citation
from evaluator.law.citations.types import OldLaw, StatuteCitation


def statutes(*paragraphs, known=()):
    return [each for each in find_citations(paragraphs, known) if isinstance(each, StatuteCitation)]


def provisions(*paragraphs, known=()):
    return "; ".join(each.provision for each in statutes(*paragraphs, known=known))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("민법 제393조 제2항", "민법 제393조 제2항"),
        ("「근로기준법」 제2조제1항제1호", "근로기준법 제2조 제1항 제1호"),
        ("민법 제105조, 제398조 제1항, 제4항", "민법 제105조; 민법 제398조 제1항; 민법 제398조 제4항"),
        ("민법 제393조 제1, 2항", "민법 제393조 제1항; 민법 제393조 제2항"),
        ("민법 제750, 751조", "민법 제750조; 민법 제751조"),
        ("민법 제1조·제2조ㆍ제3조 ･ 제4조", "민법 제1조; 민법 제2조; 민법 제3조; 민법 제4조"),
        ("민법 제52조와 제52조의2 또는 제53조", "민법 제52조; 민법 제52조의2; 민법 제53조"),
        ("민법 390조 1항, 393조", "민법 제390조 제1항; 민법 제393조"),
        ("민법 §390", "민법 제390조"),
        ("민법 제766조③", "민법 제766조 제3항"),
        ("상법 제4조 제2호의2, 제3의2호", "상법 제4조 제2호의2; 상법 제4조 제3호의2"),
        ("상법 제4조 제1호 (가)목, 거목", "상법 제4조 제1호 가목; 상법 제4조 제1호 거목"),
        ("상법 제4조 제1호 (가), (나)목", "상법 제4조 제1호 가목; 상법 제4조 제1호 나목"),
        ("상법 제4조 제1항 단서 제2호", "상법 제4조 제1항 제2호"),
        ("상법 제10조 제1항 각 호 또는 제11조", "상법 제10조 제1항; 상법 제11조"),
        ("상법 제3조의 2 제1항", "상법 제3조의2 제1항"),
        ("민법 제766조의 3년", "민법 제766조"),
        ("민법 제766조의 10년의 기간", "민법 제766조"),
        ("민법 제393조의 2가지 기준", "민법 제393조"),
        ("민법 제390조의1, 제12345조", "민법 제390조의1; 민법 제12345조"),
        ("민법 제1편 총칙 제103조", "민법 제103조"),
        ("민법은 무효로 하는 일반규정(제103조)을 둔다", "민법 제103조"),
        ("민법 §0, 민법 제0조, 민법 제3의0조", ""),
        ("민법 제390조와 제3자", "민법 제390조"),
        ("민법 제390조, 1조 원의 손해", "민법 제390조"),
        ("민법 제390조, 제3호증", "민법 제390조"),
        ("건축법 제5조 제1항 [별표 1] 제6호 (라)목, 제2항", "건축법 제5조 제1항; 건축법 제5조 제2항"),
        ("민법 부칙(1958. 2. 22.) 제10조 제1항", "민법 부칙 제10조 제1항"),
        ("민법 제4조, 부칙 제2조", "민법 제4조; 민법 부칙 제2조"),
        ("民法 第３９０條", "민법 제390조"),
        ("민법은 제390조에서", "민법 제390조"),
        ("민법(제390조, 제393조)", "민법 제390조; 민법 제393조"),
        ("‘민법’ 제390조", "민법 제390조"),
        (
            "의료법 제59조 제1항, 전문의의 수련에 관한 규정 제15조",
            "의료법 제59조 제1항; 전문의의 수련에 관한 규정 제15조",
        ),
    ],
)
def test_a_list_gives_one_citation_for_each_provision(text, expected):
    assert provisions(text) == expected


@pytest.mark.parametrize(
    ("text", "law"),
    [
        ("이 사건 사기죄는 형법", "형법"),
        ("공무원의 책임은 국가배상법", "국가배상법"),
        ("심사는 공중위생관리법", "공중위생관리법"),
        ("행위는 행형법", "행형법"),
        ("계약 및 근로기준법", "근로기준법"),
        ("민법·약사법", "약사법"),
        ("민법 및 약사법", "약사법"),
        ("손해배상에 관한 민법", "민법"),
        ("조제에 관한 약사법", "약사법"),
        ("평가하기 어려워 전기통신사업법", "전기통신사업법"),
        ("원고의 청구는 실화책임에 관한 법률", "실화책임에 관한 법률"),
        ("피고의 학원의 설립·운영 및 과외교습에 관한 법률", "학원의 설립·운영 및 과외교습에 관한 법률"),
        ("따라서 보증인 보호를 위한 특별법", "보증인 보호를 위한 특별법"),
        ("이 경우 공유재산 및 물품 관리법", "공유재산 및 물품 관리법"),
        ("한편 5·18민주유공자 예우에 관한 법률", "5·18민주유공자 예우에 관한 법률"),
        ("소송촉진등에관한특례법", "소송촉진 등에 관한 특례법"),
        ("근로기준법시행령", "근로기준법 시행령"),
        ("「근로기준법」 시행규칙", "근로기준법 시행규칙"),
        ("근기법 시행령", "근로기준법 시행령"),
        ("주임법", "주택임대차보호법"),
        ("약관법", "약관의 규제에 관한 법률"),
        ("독일 민법", "독일 민법"),
        ("일본의 구 상법", "일본 상법"),
        ("우리 민법", "민법"),
        ("책임에 관하여민법", "민법"),
        ("해외이민법", "해외이민법"),
        ("민사소송규칙", "민사소송규칙"),
        ("「근로감독관 집무규정」", "근로감독관 집무규정"),
        ("노동법", "노동법"),
    ],
)
def test_a_name_is_read_whole_and_takes_no_word_of_the_sentence(text, law):
    assert [(each.law, each.naming) for each in statutes(f"{text} 제5조에 따른다.")] == [(law, "named")]


def test_a_known_name_sets_the_edge_and_the_spelling():
    known = ["고등학교 이하 각급 학교 설립ㆍ운영 규정"]
    assert provisions("교육부 소관 고등학교이하 각급학교 설립·운영규정 제7조", known=known) == f"{known[0]} 제7조"


def test_a_law_of_the_library_outranks_a_short_name():
    assert provisions("부정경쟁방지법 제2조", known=["부정경쟁방지법"]) == "부정경쟁방지법 제2조"


@pytest.mark.parametrize(
    "text",
    [
        "이 사건 계약서 제12조와 약관 제4조",
        "정관 제3조, 제4조",
        "취업규칙 제20조",
        "「취업규칙」 제20조",
        "단체협약 제9조",
        "인사규정 제7조",
        "이 사건 계약 제4조",
        "공사계약일반조건(2019년판) 제27조",
        "공제약관은 제13조에서",
        "갑 제18호증",
        "합계 1조 6,425억 원",
        "제19.4조",
        "산정 방법 제3조",
        "\n제4조(근로시간)\n① 을의 근로시간은",
    ],
)
def test_other_instruments_are_no_statutes(text):
    assert provisions("민법 제398조를 본다.", text) == "민법 제398조"


def test_a_contract_stops_the_carry_over_but_not_a_reference_to_the_law():
    found = provisions("민법 제398조와 계약서 제12조를 본다. 제13조와 같은 조 제2항은 같은 법 제2조에 반한다.")
    assert found == "민법 제398조; 민법 제2조"


@pytest.mark.parametrize(
    ("text", "expected", "naming"),
    [
        ("같은 법 제7조", "근로기준법 제7조", "referred"),
        ("동법 제7조", "근로기준법 제7조", "referred"),
        ("위 법 제7조", "근로기준법 제7조", "referred"),
        ("같은 법 시행령 제7조", "근로기준법 시행령 제7조", "referred"),
        ("동법시행규칙 제7조", "근로기준법 시행규칙 제7조", "referred"),
        ("같은 조 제3항", "근로기준법 제11조 제3항", "referred"),
        ("동항 제1호", "근로기준법 제11조 제2항 제1호", "referred"),
        ("같은 법리와 같은 법원에 따라 제7조", "근로기준법 제7조", "guessed"),
        ("법 제7조", "근로기준법 제7조", "guessed"),
        ("갱신에 관한 법 제7조", "근로기준법 제7조", "guessed"),
        ("영 제7조", "근로기준법 시행령 제7조", "guessed"),
        ("시행령 제7조", "근로기준법 시행령 제7조", "guessed"),
        ("제3항은", "근로기준법 제11조 제3항", "guessed"),
        ("약사법에 따르면 같은 법 제7조", "약사법 제7조", "referred"),
        ("이 방법에 따르면 같은 법 제7조", "근로기준법 제7조", "referred"),
        ("서울중앙지법은 같은 법 제7조", "근로기준법 제7조", "referred"),
    ],
)
def test_a_reference_back_says_how_sure_it_is(text, expected, naming):
    _, last = statutes(f"근로기준법 제11조 제2항을 본다. {text}")
    assert (last.provision, last.naming) == (expected, naming)


def test_the_same_law_after_a_decree_is_its_act():
    assert statutes("근로기준법 시행령 제6조", "같은 법 제2조")[-1].law == "근로기준법"


def test_the_same_law_offers_the_other_laws_just_named():
    last = statutes("민법 제379조와 상법 제54조를 본다. 같은 법 시행령 제2조")[-1]
    assert (last.law, last.candidates) == ("상법 시행령", ("민법 시행령",))


def test_the_same_law_passes_over_a_law_named_in_reported_words():
    text = "근로기준법 제2조에서는 「산업안전보건법」 제46조에 따른 시간을 말한다고 규정하고 있고, 같은 법 제50조"
    last = statutes(text)[-1]
    assert (last.law, last.candidates) == ("근로기준법", ("산업안전보건법",))


def test_the_same_article_is_a_guess_among_several():
    assert statutes("민법 제390조와 제393조를 본다. 같은 조 제2항")[-1].naming == "guessed"


def test_nothing_is_guessed_before_a_law_is_named():
    assert statutes("제390조와 같은 법 제393조, 같은 조 제2항") == []


def test_headings_under_the_name_of_a_law_are_its_articles():
    assert provisions("■ 민법", "제4조(성년) 사람은 19세로", "제5조(미성년자의 능력)") == "민법 제4조; 민법 제5조"


@pytest.mark.parametrize(
    ("definition", "name", "law"),
    [
        ("회사정리법(이하 '법'이라고만 한다)", "법", "회사정리법"),
        ("「학교보건법」(이하 “보건법”이라 함)", "보건법 시행령", "학교보건법 시행령"),
        ("약사법 시행령(이하 ‘영’이라 한다)", "영", "약사법 시행령"),
        ("실화책임에 관한 법률(이하 실화법이라 한다)", "실화법", "실화책임에 관한 법률"),
        ("약사법(이하 ‘이 사건\n법률’)", "이 사건 법률", "약사법"),
    ],
)
def test_a_defined_name_holds_in_later_paragraphs(definition, name, law):
    last = statutes(f"{definition}을 본다.", "민법 제2조도 있다.", f"그러나 {name} 제3조는 다르다.")[-1]
    assert (last.law, last.naming) == (law, "defined")


BEFORE_2011 = OldLaw(date(2011, 3, 7), "10429")


@pytest.mark.parametrize(
    ("text", "old"),
    [
        ("구 민법(2011. 3. 7. 법률 제10429호로 개정되기 전의 것) 제4조", BEFORE_2011),
        ("민법 (2011.3.7 법률 10429호로 전부 개정되기 전의 것) 제4조", BEFORE_2011),
        ("구 민법 제4조(2011. 3. 7. 법률 제10429호로 개정되기 전의 것)", BEFORE_2011),
        ("2011. 3. 7. 법률 제10429호로 개정되기 전의 민법 제4조", BEFORE_2011),
        (
            "구 민법(2005. 3. 31. 법률 제7427호로 개정되어 2011. 3. 7. 법률 제10429호로 개정되기 전의 것) 제4조",
            BEFORE_2011,
        ),
        ("구 민법(2011. 3. 7. 법률 제10429호 다른 법 부칙 제2조로 폐지) 제4조", BEFORE_2011),
        ("구 민법 제4조", OldLaw()),
        ("구민법 제4조", OldLaw()),
        ("(구) 민법 제4조", OldLaw()),
        ("구 「민법」 제4조", OldLaw()),
        ("「구 민법」 제4조", OldLaw()),
        ("개정 전 민법 제4조", OldLaw()),
        ("민법(폐) 제4조", OldLaw()),
        ("개정 민법 제4조", None),
        ("이 청구 민법 제4조", None),
    ],
)
def test_old_law_names_its_version(text, old):
    assert [(each.authority, each.old) for each in statutes(text)] == [("민법 제4조", old)]


def test_the_present_article_in_brackets_is_not_old_and_the_list_goes_on():
    found = statutes("구 민사소송법 제601조(현행 민사집행법 제80조 참조), 제728조(현행 제12조 참조)")
    assert [(each.authority, bool(each.old)) for each in found] == [
        ("민사소송법 제601조", True),
        ("민사집행법 제80조", False),
        ("민사소송법 제728조", True),
        ("민사소송법 제12조", False),
    ]


def test_old_law_cited_in_brackets_does_not_age_the_article_before_them():
    found = statutes("민법 제5조(구 상법(2011. 4. 14. 법률 제10600호로 개정되기 전의 것) 제6조 참조)")
    assert [(each.authority, bool(each.old)) for each in found] == [("민법 제5조", False), ("상법 제6조", True)]


def test_the_same_article_of_a_contract_is_not_the_statutes():
    assert (
        provisions("민법 제398조는 그렇다. 계약서 제3조에 배상한다고 정하고, 같은 조 제7항을 둔다.") == "민법 제398조"
    )


def test_a_version_holds_from_here_on_only_where_the_text_says_so():
    old = "구 민법(2011. 3. 7. 법률 제10429호로 개정되기 전의 것{}) 제4조"
    later = "민법 제5조와 현행 민법 제4조"
    assert [each.old for each in statutes(old.format(", 이하 같다"), later)] == [BEFORE_2011, BEFORE_2011, None]
    assert [each.old for each in statutes(old.format(""), later)] == [BEFORE_2011, None, None]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("민법 제3조 내지 제6조", ["제3조", "(제4조)", "(제5조)", "제6조"]),
        ("민법 제3조부터 제5조까지, 제9조", ["제3조", "(제4조)", "제5조", "제9조"]),
        ("민법 제3조 제1항~제3항", ["제3조 제1항", "(제3조 제2항)", "제3조 제3항"]),
        ("민법 제3조의2 내지 제3조의4", ["제3조의2", "(제3조의3)", "제3조의4"]),
        ("민법 제1조 내지 제1118조", ["제1조", "제1118조"]),
    ],
)
def test_the_inside_of_a_range_is_marked_as_implied(text, expected):
    units = [(each.provision.removeprefix("민법 "), each.implied) for each in statutes(text)]
    assert [f"({unit})" if implied else unit for unit, implied in units] == expected


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("제390조(채무불이행과 손해배상)", "채무불이행과 손해배상"),
        ("제539조(제삼자를 위한 계약) 제1항", "제삼자를 위한 계약"),
        ("제756조(사용자의 배상책임)", "사용자의 배상책임"),
        ("제393조 제2항(특별손해)", None),
        ("제766조(3년)", None),
        ("제2조\n(2) 다음으로", None),
        ("제390조(이하 ‘이 조항’이라 한다)", None),
        ("제390조(대법원 2009다24842 판결)", None),
        ("제390조(고의가 없는 경우는 제외한다)", None),
        ("제390조【채무불이행과 손해배상】", "채무불이행과 손해배상"),
        ("제390조[1]", None),
    ],
)
def test_only_brackets_that_could_be_the_articles_title_are_one(text, title):
    assert statutes(f"민법 {text}")[0].title == title


def test_main_text_and_proviso_are_told_apart():
    assert [each.part for each in statutes("민법 제390조 본문 및 단서, 제391조 후단, 제392조")] == [
        "본문",
        "단서",
        "후단",
        None,
    ]


def test_a_provision_inside_a_quotation_is_the_sources_own():
    found = statutes("‘민법 제763조’는 “제393조의 규정은 불법행위로 인한 손해배상에 준용한다”고 한다.")
    assert [(each.article, each.quoted) for each in found] == [("763", False), ("393", True)]


def test_a_citation_knows_its_place():
    found = statutes("머리말", "이는 구 「민법」 제390조(채무불이행), 제393조 제2항에 따른다.")
    assert [(each.block, each.start, each.text) for each in found] == [
        (1, 3, "구 「민법」 제390조(채무불이행)"),
        (1, 24, "제393조 제2항"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("under Article 390 of the Civil Act.", "민법 제390조"),
        ("Articles 390 and 393(2) of the Korean Civil Code", "민법 제390조; 민법 제393조 제2항"),
        ("(Labor Standards Act, Art. 76-2)", "근로기준법 제76조의2"),
        ("Article 7 of the Enforcement Decree of the Labor Standards Act", "근로기준법 시행령 제7조"),
        ("Article 1240 of the Civil Code", ""),
        ("Article 5 of the Civil Act of Ruritania", ""),
        ("Japanese Labor Standards Act Article 32", ""),
        ("Article 5 of the Agreement", ""),
    ],
)
def test_english_titles_of_korean_acts_are_read(text, expected):
    assert provisions(text) == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("민법 390", "민법 제390조"),
        (" 민법390조 ", "민법 제390조"),
        ("민법 §390", "민법 제390조"),
        ("민법 393조 2항", "민법 제393조 제2항"),
        ("주임법 3-2", "주택임대차보호법 제3조의2"),
        ("근로기준법 시행령 7의2", "근로기준법 시행령 제7조의2"),
        ("민법 부칙 제2조", "민법 부칙 제2조"),
        ("인지 첩부에 대한 어떤 특례법 제3조", "인지 첩부에 대한 어떤 특례법 제3조"),
        ("\u1106\u1175\u11ab\u1107\u1165\u11b8 390", "민법 제390조"),
    ],
)
def test_a_typed_citation_needs_no_formalities(typed, expected):
    assert parse_citation(typed).provision == expected


@pytest.mark.parametrize("typed", ["", "민법", "390", "제390조", "계약서 제12조", "민법 제0조", "민법 " + "9" * 5000])
def test_typed_text_that_cites_no_law_gives_nothing(typed):
    assert parse_citation(typed) is None


def test_every_shared_case_is_parsed_with_no_library(shared):
    for line in (shared / "cases" / "citations.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        found = find_citations([case["text"]])
        names = [f"{each.law} {each.article}" if isinstance(each, StatuteCitation) else each.number for each in found]
        assert names == case["citations"], case["id"]


def test_the_same_act_is_not_one_that_square_brackets_name_in_passing():
    assert statutes("근로기준법 제36조는 청산을 정한다[상법 제54조 참조]. 동법 제37조")[-1].law == "근로기준법"
