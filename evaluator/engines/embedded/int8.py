"""Linear layers in 8-bit integers, on the oneDNN kernels that torch comes with.

Weights have a scale for each output and activations one for each token, so no token's rounding depends on its batch.
A few input channels are far larger than the rest, and would leave those no precision. Two changes of basis that cancel
out in the product even them out first: each channel is scaled by the size of its weights (as in SmoothQuant), and
blocks of channels are mixed by a Hadamard matrix (as in QuaRot). Neither needs calibration data.
"""

import math
from functools import cache

import torch
from torch import Tensor, nn

_BLOCK = 64
_ROWS_AT_ONCE = 64
_ZERO_POINT = 128
_TINY = 1e-12


class Int8Linear(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        sample = weight[:: max(len(weight) // 256, 1)].float()
        sizes = sample.square().sum(0).sqrt_()
        self._smoothing = sizes.clamp(min=float(sizes.mean()) / 100 + _TINY).sqrt()
        integers, self._scales = torch.empty(weight.shape, dtype=torch.int8), torch.empty(len(weight))
        for start in range(0, len(weight), _ROWS_AT_ONCE):  # So few rows stay in the processor's cache.
            rows = slice(start, start + _ROWS_AT_ONCE)
            integers[rows], self._scales[rows] = _rounded_rows(_mixed(weight[rows].float() / self._smoothing))
        self._packed = torch.ops.onednn.qlinear_prepack(integers, None)
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        self._bias = None if bias is None else bias.detach().float()

    def forward(self, inputs: Tensor) -> Tensor:
        tokens = _mixed(inputs.reshape(-1, inputs.shape[-1]) * self._smoothing)
        scales = _largest(tokens).div_(127)
        integers = tokens.div_(scales).add_(_ZERO_POINT + 0.5).to(torch.uint8)
        outputs: Tensor = torch.ops.onednn.qlinear_pointwise(
            integers,
            1.0,
            _ZERO_POINT,
            self._packed,
            self._scales,
            self._zeros,
            None,
            1.0,
            0,
            torch.float32,
            "none",
            [],
            "",
        ).mul_(scales)
        return (outputs if self._bias is None else outputs.add_(self._bias)).reshape(*inputs.shape[:-1], -1)


def _rounded_rows(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Without VNNI a processor adds two neighbouring products in 16 bits, so neighbours' sums must fit 8 bits too."""
    scales = torch.maximum(_largest(rows), _largest(rows[:, :-1] + rows[:, 1:])) / 127
    return rows.div_(scales).round_(), scales[:, 0]


def _largest(rows: Tensor) -> Tensor:
    return torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp_(min=_TINY)


def _mixed(rows: Tensor) -> Tensor:
    block = math.gcd(rows.shape[1], _BLOCK)
    return (rows.reshape(-1, block) @ _rotation(block)).reshape(rows.shape)


@cache
def _rotation(size: int) -> Tensor:
    """The Hadamard matrix of `size`, a power of two, scaled so that it is its own inverse."""
    if size == 1:
        return torch.ones(1, 1)
    return torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]) / math.sqrt(2), _rotation(size // 2))
