"""Keeping a library up to date: corrections, pulls, interruptions, packs, damage and the released format."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from evaluator.core.errors import InputError
from evaluator.law.library import collection, importer
from evaluator.law.library.commands import library_status, record_recheck, search_library, show_authority
from evaluator.law.library.importer import import_library
from evaluator.law.library.update import update_library
from evaluator.law.library.verify import pack_library, verify_library
from evaluator.law.source import open_library
from tests.support.library import (
    CIVIL_CODE_ACTS,
    DECISION,
    library_of,
    small_library,
    small_sources,
    statute_files,
    write_files,
)
from tests.support.stored_library import contents, git, released_library

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def other_law(text="본문", day="2000-01-01"):
    return statute_files("시험법", [(1, day, day, {"제1조 (목적)": text}, "")], "2")


def recheck(path):
    return record_recheck("민법 제390조", source="관보", checked_by="검토자", library=path)


def commit(folder, files):
    write_files(folder, files)
    git(folder, "add", ".")
    git(folder, "commit", "-m", "개정")


@pytest.fixture
def library(tmp_path):
    return shutil.copy(small_library(), tmp_path / "library.sqlite")


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "legalize-kr"
    git(tmp_path, "init", folder)
    first, *_ = statute_files("민법", CIVIL_CODE_ACTS, "001706").values()
    commit(folder, {"kr/민법/법률.md": first, "kr/시험법/법률.md": next(iter(other_law().values()))})
    return folder


def test_the_copy_imported_last_is_the_one_shown(tmp_path, library):
    for text in ("틀린 글", "바른 글", "다른 글", "바른 글"):
        result = import_library(write_files(tmp_path / "copy", other_law(text)), library=library)
        assert (result.versions, show_authority("시험법 제1조", library=library).text) == (1, text)
        assert [hit.passage for hit in search_library("시험법 목적", law="시험법", library=library).hits] == [text]
    assert verify_library(library=library).ok


def test_a_corrected_decision_replaces_the_old_one_even_under_another_date(tmp_path):
    first = DECISION.replace("사건명", "판례일련번호: '1'\n사건명")
    path = library_of(tmp_path, {"a.md": first})
    import_library(write_files(tmp_path / "new", {"a.md": first.replace("07-09", "07-19")}), library=path)
    assert [each.decided for each in open_library(path).decisions("2009다24842")] == [date(2009, 7, 19)]
    assert len(search_library("통상손해", library=path).hits) == 1


def test_a_recheck_and_a_small_import_write_in_place_under_an_open_reader(tmp_path, library):
    reader, inode = open_library(library), library.stat().st_ino
    before = reader.article("민법", "4")
    recheck(library)
    import_library(write_files(tmp_path / "new", other_law()), library=library)
    assert library.stat().st_ino == inode
    assert reader.article("민법", "4") == before and reader.article("민법", "390") and reader.rechecks("민법 제390조")


@needs_git
def test_after_a_pull_only_the_new_version_is_read_and_its_law_dated(tmp_path, clone):
    path, events = tmp_path / "library.sqlite", []
    import_library(clone, library=path)
    commit(clone, {"kr/민법/법률.md": list(statute_files("민법", CIVIL_CODE_ACTS, "001706").values())[1]})
    moved = shutil.copytree(clone, tmp_path / "medium", copy_function=shutil.copy)
    result = import_library(moved, library=path, progress=events.append)
    assert (result.files, result.versions, result.problems) == (1, 1, ())
    assert [event.total for event in events if event.stage == "date"] == [1]
    assert open_library(path).law("시험법").current_to == date(2011, 3, 7)
    assert not import_library(clone, library=path).changed


@needs_git
def test_update_clones_then_pulls_and_names_a_source_that_is_gone(tmp_path, clone, home):
    sources = (str(clone), str(tmp_path / "absent"))
    first = update_library(sources=sources)
    assert (first.versions, [problem.code for problem in first.problems]) == (2, ["SOURCE_UNREACHABLE"])
    for text in ("고친 글", "본문"):
        commit(clone, {"kr/시험법/법률.md": next(iter(other_law(text).values()))})
        assert update_library(sources=sources[:1]).files == 1
        assert show_authority("시험법 제1조").text == text


def test_a_large_import_resumes_and_keeps_a_recheck_made_meanwhile(tmp_path, monkeypatch):
    path = library_of(tmp_path / "old", dict(list(small_sources().items())[:1]))
    sources, before = write_files(tmp_path / "sources", small_sources()), contents(path)
    for module, name, value in (
        (importer, "IN_PLACE_BYTES", 0),
        (importer, "SECONDS_BETWEEN_SAVES", 0),
        (collection, "BATCH_FILES", 2),
    ):
        monkeypatch.setattr(module, name, value)

    def interrupt(event):
        if event.stage == "read" and event.done == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        import_library(sources, library=path, progress=interrupt)
    assert contents(path) == before
    record = recheck(path)
    result = import_library(sources, library=path)
    assert (result.resumed, result.files) == (True, 2)
    assert contents(path) == contents(small_library())
    assert open_library(path).rechecks("민법 제390조") == (record,)
    assert verify_library(library=path).ok


def test_workers_make_the_same_library(tmp_path, monkeypatch):
    monkeypatch.setattr(importer, "PARALLEL_BYTES", 0)
    assert contents(library_of(tmp_path, small_sources())) == contents(small_library())


def test_a_pack_opens_in_a_clean_folder_and_a_new_one_loses_nothing_of_the_firms(tmp_path, library):
    inside, pack = tmp_path / "inside" / "library.sqlite", tmp_path / "law.pack"
    pack_library(pack, library=library)
    assert import_library(pack, library=inside).versions == 5
    assert contents(inside) == contents(library)
    record = recheck(inside)
    import_library(write_files(tmp_path / "own", {"a.md": DECISION.replace("24842", "1")}), library=inside)
    import_library(write_files(tmp_path / "new", other_law()), library=library)
    pack_library(pack, library=library)
    assert import_library(pack, library=inside).files == 1
    merged = open_library(inside)
    assert merged.law("시험법") and merged.decisions("2009다1") and merged.rechecks("민법 제390조") == (record,)
    assert not import_library(pack, library=inside).changed
    assert [file.name for file in inside.parent.iterdir() if "lock" not in file.name] == ["library.sqlite"]


@pytest.mark.parametrize(
    "spoil", [lambda data: data[:-40], lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:]]
)
def test_a_damaged_pack_changes_nothing(tmp_path, library, spoil):
    pack = tmp_path / "law.pack"
    pack_library(pack, library=library)
    pack.write_bytes(spoil(pack.read_bytes()))
    with pytest.raises(InputError, match="Nothing was changed"):
        import_library(pack, library=tmp_path / "inside")
    assert not (tmp_path / "inside").exists()


def test_a_pack_never_replaces_another_file(library):
    with pytest.raises(InputError, match="is no pack"):
        pack_library(library, library=library)


@pytest.mark.parametrize(
    ("statement", "citation"),
    [
        (
            "UPDATE texts SET content = (SELECT content FROM texts WHERE number = '393') WHERE number = '390'",
            "민법 390",
        ),
        ("DELETE FROM texts WHERE number = '390'", "민법 390"),
        ("UPDATE timelines SET content = substr(content, 1, 100)", "민법 390"),
        ("UPDATE names SET key = '상법'", "상법 390"),
        ("UPDATE decisions SET decided = '2009-07-10' WHERE depth = 2", "2009다24842"),
        ("UPDATE decision_texts SET content = zeroblob(50)", "2009다24842"),
        ("DELETE FROM links", None),
        ("UPDATE lineages SET current_to = '2030-01-01'", None),
        ("UPDATE article_words_data SET block = zeroblob(9) WHERE id > 10", None),
    ],
)
def test_damage_is_found_and_never_shown_as_law(library, run, statement, citation):
    with closing(sqlite3.connect(library)) as database, database:
        database.execute(statement)
    assert run("library", "verify", "--library", library).exit_code == 1
    if citation:
        with pytest.raises(InputError) as refusal:
            show_authority(citation, library=library)
        assert refusal.value.code == "LIBRARY_DAMAGED"


class TestReleasedFormat:
    @pytest.fixture
    def released(self, tmp_path):
        return released_library(tmp_path / "released.sqlite")

    def test_it_is_read_and_searched_whole_and_left_as_it_is(self, released):
        before = released.read_bytes()
        released.chmod(0o444)
        assert contents(released) == contents(small_library())
        assert [each.checked_by for each in show_authority("민법 390", library=released).rechecks] == ["검토자"]
        assert search_library("과실상계", library=released).hits[0].article == "396"
        assert "별표" in library_status(library=released).notes[0].en
        assert released.read_bytes() == before

    def test_the_first_change_migrates_the_file_with_its_rechecks(self, tmp_path, released, home):
        open_library(released)
        assert import_library(write_files(tmp_path / "new", other_law()), library=released).migrated
        assert open_library(released).stored_format == 2
        assert show_authority("민법 390", library=released).rechecks and open_library(released).law("시험법")
        assert not list((home / "migrated").iterdir())

    def test_altered_text_in_it_is_refused(self, released):
        released.write_bytes(released.read_bytes().replace("만20세".encode(), "만21세".encode()))
        with pytest.raises(InputError) as refusal:
            open_library(released)
        assert refusal.value.code == "LIBRARY_DAMAGED"
        assert not verify_library(library=released).ok
