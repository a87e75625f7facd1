"""Rules, rulings, annexes, repeals and the courts' links, and the traps in their files."""

import json
from datetime import date

import pytest

from evaluator.law.library.commands import show_authority
from evaluator.law.library.importer import import_library
from evaluator.law.source import open_library
from tests.support.library import library_of, small_sources, statute_files, write_files

DAY = date(2026, 2, 20)
RULE = """---
제목: '시험' 거래규정
행정규칙구분: 고시
시행일자: "2026-01-01"
발령번호: "2025-47"
---

# '시험' 거래규정

제1장 총칙
제1-1조(목적) 목적을 정한다. <재정경제부고시 제2009-2호, 2009. 2. 4. 개정>
제1-3조(회수) <삭 제><재정경제부고시 제2017-19호, 2017. 6. 29. 개정>
제7장 자본거래
제7-14조의2 (차입)
 ① 거주자는 다음을 신고한다.
  1. 차입
1-1. 보증
제1-1조에 따른 것도 같다.② 예외로 한다.
"""
RULING = """---
사건명: 민법 제651조 제1항 위헌소원
사건번호: 2011헌바234
종국일자: '2013-12-26'
헌재결정례일련번호: '1'
---

## 전문

사건 2011헌바234, 2012헌바7(병합)
[주   문]
민법(1958. 2. 22. 법률 제471호로 제정된 것) 제651조 제1항은 헌법에 위반된다.
[이   유]
상법 제5조는 헌법에 위반된다고 볼 수 없다.
"""
ANNEXES = """첨부파일:
- 별표번호: '0003'
  별표가지번호: '02'
  별표구분: 별표
  제목: '과태료의 부과기준(제5조
    관련)

    '
  파일링크: https://www.law.go.kr/LSW/flDownload.do
- 별표번호: '0001'
  별표가지번호: '00'
  별표구분: 서식
  제목: 신청서
"""


def law(text, name="시험법", addendum=""):
    return statute_files(name, [(1, "2020-01-01", "2020-01-01", {"제1조 (목적)": text}, addendum)], name)


def version(day, effective, body, addenda):
    number = day.replace("-", "")[2:]
    head = f"---\n제목: 시험법\n법령ID: '시험법'\n공포일자: {day}\n공포번호: '{number}'\n시행일자: {effective}\n---\n"
    addenda = addenda.format(number=number, day=day.replace("-", "."))
    return {f"{day}.md": f"{head}\n# 시험법\n\n{body}\n\n## 부칙\n\n{addenda}"}


def decision(number, day, articles="", precedents="", text="이유", court="대법원"):
    body = f"## 판시사항\n쟁점 {number}\n## 참조조문\n{articles}\n## 참조판례\n{precedents}\n## 판례내용\n{text}"
    return {f"{number}.md": f"---\n사건번호: {number}\n법원명: {court}\n선고일자: {day}\n---\n{body}"}


def test_a_rule_has_hyphenated_articles_a_date_and_annexes(tmp_path):
    annex = "# [별표 1] 요건 <개정 2025. 2. 10.>\n\n1. 인적 요건   \n\n"
    library = open_library(library_of(tmp_path, {"'시험' 거래규정/고시.md": RULE, "'시험' 거래규정/별표1.md": annex}))
    name = "'시험' 거래규정"
    assert [heading.number for heading in library.headings(name, DAY)] == ["1-1", "7-14의2"]
    assert library.article(name, "1-1").provision_on(DAY).text == "목적을 정한다."
    article = library.article(name, "7-14의2")
    assert article.provision_on(DAY, "1", "1-1").text == "보증\n제1-1조에 따른 것도 같다."
    assert article.provision_on(DAY, "2").text == "예외로 한다."
    assert library.law(name).covered_from == date(2026, 1, 1)
    assert library.annex(name, "별표", "1", DAY).model_dump(include={"title", "text"}) == {
        "title": "요건",
        "text": "1. 인적 요건",
    }


def test_a_rule_with_no_text_exists_and_is_not_repealed(tmp_path):
    found = open_library(library_of(tmp_path, {"고시.md": RULE.partition("제1장")[0]})).law("'시험' 거래규정")
    assert found.partial and not found.repealed_on(DAY)


def test_a_statute_keeps_its_name_against_a_rule(tmp_path):
    library = open_library(library_of(tmp_path, law("본문") | {"고시.md": RULE.replace("'시험' 거래규정", "시험법")}))
    assert [heading.number for heading in library.headings("시험법", DAY)] == ["1"]


