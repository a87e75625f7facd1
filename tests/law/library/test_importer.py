import gzip
import json
import shutil
import unicodedata
from datetime import date
from itertools import permutations

import pytest

from evaluator.core.errors import InputError
from evaluator.law.library import inputs
from evaluator.law.library.cases import case_numbers
from evaluator.law.library.importer import import_library
from evaluator.law.source import open_library
from tests.support.library import (
    CIVIL_CODE_ACTS,
    INDEX,
    library_of,
    small_library,
    small_sources,
    statute_files,
    write_files,
)
from tests.support.stored_library import contents, git

FACTS = {"법령ID": "000009", "법령명_한글": "시험법", "공포일자": "20200101", "공포번호": "7", "시행일자": "20200101"}
UNITS = [
    {"조문번호": "1", "조문여부": "전문", "조문내용": [["제1장 총칙"]]},
    {
        "조문번호": "1",
        "조문가지번호": "2",
        "조문내용": "제1조의2(정의) 뜻은 다음과 같다. <개정 2020.1.1>",
        "항": {"호": [{"호내용": '1.  "임금"이란 대가를 말한다.', "목": {"목내용": [["가.  봉급"]]}}]},
    },
]
API_JSON = json.dumps({"법령": {"기본정보": FACTS, "조문": {"조문단위": UNITS}}}, ensure_ascii=False, indent=1)
API_XML = f"""<?xml version="1.0" encoding="UTF-8"?>
<법령><기본정보>{"".join(f"<{key}>{value}</{key}>" for key, value in FACTS.items())}</기본정보><조문>
<조문단위><조문번호>1</조문번호><조문여부>전문</조문여부><조문내용>제1장 총칙</조문내용></조문단위>
<조문단위><조문번호>1</조문번호><조문가지번호>2</조문가지번호>
<조문내용><![CDATA[제1조의2(정의) 뜻은 다음과 같다. <개정 2020.1.1>]]></조문내용>
<항><호><호내용>1. "임금"이란 대가를 말한다.</호내용>
<목><목내용>가. 봉급</목내용></목></호></항></조문단위></조문></법령>"""


@pytest.fixture
def sources(tmp_path):
    return write_files(tmp_path / "sources", small_sources())


@pytest.fixture
def target(tmp_path):
    return tmp_path / "new folder" / "법률 #1.sqlite"


@pytest.mark.parametrize("files", [{"a.json": API_JSON}, {"a.xml": API_XML}])
def test_api_responses_give_branches_items_and_terms(tmp_path, files):
    library = open_library(library_of(tmp_path, files))
    assert library.article("시험법", "1") is None
    assert library.article("시험법", "1의2").provision_on(date(2020, 1, 1), "1", "1", "가").text == "봉급"
    assert library.terms("시험법") == ("임금", "정의")


def test_importing_twice_changes_no_byte(sources, target):
    import_library(sources, library=target)
    before = target.read_bytes()
    again = import_library(sources, library=target)
    assert (again.changed, again.versions, again.decisions, again.index_rows) == (False, 0, 0, 0)
    assert target.read_bytes() == before


def test_the_order_of_imports_does_not_matter(tmp_path):
    civil = list(statute_files("민법", CIVIL_CODE_ACTS).items())
    renamed = list(statute_files("새민법", CIVIL_CODE_ACTS).items())[-1:]
    parts = [dict(civil[:4:2]) | {"i.tsv": INDEX}, dict(civil[1:4:2]) | {"a.json": API_JSON}, dict(renamed)]
    folders = [write_files(tmp_path / str(n), part) for n, part in enumerate(parts)]
    import_library(*folders, library=tmp_path / "at once")
    for number, order in enumerate(permutations(folders)):
        for folder in order:
            import_library(folder, library=tmp_path / f"order {number}")
        assert contents(tmp_path / f"order {number}") == contents(tmp_path / "at once")


