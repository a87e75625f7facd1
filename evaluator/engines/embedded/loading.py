"""Reads a model from its verified folder, in the arithmetic that it is to run in."""

from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors import safe_open
from torch import Tensor, nn

from evaluator.engines.embedded.engine import LoadStep
from evaluator.engines.embedded.int8 import Int8Linear
from evaluator.engines.weights.lock import weight_files

LOCAL: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}


class _StoredEmbedding(nn.Module):
    """Leaves the table in its file, from which only the rows that are looked up reach memory."""

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self._table = table

    def forward(self, tokens: Tensor) -> Tensor:
        return self._table[tokens].float()


def load_model(kind: Any, folder: Path, dtype: str, step: LoadStep, **options: Any) -> Any:
    """`kind` is one of transformers' `AutoModelFor…` classes."""
    library: Any = transformers
    library.logging.set_verbosity_error()
    library.logging.disable_progress_bar()
    stored = "auto" if dtype == "int8" else dtype
    model, loading = kind.from_pretrained(
        folder, dtype=stored, use_safetensors=True, output_loading_info=True, **LOCAL, **options
    )
    if missing := loading["missing_keys"]:  # transformers fills them with random numbers, and only warns.
        raise ValueError(f"its weights lack {min(missing)}")
    return _quantized(model, folder, step) if dtype == "int8" else model


@torch.no_grad()
def _quantized(model: Any, folder: Path, step: LoadStep) -> Any:
    """The linear layers of the model's blocks in int8, and the rest in float32."""
    files = {name: path for path in weight_files(folder) for name in _tensor_names(path)}
    blocks = tuple(f"{name}." for name, module in model.named_modules() if isinstance(module, nn.ModuleList))
    linear = [name for name, module in model.named_modules() if isinstance(module, nn.Linear)]
    names = [name for name in linear if name.startswith(blocks) and f"{name}.weight" in files]
    for done, name in enumerate(names, 1):
        # Read through the model's own mapping of the file, the 16-bit weights would all stay in memory.
        with safe_open(files[f"{name}.weight"], "pt") as file:
            model.set_submodule(name, Int8Linear(file.get_tensor(f"{name}.weight"), model.get_submodule(name).bias))
        step(done, len(names))
    if type(embedding := model.get_input_embeddings()) is nn.Embedding:
        model.set_input_embeddings(_StoredEmbedding(embedding.weight.data))
    return model.float()


def _tensor_names(path: Path) -> list[str]:
    file: Any = safe_open(path, "pt")
    return list(file.keys())
