import json

import pytest

from evaluator.core import raw_records
from evaluator.core.errors import InputError
from evaluator.core.records import BadLine, read_records
from evaluator.core.types import Frozen


class Row(Frozen):
    id: str
    facts: str
    expected_outcome: str | None = None


FACTS = '매도인은 "인도일"을 넘겼다,\n그리고 연락이 없다; 끝'
EXPECTED = [Row(id="1", facts=FACTS), Row(id="2", facts="둘째 사안", expected_outcome="기각")]
OBJECTS = [{"id": 1, "facts": FACTS, "expected_outcome": None}, {**dict(EXPECTED[1]), "note": {"mine": True}}]
JSONL = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in OBJECTS)
CSV = 'id|facts|expected_outcome\n1|"' + FACTS.replace('"', '""') + '"|\n2|둘째 사안|기각\n'


def read(tmp_path, content, name="rows.jsonl"):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_records(path, Row))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rows.jsonl", JSONL),
        ("rows.txt", "\n" + JSONL.replace("\n", "\r\n \r\n")),
        ("rows.json", json.dumps(OBJECTS, indent=2, ensure_ascii=False)),
        ("rows.jsonl", "\n".join(json.dumps(each, indent=2, ensure_ascii=False) for each in OBJECTS)),
        ("rows.csv", CSV.replace("|", ",")),
        ("rows.csv", "사안 목록\n\n" + CSV.replace("|", ";").replace("\n", "\r\n") + ";;\r\n"),
        ("rows.tsv", CSV.replace("|", "\t").replace("id", " ID ").replace("expected_outcome", "Expected Outcome")),
    ],
    ids=["jsonl", "crlf-blanks", "array", "indented", "commas", "title-semicolons", "tabs-headers"],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, name, content, encoding):
    assert [record.value for record in read(tmp_path, content.encode(encoding), name)] == EXPECTED


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        (b'{"id": "x", "facts": ', "not valid JSON"),
        (b'{"id": "x"}', "'facts' is missing"),
        (b'{"id": "x", "facts": []}', "'facts': expected text"),
        (b'{"id": "x", "facts": "a", "facts": "b"}', "'facts' is given twice"),
        (b'{"id": "x", "facts": "a", "expected_outcom": "b"}', "write 'expected_outcome'"),
        (b'{"id": "x", "facts": "\xff\xfe"}', "not text"),
        (b'{"id": "x", "facts": "\\ud800"}', "not text"),
        (b'{"id": "x", "note": ' + b"[" * 30 + b"]" * 30 + b"}", "nested more than 20"),
        (b'{"id": "x", "note": ' + b"[" * 100_000, "nested more than 20"),
        (b'{"id": "x", "facts": "' + b"a" * raw_records.MAX_RECORD + b'"}', "longer than the limit"),
    ],
    ids=range(10),
)
def test_a_bad_line_is_named_and_the_rest_are_read(tmp_path, line, problem):
    first, second = JSONL.encode().splitlines()
    before, bad, after = read(tmp_path, b"\n".join([first, b"", line, second]))
    assert [before.value, after.value] == EXPECTED
    assert (bad.line, bad.id, after.line) == (3, "x", 4)
    assert "rows.jsonl, line 3: " in bad.error.message
    assert problem in bad.error.message


def test_a_bad_row_is_named_by_the_line_on_which_it_starts(tmp_path):
    found = read(tmp_path, 'id,facts\n1,"a\nb"\n2,one, two\n3,\n4,ok\n5,"open\n6,lost\n', "rows.csv")
    assert [each.line for each in found] == [2, 4, 5, 6, 7]
    assert [isinstance(each, BadLine) for each in found] == [False, True, True, False, True]
    assert "up to line 8" in found[-1].error.message


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("\n\n", "NO_RECORDS"),
        ("id,story\n1,a\n", "BAD_HEADER"),
        ("id,facts,Facts\n1,a,b\n", "BAD_HEADER"),
        ("PK\x03\x04\x14\x00", "NOT_TEXT"),
    ],
)
def test_a_file_that_cannot_be_read_at_all_is_refused(tmp_path, content, code):
    with pytest.raises(InputError) as raised:
        read(tmp_path, content, "rows.csv")
    assert raised.value.code == code


def test_a_long_cp949_file_is_read_to_its_end(tmp_path):
    line = json.dumps({"id": "1", "facts": "가나다 " * 999}, ensure_ascii=False) + "\n"
    assert {record.value.facts for record in read(tmp_path, (line * 200).encode("cp949"))} == {"가나다 " * 999}


def test_cp949_is_read_after_a_megabyte_of_ascii(tmp_path):
    lines = [{"id": "1", "facts": "a" * 1_200_000}, {"id": "2", "facts": "둘째 사안"}]
    content = "\n".join(json.dumps(each, ensure_ascii=False) for each in lines).encode("cp949")

    assert read(tmp_path, content)[1].value.facts == "둘째 사안"


def test_a_bad_line_is_explained_in_korean_too(tmp_path):
    assert read(tmp_path, '{"id": "x"}')[0].error.wording.ko.endswith("1행: 'facts' 항목이 없습니다.")
