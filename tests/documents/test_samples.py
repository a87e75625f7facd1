"""The real files in ../shared, held to what `expected.json` says that each must yield."""

import json

import pytest

from evaluator.core.errors import InputError
from evaluator.documents.reader import read_document

REFUSED = {
    "hwp/distribution_misnamed.hwpx": "DISTRIBUTION_COPY",
    "hwp/hwp3_sueop.hwp": "OLD_HWP",
    "hwpx/password_123456.hwpx": "PASSWORD_PROTECTED",
    "pdf/SYNTHETIC_image_only.pdf": "NO_TEXT_LAYER",
    "pdf/fsc_press.pdf": "DAMAGED_TEXT_LAYER",
}


@pytest.fixture
def folder(shared):
    return shared / "data" / "documents"


@pytest.mark.parametrize("kind", ["docx", "hwp", "hwpx", "pdf"])
def test_each_sample_yields_its_phrases_or_its_refusal(folder, kind):
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    for name in (name for name in expected if name.startswith(f"{kind}/")):
        wanted = expected[name]
        if wanted["outcome"] != "read":
            with pytest.raises(InputError) as refusal:
                read_document(folder / name)
            assert refusal.value.code == REFUSED[name]
            continue
        paragraphs = read_document(folder / name).paragraphs
        for phrase in (*wanted["phrases"], *filter(None, [wanted.get("line_wrap")])):
            kinds = {each.kind for each in paragraphs if phrase["text"] in each.text}
            assert "footnote" in kinds if phrase.get("where") == "footnote" else kinds, (name, phrase)
        assert not any(text in each.text for text in wanted.get("absent", ()) for each in paragraphs), name
        assert set(wanted.get("labels_by_construction", ())) <= {each.text.split()[0] for each in paragraphs}
        assert len({each.locator for each in paragraphs}) == len(paragraphs)


def test_one_document_as_hwp_and_hwpx_reads_the_same(folder):
    binary, zipped = (read_document(folder / kind / f"footnote01.{kind}") for kind in ("hwp", "hwpx"))
    assert binary.paragraphs == zipped.paragraphs
