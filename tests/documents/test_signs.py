"""Symbols, equations, raised marks and markup read as they print."""

import json

import pytest

from evaluator.documents.formats.equations import hangul_equation
from evaluator.documents.reader import read_document
from tests.support.office import docx, hangul_paragraph, hwpx, texts, word_paragraph, word_run

RAISED = '<w:vertAlign w:val="superscript"/>'


def math(name, **parts):
    return f"<{name}>{''.join(f'<{key}><r><t>{text}</t></r></{key}>' for key, text in parts.items())}</{name}>"


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (["5 ", '<w:r><w:sym w:font="Symbol" w:char="F0B8"/></w:r>', " 2"], "5 ÷ 2"),
        (["제390", '<w:r><w:sym w:font="Webdings" w:char="F021"/></w:r>', "393조"], "제390•393조"),
        (["5 ", word_run("´", '<w:rFonts w:ascii="Symbol"/>'), " 2"], "5 × 2"),
        (["2009다24842", word_run("1", RAISED), word_run(")", RAISED), " 판결"], "2009다24842 판결"),
        (["2009다24842", word_run("12", RAISED)], "2009다24842 12"),
        ([word_run("1)", RAISED), " 같은 취지"], "1) 같은 취지"),
        (["84m", word_run("2", RAISED), ", (1 + 5%)", word_run("3", RAISED)], "84m², (1 + 5%)^3"),
        ([f"<oMath><r><t>2</t></r>{math('f', num='1+2', den='365')}</oMath>"], "2 (1+2)/365"),
        ([f"<oMath>{math('sSup', e='1.05', sup='2')}{math('d', e='3-1')}</oMath>"], "1.05^2(3-1)"),
    ],
)
def test_word(content, text):
    assert texts(docx(word_paragraph(*content)), "a.docx") == [text]


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (["\U000f0854민법\U000f0855 제23\U000f02ef27조\U000f02b3"], "『민법』 제23·27조③"),
        (['<compose circleType="SHAPE_CIRCLE" composeText="12"/>', "100만 원"], "⑫100만 원"),
        (['<compose circleType="SHAPE_RECTANGLE" composeText="99"/>', "100만 원"], "(99)100만 원"),
        (["<t>Arti<hyphen/>cle</t>"], "Article"),
    ],
)
def test_hangul(content, text):
    assert texts(hwpx(hangul_paragraph(*content)), "a.hwpx") == [text]


@pytest.mark.parametrize(
    ("script", "text"),
    [
        ("1,000원 TIMES 12% times {30} over {365}", "1,000원 × 12% × 30/365"),
        ("{a+b} over {2}`=`LEFT ( 1+r RIGHT ) ^{n}", "(a + b)/2 = (1 + r)^n"),
        ("30over365", "30/365"),
    ],
)
def test_hangul_equations(script, text):
    assert hangul_equation(script) == text


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("민법 제**390**조, 2009다**24842**, 제*2*항", ["민법 제390조, 2009다24842, 제2항"]),
        ("2**3 + 4**2, 010-****-1234", ["2**3 + 4**2, 010-****-1234"]),
        ("<u>좇은 이행</u>을 <표 1>과 `<b>`", ["좇은 이행을 <표 1>과 <b>"]),
        ("2009다24842<sup>1)</sup> 판결", ["2009다24842 판결"]),
        ("수신: 갑<br>발신: 을<br/>\n제목: 병", ["수신: 갑", "발신: 을", "제목: 병"]),
        ("<h2>1. 검토</h2><p>첫째다.</p><p>둘째다.</p>", ["1. 검토", "첫째다.", "둘째다."]),
        ("## 제목 <!-- 메모 -->\n민법 <!-- 메모 -->\n<!-- 메모 -->\n제390조다.", ["제목", "민법 제390조다."]),
        ("닫히지 않은 <!-- 주석", ["닫히지 않은 <!-- 주석"]),
    ],
)
def test_markdown(written, read):
    assert texts(written.encode(), "a.md") == read


def test_each_reported_file_gives_its_texts(shared):
    lines = map(json.loads, (shared / "cases" / "reported.jsonl").read_text("utf-8").splitlines())
    for case in (each for each in lines if "reads" in each):
        read = "".join(each.text for each in read_document(shared / "cases" / case["file"]).paragraphs)
        assert all(text.replace(" ", "") in read.replace(" ", "") for text in case["reads"]), case["id"]
