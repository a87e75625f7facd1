"""The proofreading rules on a few sentences, with no library."""

from evaluator.checks.proofreading.proofread import proofread
from evaluator.checks.scan import DocumentScan
from evaluator.documents.reader import document_from_text


def proofreading(text):
    return proofread(DocumentScan(document_from_text(text)))


def slips(text, *, notes=False):
    """The code and the words of each warning and error; or of each note."""
    scan = DocumentScan(document_from_text(text))
    return [(str(each.code), scan.words(each.span)) for each in proofread(scan).faults if each.minor == notes]


def assert_only_the_wrong_twin_is_accused(frame, right, wrong, code):
    assert slips(frame.replace("{}", right)) == []
    found = slips(frame.replace("{}", wrong))
    assert [each for each, _ in found] == [code]
    assert found[0][1] in wrong or wrong in found[0][1]


def table(*rows, above=""):
    header, *body = rows
    return "\n".join([above, "", f"|{header}|", "|---" * (header.count("|") + 1) + "|", *(f"|{row}|" for row in body)])
