"""Folders of weights and profile files, made small."""

import json

import yaml
from tokenizers import AddedToken, Tokenizer, models, pre_tokenizers


def fake_weights(folder, config=None):
    """The files of a model, with a real tokenizer that counts words and has one oddly shaped control token."""
    folder.mkdir(parents=True)
    tokenizer = Tokenizer(models.WordLevel({"?": 0}, unk_token="?"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.add_special_tokens([AddedToken("]~b]")])
    tokenizer.enable_truncation(4)
    tokenizer.save(str(folder / "tokenizer.json"))
    (folder / "config.json").write_text(json.dumps(config or {}), encoding="utf-8")
    (folder / "model.safetensors").write_bytes(b"weights of " + folder.name.encode())
    return folder


def write_profile(folder, engine="vllm", names=("own",), top=None, **model):
    """A profile file in `folder`, each of whose models has its weights in the subfolder of its name."""
    slots = {name: {"repo": f"firm/{name}", "folder": name, "context_window": 4096, **model} for name in names}
    path = folder / "firm.yaml"
    path.write_text(
        yaml.safe_dump({"name": "firm", "engine": engine, "models": slots, **(top or {})}), encoding="utf-8"
    )
    return path
