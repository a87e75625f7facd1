"""Prefix caching for hybrid models such as Qwen3.5, whose linear-attention layers keep a state and no keys.

vLLM saves that state every several hundred tokens, so each question would compute up to so many of the shared ones
again. With `--prefix-match-unit` it also saves the state near the end of each prompt. So a prefix is first sent as a
prompt of its own, and the questions go on from there.
"""

from collections import deque
from pathlib import Path

from evaluator.core.files import MEGABYTE, read_text, sha256
from evaluator.engines.protocol import Request

MATCH_UNIT = 16
_SHORTEST_PREFIX = 200
_REMEMBERED = 256


def is_hybrid(folder: Path) -> bool:
    return '"linear_attention"' in read_text(folder / "config.json", MEGABYTE)


class SentPrefixes:
    def __init__(self) -> None:
        self._digests: deque[str] = deque(maxlen=_REMEMBERED)

    def is_new(self, request: Request) -> bool:
        """True once for each prefix that is long enough to be worth a request."""
        digest = sha256(request.cache_salt + request.prefix)
        if len(request.prefix) < _SHORTEST_PREFIX or digest in self._digests:
            return False
        self._digests.append(digest)
        return True
