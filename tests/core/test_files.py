from datetime import date

import pytest

from evaluator.core.dates import parse_date
from evaluator.core.errors import InputError
from evaluator.core.files import decode, read_bytes, read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_text_reads_the_same_in_each_encoding(tmp_path, encoding):
    (path := tmp_path / "a.txt").write_bytes("민법 제390조".encode(encoding))

    assert read_text(path, 100) == "민법 제390조"


def test_accented_english_is_not_taken_for_korean(tmp_path):
    (path := tmp_path / "a.txt").write_text("description: Faë Bätô-Baçgübä", "utf-8")

    assert read_text(path, 100) == "description: Faë Bätô-Baçgübä"


def test_a_file_past_the_limit_is_refused(tmp_path):
    (path := tmp_path / "a.txt").write_bytes(b"12345")

    assert read_bytes(path, 5) == b"12345"
    with pytest.raises(InputError, match="larger than the limit"):
        read_bytes(path, 4)


@pytest.mark.parametrize(
    "typed", ["2026-02-20", "2026-2-20", "2026. 2. 20.", "2026년 2월 20일", "2026/02/20", "20260220"]
)
def test_a_date_is_read_as_people_type_it(typed):
    assert parse_date(typed) == date(2026, 2, 20)


@pytest.mark.parametrize("text", ["×÷", "§4 ¶1", "민법", "“…”.", "a" * 2_000_000 + "민법"], ids=range(5))
@pytest.mark.parametrize("encoding", ["utf-8", "cp949"])
def test_text_with_little_korean_is_not_misread(text, encoding):
    assert decode(text.encode(encoding), "a.txt") == text