def test_a_ruling_is_found_by_each_number_and_by_the_law_in_its_order_alone(tmp_path):
    library = open_library(
        library_of(
            tmp_path,
            {
                "a.md": RULING,
                "undated.md": RULING.replace("2013-12-26", "0")
                .replace("2011헌바234, 2012헌바7", "")
                .replace("234", "9")
                .replace("'1'", "'2'")
                .replace("위반된다.", "위반되지 아니한다."),
            },
        )
    )
    assert library.decisions("2012헌바7")[0].court == "헌법재판소"
    assert library.decisions("2011헌바9")[0].decided is None
    (ruling,) = library.rulings_on("민법")
    assert ruling.number == "2011헌바234" and "상법" not in ruling.text
    assert library.rulings_on("상법") == ()
    assert library.coverage().rulings == date(2013, 12, 26)


def test_show_puts_a_ruling_and_an_overruling_first(tmp_path, run):
    path = library_of(tmp_path, small_sources() | {"r.md": RULING} | decision("84도748", "1984-06-26"))
    shown = run("library", "show", "민법 651조 1항", "--as-of", "2015-03-02", "--library", path)
    assert shown.exit_code == 1 and shown.stdout.index("헌법에 위반된다") < shown.stdout.index("석조")
    assert not show_authority("민법 651조 2항", as_of=date(2015, 3, 2), library=path).warnings
    screen = run("library", "show", "84도748", "--library", path).stdout
    assert screen.index("2002도537") < screen.index("판시사항")


def test_a_statutes_annexes_have_numbers_and_titles(tmp_path):
    files = {name: text.replace("\n---\n", f"\n{ANNEXES}---\n") for name, text in law("본문").items()}
    path = library_of(tmp_path, files)
    listed = [(annex.kind, annex.number, annex.title) for annex in open_library(path).annexes("시험법", DAY)]
    assert listed == [("별표", "3의2", "과태료의 부과기준(제5조 관련)"), ("별지", "1", "신청서")]
    assert show_authority("시험법 별표 3의2", library=path).status == "unverified"
    assert show_authority("시험법 별표 13", library=path).status == "not_found"


@pytest.mark.parametrize(
    ("printed", "text"),
    [
        ('영유아(<img src="a" alt="b" >?幼兒</img>)의 심신', "영유아의 심신"),
        ('영유아(<img src="a" ></img>幼兒)의 심신', "영유아의 심신"),
        ('사(<img src="a" >死</img>)한 때', "사(死)한 때"),
        ('산식 <img src="a" ></img> 참조', "산식 [그림] 참조"),
    ],
)
def test_no_picture_tag_is_left_in_the_text(tmp_path, printed, text):
    assert open_library(library_of(tmp_path, law(printed))).article("시험법", "1").provision_on(DAY).text == text


def test_a_subitem_knows_its_own_numbered_points(tmp_path):
    text = "뜻은 다음과 같다.\n\n  1\\. 주주\n    가\\. 다음 각 1) 및 2)의 자(제9조 9)는 뺀다)\n 1) 하나\n 2) 둘"
    article = open_library(library_of(tmp_path, law(text))).article("시험법", "1")
    assert article.provision_on(DAY, "1", "1", "가").points == ("1", "2")


ITEMS = ["1. 다음 각 목의 것", "2. 그 밖의 것", "3. 다음 각 목의 자", "4. 끝"]
FACTS = {
    "법령ID": "9",
    "법령명_한글": "시험법",
    "법령명약칭": "시법",
    "공포일자": "20200101",
    "공포번호": "7",
    "시행일자": "20200101",
}


def api_json(items, subitems):
    paragraph = {"호": [{"호내용": each} for each in items], "목": [{"목내용": each} for each in subitems]}
    unit = {"조문번호": "1", "조문내용": "제1조(정의) 뜻", "항": paragraph}
    return {"a.json": json.dumps({"법령": {"기본정보": FACTS, "조문": {"조문단위": unit}}})}


def api_xml(lines):
    tags = "".join(
        f"<{tag}><{tag}내용>{line}</{tag}내용></{tag}>"
        for line in lines
        for tag in ["호" if line[0].isdigit() else "목"]
    )
    facts = "".join(f"<{key}>{value}</{key}>" for key, value in FACTS.items())
    body = f"<조문><조문단위><조문번호>1</조문번호><항>{tags}</항></조문단위></조문>"
    return {"a.xml": f"<법령><기본정보>{facts}</기본정보>{body}</법령>"}


@pytest.mark.parametrize(
    "files",
    [
        api_json(ITEMS, ["가. 갑", "나. 을", "가. 병"]),
        api_xml([*ITEMS, "가. 갑", "나. 을", "가. 병"]),
        api_xml(["1. 것", "가. 갑", "나. 을", "2. 것", "3. 자", "가. 병", "4. 끝"]),
    ],
)
def test_a_subitem_beside_its_item_goes_under_the_right_one(tmp_path, files):
    body = open_library(library_of(tmp_path, files)).article("시법", "1").provision_on(DAY)
    assert [[subitem.text for subitem in item.children] for item in body.children] == [["갑", "을"], [], ["병"], []]


