import json
import platform
import subprocess
import sys

import pytest

from evaluator.core.errors import InputError
from evaluator.engines import machine, profile
from evaluator.engines.kinds.transformers import KIND, check_memory, choose_dtype
from evaluator.engines.machine import Gpu
from evaluator.engines.profile import Model, Profile, load_profile, profile_names
from evaluator.engines.protocol import Role
from evaluator.engines.vllm.needs import check_compiler, check_driver, check_gpus
from tests.support.weights import fake_weights, write_profile

A100, L40 = Gpu("A100", 85, 84), Gpu("L40S", 48, 47)


@pytest.mark.parametrize("name", profile_names())
def test_a_shipped_profile_survives_a_run_folder_and_describes_itself_in_korean_too(name):
    loaded = load_profile(name)
    assert Profile.model_validate_json(loaded.model_dump_json()) == loaded
    assert (loaded.name, loaded.description.ko.isascii()) == (name, False)


def test_the_panels_graders_are_of_three_families():
    panel = load_profile("panel")
    graders = (Role.GRADER_A, Role.GRADER_B, Role.GRADER_C)
    assert len({panel.models[panel.model_of(role)].repo.split("/")[0] for role in graders}) == 3


@pytest.mark.parametrize(
    ("mebibytes", "name"),
    [(0, "small"), (16376, "small"), (23028, "gpu-24"), (32607, "gpu-32"), (46068, "gpu-48"), (81559, "gpu")],
)
def test_the_default_is_the_largest_profile_that_the_card_holds(monkeypatch, mebibytes, name):
    cards = [Gpu("card", size := mebibytes * 2**20 / 10**9, size)] if mebibytes else []
    monkeypatch.setattr(profile, "gpus", lambda: cards)
    monkeypatch.setattr(sys, "platform", "linux")
    chosen = load_profile(None)
    assert chosen.name == name
    assert name == "small" or all(check_gpus(model, cards).status == "ok" for model in chosen.models.values())


def test_a_folder_is_found_from_the_profile_file(tmp_path):
    assert load_profile(write_profile(tmp_path)).models["own"].folder == tmp_path.resolve() / "own"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"context_windw": 1}, "Did you mean 'context_window'"),
        ({"repo": "../outside"}, "owner/name"),
        ({"revision": "main"}, "40 hexadecimal"),
        ({"engine": "scripted"}, "transformers, vllm"),
        ({"engine": "ollama"}, "transformers, vllm"),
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
        ([L40], {}, "failed", "--profile gpu-48"),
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
    monkeypatch.setattr(machine, "memory_gb", lambda: memory)
    assert (check_memory([model()], memory).status, choose_dtype(model())) == (status, dtype)


@pytest.mark.parametrize(("memory", "status"), [(5.5, "failed"), (6, "ok")])
def test_the_classifier_needs_room_beside_the_chat_model(monkeypatch, memory, status):
    monkeypatch.setattr(platform, "machine", lambda: "x86_64")
    monkeypatch.setattr(machine, "memory_gb", lambda: memory)
    assert [check.status for check in KIND.diagnose(load_profile("small"))] == [status]


@pytest.mark.parametrize(("processor", "dtype"), [("x86_64", "int8"), ("AMD64", "int8"), ("arm64", "float32")])
def test_int8_is_for_the_processors_that_have_its_kernels(monkeypatch, processor, dtype):
    monkeypatch.setattr(platform, "machine", lambda: processor)
    monkeypatch.setattr(machine, "memory_gb", lambda: 32)
    assert choose_dtype(load_profile("small").models["granite"]) == dtype


@pytest.mark.parametrize(
    ("built", "header", "status"),
    [
        ("13.0", "| NVIDIA-SMI 580.65  Driver Version: 580.65  CUDA Version: 13.0 |", "ok"),
        ("12.9", "CUDA Version: 12.4", "ok"),
        ("13.0", "CUDA Version: 12.8", "failed"),
        ("13.0", "CUDA Version: N/A", "warning"),
        (None, "CUDA Version: 13.0", "failed"),
    ],
)
def test_the_driver_must_run_the_cuda_that_vllm_is_built_for(monkeypatch, built, header, status):
    monkeypatch.setattr(subprocess, "run", lambda *args, **options: subprocess.CompletedProcess(args, 0, header))
    assert check_driver(built, machine.driver_cuda()).status == status


def test_triton_needs_a_compiler_and_pythons_headers():
    assert check_compiler("/usr/bin/gcc", headers=True).status == "ok"
    assert all(words in check_compiler(None, headers=False).message for words in ("gcc", "python3-dev"))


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
    assert "다음 파일이 없습니다: tokenizer.json" in " ".join(
        run("doctor", "--profile", path, "--lang", "ko").stdout.split()
    )
