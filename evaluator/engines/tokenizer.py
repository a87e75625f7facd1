"""A model's tokenizer, read from its folder, so that counting loads no model."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from tokenizers import Tokenizer

from evaluator.core.errors import EngineError
from evaluator.core.types import Text
from evaluator.engines.controls import AddedTokens
from evaluator.engines.protocol import Request


class LocalTokenizer:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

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
        return read_tokenizer(self._folder)


def read_tokenizer(folder: Path) -> Tokenizer:
    path = folder / "tokenizer.json"
    try:
        tokenizer: Tokenizer = Tokenizer.from_file(str(path))
    except Exception as error:  # The library raises nothing narrower.
        unusable = Text(ko="{path}: 토크나이저 파일이 아닙니다({cause}).", en="{path}: not a tokenizer ({cause}).")
        raise EngineError("MODEL_UNUSABLE", unusable.format(path=path, cause=error)) from None
    # The file may ask for truncation, which would make a long prompt look short.
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer
