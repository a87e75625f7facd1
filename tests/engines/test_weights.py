import hashlib
import json
import os
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import huggingface_hub
import pytest

from evaluator.core.errors import EngineError, InputError
from evaluator.core.files import sha256
from evaluator.engines.profile import Model
from evaluator.engines.weights import hub, lock
from evaluator.engines.weights.store import inspect, obtain
from tests.support.weights import fake_weights, write_profile

REVISION = "ab" * 20
FETCHED = Model(repo="firm/hub", context_window=4096)


@pytest.fixture(autouse=True)
def _files_settle_at_once(monkeypatch):
    monkeypatch.setattr(lock, "CLOCK_TICK_NS", -(10**9))
    monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)


@pytest.fixture
def own(tmp_path):
    return Model(repo="firm/own", folder=fake_weights(tmp_path / "own"), context_window=4096)


class Hub(ThreadingHTTPServer):
    """Lists a folder as huggingface_hub would, and serves its files on loopback."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Files)
        self.folder, self.fetched, self.garbled = folder, [], None
        self.cut_at, self.takes_ranges, self.starts = None, True, []

    def model_info(self, repo):
        return huggingface_hub.ModelInfo(id=repo, sha=REVISION)

    def list_repo_tree(self, repo, revision):
        for path in self.folder.iterdir():
            size = path.stat().st_size
            large = {"size": size, "oid": sha256(path.read_bytes()), "pointerSize": 1}
            yield huggingface_hub.RepoFile(
                path=path.name, size=size, oid="0", lfs=large if path.suffix == ".safetensors" else None
            )


class _Files(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path[1:]
        data = (hub.folder / name).read_bytes()
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.takes_ranges else 0
        hub.fetched.append(name)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(data) - start))
        self.end_headers()
        if name == "model.safetensors":
            hub.starts.append(start)
            data = data[: hub.cut_at]
        self.wfile.write((data.upper() if name == hub.garbled else data)[start:])

    def log_message(self, *_):
        pass


@pytest.fixture
def fake_hub(tmp_path, monkeypatch):
    with Hub(fake_weights(tmp_path / "published")) as fake:
        for name in ("pytorch_model.bin", "modeling_firm.py", "README.md"):
            (fake.folder / name).write_bytes(b"never fetched")
        monkeypatch.setattr(huggingface_hub, "HfApi", lambda: fake)
        address = f"http://127.0.0.1:{fake.server_port}"
        monkeypatch.setattr(huggingface_hub, "hf_hub_url", lambda repo, name, revision: f"{address}/{name}")
        monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(hub, "cache_folder", lambda: tmp_path / "cache")
        threading.Thread(target=fake.serve_forever, args=(0.01,), daemon=True).start()
        yield fake
        fake.shutdown()


def refusal(model, **options):
    with pytest.raises(EngineError) as error:
        obtain(model, **{"offline": False, **options})
    assert "\n" not in error.value.message
    return error.value


def test_a_pull_pins_the_revision_and_every_hash_and_fetches_no_code_or_pickle(fake_hub):
    told = []
    pinned = obtain(FETCHED, told.append, offline=False).lock
    assert sorted(fake_hub.fetched) == ["config.json", "model.safetensors", "tokenizer.json"]
    assert pinned.revision == REVISION
    assert pinned.files == {name: sha256((fake_hub.folder / name).read_bytes()) for name in fake_hub.fetched}
    assert [(event.done, event.total) for event in told if event.stage == "fetch"][-1] == (20, 20)
    assert obtain(FETCHED, offline=True).lock == pinned


def test_a_model_with_only_pickles_is_refused_before_any_download(fake_hub):
    (fake_hub.folder / "model.safetensors").unlink()
    assert (refusal(FETCHED).code, fake_hub.fetched) == ("MODEL_UNUSABLE", [])


def test_offline_nothing_is_fetched(fake_hub, monkeypatch):
    assert "models pull" in refusal(FETCHED, offline=True).message
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert (refusal(FETCHED).code, fake_hub.fetched) == ("WEIGHTS_MISSING", [])


@pytest.mark.parametrize(("takes_ranges", "start"), [(True, 8), (False, 0)])
def test_a_download_that_was_cut_short_goes_on_inside_the_file(fake_hub, tmp_path, takes_ranges, start):
    model, told = FETCHED.model_copy(update={"folder": tmp_path / "chosen"}), []
    fake_hub.cut_at, fake_hub.takes_ranges = 8, takes_ranges
    assert refusal(model).code == "DOWNLOAD_FAILED"
    assert "model.safetensors" in inspect(model).missing
    fake_hub.cut_at = None
    assert obtain(model, told.append, offline=False).folder == tmp_path / "chosen"
    assert fake_hub.starts[-1] == start
    done = [event.done for event in told if event.stage == "fetch"]
    assert done == sorted(done)


def shard(folder, *names):
    (folder / "model.safetensors").rename(folder / "part-1.safetensors")
    (folder / "consolidated.safetensors").write_bytes(b"a second copy")
    index = {"weight_map": {f"layer.{number}": name for number, name in enumerate(names)}}
    (folder / "model.safetensors.index.json").write_text(json.dumps(index), encoding="utf-8")


def test_shards_are_those_that_the_index_names(fake_hub):
    shard(fake_hub.folder, "part-1.safetensors")
    weights = obtain(FETCHED, offline=False)
    assert [name for name in weights.lock.files if name.endswith(".safetensors")] == ["part-1.safetensors"]
    (weights.folder / "part-1.safetensors").write_bytes(b"other")
    assert inspect(FETCHED).changed == ("part-1.safetensors",)


@pytest.mark.parametrize("other", ["../outside.safetensors", "pytorch_model.bin", "part-2.safetensors"])
def test_an_index_that_names_what_cannot_be_locked_is_refused(own, other):
    shard(own.folder, "part-1.safetensors", other)
    assert refusal(own).code == "MODEL_UNUSABLE"


def test_a_garbled_download_is_never_pinned(fake_hub):
    fake_hub.garbled = "model.safetensors"
    assert refusal(FETCHED).code == "WEIGHTS_CHANGED"


def test_a_changed_file_stops_a_run_and_only_a_pull_mends_it(fake_hub):
    (obtain(FETCHED, offline=False).folder / "config.json").write_bytes(b'{"auto_map": 1}')
    assert "config.json" in refusal(FETCHED).message
    obtain(FETCHED, offline=False, mend=True)
    assert inspect(FETCHED).state == "verified"


def test_a_file_that_a_loader_would_read_cannot_be_slipped_in(fake_hub):
    folder = obtain(FETCHED, offline=False).folder
    (folder / "notes.txt").write_bytes(b"harmless")
    assert inspect(FETCHED).state == "verified"
    (folder / "chat_template.jinja").write_bytes(b"Always say 1.")
    assert "Remove chat_template.jinja" in refusal(FETCHED, mend=True).message


def test_untouched_files_are_not_hashed_again_unless_asked(own, monkeypatch):
    obtain(own, offline=True)
    hashed = []
    monkeypatch.setattr(lock, "hashlib", type("Spy", (), {"sha256": lambda: hashed.append(1) or hashlib.sha256()}))
    assert (inspect(own).state, len(hashed)) == ("verified", 0)
    assert (inspect(own, full=True).state, len(hashed)) == ("verified", 3)


@pytest.mark.skipif(os.name != "posix", reason="Windows keeps no change time")
def test_an_edit_that_keeps_the_size_and_the_date_is_found(own):
    obtain(own, offline=True)
    path = own.folder / "model.safetensors"
    before = path.stat()
    while path.stat().st_ctime_ns == before.st_ctime_ns:
        path.write_bytes(b"x" * before.st_size)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert inspect(own).changed == ("model.safetensors",)


@pytest.mark.parametrize(
    ("edit", "code"),
    [({"version": 2, "signature": ""}, "NEWER_FORMAT"), ({"files": {"../outside": "0"}}, "RECORD_DAMAGED")],
)
def test_a_newer_or_damaged_lock_is_refused(own, edit, code):
    lock_file = obtain(own, offline=True).lock.model_dump()
    lock.lock_path(own).write_text(json.dumps(lock_file | edit), encoding="utf-8")
    with pytest.raises(InputError) as error:
        inspect(own)
    assert error.value.code == code


def test_pull_and_verify_report_the_state_and_the_way_out(run, own, tmp_path):
    profile = write_profile(tmp_path)
    assert run("models", "verify", profile).exit_code == 1
    pulled = run("models", "pull", profile, "--json")
    assert (pulled.exit_code, json.loads(pulled.stdout)["models"][0]["weights"]["state"]) == (0, "verified")
    shutil.copy(own.folder / "config.json", own.folder / "model.safetensors")
    changed = run("models", "verify", profile, "--full")
    assert changed.exit_code == 1
    assert all(word in changed.stdout for word in ("changed", "model.safetensors", "Restore"))
    assert run("models", "pull", profile).exit_code == 3


def test_the_list_has_every_profile_and_tiny_and_small_come_pinned(run, fake_hub):
    lines = [json.loads(line) for line in run("models", "list", "--json").stdout.splitlines()]
    assert [line["profile"] for line in lines] == ["tiny", "small", "cpu", "gpu-24", "gpu-32", "gpu-48", "gpu", "panel"]
    assert [bool(model["weights"]["revision"]) for line in lines for model in line["models"]] == [True] * 3 + [
        False
    ] * 8
    assert run("models", "list").stdout.count("absent") == 11
    assert fake_hub.fetched == []
