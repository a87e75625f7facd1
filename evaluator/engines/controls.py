"""Chat control tokens in a prompt's text, made plain text so that a document cannot end its turn or open another."""

import re
from collections.abc import Iterable

# A server does not tell its special tokens, so the shapes that model families use are all broken.
_SHAPES = re.compile(
    r"""
      <(?=[|｜][^\s<>]{1,64}>)                      # <|im_end|>  <｜User｜>  <|turn>
    | <(?=/?[A-Za-z]\w{0,32}[_:|][\w|]{0,32}>)      # <start_of_turn>  <seed:bos>  <turn|>
    | <(?=/?(?:s|bos|eos|pad|unk|mask|think|sop|eop|unused\d+)>)
    | <(?=</?SYS>>)
    | \[(?=\|\w{1,32}\|\])                          # [|assistant|]
    | \[(?=/?(?:INST|[gs]?MASK|CLS|SEP|PAD|BOS|EOS|IMG|ARGS|THINK|[A-Z]{2,16}_[A-Z_]{2,32})\])
    """,
    re.VERBOSE | re.ASCII,
)


def defuse(text: str) -> str:
    """`text` with a space after the first character of whatever looks like a control token."""
    # Half of a surrogate pair, which JSON input can hold, could be neither hashed nor sent.
    return _SHAPES.sub(r"\g<0> ", text.encode(errors="replace").decode())


class AddedTokens:
    """The tokens that one model adds to its vocabulary, whatever their shape."""

    def __init__(self, tokens: Iterable[str]) -> None:
        # Some models also add runs of spaces, and plain words.
        marked = [token for token in tokens if len(token.strip("▁ \t\r\n")) > 1 and not token.isalnum()]
        starts = "|".join(f"{re.escape(token[0])}(?={re.escape(token[1:])})" for token in marked)
        self._starts = re.compile(starts or "(?!)")

    def defuse(self, text: str) -> str:
        return self._starts.sub(r"\g<0> ", text)
