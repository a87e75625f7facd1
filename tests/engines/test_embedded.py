"""The embedded engine, held against transformers' own attention and decoding."""

import asyncio
import platform
import random

import pytest

from evaluator.core.errors import EngineError
from evaluator.engines.answers import YesNo, choice_type, flag_type
from evaluator.engines.journal import Journal
from evaluator.engines.pool import open_models
from evaluator.engines.profile import load_profile
from evaluator.engines.protocol import Role
from evaluator.engines.weights.store import obtain
from tests.support.judging import OPINION, ask, question, use
from tests.support.weights import fake_weights, write_profile

pytestmark = pytest.mark.embedded
x86 = pytest.mark.skipif(platform.machine().lower() not in ("x86_64", "amd64"), reason="the int8 kernels are x86's")


@pytest.mark.parametrize(("family", "key_heads"), [("llama", 2), ("llama", 4), ("qwen3", 1)])
def test_every_path_of_the_tree_gets_the_logits_of_its_prompt_alone(family, key_heads, monkeypatch):
    import torch
    from transformers import AutoConfig, AutoModelForCausalLM

    from evaluator.engines.embedded.tree import ATTENTION, ROOT, TokenTree

    monkeypatch.setattr("evaluator.engines.embedded.tree.TOKENS_PER_PASS", 32)
    monkeypatch.setattr("evaluator.engines.embedded.tree._TOKENS_PER_VIEW", 5)

    def build(attention):
        torch.manual_seed(0)
        sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4}
        config = AutoConfig.for_model(
            family, vocab_size=8, num_key_value_heads=key_heads, initializer_range=0.3, **sizes
        )
        return AutoModelForCausalLM.from_config(config, attn_implementation=attention).eval()

    reference, tree, rng = build("eager"), TokenTree(build(ATTENTION)), random.Random(0)
    prefix = rng.choices(range(8), k=70)
    for kept in (60, 70, 3, 0, 65):
        prompts = [prefix[:kept] + rng.choices(range(2), k=rng.randint(1, 6)) for _ in range(4)]
        tree.prune(prompts[0][:-1])
        waiting = {tree.add(ROOT, prompt): prompt for prompt in prompts}
        while waiting:
            for slot, logits in tree.advance(list(waiting)).items():
                prompt = waiting.pop(slot)
                torch.testing.assert_close(logits, reference(torch.tensor([prompt])).logits[0, -1], atol=1e-3, rtol=0)
                if len(prompt) < kept + 6:
                    more = rng.choices(range(2), k=rng.randint(1, 3))
                    waiting[tree.add(slot, more)] = prompt + more


def test_tiny_answers_under_grammars_on_one_copy_of_the_prefix_and_writes_what_transformers_writes():
    from transformers import AutoModelForCausalLM, AutoTokenizer

    answers = [flag_type(range(1, 120)), flag_type([1, 12]), flag_type([]), choice_type([1, 2, 3], 2)]
    asked = [question(str(n), OPINION * 3, f"Question {n}?", answer) for n, answer in enumerate(answers)]

    async def work(judge):
        together = await asyncio.gather(*map(judge.ask, asked))
        await pool.forget()
        alone = await pool.judge(Role.GRADER_A, Journal()).ask(asked[1])
        word = await judge.ask(question("word", "Contracts bind.", "Yes or No?", YesNo))
        return together, alone, word, await judge.write("prose", "Contracts bind.", "Say why.", 12)

    together, alone, word, prose = use(pool := open_models("tiny", offline=True), work)
    calls = [result.calls[0] for result in (*together, alone)]
    assert [(call.status, call.retries) for call in calls] == [("ok", 0)] * 5
    assert sum(call.prompt_tokens - call.cached_tokens for call in calls[:4]) < calls[0].prompt_tokens + 50
    assert alone.calls[0].cached_tokens == 0
    assert alone.value == together[1].value
    assert alone.probability == pytest.approx(together[1].probability, abs=0.01)

    folder = obtain(load_profile("tiny").models["smollm2"], offline=True).folder
    tokenizer, model = (
        AutoTokenizer.from_pretrained(folder),
        AutoModelForCausalLM.from_pretrained(folder, dtype="float32"),
    )
    turn = [{"role": "user", "content": "Contracts bind.\n\nSay why."}]
    inputs = tokenizer.apply_chat_template(turn, add_generation_prompt=True, return_tensors="pt")
    written = model.generate(**inputs, max_new_tokens=12, do_sample=False)[0, prose.calls[0].prompt_tokens :]
    assert prose.value == tokenizer.decode(written, skip_special_tokens=True).strip()

    turn = [{"role": "user", "content": "Contracts bind.\n\nYes or No?"}]
    logits = model(**tokenizer.apply_chat_template(turn, add_generation_prompt=True, return_tensors="pt")).logits[0, -1]
    yes, no = (logits[tokenizer.convert_tokens_to_ids(each)].logsumexp(0) for each in (["Y", "Ye", "Yes"], ["N", "No"]))
    assert (word.log_odds, word.calls[0].output_tokens) == (pytest.approx((yes - no).item(), abs=0.01), 1)


