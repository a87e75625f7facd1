import math
from collections.abc import Iterator, Sequence

from evaluator.engines import machine
from evaluator.engines.diagnostic import Diagnostic
from evaluator.engines.machine import Gpu
from evaluator.engines.profile import Model, Profile


def diagnose(profile: Profile) -> Iterator[Diagnostic]:
    if cards := machine.gpus():
        yield from (check_gpus(model, cards) for model in profile.models.values())
    else:
        yield check_gpus(max(profile.models.values(), key=lambda model: model.memory_gb), cards)


def check_gpus(model: Model, cards: Sequence[Gpu]) -> Diagnostic:
    parallel = model.parallel
    each = model.memory_gb / (parallel.tensor * parallel.pipeline)
    need = f"{model.repo} needs {parallel.gpus} × {each:.0f} GB"
    if not cards:
        advice = "Install the NVIDIA driver, or use --profile cpu or --server."
        return Diagnostic(name="gpu", status="failed", message=f"{need}, and nvidia-smi finds no GPU. {advice}")
    if len(cards) < parallel.gpus:
        if parallel.backend == "ray":
            advice = "See with `ray status` that the cluster has the rest."
            return Diagnostic(name="gpu", status="warning", message=f"{need}; this node has {len(cards)}. {advice}")
        advice = "Lower 'parallel' in the profile."
        return Diagnostic(name="gpu", status="failed", message=f"{need}; this machine has {len(cards)}. {advice}")
    used, share = cards[: parallel.gpus], model.gpu_memory_utilization
    smallest = min(used, key=lambda card: card.total_gb)
    if not smallest.total_gb:
        return Diagnostic(
            name="gpu", status="warning", message=f"{need}; {smallest.name} reports no memory. Try a run."
        )
    has = f"{need}; {smallest.name} gives it {smallest.total_gb * share:.0f} GB"
    if smallest.total_gb * share < each:
        split = 2 ** math.ceil(math.log2(model.memory_gb / (smallest.total_gb * share)))
        spread = f"Set 'parallel: {{tensor: {split}}}' in the profile, or name" if split <= len(cards) else "Name"
        return Diagnostic(
            name="gpu", status="failed", message=f"{has}. {spread} a smaller or quantized model in a profile."
        )
    if busy := [card for card in used if card.free_gb < card.total_gb * share]:
        advice = "Stop what is using it or, if that is `evaluator models serve`, use --server."
        return Diagnostic(
            name="gpu", status="failed", message=f"{has}, but only {busy[0].free_gb:.0f} GB are free. {advice}"
        )
    return Diagnostic(name="gpu", status="ok", message=f"{has}.")
