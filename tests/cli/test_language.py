import json

import pytest


@pytest.mark.parametrize(
    ("system", "before", "after", "start"),
    [
        ("ko_KR.UTF-8", (), (), "오류: --mode quick(채점자"),
        ("en_US.UTF-8", (), (), "Error: Choose --mode"),
        ("en_US.UTF-8", (), ("--lang", "ko"), "오류: "),
        ("en_US.UTF-8", ("--lang", "ko"), (), "오류: "),
        ("ko_KR.UTF-8", (), ("--lang", "en"), "Error: "),
    ],
)
def test_an_error_is_in_the_users_language(run, tmp_path, system, before, after, start):
    done = run(*before, "evaluate", tmp_path, "--out", tmp_path, *after, env={"LANGUAGE": None, "LC_ALL": system})
    assert done.exit_code == 2
    assert done.stderr.startswith(start)


def test_json_is_the_same_in_either_language(run, tmp_path):
    korean, english = (
        run("evaluate", tmp_path, "--out", tmp_path, "--json", "--lang", language).stdout for language in ("ko", "en")
    )
    assert korean == english
    assert json.loads(korean)["error"]["code"] == "MODE_REQUIRED"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["check"], "지정하십시오"), (["check", "a.md", "--when"], "없는 옵션입니다: --when"), (["chek"], "잘못 입력")],
)
def test_a_mistyped_command_is_explained_in_korean(run, arguments, words):
    done = run("--lang", "ko", *arguments)
    assert done.exit_code == 2
    assert words in done.stderr


def test_a_refused_rubric_is_explained_in_korean(run, tmp_path):
    rubric = tmp_path / "rubric.yaml"
    rubric.write_text("name: empty\naxes: []\n")
    done = run("evaluate", rubric, "--mode", "quick", "--profile", "tiny", "--rubric", rubric, "--lang", "ko")
    assert "배점의 합이 0점입니다" in done.stderr
