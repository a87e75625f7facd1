"""Measure the readers: time and memory on each real file, and the citations that survive hard line breaks."""

import argparse
import json
import os
import subprocess
import sys
import textwrap
from collections import Counter
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from check_corpus import decisions

from evaluator.documents.model import Document
from evaluator.documents.reader import document_from_text
from evaluator.documents.wrapping import width
from evaluator.law.citations.parser import find_citations
from evaluator.law.citations.types import StatuteCitation

DECISIONS = 100


def time_command(file: Path) -> str:
    """One `evaluator read --json`, start-up included."""
    command = [sys.executable, "-m", "evaluator", "read", "--json", str(file)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        result = json.loads(process.stdout.read())
        usage = os.wait4(process.pid, 0)[2]
    outcome = result["error"]["code"] if "error" in result else f"{len(result['paragraphs'])} paragraphs"
    return f"{file.name:32} {usage.ru_utime + usage.ru_stime:5.1f} s CPU {usage.ru_maxrss / 1024:5.0f} MB  {outcome}"


def between_words(paragraph: str, columns: int) -> str:
    return textwrap.fill(paragraph, columns * 6 // 10)


def anywhere(paragraph: str, columns: int) -> str:
    """At the margin, even inside a word or a number, and with no trace of the spaces at the breaks."""
    lines = [""]
    for character in paragraph:
        if width(lines[-1] + character) > columns and character not in " .,)":
            lines.append("")
        lines[-1] += character
    return "\n".join(line.strip() for line in lines)


def cited(document: Document) -> Counter[str]:
    found = find_citations([paragraph.text for paragraph in document.paragraphs])
    names = (c.provision if isinstance(c, StatuteCitation) else f"{c.authority}{c.decided}" for c in found)
    return Counter(name.replace(" ", "") for name in names)


def survival(documents: list[Document], wrap: Callable[[str, int], str]) -> str:
    total = kept = added = 0
    for index, document in enumerate(documents):
        text = "\n\n".join(wrap(paragraph.text, 60 + index % 40) for paragraph in document.paragraphs)
        before, after = cited(document), cited(document_from_text(text, "wrapped.txt"))
        total, kept, added = total + before.total(), kept + (before & after).total(), added + (after - before).total()
    return f"{wrap.__name__:14} {kept} of {total} citations the same ({kept / total:.2%}), {added} different or new"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    data = parser.parse_args().data
    for file in sorted((data / "documents").glob("*/*")):
        print(time_command(file))
    documents = [document_from_text(text, name) for name, text, _ in islice(decisions(data), DECISIONS)]
    print(f"\n{len(documents)} decisions, wrapped at 60 to 99 columns")
    for wrap in (between_words, anywhere):
        print(survival(documents, wrap))


if __name__ == "__main__":
    main()
