import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from evaluator.core.errors import InputError
from evaluator.law.library.importer import import_library
from evaluator.law.source import open_library
from tests.support.library import library_of, small_library

TODAY = date(2026, 2, 20)


@pytest.fixture
def library():
    return open_library(small_library())


def test_the_environment_names_the_library_for_python_as_for_the_command(tmp_path, monkeypatch):
    monkeypatch.setenv("EVALUATOR_LIBRARY", str(small_library()))
    assert not open_library().is_empty()
    monkeypatch.setenv("EVALUATOR_LIBRARY", str(tmp_path / "mistyped.sqlite"))
    with pytest.raises(InputError, match="no such library"):
        open_library()


def test_an_absent_default_is_no_library_and_an_absent_path_is_an_error(tmp_path, home):
    assert open_library(None).is_empty()
    with pytest.raises(InputError, match="no such library"):
        open_library(tmp_path / "absent.sqlite")
    shutil.copy(small_library(), home / "library.sqlite")
    assert not open_library(None).is_empty()


@pytest.mark.parametrize(
    ("statement", "code"),
    [
        ("PRAGMA user_version = 3", "NEWER_FORMAT"),
        ("PRAGMA application_id = 0", "NOT_A_LIBRARY"),
        ("UPDATE texts SET content = '{'", "LIBRARY_DAMAGED"),
        ("DROP TABLE names", "LIBRARY_DAMAGED"),
    ],
)
def test_a_newer_foreign_or_damaged_file_is_refused(tmp_path, statement, code):
    path = shutil.copy(small_library(), tmp_path)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)
    with pytest.raises(InputError) as refusal:
        open_library(path).article("민법", "390")
    assert refusal.value.code == code


def test_an_import_never_overwrites_a_file_that_is_no_library(tmp_path):
    (tmp_path / "opinion.md").write_text("의견서" * 100, encoding="utf-8")
    with pytest.raises(InputError, match="not a library"):
        import_library(tmp_path, library=tmp_path / "opinion.md")
    assert (tmp_path / "opinion.md").read_text(encoding="utf-8") == "의견서" * 100


def test_neighbours_are_those_in_force(library):
    assert [heading.number for heading in library.neighbours("민법", "396", TODAY)] == [
        "387",
        "390",
        "393",
        "551",
        "766",
    ]
    assert "651" in [heading.number for heading in library.neighbours("민법", "396", date(2010, 1, 1))]


def test_old_law_is_the_text_before_the_act_that_is_named(library):
    law, article = library.law("민법"), library.article("민법", "4")
    assert article.before(law.amendment("10429")).title == "성년기"
    assert article.before(law.amendment("13710")).title == "성년"


def test_a_decision_has_text_or_is_only_listed(library):
    assert "통상손해" in library.decisions("2009다24842")[0].text
    (listed,) = library.decisions("2012구단21928")
    assert (listed.court, listed.decided, listed.name, listed.text) == ("서울행정법원", None, "요양불승인처분취소", "")


@pytest.mark.parametrize(
    ("number", "decided", "found"),
    [
        ("2009다24824", None, ["2009다24842"]),
        ("2008다24843", date(2009, 7, 9), ["2009다24842"]),
        ("2009다24843", date(2010, 1, 1), []),
        ("2009다11111", None, []),
    ],
)
def test_a_near_miss_is_suggested_unless_the_date_says_otherwise(library, number, decided, found):
    assert [decision.number for decision in library.similar_decisions(number, decided)] == found


@pytest.mark.parametrize(
    ("court", "references", "overruled"),
    [
        ("대법원", "대법원 1984. 6. 26. 선고 84도748 판결(공1984, 1378)(변경), 86도218 판결", ["84도748"]),
        ("대법원", "대법원 1984. 6. 26. 선고 84도748 판결, 대법원 1986. 3. 25. 선고 86도218 판결(폐기)", ["86도218"]),
        ("대법원", "대법원 1984. 6. 26. 선고 84도748 판결(공1984, 1378, 변경)", ["84도748"]),
        ("대법원", "대법원 1984. 6. 26. 선고 84도748 판결(86도218 판결에 의하여 변경된 판결)", []),
        ("서울고등법원", "대법원 1984. 6. 26. 선고 84도748 판결(변경)", []),
    ],
)
def test_only_the_supreme_courts_own_mark_overrules(tmp_path, court, references, overruled):
    row = f'{{"법원명": "{court}", "선고일자": "2004-12-16", "사건번호": "2002도537", "참조판례": "{references}"}}'
    library = open_library(library_of(tmp_path, {"references.jsonl": row}))
    marked = [d for number in ("84도748", "86도218") for d in library.decisions(number) if d.overruled]
    assert [(decision.number, decision.overruled[0].number) for decision in marked] == [
        (n, "2002도537") for n in overruled
    ]
