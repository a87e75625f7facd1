"""A model's tokenizer, read from its folder, so that counting loads no model."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from tokenizers import Tokenizer

from evaluator.core.errors import EngineError
from evaluator.engines.controls import AddedTokens
from evaluator.engines.protocol import Request


class LocalTokenizer:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "tokenizer.json"

    def count(self, text: str) -> int:
        return len(self._tokenizer.encode(self._added.defuse(text), add_special_tokens=False))

    def defused(self, request: Request) -> Request:
        """`request` with none of this model's added tokens left whole."""
        return replace(request, prefix=self._added.defuse(request.prefix), suffix=self._added.defuse(request.suffix))

    @cached_property
    def _added(self) -> AddedTokens:
        return AddedTokens(token.content for token in self._tokenizer.get_added_tokens_decoder().values())

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        try:
            tokenizer: Tokenizer = Tokenizer.from_file(str(self._path))
        except Exception as error:  # The library raises nothing narrower.
            raise EngineError("MODEL_UNUSABLE", f"{self._path}: not a tokenizer ({error}).") from None
        # The file may ask for truncation, which would make a long prompt look short.
        tokenizer.no_truncation()
        tokenizer.no_padding()
        return tokenizer