def test_a_batch_that_outgrows_the_window_goes_in_turns_and_a_cancelled_one_leaves_the_model_loaded():
    tiny, told = load_profile("tiny"), []
    narrow = tiny.models["smollm2"].model_copy(update={"context_window": 200})
    asked = [question(str(n), "Contracts bind.", f"{n} " + "Why? " * 20, YesNo) for n in range(5)]

    async def work(judge):
        await judge.ask(asked[0])
        cancelled = asyncio.create_task(judge.write("prose", "", "Count to a hundred.", 100))
        await asyncio.sleep(0.1)
        cancelled.cancel()
        return await asyncio.gather(*map(pool.judge(Role.GRADER_A, Journal()).ask, asked)), await judge.ask(asked[4])

    pool = open_models(tiny.model_copy(update={"models": {"smollm2": narrow}}), offline=True, progress=told.append)
    together, alone = use(pool, work)
    assert sum(answer.calls[0].prompt_tokens - answer.calls[0].cached_tokens for answer in together) > 200
    assert together[4].log_odds == pytest.approx(alone.log_odds, abs=0.01)
    assert [event.stage for event in told].count("load") == 1


@x86
def test_int8_stays_close_to_float32_where_a_few_channels_are_huge_and_whatever_shares_the_batch():
    import torch

    from evaluator.engines.embedded.int8 import Int8Linear

    torch.manual_seed(0)
    weight, bias, tokens = torch.randn(96, 576), torch.randn(96), torch.randn(2, 9, 576)
    tokens[..., [3, 200]] *= 60
    tokens[0, 0], weight[5], weight[:, 7] = 0, 0, 0
    layer, exact = Int8Linear(weight.bfloat16(), bias), tokens @ weight.T + bias
    assert ((layer(tokens) - exact).norm(dim=-1) / exact.norm(dim=-1)).max() < 0.025
    torch.testing.assert_close(layer(tokens[1, 4]), layer(tokens)[1, 4])


@pytest.mark.parametrize("dtype", ["float32", pytest.param("int8", marks=x86)])
def test_a_classifiers_batch_gives_each_pair_what_transformers_gives_it_alone(tmp_path, dtype):
    import torch
    from transformers import AutoConfig, AutoModelForSequenceClassification

    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    labels = dict(enumerate(["CONTRADICTION", "NEUTRAL", "ENTAILMENT"]))
    config = AutoConfig.for_model(
        "deberta-v2", vocab_size=4, id2label=labels, pooler_hidden_size=64, initializer_range=0.1, **sizes
    )
    reference = AutoModelForSequenceClassification.from_config(config).eval()
    fake_weights(tmp_path / "own")
    reference.save_pretrained(fake_weights(tmp_path / "pairs"))
    classifier = {"repo": "firm/pairs", "folder": "pairs", "context_window": 128, "dtype": dtype}
    pool = open_models(write_profile(tmp_path, "transformers", top={"classifier": classifier}))
    reader, counts = pool.classifier(Journal()), (2, 30, 9, 128)
    *answers, long = use(pool, lambda _: asyncio.gather(*(reader.classify("", "word " * n, "word") for n in counts)))
    assert long.calls[0].status == "too_long"
    for count, answer in zip(counts, answers, strict=False):
        expected = reference(torch.zeros(1, count + 1, dtype=torch.long)).logits[0].log_softmax(0).tolist()
        found = [answer.value.contradiction, answer.value.neutral, answer.value.entailment]
        assert found == pytest.approx(expected, abs=0.05 if dtype == "int8" else 1e-4)


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ({"model_type": "mistral", "sliding_window": 64}, "full attention"),
        ({"model_type": "firm", "auto_map": {"AutoConfig": "code.Config"}}, "custom code"),
        ({"model_type": "llama", "num_hidden_layers": 1}, "cannot run here"),
    ],
)
def test_a_model_that_cannot_run_is_named_in_one_line(tmp_path, config, words):
    fake_weights(tmp_path / "own", config)
    with pytest.raises(EngineError, match=words) as error:
        ask(open_models(write_profile(tmp_path, "transformers")))
    assert "\n" not in error.value.message


def test_weights_with_a_tensor_missing_are_not_filled_in_at_random(tmp_path):
    import torch
    from safetensors.torch import save_file

    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2}
    folder = fake_weights(tmp_path / "own", {"model_type": "llama", **sizes})
    save_file({"model.norm.weight": torch.ones(8)}, folder / "model.safetensors")
    with pytest.raises(EngineError, match="its weights lack"):
        ask(open_models(write_profile(tmp_path, "transformers")))
