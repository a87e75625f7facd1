from scripts.export_grammars import FOLDER, exported


def test_the_exported_grammars_are_current():
    committed = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.iterdir()}
    assert committed == exported(), "run scripts/export_grammars.py"
