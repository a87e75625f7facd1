"""What the proofreading rules raise on real texts that were not written to test them.

Give it folders of court decisions, such as `precedent-kr`, or of other Markdown or text files. Real texts have real
slips, so read what `--show` prints before calling any of it false.
"""

import argparse
import random
import re
from collections import Counter
from pathlib import Path

from evaluator.checks.proofreading.proofread import proofread
from evaluator.checks.scan import DocumentScan
from evaluator.core.errors import InputError
from evaluator.documents.reader import document_from_text

_THE_ORDER = re.compile(r"주\s{0,8}문")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--sample", type=int, default=3000, help="files from each folder (default: %(default)s)")
    parser.add_argument("--as-opinions", action="store_true", help="make no allowance for a published judgment")
    parser.add_argument("--show", action="store_true", help="print each warning and error")
    options = parser.parse_args()
    for folder in options.folders:
        files = sorted(path for path in folder.rglob("*") if path.suffix in (".md", ".txt"))
        read, accused = 0, 0
        codes: Counter[str] = Counter()
        for path in random.Random(0).sample(files, min(options.sample, len(files))):
            text = path.read_text(encoding="utf-8")
            try:
                scan = DocumentScan(
                    document_from_text(_THE_ORDER.sub("결과", text) if options.as_opinions else text, path.name)
                )
            except InputError:
                continue
            faults = [fault for fault in proofread(scan).faults if not fault.minor]
            read, accused = read + 1, accused + bool(faults)
            codes.update({str(fault.code) for fault in faults})
            for fault in faults if options.show else ():
                assert fault.span
                paragraph, start, end = fault.span
                words = scan[paragraph].text
                place = f"{words[max(0, start - 60) : start]}«{words[start:end]}»{words[end : end + 25]}"
                print(
                    path.name,
                    fault.code,
                    place,
                    "→",
                    fault.wording.ko,
                    *(scan.words(each) for each in fault.related[:1]),
                )
        print(f"{folder}: a warning or error in {accused} of {read} ({accused / max(read, 1):.1%}); {dict(codes)}")


if __name__ == "__main__":
    main()
