"""Which blocks an indent or a box sets off as a quotation, where no style or `>` says so."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from evaluator.documents.blocks import Block

_LEAST_INDENT = 9
"""Points, beyond the paragraph that leads in."""
_FEW_PARAGRAPHS = 6
_PROSE = re.compile(r"""다\.|[.。][”’"']|(?:판결|결정|조|항)\)\.?$|[a-z]{3}\.$""")
_LEADS_IN = re.compile(
    r"""
      (?:규정|정하|정합|정한|판시|설시|판단하|조항|조문|문언|제\d+조|판결|기재|적혀)[^.]{0,60}
      (?:다음|아래|이렇)[^.]{0,25}[.:]?$
    | (?:(?:다음|아래)[과와]\ 같|이렇게)[^.]{0,12}(?:규정|정하|정합|정한|판시|설시|밝[혔히]|기재|적혀)
    | (?:provides|held|reads|states)[^.]{0,20}:$
    """,
    re.VERBOSE,
)
_OPENS_A_QUOTATION = re.compile(r"""[“"]|(?:\S+ ){0,6}제\d+조(?:의\d+)? ?[(【\[][^)】\]]+[)】\]] """)


def with_block_quotes(blocks: Sequence[Block]) -> list[Block]:
    """Numbered paragraphs are indented too, so an indent on the left alone counts only after words that lead in."""
    prose = [index for index, block in enumerate(blocks) if block.kind == "body"]
    quoted: set[int] = set()
    for inset, group in groupby(prose, key=lambda index: blocks[index].inset and blocks[index].level is None):
        run = list(group)
        if inset and any(_PROSE.search(blocks[index].text) for index in run):
            quoted.update(run)
    if len(quoted) > max(_FEW_PARAGRAPHS, len(prose) / 2):
        quoted.clear()  # It is the page's frame, or the opinion's own margins.
    margin: float | None = None
    for before, index in pairwise(prose):
        lead, block = blocks[before], blocks[index]
        if margin is None and block.indent >= lead.indent + _LEAST_INDENT and lead.text.endswith((".", ":")):
            opens = _LEADS_IN.search(lead.text[-160:]) or _OPENS_A_QUOTATION.match(block.text)
            margin = lead.indent if opens else None
        if margin is not None and block.indent >= margin + _LEAST_INDENT and block.level is None:
            quoted.add(index)
        else:
            margin = None
    return [replace(block, quoted=True) if index in quoted else block for index, block in enumerate(blocks)]
