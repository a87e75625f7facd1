import json
import subprocess

import pytest

from evaluator.core.errors import InputError
from evaluator.engines import machine, profile
from evaluator.engines.doctor import check_gpus, check_memory
from evaluator.engines.embedded import engine
from evaluator.engines.machine import Gpu
from evaluator.engines.profile import Model, Profile, load_profile, profile_names
from evaluator.engines.protocol import Role
from tests.support.weights import fake_weights, write_profile

A100, L40 = Gpu("A100", 85, 84), Gpu("L40S", 48, 47)


@pytest.mark.parametrize("name", profile_names())
def test_a_shipped_profile_survives_a_run_folder_and_only_tiny_skips_the_analysis(name):
    loaded = load_profile(name)
    assert Profile.model_validate_json(loaded.model_dump_json()) == loaded
    assert (loaded.name, bool(loaded.sampling.analysis_tokens)) == (name, name != "tiny")


def test_the_panels_graders_are_of_three_families():
    panel = load_profile("panel")
    graders = (Role.GRADER_A, Role.GRADER_B, Role.GRADER_C)
    assert len({panel.models[panel.model_of(role)].repo.split("/")[0] for role in graders}) == 3


@pytest.mark.parametrize(("cards", "name"), [([], "cpu"), ([A100], "gpu")])
def test_the_default_follows_the_machine(monkeypatch, cards, name):
    monkeypatch.setattr(profile, "gpus", lambda: cards)
    assert load_profile(None).name == name


def test_a_folder_is_found_from_the_profile_file(tmp_path):
    assert load_profile(write_profile(tmp_path)).models["own"].folder == tmp_path.resolve() / "own"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"context_windw": 1}, "Did you mean 'context_window'"),
        ({"repo": "../outside"}, "owner/name"),
        ({"revision": "main"}, "40 hexadecimal"),
        ({"engine": "scripted"}, "vllm or transformers"),
        ({"parallel": {"tensor": 0}}, "greater than 0"),
        ({"top": {"roles": {"verifier": "other"}}}, "not among the models"),
        ({"top": {"version": 2, "router": "new"}}, "newer release"),
        ({"top": {"sampling": {"analysis_tokens": 4000}}}, "no room"),
    ],
)
def test_a_fault_in_a_profile_is_named(tmp_path, options, words):
    with pytest.raises(InputError, match=words):
        load_profile(write_profile(tmp_path, **options))


@pytest.mark.parametrize(
    ("name", "words"), [("tny", "Did you mean 'tiny'"), ("big", "Choose cpu"), ("a.yml", "no such")]
)
def test_an_unknown_profile_gets_one_line(run, name, words):
    result = run("models", "verify", name)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert words in result.stderr


def test_gpus_are_read_from_nvidia_smi_as_far_as_they_are_visible(monkeypatch):
    table = "0, GPU-a, NVIDIA L40S, 46068, 45000\n1, GPU-b, NVIDIA GB10, [N/A], [N/A]\n"
    monkeypatch.setattr(subprocess, "run", lambda *args, **options: subprocess.CompletedProcess(args, 0, table))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    assert [(card.name, round(card.total_gb)) for card in machine.gpus()] == [("NVIDIA L40S", 48), ("NVIDIA GB10", 0)]
    for visible, count in [("GPU-b", 1), ("1, 0", 2), ("", 0)]:
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
        assert len(machine.gpus()) == count


def model(**options):
    return Model(repo="firm/large", context_window=4096, memory_gb=64, **options)


@pytest.mark.parametrize(
    ("cards", "parallel", "status", "words"),
    [
        ([A100], {}, "ok", "gives it 76 GB"),
        ([], {}, "failed", "NVIDIA driver"),
        ([L40], {}, "failed", "Name a smaller"),
        ([L40, L40], {}, "failed", "tensor: 2"),
        ([L40, L40], {"tensor": 2}, "ok", "2 × 32 GB"),
        ([L40, L40], {"data": 2}, "failed", "2 × 64 GB"),
        ([A100], {"data": 2}, "failed", "Lower 'parallel'"),
        ([A100], {"data": 2, "backend": "ray"}, "warning", "ray status"),
        ([Gpu("A100", 85, 9)], {}, "failed", "only 9 GB are free"),
        ([Gpu("GB10", 0, 0)], {}, "warning", "reports no memory"),
    ],
)
def test_doctor_holds_the_cards_against_the_profile(cards, parallel, status, words):
    check = check_gpus(model(parallel=parallel), cards)
    assert check.status == status
    assert words in check.message


@pytest.mark.parametrize(
    ("memory", "status", "dtype"), [(32, "failed", "bfloat16"), (64, "ok", "bfloat16"), (128, "ok", "float32")]
)
def test_memory_decides_whether_and_how_a_model_runs_in_process(monkeypatch, memory, status, dtype):
    monkeypatch.setattr(engine, "memory_gb", lambda: memory)
    assert (check_memory(model(), memory).status, engine.choose_dtype(model())) == (status, dtype)


def test_doctor_names_what_is_missing(run, tmp_path, monkeypatch):
    def messages():
        result = run("doctor", "--profile", path, "--library", tmp_path / "none.sqlite", "--json")
        assert result.exit_code == 1
        return {
            check["name"]: check["message"] for check in json.loads(result.stdout)["checks"] if check["status"] != "ok"
        }

    monkeypatch.setattr(machine, "gpus", lambda: [A100])
    monkeypatch.setenv("EVALUATOR_VLLM_PYTHON", str(tmp_path / "no-python"))
    monkeypatch.delenv("TIKTOKEN_ENCODINGS_BASE", raising=False)
    path = write_profile(tmp_path, disk_gb=10**9)
    assert list(messages()) == ["engine", "weights", "disk", "library"]
    folder = fake_weights(tmp_path / "own", {"model_type": "gpt_oss"})
    run("models", "pull", path)
    assert "o200k_base.tiktoken" in messages()["weights"]
    (folder / "tokenizer.json").unlink()
    assert "lacks tokenizer.json" in messages()["weights"]
    assert "Not ready for the profile firm." in run("doctor", "--profile", path).stdout
