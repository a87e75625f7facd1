"""Decoding a batch of requests, each under its own Outlines grammar."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import outlines
import torch
from outlines.backends.outlines_core import OutlinesCoreBackend
from outlines_core import Index, Vocabulary
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

from evaluator.engines.answers import YES_NO, yes_or_no
from evaluator.engines.embedded.engine import Finished, LoadStep
from evaluator.engines.embedded.loading import LOCAL, load_model
from evaluator.engines.embedded.tree import ATTENTION, ROOT, TokenTree
from evaluator.engines.probability import OPTIONS_PER_TOKEN, DecodedToken, flag_log_odds
from evaluator.engines.profile import Model, Sampling
from evaluator.engines.protocol import PromptTooLong, Reply, Request

_END = 0
_CHARACTERS = Vocabulary(_END, {chr(code): [code] for code in range(1, 128)})
_CLOSING = re.compile(r"\W+$|\w+$")


class _Grammar:
    """A reply's place in its regex, by token for the mask and by character for the text that cannot differ."""

    def __init__(self, by_token: Index, by_character: Index) -> None:
        self._by_token, self._token_state = by_token, by_token.get_initial_state()
        self._by_character, self._character_state = by_character, by_character.get_initial_state()

    def allowed(self) -> list[int]:
        return sorted(self._by_token.get_allowed_tokens(self._token_state) or ())

    def advance(self, token: int, text: str) -> bool:
        if (state := self._by_token.get_next_state(self._token_state, token)) is None:
            return False
        self._token_state = state
        for character in text:
            self._character_state = self._by_character.get_next_state(self._character_state, ord(character))
        return True

    def forced(self) -> tuple[str, bool]:
        """The text that must come next, and whether the reply ends with it."""
        text, state = "", self._character_state
        while len(codes := self._by_character.get_allowed_tokens(state)) == 1 and codes != [_END]:
            text, state = text + chr(codes[0]), self._by_character.get_next_state(state, codes[0])
        return text, codes == [_END]


@dataclass
class _Draft:
    index: int
    request: Request
    prompt_tokens: int
    grammar: _Grammar | None
    random: torch.Generator
    cached_tokens: int = 0
    tokens: list[int] = field(default_factory=list)
    steps: list[DecodedToken] = field(default_factory=list)
    ended: bool = False


