"""Whether a draft gives the same reference date, citations and findings in each format as in Markdown.

python scripts/measure_formats.py --library FILE [--twins] [--pdf] [--verbose] [FOLDER...]

`--twins` adds each draft's faulty twins. `--pdf` adds the Word file as LibreOffice prints it.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from evaluator.checks.inspection import inspect
from evaluator.checks.reference_date import AmbiguousDate, choose_reference_date
from evaluator.core.text import squeeze
from evaluator.documents.reader import read_document
from evaluator.law.source import LawSource, open_library

ROOT = Path(__file__).parents[1]
FOLDERS = (ROOT.parent / "shared/cases/drafts", *sorted((ROOT / "scripts/drafts").glob("*/")))


def drafts(folders: Sequence[Path], *, twins: bool) -> Iterator[tuple[str, str]]:
    for folder in folders:
        sound = {path.name: path.read_text("utf-8") for path in sorted(folder.glob("*.md"))}
        yield from ((Path(name).stem, text) for name, text in sound.items())
        for line in (folder / "mistakes.jsonl").read_text("utf-8").splitlines() if twins else ():
            mistake = json.loads(line)
            yield mistake["id"], sound[mistake["opinion"]].replace(mistake["old"], mistake["new"])


def outcome(path: Path, source: LawSource) -> Counter[str]:
    """Locators are left out: a PDF has no heading styles, and a note's name in Markdown need not be its number."""
    document, today = read_document(path), date.today()
    try:
        as_of, _ = choose_reference_date(document, flag=None) or (today, "today")
    except AmbiguousDate as error:
        return Counter(f"candidate {each.day}" for each in error.candidates)
    result = inspect(document, as_of=as_of, source=source, today=today, language="ko")
    citations = (f"{each.authority} {each.status}" for each in result.citations)
    findings = (f"{each.code} {each.severity} {squeeze(each.text)}" for each in result.findings)
    return Counter([f"as of {as_of}", *citations, *findings])


def main() -> None:
    sys.path.insert(0, str(ROOT))
    from tests.support.drafts import as_docx, as_hwpx

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, default=FOLDERS)
    parser.add_argument("--library", type=Path, required=True)
    for flag in ("--twins", "--pdf", "--verbose"):
        parser.add_argument(flag, action="store_true")
    given = parser.parse_args()
    texts = dict(drafts(given.folders, twins=given.twins))
    same = dict.fromkeys(("docx", "hwpx", *["pdf"] * given.pdf), 0)
    source = open_library(given.library)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, text in texts.items():
            for suffix, save in (("md", str.encode), ("docx", as_docx), ("hwpx", as_hwpx)):
                (folder / f"{name}.{suffix}").write_bytes(save(text))
        if given.pdf:
            office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
            files = [f"{name}.docx" for name in texts]
            subprocess.run([*office, "--convert-to", "pdf", *files], cwd=folder, check=True, capture_output=True)
        for name in texts:
            wanted = outcome(folder / f"{name}.md", source)
            for suffix in same:
                found = outcome(folder / f"{name}.{suffix}", source)
                same[suffix] += found == wanted
                if found != wanted and given.verbose:
                    print(f"{name}.{suffix}: lacks {list(wanted - found)}, adds {list(found - wanted)}")
    for suffix, count in same.items():
        print(f".{suffix}: {count} of {len(texts)} as in Markdown")


if __name__ == "__main__":
    main()
