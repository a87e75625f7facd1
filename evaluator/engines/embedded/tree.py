"""A key-value cache shaped as a tree of tokens: text that prompts share is one path, and is computed once.

Each token has a slot. The trunk is the first prompt of a batch, in the first slots; it outlives the batch. The other
prompts branch off it or off each other, and a mask lets each token see only its own ancestors.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from transformers import AttentionInterface, PreTrainedModel

ATTENTION = "token_tree"
ROOT = -1
TOKENS_PER_PASS = 256
"""More is slower: the allocator then hands each large activation back to the system, and faults it in again."""
_TOKENS_PER_VIEW = 128


class _View(NamedTuple):
    """Some tokens of a pass, the slots that any of them sees, and which sees which."""

    rows: slice
    slots: slice | Tensor
    mask: Tensor


class TokenTree:
    def __init__(self, model: PreTrainedModel) -> None:
        self._model = model
        heads = model.config.num_attention_heads
        self._group = heads // (getattr(model.config, "num_key_value_heads", None) or heads)
        self.clear()

    def __len__(self) -> int:
        return len(self._tokens)

    def clear(self) -> None:
        self._tokens: list[int] = []
        self._children: dict[tuple[int, int], int] = {}
        self._trunk = 0
        self._paths: dict[int, tuple[int, tuple[int, ...]]] = {}
        self._computed = 0
        self._layers: dict[int, Tensor] = {}

    def prune(self, prompt: Sequence[int]) -> None:
        """Keep only as much of the trunk as `prompt` begins with."""
        limit = min(self._trunk, self._computed, len(prompt))
        kept = next((slot for slot in range(limit) if self._tokens[slot] != prompt[slot]), limit)
        self._tokens, self._paths, self._trunk, self._computed = self._tokens[:kept], {}, kept, kept
        self._children = {(slot - 1, token): slot for slot, token in enumerate(self._tokens)}

    def shared(self, prompt: Sequence[int]) -> int:
        """How many of the first tokens of `prompt` the tree has."""
        slot = ROOT
        for count, token in enumerate(prompt):
            if (slot, token) not in self._children:
                return count
            slot = self._children[slot, token]
        return len(prompt)

    def add(self, parent: int, tokens: Sequence[int]) -> int:
        """Hang `tokens` under `parent`. The last one's slot is returned, and is always new, so that it gets logits."""
        for token in tokens[:-1]:
            known = self._children.get((parent, token))
            parent = self._grow(parent, token) if known is None else known
        return self._grow(parent, tokens[-1])

    @torch.inference_mode()
    def advance(self, wanted: Sequence[int]) -> dict[int, Tensor]:
        """One forward pass over the oldest tokens not yet computed; the logits of those among `wanted`."""
        slots = range(self._computed, min(len(self._tokens), self._computed + TOKENS_PER_PASS))
        reached = [slot for slot in wanted if slot in slots]
        paths = [self._path(slot) for slot in slots]
        logits = self._model(
            input_ids=torch.tensor([self._tokens[slots.start : slots.stop]]),
            position_ids=torch.tensor([[trunk + len(branch) - 1 for trunk, branch in paths]]),
            logits_to_keep=torch.tensor([slot - slots.start for slot in reached], dtype=torch.long),
            use_cache=False,
            tree=self,
            tree_views=[self._view(paths, start) for start in range(0, len(paths), _TOKENS_PER_VIEW)],
        ).logits
        self._computed = slots.stop
        return dict(zip(reached, logits[0].float(), strict=True))

    def store(self, layer: int, keys: Tensor, values: Tensor) -> Tensor:
        """Write this pass's keys and values in place, and return all of the layer's so far, stacked."""
        new = torch.stack((keys, values))
        start, stop = self._computed, self._computed + new.shape[-2]
        held = self._layers.get(layer, new[..., :0, :])
        if held.shape[-2] < stop:
            larger = new.new_empty((*new.shape[:-2], len(self._tokens) + TOKENS_PER_PASS, new.shape[-1]))
            larger[..., :start, :] = held[..., :start, :]
            held = self._layers[layer] = larger
        held[..., start:stop, :] = new
        return held[..., :stop, :]

    def _view(self, paths: Sequence[tuple[int, tuple[int, ...]]], start: int) -> _View:
        """Other prompts' branches are left out, so that a batch's attention grows no faster than the batch."""
        rows = slice(start, start + _TOKENS_PER_VIEW)
        longest = max(trunk for trunk, _ in paths[rows])
        seen = [*range(longest), *sorted({slot for _, branch in paths[rows] for slot in branch})]
        column = {slot: place for place, slot in enumerate(seen[longest:], longest)}
        mask = torch.full((len(paths[rows]), len(seen)), -torch.inf, dtype=self._model.dtype)
        for row, (trunk, branch) in zip(mask, paths[rows], strict=True):
            row[:trunk] = 0
            row[[column[slot] for slot in branch]] = 0
        slots = slice(len(seen)) if seen[-1] == len(seen) - 1 else torch.tensor(seen)
        return _View(rows, slots, mask.repeat(self._group, 1))

    def _grow(self, parent: int, token: int) -> int:
        slot = len(self._tokens)
        self._tokens.append(token)
        self._children[parent, token] = slot
        if slot == self._trunk == parent + 1:
            self._trunk += 1
        else:
            trunk, branch = self._path(parent)
            self._paths[slot] = (trunk, (*branch, slot))
        return slot

    def _path(self, slot: int) -> tuple[int, tuple[int, ...]]:
        """What a token sees: so many slots of the trunk, then these."""
        return self._paths.get(slot, (slot + 1, ()))


def _attend(
    module: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    *_: object,
    tree: TokenTree,
    tree_views: Sequence[_View],
    **options: Any,
) -> tuple[Tensor, None]:
    held = tree.store(module.layer_idx, key, value)
    output = torch.empty_like(query)
    for rows, slots, mask in tree_views:
        keys, values = held[..., slots, :]
        # Query heads that share a key head go in as one, so that the keys are read once for all of them.
        packed = query[:, :, rows].reshape(1, key.shape[1], -1, query.shape[-1])
        seen = torch.nn.functional.scaled_dot_product_attention(
            packed, keys, values, mask, scale=options.get("scaling")
        )
        output[:, :, rows] = seen.reshape(1, query.shape[1], -1, query.shape[-1])
    return output.transpose(1, 2), None


AttentionInterface.register(ATTENTION, _attend)