class Decoder:
    def __init__(self, folder: Path, dtype: str, settings: Model, sampling: Sampling, step: LoadStep) -> None:
        _require_plain_attention(AutoConfig.from_pretrained(folder, **LOCAL))
        model = load_model(AutoModelForCausalLM, folder, dtype, step, attn_implementation=ATTENTION)
        tokenizer: Any = AutoTokenizer.from_pretrained(folder, **LOCAL)
        ends = model.generation_config.eos_token_id
        self._tokenizer = tokenizer
        self._ends = {tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        vocabulary = OutlinesCoreBackend(outlines.from_transformers(model, tokenizer)).vocabulary
        self._indexes = lru_cache(64)(lambda regex: (Index(regex, vocabulary), Index(regex, _CHARACTERS)))
        self._tree = TokenTree(model)
        self._window, self._system_prompt, self._folder = settings.context_window, settings.system_prompt, folder
        self._sampling = sampling

    def answer(self, requests: Sequence[Request]) -> Iterator[Finished]:
        prompts = [(index, request, self._prompt(request)) for index, request in enumerate(requests)]
        too_long = {index for index, request, prompt in prompts if len(prompt) + request.max_tokens > self._window}
        yield [(index, PromptTooLong()) for index in too_long]
        waiting = deque(each for each in prompts if each[0] not in too_long)
        while waiting:
            yield from self._decode(waiting)

    def _decode(self, waiting: deque[tuple[int, Request, list[int]]]) -> Iterator[Finished]:
        """Takes as many of `waiting` as one context window holds together, which bounds the cache's memory."""
        open_drafts: dict[int, _Draft] = {}
        finished: Finished = []

        def extend(draft: _Draft, parent: int, tokens: list[int]) -> None:
            tokens = tokens + self._forced_tokens(draft)
            if draft.ended or len(draft.tokens) >= draft.request.max_tokens:
                finished.append((draft.index, self._reply(draft)))
            else:
                open_drafts[self._tree.add(parent, tokens)] = draft

        self._tree.prune(waiting[0][2][:-1])
        while waiting:
            index, request, prompt = waiting[0]
            cached = self._tree.shared(prompt[:-1])
            if open_drafts and len(self._tree) + len(prompt) - cached > self._window:
                break
            waiting.popleft()
            grammar = _Grammar(*self._indexes(request.regex)) if request.regex else None
            random = torch.Generator().manual_seed(self._sampling.seed)
            extend(_Draft(index, request, len(prompt), grammar, random, cached), ROOT, prompt)
        while finished or open_drafts:
            yield finished
            finished = []
            if open_drafts:
                for slot, logits in self._tree.advance(list(open_drafts)).items():
                    draft = open_drafts.pop(slot)
                    extend(draft, slot, [self._choose(draft, logits)])

    def forget(self) -> None:
        self._tree.clear()
        self._tokenizer = AutoTokenizer.from_pretrained(self._folder, **LOCAL)  # It caches the words that it has seen.

    def _prompt(self, request: Request) -> list[int]:
        text = self._tokenizer.apply_chat_template(
            request.messages(self._system_prompt),
            add_generation_prompt=True,
            enable_thinking=False,
            tokenize=False,
        )
        return list(self._tokenizer.encode(text, add_special_tokens=False))

    def _choose(self, draft: _Draft, logits: torch.Tensor) -> int:
        allowed = torch.tensor(draft.grammar.allowed()) if draft.grammar else torch.arange(len(logits))
        logprobs = logits[allowed].log_softmax(0)
        if temperature := self._sampling.temperature:
            pick = torch.multinomial((logprobs / temperature).softmax(0), 1, generator=draft.random)
        else:
            pick = logprobs.argmax()
        token = int(allowed[pick])
        draft.tokens.append(token)
        if token in self._ends:
            draft.ended = True
        elif draft.grammar:
            top = logprobs.topk(min(OPTIONS_PER_TOKEN, len(allowed)))
            options = zip(map(self._text, allowed[top.indices].tolist()), top.values.tolist(), strict=True)
            draft.steps.append(DecodedToken(self._text(token), list(options)))
            draft.grammar.advance(token, self._text(token))
        return token

    def _forced_tokens(self, draft: _Draft) -> list[int]:
        """Write what the grammar leaves no choice about, so that it costs no pass of its own."""
        if draft.grammar is None or draft.ended:
            return []
        text, draft.ended = draft.grammar.forced()
        if draft.ended:
            draft.steps.append(DecodedToken(text, ()))
            draft.tokens += self._tokenizer.encode(text, add_special_tokens=False)
            return []
        # The closing punctuation is left to the model. Its tokens run on into the choice, as `":[]` does, and one
        # that was cut short would tilt that choice.
        forced = []
        for token in self._tokenizer.encode(_CLOSING.sub("", text), add_special_tokens=False):
            if not draft.grammar.advance(token, self._text(token)):
                break
            draft.steps.append(DecodedToken(self._text(token), ()))
            forced.append(token)
        draft.tokens += forced
        return forced

    def _text(self, token: int) -> str:
        return str(self._tokenizer.decode([token]))

    def _reply(self, draft: _Draft) -> Reply:
        reply = Reply(
            text="".join(step.text for step in draft.steps)
            if draft.grammar
            else self._tokenizer.decode(draft.tokens, skip_special_tokens=True),
            truncated=not draft.ended,
            prompt_tokens=draft.prompt_tokens,
            cached_tokens=draft.cached_tokens,
            output_tokens=len(draft.tokens),
            log_odds=flag_log_odds(draft.steps),
        )
        return yes_or_no(reply, draft.steps) if draft.request.regex == YES_NO else reply


def _require_plain_attention(config: Any) -> None:
    layers = getattr(config, "layer_types", None)
    windowed = set(layers) != {"full_attention"} if layers else getattr(config, "sliding_window", None)
    if windowed or config.get_text_config() is not config:
        raise ValueError("the embedded engine runs text models with full attention, such as Llama and Qwen3; use vLLM")