def test_a_collection_dates_its_own_laws_and_no_others(tmp_path, sources, target):
    old = statute_files("시험법", [(1, "2000-01-01", "2000-01-01", {"제1조 (목적)": "본문"}, "")], "2")
    newer = statute_files("새법", [(2, "2030-01-01", "2030-01-01", {"제1조 (목적)": "본문"}, "")], "3")
    import_library(write_files(sources, old), write_files(tmp_path / "later", newer), library=target)
    assert open_library(target).law("시험법").current_to == date(2026, 3, 17)


@pytest.mark.parametrize("existing", [True, False])
def test_an_interrupted_import_leaves_the_library_as_it_was(tmp_path, sources, existing):
    target = library_of(tmp_path / "old", {"a.json": API_JSON}) if existing else tmp_path / "library.sqlite"
    before = target.read_bytes() if existing else None

    def interrupt(event):
        if event.stage == "date":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        import_library(sources, library=target, progress=interrupt)
    assert (target.read_bytes() if target.exists() else None) == before
    assert import_library(sources, library=target).resumed is not existing
    assert open_library(target).law("민법") == open_library(small_library()).law("민법")
    assert not list(target.parent.glob("*.part"))


def test_a_second_writer_is_refused_while_a_reader_goes_on(tmp_path, sources):
    target, codes = library_of(tmp_path / "old", {"a.json": API_JSON}), set()

    def meanwhile(*_):
        assert open_library(target).law("민법") is None
        with pytest.raises(InputError) as refusal:
            import_library(sources, library=target)
        codes.add(refusal.value.code)

    import_library(sources, library=target, progress=meanwhile)
    assert codes == {"LIBRARY_BUSY"}
    assert open_library(target).law("민법") and open_library(target).law("시험법")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("notes.md", "# 메모", "not legalize-kr"),
        ("open.md", "---\n제목: 민법\n", "front matter"),
        ("quote.md", "---\n제목: '민법\n---\n", "not valid YAML"),
        ("bare.md", "---\n제목: 민법\n---\n", "has no 법령ID"),
        ("cut.json", API_JSON[:200], "not valid JSON"),
        ("denied.json", '{"result": "사용자 정보 검증에 실패하였습니다."}', "not a statute"),
        ("deep.json", '{"a":' * 100_000, "nested"),
        ("date.json", API_JSON.replace("20200101", "20201301"), "no such day"),
        ("far.json", API_JSON.replace("20200101", "99991231"), "no real date"),
        ("half.json", API_JSON.replace("봉급", "\\ud800"), "no character"),
        ("cut.xml", API_XML[:300], "not valid XML"),
        ("entity.xml", '<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "not valid XML"),
        ("cut.tsv.gz", gzip.compress(INDEX.encode())[:-20], "cannot be read"),
        ("fake.tar.xz", "text", "cannot be read"),
        ("fake.zip", "text", "cannot be read"),
        ("header.tsv", "법원명\t사건번호\n", "no rows"),
        ("column.csv", "법원명,번호\n대법원,97다26210", "has no 사건번호"),
        ("empty.md", "", "not legalize-kr"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_bad_file_is_named_and_the_rest_go_in(sources, target, name, data, cause):
    (sources / name).write_bytes(data.encode() if isinstance(data, str) else data)
    (problem,) = import_library(sources, library=target).problems
    assert problem.file == str(sources / name)
    assert cause in problem.message
    assert contents(target) == contents(small_library())


@pytest.mark.parametrize(
    "files",
    [
        {"i.csv": '판례 목록\n\n"사건 번호";법원명;선고일자\n"97다26210, 26227";대법원;1997. 9. 30.\n;;\n'},
        {"i.jsonl": json.dumps({"사건번호": "97다26210,26227", "법원명": "대법원", "선고일자": 19970930})},
    ],
)
def test_an_index_may_come_from_a_spreadsheet_or_a_script(tmp_path, files):
    (decision,) = open_library(library_of(tmp_path, files)).decisions("97다26227")
    assert (decision.court, decision.decided) == ("대법원", date(1997, 9, 30))


def test_a_bad_row_is_named_and_the_rest_go_in(tmp_path, target):
    index = write_files(tmp_path, {"i.tsv": INDEX.replace("2008-12-24", "12/24/2008")}) / "i.tsv"
    (problem,) = import_library(index, library=target).problems
    assert "line 2: 선고일자 '12/24/2008'" in problem.message
    assert open_library(target).decisions("2000므1264")


def test_a_file_past_the_limit_is_refused_even_when_packed_small(tmp_path, target, monkeypatch):
    monkeypatch.setattr(inputs, "MAX_BYTES", 1000)
    (tmp_path / "i.tsv.gz").write_bytes(gzip.compress(INDEX.encode() * 100))
    assert [problem.code for problem in import_library(tmp_path / "i.tsv.gz", library=target).problems] == [
        "FILE_TOO_LARGE"
    ]


def test_nothing_to_import_makes_no_library(tmp_path, target):
    (tmp_path / "empty").mkdir()
    result = import_library(tmp_path / "empty", tmp_path / "absent", library=target)
    assert [problem.code for problem in result.problems] == ["NOTHING_TO_IMPORT", "FILE_NOT_FOUND"]
    assert not target.exists()


def test_files_about_the_collection_are_passed_over(sources, target):
    write_files(sources, {"README.md": "# 법령", "metadata.json": "{}", "LICENSE": "MIT", "민법/._x.md": "\0"})
    assert import_library(sources, library=target).problems == ()


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp949"),
        lambda text: unicodedata.normalize("NFD", text).encode(),
    ],
    ids=["windows", "utf-16", "cp949", "decomposed"],
)
def test_how_files_were_saved_does_not_matter(sources, target, saved):
    for name, text in small_sources().items():
        (sources / name).write_bytes(saved(text))
    import_library(sources, library=target)
    assert contents(target) == contents(small_library())


