"""The docs' own commands, Python examples and links. A script stands in for every model."""

import itertools
import json
import re
import shlex
import shutil
import sys
from pathlib import Path

import click
import openpyxl
import pytest
from markdown_it import MarkdownIt

import evaluator
from evaluator.checks.findings import Code
from evaluator.cli import cli
from evaluator.engines.pool import open_models, scripted_pool
from evaluator.engines.protocol import Role
from evaluator.runs.mock_judge import mock_reply
from tests.support.drafts import as_docx, as_hwpx
from tests.support.library import small_library
from tests.support.office import pdf, pdf_lines
from tests.support.reports import FIXTURE
from tests.support.web import PASSWORD

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in (ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md")))}
ONLY_PARSED = re.compile(r"evaluator (web|doctor|qualify|library update|models)")
"""These need weights, a network or minutes, or never end. Each has tests of its own."""
FINAL_RUN = "evaluator evaluate case/ --mode ensemble --out runs/final"
DONE_BEFORE = {
    "calibration.md": [FINAL_RUN],
    "reports.md": ["evaluator evaluate case/ --opinion draft2.docx --mode ensemble --out runs/second"],
    "runs.md": [
        "evaluator check opinion.docx --out review-1",
        "evaluator evaluate case/ --mode quick --out runs/first",
        FINAL_RUN,
    ],
}
"""What a page takes for granted."""


def tokens(page):
    return MarkdownIt().enable("table").parse(PAGES[page].read_text("utf-8"))


def blocks(page, *languages):
    return [each.content for each in tokens(page) if each.type == "fence" and each.info in languages]


def commands(page):
    lines = (line.strip() for block in blocks(page, "sh", "bat", "") for line in block.replace("\\\n", "").splitlines())
    return [line.partition(" && ")[0] for line in lines if line.startswith("evaluator ")]


def arguments(line):
    words = shlex.split(line, comments=True)[1:]
    return [str(each) for word in words for each in (sorted(Path().glob(word)) if "*" in word else ()) or [word]]


def parse(words):
    command, context = cli, click.Context(cli)
    while isinstance(command, click.Group):
        _, command, words = command.resolve_command(context, words)
    command.make_context(command.name, words, context)


def scripted_reply(request):
    if request.role is Role.WRITER:
        return (
            {"numbers": [1]}
            if request.key == "pick"
            else json.loads(blocks("oracle.md", "json")[0])["sources"][0]["text"]
        )
    return -4.0 if request.role is Role.IRAC else mock_reply(request)


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """A folder with the files that the docs name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("EVALUATOR_LIBRARY", str(shutil.copy(small_library(), tmp_path)))
    for name in evaluator.__all__:
        getattr(evaluator, name)
    for module in (evaluator, *(each for name, each in sys.modules.items() if name.startswith("evaluator."))):
        if vars(module).get("open_models") is open_models:
            monkeypatch.setattr(module, "open_models", lambda *_, **__: scripted_pool(scripted_reply, qualified=True))

    final, earlier = ((FIXTURE / name).read_text("utf-8") for name in ("opinion.md", "earlier-draft.md"))
    [answer, _] = blocks("oracle.md", "json")
    files = {
        **dict.fromkeys(("opinion.docx", "first.docx", "의견서.docx", "opinions/a.docx"), as_docx(final)),
        **dict.fromkeys(
            ("draft2.docx", "second.docx", "second-draft.docx", "의견서-수정.docx", "opinions/b.docx"), as_docx(earlier)
        ),
        "drafts/a.hwpx": as_hwpx(final),
        "a.pdf": pdf(pdf_lines("민법 제390조에 따른다.")),
        "waivers.yaml": b"[]",
        "answers.jsonl": answer.encode(),
        "ours.txt": blocks("oracle.md", "text")[0].encode(),
        "items.jsonl": (ROOT / "fixtures/irac/examples.jsonl").read_bytes(),
    }
    for name, content in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(content)
    shutil.copytree(FIXTURE, "case")
    shutil.copytree(ROOT / "fixtures/irac", "fixtures/irac")


def fill_in_templates():
    """As two graders would, and the lawyer who records a judgment."""
    if Path("outcome.yaml").exists():
        Path("outcome.yaml").write_text(blocks("calibration.md", "yaml")[0], "utf-8")
        Path("judgment.pdf").write_bytes(Path("a.pdf").read_bytes())
    for name in ("first.xlsx", "second.xlsx"):
        sheet = openpyxl.Workbook()
        for row in (("opinion", "score"), ("a.docx", 80), ("b.docx", 60)):
            sheet.active.append(row)
        sheet.save(name)


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)])
def test_its_commands_run(page, workspace, run):
    for line in (*DONE_BEFORE.get(page, ()), *commands(page)):
        if ONLY_PARSED.match(line):
            parse(arguments(line))
        else:
            result = run(*arguments(line), input=PASSWORD)
            assert result.exit_code in (0, 1), f"{line}\n{result.output}"
        if "--template" in line:
            fill_in_templates()


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_its_python_examples_run(page, workspace):
    for example in blocks(page, "python"):
        exec(compile(example, page, "exec"), {})


def anchors(page):
    parsed = tokens(page)
    headings = (text.content for opening, text in itertools.pairwise(parsed) if opening.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_its_links_lead_somewhere(page):
    inline = (each for token in tokens(page) for each in token.children or ())
    targets = (
        MarkdownIt().normalizeLinkText(link)
        for each in inline
        if (link := each.attrs.get("href") or each.attrs.get("src"))
    )
    broken = []
    for file, _, anchor in (each.partition("#") for each in targets if "://" not in each):
        path = PAGES[page].parent / file if file else PAGES[page]
        if not path.exists() or (anchor and anchor not in anchors(path.name)):
            broken.append(f"{file}#{anchor}")
    assert broken == []


def test_every_finding_command_and_public_name_is_documented():
    text = "".join(page.read_text("utf-8") for name, page in PAGES.items() if name != "CHANGELOG.md")
    names = (*Code, *cli.list_commands(click.Context(cli)), *evaluator.__all__)
    assert [name for name in names if not re.search(rf"(`|evaluator[ .]){name}\b", text)] == []


def test_every_script_and_source_file_that_they_name_exists():
    named = {
        path
        for page in PAGES.values()
        for path in re.findall(r"(?<![\w/.])(?:scripts|tests|evaluator)/[\w/]+\.\w+", page.read_text("utf-8"))
    }
    assert len(named) > 20
    assert sorted(path for path in named if not (ROOT / path).exists()) == []
