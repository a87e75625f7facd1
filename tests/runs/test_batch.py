import asyncio
import csv
import errno
import os
import sys
from collections import Counter
from itertools import groupby
from pathlib import Path

import pytest

import evaluator
from evaluator.core.errors import EngineError, InputError
from evaluator.core.types import Text
from evaluator.engines.pool import scripted_pool
from evaluator.panel.framing import Options
from evaluator.runs.batch import batch_async
from evaluator.runs.discovery import run_name
from evaluator.runs.folder import RunFolder, claim
from evaluator.runs.layout import BATCH_MARKER
from evaluator.runs.mock_judge import mock_reply
from evaluator.runs.replay import replay
from tests.support.library import small_library
from tests.support.panel import MODERATOR, OPINION, VERIFIER, A, B, C, case_folder
from tests.support.stored import unpacked


@pytest.fixture
def opinions(tmp_path):
    for number in range(3):
        case_folder(tmp_path / "in" / f"사건{number}", opinion=f"{OPINION}\n관리 번호는 {number}번이다.\n")
    return tmp_path / "in"


def run_batch(folder, script=mock_reply, mode="quick", out=None, **pool):
    pool = scripted_pool(script, record=True, **pool)
    done = asyncio.run(
        batch_async(pool, folder, Options(mode=mode), out or folder.parent / "out", library=small_library())
    )
    return done, pool.requests


def test_one_bad_opinion_never_stops_the_rest_and_the_summary_is_safe_to_open(opinions):
    (opinions / "=SUM(1+1).md").write_text(OPINION, "utf-8")
    (opinions / "<b>빈 파일.txt").write_text("")
    (opinions / "~$open.docx").write_text("Word's lock file")
    (opinions / "older").mkdir()
    (opinions / "older" / "memo.txt").write_text("검토 중", "utf-8")
    done, _ = run_batch(opinions)
    out = opinions.parent / "out"
    table = (out / "results.csv").read_bytes()
    rows = list(csv.DictReader(table.decode("utf-8-sig").splitlines()))

    assert table.startswith(b"\xef\xbb\xbf")
    assert [(row["file"], row["status"], row["judge"]) for row in rows] == [
        ("<b>빈 파일.txt", "ERROR", ""),
        ("'=SUM(1+1).md", "FINALIZED", "mock"),
        ("older/memo.txt", "HELD", ""),
        *((f"사건{number}", "FINALIZED", "mock") for number in range(3)),
    ]
    assert done.exit_status == 2
    assert all(replay(out / row.run).agrees for row in done.rows if row.run)
    page = (out / "index.html").read_text("utf-8")
    assert "&lt;b&gt;빈 파일" in page
    assert not any(word in page for word in ("None", "PASS", "WARN"))


def test_a_finished_batch_sends_nothing_even_with_its_output_inside_its_input(opinions):
    first, _ = run_batch(opinions, out=opinions / "out")

    assert run_batch(opinions, out=opinions / "out") == (first, [])


class Interrupt(BaseException):
    pass


@pytest.mark.parametrize(
    "fault",
    [EngineError("SERVER_LOST", Text(ko="서버가 응답하지 않습니다.", en="Gone.")), Interrupt()],
    ids=["dead server", "Ctrl-C"],
)
def test_a_stopped_batch_resumes_and_sends_no_finished_request_again(opinions, fault):
    answered = []

    def dying(request):
        if len(answered) == 70:
            raise fault
        answered.append(request)
        return mock_reply(request)

    try:
        assert run_batch(opinions, dying)[0].exit_status == 3
    except Interrupt:
        assert isinstance(fault, Interrupt)
    done, again = run_batch(opinions)

    assert [row.score for row in done.rows] == [96, 96, 96]
    assert again
    calls = sum(len(RunFolder(path.parent).result().telemetry.calls) for path in opinions.parent.rglob("result.json"))
    assert len(answered) + len(again) == calls


def test_a_full_disk_leaves_no_half_written_result_and_the_batch_resumes(opinions, monkeypatch):
    def full(descriptor):
        if os.fstat(descriptor).st_size > 30_000:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert {row.error.code for row in run_batch(opinions)[0].rows} == {"CANNOT_WRITE"}
    assert [path for path in opinions.parent.rglob("*") if path.name == "result.json" or path.suffix == ".part"] == []

    done, again = run_batch(opinions)
    assert (done.exit_status, again) == (0, [])


def test_a_changed_opinion_is_not_served_from_the_old_journal(opinions):
    run_batch(opinions)
    (opinions / "사건1" / "opinion.md").write_text(OPINION, "utf-8")

    assert [row.error and row.error.code for row in run_batch(opinions)[0].rows] == [None, "OTHER_RUN", None]


def test_a_panel_loads_each_model_once_a_stage_and_not_once_an_opinion(opinions):
    models = {A: "first", B: "second", C: "third", VERIFIER: "third", MODERATOR: "first"}
    done, requests = run_batch(opinions, mode="ensemble", models=models)

    assert [model for model, _ in groupby(models.get(request.role, "claims") for request in requests)] == [
        "claims",
        "first",
        "second",
        "third",
        "first",
    ]
    assert set(Counter(requests).values()) <= {1, len(done.rows)}, "once in each opinion's own journal"
    assert done.exit_status == 0


