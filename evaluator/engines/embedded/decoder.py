"""Decoding a batch of requests, each under its own Outlines grammar."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import outlines
import torch
import transformers
from outlines.backends.outlines_core import OutlinesCoreBackend
from outlines_core import Index, Vocabulary

from evaluator.engines.embedded.tree import ATTENTION, ROOT, TokenTree
from evaluator.engines.probability import OPTIONS_PER_TOKEN, DecodedToken, flag_probabilities
from evaluator.engines.profile import Sampling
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
    max_tokens: int
    prompt_tokens: int
    grammar: _Grammar | None
    random: torch.Generator
    cached_tokens: int = 0
    tokens: list[int] = field(default_factory=list)
    steps: list[DecodedToken] = field(default_factory=list)
    ended: bool = False


class Decoder:
    def __init__(self, folder: Path, dtype: str, context_window: int, sampling: Sampling) -> None:
        model, tokenizer = _load(folder, dtype)
        ends = model.generation_config.eos_token_id
        self._tokenizer = tokenizer
        self._ends = {tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        vocabulary = OutlinesCoreBackend(outlines.from_transformers(model, tokenizer)).vocabulary
        self._indexes = lru_cache(64)(lambda regex: (Index(regex, vocabulary), Index(regex, _CHARACTERS)))
        self._tree = TokenTree(model)
        self._context_window = context_window
        self._sampling = sampling

    def decode(self, requests: Sequence[Request]) -> Iterator[list[tuple[int, Reply | PromptTooLong]]]:
        """After each forward pass, the requests that it finished, by index."""
        open_drafts: dict[int, _Draft] = {}
        finished: list[tuple[int, Reply | PromptTooLong]] = []

        def extend(draft: _Draft, parent: int, tokens: list[int]) -> None:
            tokens = tokens + self._forced_tokens(draft)
            if draft.ended or len(draft.tokens) >= draft.max_tokens:
                finished.append((draft.index, self._reply(draft)))
            else:
                open_drafts[self._tree.add(parent, tokens)] = draft

        for index, request in enumerate(requests):
            prompt = self._prompt(request)
            if len(prompt) + request.max_tokens > self._context_window:
                finished.append((index, PromptTooLong()))
                continue
            if not open_drafts:
                self._tree.prune(prompt[:-1])
            grammar = _Grammar(*self._indexes(request.regex)) if request.regex else None
            random = torch.Generator().manual_seed(self._sampling.seed)
            cached = self._tree.shared(prompt[:-1])
            extend(_Draft(index, request.max_tokens, len(prompt), grammar, random, cached), ROOT, prompt)
        while finished or open_drafts:
            yield finished
            finished = []
            if open_drafts:
                for slot, logits in self._tree.advance(list(open_drafts)).items():
                    draft = open_drafts.pop(slot)
                    extend(draft, slot, [self._choose(draft, logits)])

    def _prompt(self, request: Request) -> list[int]:
        turn = [{"role": "user", "content": request.prompt}]
        text = self._tokenizer.apply_chat_template(
            turn, add_generation_prompt=True, enable_thinking=False, tokenize=False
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
            draft.steps.append(DecodedToken(self._text(token), dict(options)))
            draft.grammar.advance(token, self._text(token))
        return token

    def _forced_tokens(self, draft: _Draft) -> list[int]:
        """Write what the grammar leaves no choice about, so that it costs no pass of its own."""
        if draft.grammar is None or draft.ended:
            return []
        text, draft.ended = draft.grammar.forced()
        if draft.ended:
            draft.steps.append(DecodedToken(text, {}))
            draft.tokens += self._tokenizer.encode(text, add_special_tokens=False)
            return []
        # The closing punctuation is left to the model. Its tokens run on into the choice, as `":[]` does, and one
        # that was cut short would tilt that choice.
        forced = []
        for token in self._tokenizer.encode(_CLOSING.sub("", text), add_special_tokens=False):
            if not draft.grammar.advance(token, self._text(token)):
                break
            draft.steps.append(DecodedToken(self._text(token), {}))
            forced.append(token)
        draft.tokens += forced
        return forced

    def _text(self, token: int) -> str:
        return str(self._tokenizer.decode([token]))

    def _reply(self, draft: _Draft) -> Reply:
        prose = None if draft.grammar else self._tokenizer.decode(draft.tokens, skip_special_tokens=True)
        return Reply(
            text=prose or "".join(step.text for step in draft.steps),
            truncated=not draft.ended,
            prompt_tokens=draft.prompt_tokens,
            cached_tokens=draft.cached_tokens,
            output_tokens=len(draft.tokens),
            probabilities=flag_probabilities(draft.steps),
        )


def _load(folder: Path, dtype: str) -> tuple[Any, Any]:
    library: Any = transformers
    library.logging.set_verbosity_error()
    library.logging.disable_progress_bar()
    local = {"local_files_only": True, "trust_remote_code": False}
    _require_plain_attention(library.AutoConfig.from_pretrained(folder, **local))
    model, loading = library.AutoModelForCausalLM.from_pretrained(
        folder, dtype=dtype, use_safetensors=True, attn_implementation=ATTENTION, output_loading_info=True, **local
    )
    if missing := loading["missing_keys"]:  # transformers fills them with random numbers, and only warns.
        raise ValueError(f"its weights lack {min(missing)}")
    return model, library.AutoTokenizer.from_pretrained(folder, **local)


def _require_plain_attention(config: Any) -> None:
    layers = getattr(config, "layer_types", None)
    windowed = set(layers) != {"full_attention"} if layers else getattr(config, "sliding_window", None)
    if windowed or config.get_text_config() is not config:
        raise ValueError("the embedded engine runs text models with full attention, such as Llama and Qwen3; use vLLM")