@pytest.mark.parametrize("kind", ["xztar", "gztar", "zip"])
def test_an_archive_gives_what_its_folder_does(tmp_path, sources, target, kind):
    import_library(shutil.make_archive(tmp_path / "packed", kind, sources), library=target)
    assert contents(target) == contents(small_library())


@pytest.fixture
def clone(tmp_path):
    """One commit for each amendment, and one version committed first with a fault."""
    folder = write_files(tmp_path / "legalize-kr", {"README.md": "# 법령"})
    git(folder, "init")
    first, *later = statute_files("민법", CIVIL_CODE_ACTS, "001706").values()
    for text in (first.replace("만20세", "만2O세"), first, *later):
        write_files(folder, {"kr/민법/법률.md": text})
        git(folder, "add", ".")
        git(folder, "commit", "-m", "민법")
    return folder


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
class TestClone:
    @pytest.mark.parametrize("path", ["legalize-kr", "legalize-kr/kr/민법", "bare.git"])
    def test_its_history_gives_what_the_plain_files_do(self, tmp_path, clone, target, path):
        git(tmp_path, "clone", "--bare", clone, "bare.git")
        assert import_library(tmp_path / path, library=target).problems == ()
        assert contents(target) == contents(small_library(), decisions=False)

    def test_without_git_the_newest_version_goes_in_and_the_loss_is_named(self, clone, target, monkeypatch):
        monkeypatch.setenv("PATH", "")
        (problem,) = import_library(clone, library=target).problems
        assert "git is not installed" in problem.message
        assert open_library(target).law("민법").covered_from == date(2026, 3, 17)


@pytest.mark.parametrize(
    ("field", "numbers"),
    [
        ("2000므1257(본소), 1264(반소)", ("2000므1257", "2000므1264")),
        ("97므513, 520, 97스12", ("97므513", "97므520", "97스12")),
        ("(제주)2008나56(본소),(제주)2008나63(반소)", ("2008나56", "2008나63")),
        ("서울고등법원_2004누10564", ("2004누10564",)),
        ("2011르240-1(분리)", ("2011르240",)),
        ("4290민상251", ("4290민상251",)),
    ],
)
def test_each_merged_number_is_listed(field, numbers):
    assert case_numbers(field) == numbers
