import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from evaluator.law.library.packs import is_pack
from evaluator.web.database import default_folder
from scripts import air_gap
from tests.support.library import small_library
from tests.support.weights import fake_weights, write_profile

ROOT = Path(__file__).parents[2]
SHORT_OPINION = """기준일: 2026-02-20

질의: 납품이 늦으면 배상을 청구할 수 있는가?

회시: 민법 제390조에 따라 손해배상을 청구할 수 있다.
"""
WATCHED_RUN = """
import runpy, socket, sys
assert [name for _, name in socket.if_nameindex()] == ["lo"]
def watch(event, details):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        print("NETWORK", event, details, file=sys.stderr)
sys.addaudithook(watch)
runpy.run_module("evaluator", run_name="__main__")
"""


@pytest.fixture
def cut_off():
    """Runs a command in a network namespace that has only loopback."""
    unshare = ["unshare", "--map-root-user", "--net"]
    if not shutil.which("unshare") or subprocess.run([*unshare, "true"]).returncode:
        pytest.skip("this machine allows no network namespace")
    return lambda *command, **options: subprocess.run(
        [*unshare, *command], capture_output=True, encoding="utf-8", **options
    )


@pytest.fixture
def bundle(tmp_path):
    (folder := tmp_path / "bundle" / "wheels").mkdir(parents=True)
    (folder / "a.whl").write_bytes(b"wheel")
    (folder.parent / "bundle.json").write_text('{"version": 1, "system": "Python 2.7 on vax"}', encoding="utf-8")
    air_gap.write_sums(folder.parent)
    return folder.parent


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda bundle: (bundle / "wheels/a.whl").write_bytes(b"other"), "wheels/a.whl"),
        (lambda bundle: (bundle / "wheels/a.whl").unlink(), "wheels/a.whl"),
        (lambda bundle: (bundle / "wheels/b.whl").touch(), "wheels/b.whl"),
        (lambda bundle: (bundle / "SHA256SUMS").unlink(), "no bundle"),
        (lambda bundle: (bundle / ".DS_Store").touch(), "is for Python 2.7 on vax"),
    ],
)
def test_a_bundle_that_is_harmed_or_for_another_system_installs_nothing(bundle, tmp_path, harm, words):
    harm(bundle)
    with pytest.raises(SystemExit, match=words):
        air_gap.install(bundle, tmp_path / "installed", None)
    assert not (tmp_path / "installed").exists()


def test_checksums_that_were_written_anew_fail_the_hash_carried_apart(bundle):
    with pytest.raises(SystemExit, match="SHA-256 that you gave"):
        air_gap.check_sums(bundle, "0" * 64)


def test_an_earlier_lock_is_set_aside_not_lost(tmp_path):
    for name in ("new", "old"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "lock.json").write_bytes(name.encode())
    for _ in range(2):
        air_gap.place(tmp_path / "new", tmp_path / "old", keep_old=True)
    assert [path.read_bytes() for path in sorted((tmp_path / "old").iterdir())] == [b"new", b"old"]


def test_a_bundle_carries_the_classifier_and_the_library_as_a_pack(tmp_path, monkeypatch):
    for name in ("own", "pairs"):
        fake_weights(tmp_path / name)
    classifier = {"repo": "firm/pairs", "folder": "pairs", "context_window": 512}
    monkeypatch.setattr(air_gap, "_run", lambda command: None)
    air_gap.bundle(
        out := tmp_path / "bundle", str(write_profile(tmp_path, top={"classifier": classifier})), small_library()
    )
    assert sorted(path.name for path in (out / "data/locks").iterdir()) == ["firm--own.json", "firm--pairs.json"]
    assert json.loads((out / "bundle.json").read_bytes())["requirement"].endswith("[cpu,gpu]")
    assert is_pack(out / "library.pack")


def test_the_image_has_the_pinned_vllm_and_is_not_root():
    (pin,) = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["optional-dependencies"][
        "gpu"
    ]
    lines = (ROOT / "Dockerfile").read_text(encoding="utf-8").splitlines()
    assert f"FROM vllm/vllm-openai:v{pin.partition(';')[0].removeprefix('vllm==')}" in lines
    assert [line for line in lines if line.startswith("USER")] == ["USER 10001"]


def test_every_folder_that_the_image_writes_is_a_volume_of_its_user(monkeypatch):
    text = (ROOT / "Dockerfile").read_text(encoding="utf-8")
    variables = dict(re.findall(r"(\w+)=(/\S+)", text))
    monkeypatch.setenv("EVALUATOR_HOME", variables["EVALUATOR_HOME"])
    written = {variables["EVALUATOR_HOME"], variables["HF_HUB_CACHE"], str(default_folder()), "/cases"}
    assert set(json.loads(re.search(r"^VOLUME (.+)", text, re.MULTILINE)[1])) == written
    assert set(re.search(r"install -d -o evaluator (.+)", text)[1].split()) == written


@pytest.mark.system
def test_the_main_job_runs_with_only_loopback_and_tries_no_connection(cut_off, tmp_path):
    (opinion := tmp_path / "opinion.txt").write_text(SHORT_OPINION, encoding="utf-8")
    job = ["evaluate", opinion, "--mode", "quick", "--profile", "tiny", "--offline", "--library", small_library()]
    ended = cut_off(sys.executable, "-c", WATCHED_RUN, *job, "--json", "--out", tmp_path / "run", cwd=ROOT)
    assert ended.returncode == 0, ended.stderr
    assert "NETWORK" not in ended.stderr
    result = json.loads(ended.stdout)
    assert result["finalization"]["pilot_status"] == "FINALIZED"
    assert result["judge"]["live"]
    assert result["judge"]["weights_verified"]


@pytest.mark.system
def test_a_bundle_of_tiny_installs_with_no_network(cut_off, tmp_path):
    gather = [sys.executable, ROOT / "scripts/air_gap.py", "bundle", tmp_path / "bundle", "--profile", "tiny"]
    digest = subprocess.check_output([*gather, "--library", small_library()], encoding="utf-8").split()[-1]
    bare = {"PATH": os.environ["PATH"], "HOME": str(tmp_path / "user"), "COLUMNS": "200"}
    script, prefix = tmp_path / "bundle/air_gap.py", tmp_path / "installed"
    ended = cut_off(sys.executable, "-I", script, "install", prefix, "--sha256", digest, env=bare, cwd=tmp_path)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    doctor = cut_off(prefix / "bin/evaluator", "doctor", "--profile", "tiny", "--json", env=bare)
    checks = {check["name"]: check["status"] for check in json.loads(doctor.stdout)["checks"]}
    assert checks == {"engine": "ok", "memory": "ok", "weights": "ok", "library": "ok"}
