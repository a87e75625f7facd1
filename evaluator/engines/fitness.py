"""Refuses a download of many gigabytes where the machine could not hold or run what it brings."""

import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from evaluator.core.errors import EngineError
from evaluator.core.types import Text
from evaluator.engines.diagnostic import Diagnostic
from evaluator.engines.machine import GB
from evaluator.engines.profile import Model, Profile
from evaluator.engines.registry import engine_kind
from evaluator.engines.weights import hub
from evaluator.engines.weights.store import bytes_on_disk, needs_download

_DISK = Text(
    ko="가중치를 받으려면 {need:.1f} GB가 더 필요하고, {folder}의 여유 공간은 {free:.1f} GB입니다.",
    en="The weights take {need:.1f} GB more; {folder} has {free:.1f} GB free.",
)
_FREE_SOME = Text(
    ko="공간을 비우거나 HF_HUB_CACHE에 다른 폴더를 지정하십시오.",
    en="Free some, or set HF_HUB_CACHE to another folder.",
)
_UNFIT = Text(
    ko="이 컴퓨터에서는 '{profile}' 프로필을 실행할 수 없어 아무것도 내려받지 않았습니다. {cause}",
    en="This machine cannot run the profile '{profile}', so nothing was fetched. {cause}",
)


def require_fit(profile: Profile) -> None:
    """Weights that are already here are always tried, since a profile's memory figures are estimates."""
    if wanted := [model for model in profile.every_model.values() if needs_download(model)]:
        for check in chain(engine_kind(profile.engine).diagnose(profile), check_disk(wanted)):
            if check.status == "failed":
                raise EngineError("MACHINE_UNFIT", _UNFIT.format(profile=profile.name, cause=check.wording))


def check_disk(models: Iterable[Model]) -> Iterator[Diagnostic]:
    """One line for each folder that `models` would be fetched into."""
    needs: defaultdict[Path, float] = defaultdict(float)
    for model in models:
        needs[model.folder or hub.cache_folder()] += max(model.disk_gb - bytes_on_disk(model) / GB, 0)
    for folder, need in needs.items():
        free = shutil.disk_usage(next(path for path in (folder, *folder.parents) if path.exists())).free / GB
        has = _DISK.format(need=need, folder=folder, free=free)
        yield Diagnostic.of("disk", "failed", has, _FREE_SOME) if free < need else Diagnostic.of("disk", "ok", has)
