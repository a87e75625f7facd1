"""Korean text as the tokens of the search index.

Korean glues particles and endings to its words and spaces compounds at will, so a word is indexed as its overlapping
pairs of syllables: 손해배상을 as 손해, 해배, 배상, 상을. That needs no dictionary, and finds 손해 배상 too.
"""

import re

_TOKEN = re.compile(r"(?=([가-힣]{2}|(?<![가-힣])[가-힣](?![가-힣])|(?<![0-9a-z])[0-9a-z]{1,20}))")


def tokens(text: str) -> list[str]:
    """The pairs of syllables, the words of one syllable, and the numbers and Latin words."""
    return _TOKEN.findall(text.lower())


def indexed(text: str) -> str:
    """What SQLite's `ascii` tokenizer splits back into those tokens."""
    return " ".join(tokens(text))
