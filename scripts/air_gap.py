"""Carry the evaluator to a machine with no network.

`bundle` gathers wheels, weights and the library, with checksums. Run it from a checkout where the evaluator is
installed, on the same operating system, processor type and Python version as the other machine.

`install` checks and installs a bundle. It needs only Python; the bundle holds a copy of this script.
"""

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

VERSION = 2
ROOT = Path(__file__).resolve().parents[1]
PACKAGE = "legal-opinion-evaluator"
SUMS = "SHA256SUMS"
MANIFEST = "bundle.json"
LIBRARY = "library.pack"
SYSTEM = f"Python {sysconfig.get_python_version()} on {sysconfig.get_platform()}"
PRINT_FOLDERS = (
    "import json; from evaluator.core.files import data_folder; from evaluator.engines.weights.hub import cache_folder;"
    "print(json.dumps({'data': str(data_folder()), 'weights': str(cache_folder())}))"
)


def bundle(out: Path, profile: str, library: Path | None) -> None:
    from evaluator.core.errors import EvaluatorError

    if out.exists() and any(out.iterdir()):
        sys.exit(f"{out} is not empty. Name a new folder.")
    try:
        _gather_library(out, library)
        extras = _gather_weights(out, profile)
    except EvaluatorError as error:
        sys.exit(error.message)
    extra = f"[{','.join(extras)}]"
    locked: list[str | Path] = ["--constraint", ROOT / "requirements.lock", f"{ROOT}{extra}"]
    _run([sys.executable, "-m", "pip", "wheel", "--wheel-dir", out / "wheels", *locked])
    if Path(profile).is_file():
        profile = Path(shutil.copyfile(profile, out / "profile.yaml")).name
    manifest = {"version": VERSION, "system": SYSTEM, "profile": profile, "requirement": PACKAGE + extra}
    (out / MANIFEST).write_text(json.dumps(manifest, indent=2), encoding="utf-8")
    shutil.copyfile(__file__, out / "air_gap.py")
    write_sums(out)
    print(f"Bundled for {SYSTEM}. Carry this SHA-256 of {SUMS} apart from the bundle:\n{_sha256(out / SUMS)}")


def install(source: Path, prefix: Path, expected: str | None) -> None:
    check_sums(source, expected)
    manifest = json.loads((source / MANIFEST).read_text(encoding="utf-8"))
    if manifest["version"] > VERSION:
        sys.exit("This bundle is of a newer format. Run the air_gap.py that is inside it.")
    if manifest["system"] != SYSTEM:
        sys.exit(f"This bundle is for {manifest['system']}, and this is {SYSTEM}. Use that Python, or bundle again.")
    venv.create(prefix, with_pip=True, symlinks=os.name != "nt")
    python = prefix / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    only_these: list[str | Path] = ["--isolated", "--no-index", "--force-reinstall", "--find-links", source / "wheels"]
    _run([python, "-m", "pip", "install", *only_these, manifest["requirement"]], PIP_CONFIG_FILE=os.devnull)
    for name, folder in json.loads(subprocess.check_output([python, "-I", "-c", PRINT_FOLDERS])).items():
        place(source / name, Path(folder), keep_old=name == "data")
    if (source / LIBRARY).is_file():
        _run([python, "-I", "-m", "evaluator", "library", "import", source / LIBRARY])
    profile = manifest["profile"]
    if (source / profile).is_file():
        profile = shutil.copyfile(source / profile, prefix / profile)
    print(f"Installed. Put {python.parent} on PATH.", flush=True)
    _run([python, "-I", "-m", "evaluator", "doctor", "--profile", profile])


def write_sums(folder: Path) -> None:
    """In the format of sha256sum, so that `sha256sum -c` can check a bundle without running any of it."""
    lines = [f"{digest}  {name}\n" for name, digest in _sums(folder).items()]
    (folder / SUMS).write_text("".join(lines), encoding="utf-8", newline="\n")


