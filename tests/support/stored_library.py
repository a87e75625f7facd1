"""What a library holds, for comparing two, and git for making clones to import."""

import lzma
import subprocess
from pathlib import Path

from evaluator.law.library.reader import Library


def contents(path, *, decisions=True):
    """All that it answers about its laws and decisions."""
    library = Library(Path(path))
    keys = [key for (key,) in library.rows("SELECT key FROM laws")]
    numbers = [number for (number,) in library.rows("SELECT number FROM numbers")] if decisions else []
    return (
        {key: (library.law(key), [library.article(key, n) for n in library.timeline(key).numbers]) for key in keys},
        {number: library.decisions(number) for number in numbers},
    )


def git(folder, *arguments):
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    subprocess.run(["git", *identity, "-C", folder, *arguments], check=True, capture_output=True)


def released_library(path):
    """`small_sources` as the release with format 1 imported them, with one recheck of 민법 제390조."""
    path.write_bytes(
        lzma.decompress((Path(__file__).parents[1] / "stored" / "library-format-1.sqlite.xz").read_bytes())
    )
    return path
