import os
import sys
import unicodedata

import pytest

from evaluator.core.paths import find_path, readable

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems normalise or refuse such names")


def in_cp949(name):
    return os.fsdecode(name.encode("cp949"))


def test_a_name_in_cp949_bytes_is_shown_as_its_korean():
    assert readable(f"사건/{in_cp949('법률 의견서.docx')}") == "사건/법률 의견서.docx"


@pytest.mark.parametrize("saved", [in_cp949, lambda name: unicodedata.normalize("NFD", name), str.upper])
def test_a_file_is_found_by_the_name_that_a_person_sees(tmp_path, saved):
    (path := tmp_path / saved("증거/계약서.pdf")).parent.mkdir()
    path.touch()

    assert find_path(tmp_path, "증거\\계약서.pdf") == path
