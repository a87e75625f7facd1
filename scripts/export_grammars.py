"""Write each role's answer types to grammars/, as JSON Schema and as the regex that Outlines builds."""

import argparse
import json
from pathlib import Path

from pydantic import BaseModel

from evaluator.engines.answers import YES_NO, choice_type, flag_type, regex_of
from evaluator.irac.model import CaseAnswer
from evaluator.oracle.model import ForcedAnswer
from evaluator.oracle.repair import pick_type

FOLDER = Path(__file__).resolve().parents[1] / "grammars"
COUNT = 12
NUMBERS = range(1, COUNT + 1)

GRAMMARS: dict[str, tuple[type[BaseModel], str]] = {
    "flag": (
        flag_type(NUMBERS),
        "Graders, verifier, moderator, IRAC judge: whether the whole text shows something, and where",
    ),
    "choice": (choice_type(NUMBERS, 5), "Graders, verifier, moderator: some of the numbered candidates"),
    "irac_case": (CaseAnswer, "The IRAC judge: whether a reasoning restates or infers"),
    "pick": (pick_type(COUNT), "The writer of `oracle --repair`: the sentences to quote"),
    "forced_answer": (ForcedAnswer, "Your own generator: an answer that `oracle` can hold to its source"),
}
INTRODUCTION = f"""\
# Grammars

What each role may answer: `NAME.schema.json` is the JSON Schema of its Pydantic type, and `NAME.regex` the regex that
Outlines builds from that. A run builds its own from the numbers that its opinion has; these are for 1 to {COUNT}.
`python scripts/export_grammars.py` writes this folder.

| Name | Who answers with it |
|---|---|
| `yes_no` | Every role, on one passage. It is a bare word, and so has no schema |
"""


def exported() -> dict[str, str]:
    files = {"README.md": INTRODUCTION + "".join(f"| `{name}` | {use} |\n" for name, (_, use) in GRAMMARS.items())}
    files["yes_no.regex"] = YES_NO + "\n"
    for name, (answer, _) in GRAMMARS.items():
        files[f"{name}.schema.json"] = json.dumps(answer.model_json_schema(), indent=2, ensure_ascii=False) + "\n"
        files[f"{name}.regex"] = regex_of(answer) + "\n"
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=FOLDER)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in exported().items():
        (folder / name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
