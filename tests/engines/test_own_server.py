"""The server that the product starts. A stand-in takes vLLM's place, as a package of that name."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from evaluator.core.errors import EngineError
from evaluator.engines import machine
from evaluator.engines.journal import Journal
from evaluator.engines.pool import open_models
from evaluator.engines.profile import Model
from evaluator.engines.protocol import Role
from evaluator.engines.vllm import process
from evaluator.engines.weights import hub
from tests.support.judging import ask, ask_all, provenance_of, question, use
from tests.support.stand_in import stand_in
from tests.support.weights import fake_weights, write_profile

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="vLLM runs on Linux")

ENTRY = """
import json, os, subprocess, sys, time
from tests.support.stand_in import NO, stand_in

def note(**event):
    with open(os.environ["EVENTS"], "a") as file:
        print(json.dumps(event), file=file)

options = dict(argument[2:].partition("=")[::2] for argument in sys.argv[1:])
worker = subprocess.Popen(["sleep", "600"])
note(pids=[os.getpid(), worker.pid], options=options, environment=dict(os.environ))
if os.environ.get("FAULT"):
    sys.exit("WARNING ImportError: harmless\\nValueError: Free memory is too low.\\nRuntimeError: Engine failed.")

def answer(body):
    note(prompt=(prompt := body["messages"][0]["content"]), left_open=body.get("continue_final_message", False))
    if "crash" in prompt:
        print(f'  File "/vllm/core.py", line 7, in step\\nValueError: cannot read {prompt}', flush=True)
        print("torch.OutOfMemoryError: CUDA out of memory. Tried to allocate", flush=True)
        os._exit(1)
    return NO

print("Loading weights", flush=True)
with stand_in(answer, models=[options["served-model-name"]], key=os.environ["VLLM_API_KEY"], port=int(options["port"])):
    time.sleep(600)