def test_the_server_is_kept_full_from_several_opinions_but_few_at_a_time(opinions):
    flying, seen = [], []

    async def slow(request):
        flying.append(request)
        seen.append((len(flying), len({each.prefix for each in flying})))
        for _ in range(50):
            await asyncio.sleep(0)
        flying.remove(request)
        return mock_reply(request)

    run_batch(opinions, slow, concurrency=16)

    assert tuple(map(max, zip(*seen, strict=True))) == (16, 2)


def test_a_second_process_cannot_enter_the_output_folder(opinions):
    with claim(opinions.parent / "out", BATCH_MARKER), pytest.raises(InputError, match="another process"):
        run_batch(opinions)


def test_each_input_gets_a_folder_of_its_own():
    paths = ["a.md", "a.docx", "a/b.md", "a--b.md", "가" * 80 + "1.md", "가" * 80 + "2.md"]
    names = {run_name(Path(path)) for path in paths}

    assert len(names) == len(paths)
    assert max(len(name.encode()) for name in names) < 255


def summary(out):
    return [(out / name).read_bytes() for name in ("index.html", "results.csv")]


@pytest.mark.parametrize(("change", "named"), [({"mode": "ensemble"}, "mode"), ({"language": "en"}, "language")])
def test_a_finished_batch_is_kept_from_one_with_other_settings(opinions, change, named):
    run_batch(opinions)
    before, options = summary(out := opinions.parent / "out"), Options(**{"mode": "quick"} | change)

    with pytest.raises(InputError, match=rf"batch of other inputs \({named}\)"):
        asyncio.run(batch_async(scripted_pool(mock_reply), opinions, options, out))
    assert summary(out) == before


def test_a_finished_batch_is_kept_from_one_of_another_folder(opinions, tmp_path):
    run_batch(opinions)
    before = summary(tmp_path / "out")
    case_folder(tmp_path / "others" / "사건0")

    with pytest.raises(InputError, match="none of these opinions"):
        run_batch(tmp_path / "others")
    assert summary(tmp_path / "out") == before


def test_a_change_of_the_law_keeps_every_result_and_is_named(opinions, tmp_path):
    first, _ = run_batch(opinions)
    before = summary(out := tmp_path / "out")
    again = asyncio.run(batch_async(scripted_pool(mock_reply), opinions, Options(mode="quick"), out))

    assert (summary(out), again.exit_status) == (before, 2)
    assert all("(law" in row.note for row in again.rows)

    case_folder(opinions / "사건3")
    (opinions / "사건0").rename(tmp_path / "gone")
    grown = asyncio.run(batch_async(scripted_pool(mock_reply), opinions, Options(mode="quick"), out))
    assert {row.file: row.score for row in grown.rows} == {f"사건{number}": first.rows[0].score for number in range(4)}
    assert "사건3" in summary(out)[1].decode()


def test_a_table_that_a_person_edited_is_kept(opinions, tmp_path):
    run_batch(opinions)
    (tmp_path / "out" / "results.csv").write_text("with my notes")

    assert run_batch(opinions)[0].written[1].endswith("results (2).csv")
    assert (tmp_path / "out" / "results.csv").read_text() == "with my notes"


def test_a_failing_server_stops_the_batch_early_and_ready_to_resume(opinions):
    def lost(request):
        raise EngineError("SERVER_LOST", Text(ko="서버가 응답하지 않습니다.", en="Gone."))

    stopped, _ = run_batch(opinions, lost, concurrency=1)

    assert [row.error.code for row in stopped.rows] == ["SERVER_LOST", "SERVER_LOST", "BATCH_STOPPED"]
    assert (stopped.exit_status, run_batch(opinions, concurrency=1)[0].exit_status) == (3, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_only_opinions_are_graded_and_a_folder_too_deep_fails_alone(tmp_path):
    folder = tmp_path / "in"
    (deep := folder.joinpath(*"abcdefghi")).mkdir(parents=True)
    (folder / "a" / "circle").symlink_to(folder)
    for path in (deep / "deep.txt", folder / os.fsdecode("의견서.txt".encode("cp949")), folder / "memo.commented.docx"):
        path.write_text("검토 중", "utf-8")
    evaluator.check(deep / "deep.txt", out=folder)
    done, _ = run_batch(folder)

    assert [(row.file, row.error and row.error.code) for row in done.rows] == [
        ("a/b/c/d/e/f/g/h", "TOO_DEEP"),
        ("의견서.txt", None),
    ]


def test_a_batch_of_an_earlier_method_is_kept(tmp_path):
    before = summary(out := unpacked(tmp_path) / "batch")

    with pytest.raises(InputError, match="another release made it"):
        run_batch(tmp_path / "opinions", out=out)
    assert summary(out) == before
