import shutil
from datetime import date

import pytest

from evaluator.core.errors import InputError
from evaluator.law.library.importer import import_library
from evaluator.law.recording import Recording, replayed
from evaluator.law.source import LawSource, NoLibrary, open_library
from tests.support.library import library_of, small_library, small_sources, statute_files, write_files

DAY = date(2026, 2, 20)
OPINION = "의뢰인의 비밀. 민법 제390조를 본다. " * 20
LOOKUPS = [
    ("is_empty",),
    ("law_names", OPINION),
    ("law", "민법"),
    ("law", "없는법"),
    ("article", "민법", "766"),
    ("headings", "민법", DAY),
    ("neighbours", "민법", "390", DAY),
    ("terms", "민법"),
    ("decisions", "84도748"),
    ("similar_decisions", "2009다24843", None),
    ("rechecks", "민법 제390조"),
    ("copies", "민법", "390", DAY),
    ("all_names",),
    ("delegated", "민법", "390", DAY),
    ("articles", "민법", DAY),
    ("annexes", "민법", None),
    ("annex", "민법", "별표", "1", DAY),
    ("addendum", "민법", "17503"),
    ("repeals", "민법"),
    ("rulings_on", "민법"),
    ("appeals", "2009다24842"),
    ("cited_by", "84도748"),
    ("decisions_citing", "민법", "393", DAY),
    ("cited_with", "민법", "393", DAY),
    ("search", "통상의 손해", DAY, None, None),
    ("coverage",),
]


def answers(source, lookups=LOOKUPS):
    return [getattr(source, method)(*arguments) for method, *arguments in lookups]


def dump(source, lookups=LOOKUPS):
    recording = Recording(source)
    answers(recording.source, lookups)
    return recording.dump()


def test_every_kind_of_lookup_is_replayed_without_the_library():
    assert {method for method, *_ in LOOKUPS} == {name for name in vars(LawSource) if not name.startswith("_")}
    for source in (open_library(small_library()), NoLibrary()):
        assert answers(replayed(dump(source))) == answers(source)


def test_a_dump_ignores_order_and_does_not_repeat_the_opinion():
    source = open_library(small_library())
    assert dump(source) == dump(source, LOOKUPS[::-1] * 2)
    assert "비밀" not in dump(source)


def test_an_argument_may_be_named():
    assert replayed(dump(open_library(small_library()))).article("민법", number="766").number == "766"


def test_unrelated_law_leaves_the_dump_alone_and_a_changed_text_does_not(tmp_path):
    lookups = [lookup for lookup in LOOKUPS if lookup[0] not in ("all_names", "coverage", "search")]
    before, path = dump(open_library(small_library()), lookups), shutil.copy(small_library(), tmp_path / "copy")
    unrelated = statute_files("새법", [(1, "2030-01-01", "2030-01-01", {"제1조 (목적)": "본문"}, "")])
    import_library(write_files(tmp_path / "new", unrelated), library=path)
    assert dump(open_library(path), lookups) == before
    changed = {name: text.replace("3년간", "5년간") for name, text in small_sources().items()}
    assert dump(open_library(library_of(tmp_path, changed)), lookups) != before


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('{"version":1,"answers":{}}', "LAW_NOT_RECORDED"),
        ('{"version":2,"answers":{}}', "NEWER_FORMAT"),
        ('{"version":1,"answers":{"law(민법)":7}}', "RUN_DAMAGED"),
        ("[", "RUN_DAMAGED"),
    ],
)
def test_a_record_that_cannot_answer_says_why(text, code):
    with pytest.raises(InputError) as refusal:
        replayed(text).law("민법")
    assert refusal.value.code == code
