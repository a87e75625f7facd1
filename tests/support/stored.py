"""What the first release stored, unpacked for one test. `tests/stored/README.md` lists it."""

import tarfile
from pathlib import Path

FIRST_RELEASE = Path(__file__).parents[1] / "stored" / "method-1.tar.xz"


def unpacked(folder, archive=FIRST_RELEASE):
    with tarfile.open(archive) as packed:
        packed.extractall(folder, filter="data")
    return folder
