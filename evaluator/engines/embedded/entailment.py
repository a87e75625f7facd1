"""Reads pairs of texts with an entailment classifier, in batches of like length."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from tokenizers import Encoding, Tokenizer
from transformers import AutoModelForSequenceClassification

from evaluator.engines.classifier import RELATIONS, Entailment
from evaluator.engines.embedded.engine import Finished, LoadStep
from evaluator.engines.embedded.loading import load_model
from evaluator.engines.protocol import PromptTooLong, Reply, Request
from evaluator.engines.tokenizer import read_tokenizer

_TOKENS_PER_PASS = 1024


class PairReader:
    def __init__(self, folder: Path, dtype: str, window: int, step: LoadStep) -> None:
        self._model = load_model(AutoModelForSequenceClassification, folder, dtype, step)
        config = self._model.config
        self._labels = [config.id2label[index].lower() for index in range(config.num_labels)]
        if sorted(self._labels) != sorted(RELATIONS):
            raise ValueError(f"a classifier's labels must be {', '.join(RELATIONS)}")
        self._folder, self._window = folder, window
        self._tokenizer: Tokenizer = read_tokenizer(folder)

    def answer(self, requests: Sequence[Request]) -> Iterator[Finished]:
        pairs = [self._tokenizer.encode(request.prefix, request.suffix) for request in requests]
        yield [(index, PromptTooLong()) for index, pair in enumerate(pairs) if len(pair) > self._window]
        waiting = sorted((i for i, pair in enumerate(pairs) if len(pair) <= self._window), key=lambda i: -len(pairs[i]))
        while waiting:
            count = max(_TOKENS_PER_PASS // len(pairs[waiting[0]]), 1)
            batch, waiting = waiting[:count], waiting[count:]
            yield list(zip(batch, self._read([pairs[index] for index in batch]), strict=True))

    def forget(self) -> None:
        self._tokenizer = read_tokenizer(self._folder)

    @torch.inference_mode()
    def _read(self, pairs: Sequence[Encoding]) -> list[Reply]:
        """The first pair is the longest."""
        lengths = [len(pair) for pair in pairs]
        for pair in pairs:
            pair.pad(lengths[0], pad_id=self._model.config.pad_token_id or 0)
        inputs = {"input_ids": [pair.ids for pair in pairs], "attention_mask": [pair.attention_mask for pair in pairs]}
        if getattr(self._model.config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = [pair.type_ids for pair in pairs]
        logits = self._model(**{name: torch.tensor(rows) for name, rows in inputs.items()}).logits
        return [
            Reply(text=Entailment(**dict(zip(self._labels, row, strict=True))).model_dump_json(), prompt_tokens=length)
            for row, length in zip(logits.float().log_softmax(1).tolist(), lengths, strict=True)
        ]