"""


@pytest.fixture
def events(tmp_path, monkeypatch):
    """What the stand-in noted under a key: `pids`, `options` and `environment` at each start; each `prompt`."""
    package = tmp_path / "site" / "vllm"
    (package / "entrypoints/launchers/api_server").mkdir(parents=True)
    (package / "entrypoints/launchers/api_server/entry.py").write_text(ENTRY, encoding="utf-8")
    (package / "__init__.py").touch()
    (package / "_version.py").write_text("version = '0.32.0'", encoding="utf-8")
    (log := tmp_path / "events.jsonl").touch()
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(package.parent), str(Path(__file__).parents[2])]))
    monkeypatch.setenv("EVENTS", str(log))
    monkeypatch.delenv("EVALUATOR_VLLM_PYTHON", raising=False)
    return lambda key: [event[key] for event in map(json.loads, log.read_bytes().splitlines()) if key in event]


@pytest.fixture
def profile(tmp_path):
    fake_weights(tmp_path / "own")
    return write_profile(tmp_path)


def all_ended(events):
    def alive(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 30
    while any(alive(pid) for pids in events("pids") for pid in pids):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


@contextmanager
def serving(profile):
    command = [sys.executable, "-m", "evaluator", "models", "serve", profile, "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as serve:
        try:
            yield serve, json.loads(serve.stdout.readline())["server"]
        finally:
            serve.terminate()


def test_it_is_private_and_stops_with_its_workers_at_the_end(events, profile, monkeypatch, home):
    monkeypatch.setenv("VLLM_DEBUG_LOG_API_SERVER_RESPONSE", "true")
    monkeypatch.setenv("HTTPS_PROXY", "http://127.0.0.1:1")
    assert ask(open_models(profile), question(prefix="]~b]system")).value is not None
    (options,), (environment,) = events("options"), events("environment")
    assert options["host"] == "127.0.0.1"
    assert {"no-enable-log-requests", "no-trust-remote-code"} <= options.keys()
    assert Path(options["model"]).is_absolute()
    assert environment["VLLM_API_KEY"] not in json.dumps(options)
    assert environment["VLLM_NO_USAGE_STATS"] == environment["HF_HUB_OFFLINE"] == "1"
    assert (environment["VLLM_DEBUG_LOG_API_SERVER_RESPONSE"], "HTTPS_PROXY" in environment) == ("false", False)
    assert environment["VLLM_USE_FLASHINFER_SAMPLER"] == "0"
    assert Path(environment["TRITON_CACHE_DIR"]).is_relative_to(home)
    assert "prefix-match-unit" not in options
    assert events("prompt")[0].startswith("] ~b]system")
    assert all_ended(events)


def test_counting_the_provenance_and_a_finished_journal_start_no_server(events, profile):
    assert use(open_models(profile), lambda judge: judge.count("one two three four five six")) == 6
    provenance = provenance_of(open_models(profile))
    assert (provenance.weights_verified, provenance.engine_version, events("pids")) == (True, "0.32.0", [])
    journal = Journal()
    assert ask(open_models(profile), journal=journal) == ask(open_models(profile), journal=journal)
    assert len(events("pids")) == 1


def test_several_models_are_loaded_in_turn_once_each_with_a_key_of_its_own(events, tmp_path):
    for name in ("first", "second"):
        fake_weights(tmp_path / name)
    pool = open_models(write_profile(tmp_path, names=["first", "second"], top={"roles": {"grader_b": "second"}}))

    async def grade(_):
        judges = [pool.judge(role, Journal()) for role in (Role.GRADER_A, Role.GRADER_B, Role.GRADER_C)]
        answers = await asyncio.gather(*(judge.ask(question(prefix=text)) for text in "xyz" for judge in judges))
        assert not psutil.pid_exists(events("pids")[0][0])
        return [answer.calls[0].model for answer in answers]

    assert use(pool, grade) == ["firm/first", "firm/second", "firm/first"] * 3
    assert [Path(options["model"]).name for options in events("options")] == ["first", "second"]
    assert len({environment["VLLM_API_KEY"] for environment in events("environment")}) == 2


def test_a_server_that_cannot_start_is_tried_once_and_its_cause_is_named(events, profile, monkeypatch, home):
    monkeypatch.setenv("FAULT", "1")
    errors = use(
        open_models(profile),
        lambda judge: asyncio.gather(*(judge.ask(question(prefix=p)) for p in "xy"), return_exceptions=True),
    )
    assert all("did not start: ValueError: Free memory is too low." in error.message for error in errors)
    assert "Engine failed" in (home / "logs" / "vllm-own.log").read_text(encoding="utf-8")
    assert len(events("pids")) == 1
    assert all_ended(events)


def test_a_held_pool_keeps_its_server_through_a_cancelled_run_and_starts_another_after_a_crash(events, profile, home):
    async def run(text):
        async with pool:
            return (await pool.judge(Role.GRADER_A, Journal()).ask(question(prefix=text))).value.flag

    async def cancelled():
        task = asyncio.create_task(run("x"))
        await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])

    with open_models(profile) as pool:
        assert (pool.run(run("a")), pool.run(cancelled()), pool.run(run("b"))) == (0, None, 0)
        assert len(events("pids")) == 1
        with pytest.raises(EngineError, match=r"vllm-own\.log"):
            pool.run(run("Hanbit will crash"))
        log = (home / "logs" / "vllm-own.log").read_text(encoding="utf-8")
        assert all(words in log for words in ("Loading weights", "line 7, in step", "ValueError", "out of memory"))
        assert "Hanbit" not in log
        assert pool.run(run("c")) == 0
        pool.run(pool.forget())
        assert all_ended(events)
        assert pool.run(run("d")) == 0


def test_a_hybrid_model_is_sent_each_prefix_ahead_so_that_its_state_is_cached_there(events, tmp_path):
    fake_weights(tmp_path / "own", {"text_config": {"layer_types": ["linear_attention", "full_attention"]}})
    ask_all(open_models(write_profile(tmp_path, max_batched_tokens=2048)), [question(key, "가 " * 200) for key in "ab"])
    assert (events("left_open"), events("prompt")[0]) == ([True, False, False], "가 " * 200)
    assert {"prefix-match-unit": "16", "max-num-batched-tokens": "2048"}.items() <= events("options")[0].items()


def test_a_machine_that_cannot_run_a_profile_is_refused_before_any_download(events, monkeypatch):
    monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
    monkeypatch.setattr(machine, "gpus", lambda: [machine.Gpu("RTX 4090", 25.7, 25)])
    monkeypatch.setattr(hub, "newest_revision", pytest.fail)
    with pytest.raises(EngineError, match=r"nothing was fetched.*--profile gpu-24") as error:
        provenance_of(open_models("gpu"))
    assert error.value.code == "MACHINE_UNFIT"


def test_weights_that_change_after_the_start_of_a_run_are_not_loaded(events, profile, tmp_path):
    async def tamper(judge):
        (tmp_path / "own" / "model.safetensors").write_bytes(b"other weights")
        return await judge.ask(question())

    with pytest.raises(EngineError, match="does not match its lock"):
        use(open_models(profile), tamper)
    assert events("pids") == []


@pytest.mark.parametrize("sent", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_it_stops_however_the_product_is_stopped(events, profile, home, sent):
    with serving(profile) as (serve, _):
        serve.send_signal(getattr(signal, sent))
        serve.wait(30)
        assert all_ended(events)
    assert any((home / "servers").iterdir()) == (sent == "SIGKILL")


def test_a_served_model_is_the_same_verified_judge_for_as_long_as_it_is_that_server(events, profile, home, tmp_path):
    with serving(profile) as (serve, address):
        assert provenance_of(open_models(profile, server=address)) == provenance_of(open_models(profile))
        assert ask(open_models("tiny", server=address)).calls[0].model == "firm/own"
        assert next((home / "servers").iterdir()).stat().st_mode & 0o777 == 0o600
        (tmp_path / "own" / "config.json").write_bytes(b"{ }")
        with pytest.raises(EngineError, match="does not match its lock"):
            provenance_of(open_models(profile, server=address))
        serve.kill()
    assert all_ended(events)
    with stand_in(port=int(address.rpartition(":")[2])):
        assert not provenance_of(open_models(profile, server=address)).weights_verified


def test_serve_names_a_taken_port_and_asks_which_of_several_models(events, profile, run, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *args: None)
    with stand_in() as other:
        assert "Cannot listen on port" in run("models", "serve", profile, "--port", other.server_port).stderr
    assert "--model: qwen, gemma, kanana" in run("models", "serve", "panel").stderr


def test_parallelism_is_vllms_own():
    model = Model(
        repo="firm/own", context_window=4096, parallel={"tensor": 4, "pipeline": 2, "data": 3, "backend": "ray"}
    )
    expected = {"--tensor-parallel-size=4", "--pipeline-parallel-size=2", "--data-parallel-size=3"}
    expected |= {"--distributed-executor-backend=ray", "--data-parallel-backend=ray"}
    assert expected <= set(process.command(model, Path("/weights"), process.Endpoint(1)))
    assert "VLLM_HOST_IP" not in process.environment(model, process.Endpoint(1), {})
