"""Private-use characters that Hancom's fonts and the symbol fonts draw, as the Unicode characters that they show."""

CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳㉑㉒㉓㉔㉕㉖㉗㉘㉙㉚㉛㉜㉝㉞㉟"

_HANCOM = {
    0xF003B: "↓",
    0xF00DA: "▸",
    0xF012B: "(인)",
    0xF02EF: "·",
    0xF02FC: "►",
    0xF031C: "■",
    0xF03C5: "□",
    0xF080F: "━",
    0xF081A: "─",
    0xF0827: "■",
    0xF0854: "『",
    0xF0855: "』",
    # Numbers in a square, plain and reversed, which number a list or a 항 as the circled ones do.
    **{0xF02B1 + index: sign for index, sign in enumerate(CIRCLED[:20])},
    **{0xF02CE + index: sign for index, sign in enumerate(CIRCLED[:9])},
}
# A symbol font keeps its signs from U+F020 on, by the code of the key that types them.
_SYMBOL = {
    **{ord(sign): sign for sign in " !#%&()+,./0123456789:;<=>?[]_{|}"},
    0x2A: "*",
    0x2D: "-",
    0x44: "Δ",
    0x53: "Σ",
    0x5C: "∴",
    0x61: "α",
    0x62: "β",
    0x7E: "~",
    0xA3: "≤",
    0xAB: "↔",
    0xAC: "←",
    0xAE: "→",
    0xB0: "°",
    0xB1: "±",
    0xB3: "≥",
    0xB4: "×",
    0xB7: "•",
    0xB8: "÷",
    0xB9: "≠",
    0xBB: "≈",
    0xBC: "…",
    0xBE: "—",
    0xD7: "·",
    0xDE: "⇒",
    0xE5: "Σ",
}
_WINGDINGS = {
    0x46: "☞",
    0x6C: "●",
    0x6E: "■",
    0x6F: "□",
    0x71: "□",
    0x75: "◆",
    0x76: "❖",
    0x9E: "·",
    0x9F: "•",
    0xA0: "·",
    0xA1: "○",
    0xA7: "▪",
    0xA8: "□",
    0xD8: "➢",
    0xDF: "←",
    0xE0: "→",
    0xE8: "→",
    0xF0: "⇒",
    0xFC: "✓",
    0xFE: "☑",
    **{0x81 + index: sign for index, sign in enumerate(CIRCLED[:10])},
    **{0x8C + index: sign for index, sign in enumerate(CIRCLED[:10])},
}
_FONTS = {"symbol": _SYMBOL, "wingdings": _WINGDINGS}
_FIRST_SYMBOL = 0xF000
_SOME_SIGN = "•"

PRIVATE_USE = _HANCOM | {
    _FIRST_SYMBOL + code: sign
    for code, sign in (_WINGDINGS | {code: _SYMBOL[code] for code in (0xB4, 0xB7, 0xB8, 0xD7)}).items()
}
"""For `str.translate`, where the font is not known."""


def font_sign(font: str, code: int) -> str:
    """What Word shows for a symbol. An unknown ornament still parts the figures on either side of it."""
    if font.lower() in _FONTS or "dings" in font.lower() or code >> 8 == _FIRST_SYMBOL >> 8:
        return _FONTS.get(font.lower(), {}).get(code & 0xFF, _SOME_SIGN)
    return chr(code) if 0x20 <= code < 0xD800 else _SOME_SIGN


def in_symbol_font(text: str) -> str:
    """Text that was typed in the Symbol font, character for character."""
    return "".join(_SYMBOL.get(ord(sign) & 0xFF, sign) if ord(sign) >> 8 in (0, 0xF0) else sign for sign in text)