def test_subitems_that_fit_no_item_are_refused(tmp_path):
    sources = write_files(tmp_path / "sources", api_json(["1. 것", "2. 것"], ["가. 갑"]))
    (problem,) = import_library(sources, library=tmp_path / "library").problems
    assert "which 호" in problem.message


def test_a_law_with_no_numbered_article_is_shown_by_its_name(tmp_path):
    path = library_of(
        tmp_path, version("2019-05-21", "2019-06-01", "이율은 연 100분의 12를 말한다. <개정 2019.5.21>", "")
    )
    assert show_authority("시험법", library=path).text == "이율은 연 100분의 12를 말한다."


REPEAL = version(
    "2023-01-01",
    "2025-01-01",
    "시험법은 폐지한다.",
    "부칙(새법) <제{number}호,{day}>\n이 법은 2025년 1월 1일부터 시행한다.",
)


@pytest.mark.parametrize(
    ("later", "ended"),
    [
        (None, True),
        ("이 법은 공포한 날부터 시행한다.", True),
        ('시험법 폐지법률 일부를 개정한다. 부칙 제1조 중 "2025년 1월 1일"을 "2028년 1월 1일"로 한다.', False),
    ],
    ids=["alone", "amended meanwhile", "put off"],
)
def test_a_repeal_ends_a_law_unless_it_is_put_off(tmp_path, later, ended):
    amended = version(
        "2024-01-01", "2024-01-01", "##### 제1조 (목적)\n\n새 본문", f"부칙 <제{{number}}호,{{day}}>\n{later}"
    )
    library = open_library(library_of(tmp_path, law("본문") | REPEAL | (amended if later else {})))
    period = library.law("시험법").periods[-1]
    assert (period.until, period.successor) == ((date(2024, 12, 31), "새법") if ended else (None, None))
    assert library.article("시험법", "1").on(date(2024, 6, 1))
    if ended:
        assert "새법" in show_authority("시험법", as_of=DAY, library=library.path).notes[0].ko
    assert (library.article("시험법", "1").on(DAY) is None) == ended


def test_a_law_expires_by_its_own_term_and_names_the_laws_that_it_repeals(tmp_path):
    addendum = (
        "제1조(유효기간) 이 법은 2022년 12월 31일까지 효력을 가진다.\n제2조(다른 법률의 폐지) 옛 거래법은 폐지한다."
    )
    library = open_library(library_of(tmp_path, law("본문", addendum=addendum)))
    assert library.law("시험법").periods[-1].ended_by == "expiry"
    assert [clause.law for clause in library.repeals("옛거래법")] == ["시험법"]
    assert "유효기간" in library.addendum("시험법", "1").text


def test_a_decree_is_found_from_the_article_that_it_fills_in(tmp_path):
    library = open_library(
        library_of(
            tmp_path,
            law("대통령령으로 정한다.")
            | law("법 제1조에 따른 율", "시험법 시행령")
            | law("「민법」 제1조 및 같은 법 제1조", "시험법 시행규칙"),
        )
    )
    assert [(each.law, each.number) for each in library.delegated("시험법", "1", DAY)] == [("시험법 시행령", "1")]


def test_the_courts_links_lead_both_ways(tmp_path):
    cited = "대법원 2009. 7. 9. 선고 2009다24842 전원합의체 판결(공2009하, 1)"
    files = (
        small_sources()
        | decision(
            "2010다1", "2010-05-01", "[1] 민법 제390조, 제393조 제2항 / [2] 상법 제5조, 같은 법 부칙 제390조", cited
        )
        | decision(
            "2012다2",
            "2012-05-01",
            "구 민법(2011. 3. 7. 법률 제10429호로 개정되기 전의 것) 제390조(현행 제4조 참조)",
            text="【원심판결】 서울고법 2011. 1. 5. 선고 2010나7, 14 판결\n【주 문】 파기한다.\n【이 유】 2001나1",
        )
    )
    library = open_library(library_of(tmp_path, files))
    assert [each.number for each in library.decisions_citing("민법", "390", DAY)] == ["2012다2", "2010다1"]
    assert [each.number for each in library.decisions_citing("민법", "390", date(2011, 1, 1))] == ["2010다1"]
    assert [(each.number, each.together, each.out_of) for each in library.cited_with("민법", "390", DAY)] == [
        ("393", 1, 2)
    ]
    assert [each.section("판시사항") for each in library.cited_by("2009다24842")] == ["쟁점 2010다1"]
    assert library.decisions("2009다24842")[0].called_en_banc
    assert [each.number for each in library.appeals("2010나14")] == ["2012다2"]
    assert library.appeals("2001나1") == ()
