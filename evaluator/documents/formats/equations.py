"""Word's and Hangul's equations, as one would type them on a line: `30/365`, `(1 + r)^2`."""

import re

from evaluator.documents.formats.package import Element, tag
from evaluator.documents.formats.word_styles import value

_ONE_TERM = re.compile(r"[\w.,% ]*|\([^()]*\)")
_HANGUL_WORDS = {
    "times": "×",
    "div": "÷",
    "divide": "÷",
    "cdot": "·",
    "leq": "≤",
    "geq": "≥",
    "approx": "≈",
    "sqrt": "√",
    "sum": "Σ",
    "left": "",
    "right": "",
    "rm": "",
    "it": "",
    "bold": "",
    "eqalign": "",
}
_HANGUL_WORD = re.compile(rf"(?<![a-z])(?:{'|'.join(_HANGUL_WORDS)})(?![a-z])", re.IGNORECASE)
_HANGUL_TOKEN = re.compile(r"[{}^_]|(?<![a-z])over(?![a-z])|(?:(?!over(?![a-z]))[\w.,%](?<!_))+|\s+|.", re.IGNORECASE)
_DEEPEST = 50


def _term(text: str) -> str:
    text = text.strip()
    return text if _ONE_TERM.fullmatch(text) else f"({text})"


def word_equation(element: Element) -> str:
    """The text of an Office Math element."""
    name = tag(element)
    if name in ("t", "del") or name.endswith("Pr"):
        return element.text or "" if name == "t" else ""
    held = [(tag(child), word_equation(child)) for child in element]
    part = dict(held)
    if name == "f":
        return f"{_term(part.get('num', ''))}/{_term(part.get('den', ''))}"
    if name == "d":
        opening, closing, between = (value(element, "dPr", key) for key in ("begChr", "endChr", "sepChr"))
        inside = (between or "|").join(text for kind, text in held if kind == "e")
        return f"{'(' if opening is None else opening}{inside}{')' if closing is None else closing}"
    if name in ("eqArr", "m", "mr", "oMathPara"):
        return " ".join(text for _, text in held)
    scripts = "".join(sign + _term(part[key]) for key, sign in (("sub", "_"), ("sup", "^")) if part.get(key))
    if name == "nary":
        return f"{value(element, 'naryPr', 'chr') or '∫'}{scripts} {part.get('e', '')}"
    if name == "rad":
        return f"{f'({degree})' if (degree := part.get('deg')) else ''}√{_term(part.get('e', ''))}"
    if scripts:
        return _term(part.get("e", "")) + scripts
    # A whole number before a fraction must not run into its numerator.
    return "".join(f" {text}" if kind == "f" and index else text for index, (kind, text) in enumerate(held))


def hangul_equation(script: str) -> str:
    """The text of a script such as `{30} over {365} times 12%`."""
    spelled = _HANGUL_WORD.sub(lambda word: f" {_HANGUL_WORDS[word[0].lower()]} ", script)
    groups: list[list[str]] = [[]]
    for token in _HANGUL_TOKEN.findall(re.sub(r"""[~`#&"]""", " ", spelled)):
        if token == "{" and len(groups) < _DEEPEST:
            groups.append([])
        elif token == "}" and len(groups) > 1:
            inside = _typed(groups.pop())
            groups[-1].append(inside if "=" in inside else _term(inside))
        elif not token.isspace():
            groups[-1].append("/" if token.lower() == "over" else token)
    return _typed([token for group in groups for token in group])


def _typed(tokens: list[str]) -> str:
    return re.sub(r" ?([/^_]) ?|(?<=\() | (?=\))", lambda match: match[1] or "", " ".join(tokens))
