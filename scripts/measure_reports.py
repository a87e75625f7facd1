"""The CPU time that report.html takes: for a run, and for a check of the same opinion made longer and longer."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from evaluator.documents.reader import read_document
from evaluator.reports.html.page import report_page
from evaluator.runs.check import check
from evaluator.runs.folder import RunFolder


def milliseconds(render: Callable[[], str], times: int) -> float:
    start = time.process_time()
    for _ in range(times):
        render()
    return 1000 * (time.process_time() - start) / times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="a run folder, such as that of 'evaluator canary --mock --out RUN'")
    run = RunFolder(parser.parse_args().run)
    render = partial(report_page, run.result(), run.document(), "ko")
    print(f"evaluation, first page: {milliseconds(render, 1):.0f} ms; later pages: {milliseconds(render, 100):.0f} ms")
    opinion = "".join(f"{paragraph.text}\n\n" for paragraph in run.document().paragraphs)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "opinion.md"
        for copies in (10, 100, 1000):
            text = "".join(f"{opinion}민법 제{9000 + number}조에 따른다.\n\n" for number in range(copies))
            path.write_text(text, encoding="utf-8")
            result, document = check(path), read_document(path)
            render = partial(report_page, result, document, "ko")
            render()
            print(
                f"check, {len(document.sentences)} sentences and {len(result.findings)} findings: "
                f"{milliseconds(render, 3):.0f} ms"
            )


if __name__ == "__main__":
    main()
