"""A query as weighted tokens, and how well a text matches them."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

from evaluator.core.patterns import lazy_pattern
from evaluator.law.library.tokens import tokens
from evaluator.law.vocabulary import legal_terms

MOST_TOKENS = 150
VOCABULARY_WEIGHT = 0.8
ENDING_WEIGHT = 0.2
_WORD = lazy_pattern(r"[가-힣]+|[0-9a-z]+")
# Spoken endings are rare in statutes, so they would count for much where they happen to occur.
_SPOKEN = lazy_pattern(
    r"(?:[나가까네데래대세]요|[어아해여져줘에예]?요|[습입합됩]?니[다까]|[는은인한]데|[으]?려[면고]|[을할]?까)$"
)
_ENDING = lazy_pattern(
    r"""(?: [하되받시][여어아고는며면지기게거더려][가-힣]{0,3} | [했됐였었았][가-힣]{0,3}
          | [한된이]다[가-힣]{0,2} | 해[서야도]?
          | (?: 에게서? | 한테서? | 에서 | 으?로[서써]? | 부터 | 까지
              | 보다 | 처럼 | 이?라[면도고는] | 이나 | 에 | 만 | 과 | 와 )
            [은는도의]?
          | [은는이가을를의도한할된될함됨] ) $""",
    re.VERBOSE,
)
_K1, _B = 1.2, 0.75


def query_tokens(text: str) -> dict[str, float]:
    """Stems count in full, the legal terms for its everyday words nearly so, and particles and endings little."""
    text = unicodedata.normalize("NFKC", text).lower()
    weights: dict[str, float] = {}
    counts: Counter[str] = Counter()
    for term in legal_terms(text):
        weights |= dict.fromkeys(tokens(term), VOCABULARY_WEIGHT)
    for spoken in _WORD.findall(text):
        word = _SPOKEN.sub("", spoken)
        ending = _ENDING.search(word, 2)
        stem = word[: ending.start()] if ending else word
        for token in tokens(word):
            weight = 1.0 if token in stem and (len(token) > 1 or token.isdigit()) else ENDING_WEIGHT
            weights[token] = max(weight, weights.get(token, 0))
            counts[token] += 1
    repeated = {token: weight * (1 + math.log(counts[token] or 1) / 2) for token, weight in weights.items()}
    return dict(sorted(repeated.items(), key=lambda pair: -pair[1])[:MOST_TOKENS])


def bm25(text: str, weights: Mapping[str, float], usual_length: int) -> float:
    """`weights` are each token's weight in the query times its rarity. Lengths are in characters."""
    damping = _K1 * (1 - _B + _B * len(text) / usual_length)
    counts = ((weight, text.count(token)) for token, weight in weights.items())
    return sum(weight * count * (_K1 + 1) / (count + damping) for weight, count in counts if count)


def matched(text: str, weights: Mapping[str, float]) -> float:
    """The weight of those tokens that the text has."""
    return sum(weight for token, weight in weights.items() if token in text)
