"""The embedded engine, held against transformers' own attention and decoding."""

import asyncio
import random

import pytest

from evaluator.core.errors import EngineError
from evaluator.engines.answers import choice_type, flag_type
from evaluator.engines.pool import open_pool
from evaluator.engines.profile import load_profile
from evaluator.engines.weights.store import obtain
from tests.support.judging import OPINION, ask, question, use
from tests.support.weights import fake_weights, write_profile

pytestmark = pytest.mark.embedded


@pytest.mark.parametrize(("family", "key_heads"), [("llama", 2), ("llama", 4), ("qwen3", 1)])
def test_every_path_of_the_tree_gets_the_logits_of_its_prompt_alone(family, key_heads, monkeypatch):
    import torch
    from transformers import AutoConfig, AutoModelForCausalLM

    from evaluator.engines.embedded.tree import ATTENTION, ROOT, TokenTree

    monkeypatch.setattr("evaluator.engines.embedded.tree.TOKENS_PER_PASS", 32)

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
        alone = await judge.ask(question("alone", OPINION * 3, "Question 1?", answers[1]))
        return together, alone, await judge.write("prose", "Contracts bind.", "Say why.", 12)

    together, alone, prose = use(open_pool("tiny", offline=True), work)
    calls = [result.calls[0] for result in (*together, alone)]
    assert [(call.status, call.retries) for call in calls] == [("ok", 0)] * 5
    assert sum(call.prompt_tokens - call.cached_tokens for call in calls) < calls[0].prompt_tokens + 50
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
        ask(open_pool(write_profile(tmp_path, "transformers")))
    assert "\n" not in error.value.message


def test_weights_with_a_tensor_missing_are_not_filled_in_at_random(tmp_path):
    import torch
    from safetensors.torch import save_file

    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2}
    folder = fake_weights(tmp_path / "own", {"model_type": "llama", **sizes})
    save_file({"model.norm.weight": torch.ones(8)}, folder / "model.safetensors")
    with pytest.raises(EngineError, match="its weights lack"):
        ask(open_pool(write_profile(tmp_path, "transformers")))
