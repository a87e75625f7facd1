"""Why the embedded engine's int8 runs on oneDNN: one 2,048 × 8,192 layer on 256 tokens, by each library, on one core.

    python scripts/benchmark_kernels.py [--ggml FOLDER]

torchao and OpenVINO are measured if they are installed. `--ggml` names the folder of libggml-base.so and
libggml-cpu.so, from llama.cpp built with GGML_NATIVE=ON.
"""

import argparse
import ctypes
import importlib.util
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import torch

from evaluator.engines.embedded.int8 import Int8Linear

TOKENS, INPUTS, OUTPUTS = 256, 2048, 8192
Kernel = Callable[[], object]


def with_torchao(weight: torch.Tensor, tokens: torch.Tensor) -> Kernel:
    from torchao.quantization import Int8DynamicActivationInt8WeightConfig, quantize_

    layer = torch.nn.Sequential(torch.nn.Linear(INPUTS, OUTPUTS, bias=False))
    layer[0].weight.data = weight.clone()
    quantize_(layer, Int8DynamicActivationInt8WeightConfig())
    return partial(layer, tokens)


def with_openvino(weight: torch.Tensor, tokens: torch.Tensor) -> Kernel:
    """int8 weights, the form in which OpenVINO runs language models."""
    sys.modules["openvino_telemetry"] = None  # So that it reports nothing.
    import openvino
    from openvino import opset13 as ops

    scales = weight.abs().amax(1, keepdim=True) / 127
    integers = ops.constant((weight / scales).round().to(torch.int8).numpy())
    given = ops.parameter([-1, INPUTS], openvino.Type.f32)
    weights = ops.multiply(ops.convert(integers, "f32"), ops.constant(scales.numpy()))
    model = openvino.Model([ops.matmul(given, weights, False, True)], [given])
    return partial(openvino.Core().compile_model(model, "CPU", {"INFERENCE_NUM_THREADS": 1}), [tokens.numpy()])


def with_ggml(folder: Path, weight: torch.Tensor, tokens: torch.Tensor) -> Kernel:
    class Start(ctypes.Structure):
        _fields_ = (("size", ctypes.c_size_t), ("buffer", ctypes.c_void_p), ("no_alloc", ctypes.c_bool))

    ctypes.CDLL(folder / "libggml-base.so", ctypes.RTLD_GLOBAL)
    library, float32, q8_0 = ctypes.CDLL(folder / "libggml-cpu.so"), 0, 8

    def call(name: str, *arguments: Any) -> Any:
        function = getattr(library, f"ggml_{name}")
        function.restype = ctypes.c_int64
        return function(*(ctypes.c_int64(each) if isinstance(each, int) else each for each in arguments))

    call("cpu_init")
    context = call("init", Start(2**28, None, False))
    left = call("new_tensor_2d", context, q8_0, INPUTS, OUTPUTS)
    right = call("new_tensor_2d", context, float32, INPUTS, TOKENS)
    call("quantize_chunk", q8_0, weight.data_ptr(), call("get_data", left), 0, OUTPUTS, INPUTS, None)
    ctypes.memmove(call("get_data", right), tokens.data_ptr(), tokens.nbytes)
    call("build_forward_expand", graph := call("new_graph", context), call("mul_mat", context, left, right))
    return partial(call, "graph_compute_with_ctx", context, graph, 1)


def cpu_seconds(kernel: Kernel) -> float:
    start = time.process_time()
    kernel()
    return time.process_time() - start


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--ggml", type=Path)
    ggml = parser.parse_args().ggml
    torch.set_num_threads(1)
    weight, tokens = torch.randn(OUTPUTS, INPUTS) / 50, torch.randn(TOKENS, INPUTS)
    kernels: dict[str, Kernel] = {
        "float32": lambda: tokens @ weight.T,
        "oneDNN, as the engine uses it": partial(Int8Linear(weight, None), tokens),
    }
    for name, build in (("torchao", with_torchao), ("openvino", with_openvino)):
        if importlib.util.find_spec(name):
            kernels[name] = build(weight, tokens)
    if ggml:
        kernels["llama.cpp Q8_0"] = with_ggml(ggml, weight, tokens)
    rounds = [{name: cpu_seconds(kernel) for name, kernel in kernels.items()} for _ in range(4)]
    best = {name: min(each[name] for each in rounds) for name in kernels}
    for name, seconds in best.items():
        print(f"{name}: {best['float32'] / seconds:.2f} times float32's speed")


if __name__ == "__main__":
    main()
