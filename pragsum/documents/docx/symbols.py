"""Characters that Word stores as codes of a symbol font, from U+F020 to U+F0FF."""

_PRIVATE_USE = 0xF000
# Its digits and most of its punctuation have their ASCII codes.
_SYMBOL_FONT = (
    {ord(sign): sign for sign in " !#%&()*+,./0123456789:;<=>?[]"}
    | dict(zip(b"abcdefghiklmnopqrstuwxyzDSW", "αβχδεφγηικλμνοπθρστυωξψζΔΣΩ", strict=True))
    | dict(zip(b"\x2d\xa0\xa3\xb0\xb1\xb3\xb4\xb8\xb9\xbb\xbe", "−€≤°±≥×÷≠≈—", strict=True))
    | dict(zip(b"\xac\xad\xae\xaf\xd2\xd3\xd4\xe2\xe3\xe4", "←↑→↓®©™®©™", strict=True))
)
_FROM_SYMBOL_FONT = {_PRIVATE_USE + code: sign for code, sign in _SYMBOL_FONT.items()}
# A document that came from WordPerfect has its dashes and quotes in a font of their own.
_FROM_WORDPERFECT = str.maketrans("\uf042\uf043\uf041\uf040\uf03e\uf03d", "–—“”‘’")
_FROM_TEXT_FONT = {
    _PRIVATE_USE + code: bytes([code]).decode("cp1252", "ignore") for code in range(0x20, 0x100)
}


def symbol_text(code: str, font: str) -> str:
    """What a `w:sym` shows. A dingbat keeps its private code, to be a bullet or be dropped."""
    try:
        number = int(code[:4], 16)
        character = chr(number + _PRIVATE_USE if number < 0x100 else number)
    except ValueError:
        return ""
    if "ding" in font.lower() or "symbol" in font.lower():
        return from_symbol_font(character, font)
    return character.translate(_FROM_TEXT_FONT)


def from_symbol_font(text: str, font: str) -> str:
    if font.startswith("WP Typographic"):
        return text.translate(_FROM_WORDPERFECT)
    return text.translate(_FROM_SYMBOL_FONT) if "symbol" in font.lower() else text