def check_sums(folder: Path, expected: str | None) -> None:
    if not (folder / SUMS).is_file():
        sys.exit(f"{folder} has no {SUMS}: it is no bundle, or was not finished.")
    if expected and expected.strip().lower() != _sha256(folder / SUMS):
        sys.exit(f"{SUMS} does not have the SHA-256 that you gave. Nothing was installed.")
    lines = (folder / SUMS).read_text(encoding="utf-8").splitlines()
    listed = {name: digest for digest, _, name in (line.partition("  ") for line in lines)}
    if wrong := sorted({name for name, _ in listed.items() ^ _sums(folder).items()}):
        sys.exit(f"Changed, missing or added: {', '.join(wrong)}. Nothing was installed. Copy the bundle again.")


def place(source: Path, target: Path, *, keep_old: bool) -> None:
    """Copy a folder's files. With `keep_old`, a different one that is there is set aside, not replaced."""
    for path in filter(Path.is_file, source.rglob("*")):
        copy = target / path.relative_to(source)
        if copy.is_file():
            if (old := _sha256(copy)) == _sha256(path):
                continue
            if keep_old:
                print(f"Kept the earlier {copy.name} as {copy.replace(f'{copy}.{old[:8]}.old')}")
        copy.unlink(missing_ok=True)  # The Hugging Face cache holds links, which must not be written through.
        _copy(path, copy)


def _gather_library(out: Path, library: Path | None) -> None:
    from evaluator.law.library.verify import pack_library
    from evaluator.law.source import open_library
    from evaluator.reports.terminal.progress import show_progress

    if open_library(library).is_empty():
        print("There is no library to carry, so citations will stay unverified.", file=sys.stderr)
    else:
        with show_progress() as progress:
            pack_library(out / LIBRARY, library=library, progress=progress)


def _gather_weights(out: Path, name: str) -> list[str]:
    """Returns the package's extras that the profile needs."""
    from evaluator.engines.profile import load_profile
    from evaluator.engines.registry import CLASSIFIER_ENGINE, engine_kind
    from evaluator.engines.weights.hub import cache_folder
    from evaluator.engines.weights.lock import lock_path
    from evaluator.engines.weights.store import obtain
    from evaluator.reports.terminal.progress import show_progress

    profile = load_profile(name)
    for model in profile.every_model.values():
        with show_progress() as progress:
            weights = obtain(model, progress, offline=False)
        _copy(lock_path(model), out / "data/locks" / lock_path(model).name)
        if model.folder:
            print(f"Carry {model.folder} yourself. Its lock is in the bundle.", file=sys.stderr)
            continue
        for file in weights.lock.files:
            _copy(weights.folder / file, out / "weights" / weights.folder.relative_to(cache_folder()) / file)
    engines = {profile.engine, *([CLASSIFIER_ENGINE] if profile.classifier else [])}
    return sorted(engine_kind(engine).extra for engine in engines)


def _sums(folder: Path) -> dict[str, str]:
    # What a desktop leaves in a folder that it has shown.
    ignored = (SUMS, ".DS_Store", "Thumbs.db", "desktop.ini")
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.name not in ignored)
    return {path.relative_to(folder).as_posix(): _sha256(path) for path in files}


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def _run(command: list[str | Path], **variables: str) -> None:
    if status := subprocess.run(command, env=os.environ | variables).returncode:
        sys.exit(status)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    gather = commands.add_parser("bundle", help="on a connected machine")
    gather.add_argument("out", type=Path, help="a new folder")
    gather.add_argument("--profile", required=True, help="a profile's name, or a profile file")
    gather.add_argument("--library", type=Path, help="the authority library (default: the one in your data folder)")
    unpack = commands.add_parser("install", help="on the machine with no network")
    unpack.add_argument("prefix", type=Path, help="the folder to install into")
    unpack.add_argument("--bundle", type=Path, default=Path(__file__).parent, help="(default: this script's folder)")
    unpack.add_argument("--sha256", help=f"the hash of {SUMS} that `bundle` printed")
    given = parser.parse_args()
    try:
        if given.command == "bundle":
            bundle(given.out, given.profile, given.library)
        else:
            install(given.bundle.resolve(), given.prefix.resolve(), given.sha256)
    except OSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
