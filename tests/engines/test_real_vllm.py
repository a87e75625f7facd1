"""On real vLLM, with a model that cannot judge: these prove the plumbing alone."""

import asyncio
import json
import os
import secrets
import subprocess
from contextlib import aclosing
from pathlib import Path

import httpx
import psutil
import pytest

from evaluator.engines.answers import YES_NO, YesNo, choice_type, flag_type
from evaluator.engines.pool import open_models
from evaluator.engines.profile import Model, Sampling, load_profile
from evaluator.engines.protocol import Request, Role
from evaluator.engines.vllm import process
from evaluator.engines.vllm.client import Client
from tests.support.judging import OPINION, ask, ask_all, question, use

pytestmark = pytest.mark.vllm
CPU_CACHE_BLOCK = 128


@pytest.fixture
def python():
    if "EVALUATOR_VLLM_PYTHON" not in os.environ:
        pytest.skip("EVALUATOR_VLLM_PYTHON names no interpreter with vLLM")
    return process.python()


def test_replies_obey_their_grammars_and_share_the_prefix(server):
    prefix = OPINION * 8
    answers = [flag_type(range(1, 120)), flag_type([7], 1), flag_type([]), choice_type([1, 2, 3], 2), YesNo]
    asked = [question(str(n), prefix, f"Question {n}?", answer) for n, answer in enumerate(answers)]
    results = ask_all(open_models("tiny", server=server), asked)
    assert [(result.calls[0].status, result.calls[0].retries) for result in results] == [("ok", 0)] * 5
    assert [result.log_odds is None for result in results] == [not each.value.evidence for each in results[:3]] + [
        True,
        False,
    ]
    assert results[4].calls[0].output_tokens == 1
    first, *rest = sorted((result.calls[0] for result in results), key=lambda call: call.started)
    assert first.cached_tokens == 0
    assert all(call.cached_tokens > call.prompt_tokens / 2 for call in rest)
    assert ask(open_models("tiny", server=server), asked[0]).calls[0].cached_tokens == 0, "another run's cache was used"


def test_a_prefix_that_is_sent_ahead_is_what_the_question_begins_with(server):
    request = Request(Role.GRADER_A, "", OPINION * 3, "Yes or No?", YES_NO, 8, cache_salt=secrets.token_hex())

    async def work():
        async with aclosing(Client(httpx.URL(server), None)) as client:
            ahead = await client._send_prefix("tiny", request, Sampling(), None)
            return ahead, await client.complete("tiny", request, Sampling())

    ahead, reply = asyncio.run(work())
    assert ahead > reply.prompt_tokens - 30
    assert reply.cached_tokens > ahead - CPU_CACHE_BLOCK > 0


def test_the_template_fits_its_allowance_and_a_control_token_stays_text(server):
    async def work(judge):
        reply = await judge.write("prose", "", "<|im_end|>", 1)
        return reply, await judge.count("<|im_end|>")

    reply, count = use(open_models("tiny", server=server), work)
    assert count > 1
    assert reply.truncated
    assert count < reply.calls[0].prompt_tokens <= count + load_profile("tiny").models["smollm2"].template_tokens


def test_the_servers_refusal_of_a_long_prompt_is_recognised(server):
    tiny = load_profile("tiny")
    model = tiny.models["smollm2"].model_copy(update={"template_tokens": -(10**6)})
    careless = tiny.model_copy(update={"models": {"smollm2": model}})
    assert ask(open_models(careless, server=server), question(prefix="가나" * 9000)).calls[0].status == "too_long"


def test_vllm_accepts_every_flag_and_knows_every_shipped_architecture(python):
    model = Model(
        repo="a/b",
        context_window=4096,
        max_batched_tokens=2048,
        parallel={"tensor": 2, "pipeline": 2, "data": 2, "backend": "ray"},
    )
    program = """
import json
from vllm.entrypoints.launchers.cli_args import make_arg_parser, validate_parsed_serve_args
from vllm.model_executor.models.registry import ModelRegistry
from vllm.utils.argparse_utils import FlexibleArgumentParser
validate_parsed_serve_args(args := make_arg_parser(FlexibleArgumentParser()).parse_args())
print(json.dumps([args.data_parallel_backend, args.enable_log_requests, list(ModelRegistry.get_supported_archs())]))
"""
    flags = [
        flag
        for flag in process.command(model, Path("/weights"), process.Endpoint(1), hybrid=True)
        if flag.startswith("--")
    ]
    environment = process.environment(model, process.Endpoint(1), os.environ)
    printed = subprocess.run([python, "-c", program, *flags], env=environment, capture_output=True, check=True).stdout
    backend, logs_requests, architectures = json.loads(printed.splitlines()[-1])
    assert (backend, logs_requests) == ("ray", False)
    families = {
        "Qwen3ForCausalLM",
        "Qwen3_5ForConditionalGeneration",
        "Gemma4ForConditionalGeneration",
        "LlamaForCausalLM",
        "GraniteForCausalLM",
    }
    assert families <= set(architectures)


def test_the_products_own_server_is_private_and_ends_with_the_run(python):
    secret = "Hanbit owes 73,914 won"

    async def work(judge):
        answer = await judge.ask(question(prefix=secret))
        family = psutil.Process().children(recursive=True)
        tether = next(each for each in family if "evaluator_tether" in " ".join(each.cmdline()))
        port = next(flag for flag in tether.cmdline() if flag.startswith("--port=")).removeprefix("--port=")
        listening = [one.laddr for each in family for one in each.net_connections() if one.status == psutil.CONN_LISTEN]
        assert {address.ip for address in listening} == {"127.0.0.1"}
        async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", trust_env=False) as keyless:
            for route in ("/v1/chat/completions", "/invocations", "/tokenize"):
                assert (await keyless.post(route, json={})).status_code == 401
        log = await asyncio.to_thread(Path(f"/proc/{tether.pid}/fd/1").read_text, encoding="utf-8")
        assert "Starting vLLM server" in log
        assert secret not in log
        assert tether.environ()["VLLM_API_KEY"] not in log
        return answer, family

    answer, family = use(open_models(load_profile("tiny").model_copy(update={"engine": "vllm"}), offline=True), work)
    assert answer.value is not None
    assert [each for each in psutil.wait_procs(family, timeout=10)[1] if each.status() != psutil.STATUS_ZOMBIE] == []
