"""The bundled font, and what it cannot print."""

import unicodedata
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import Final

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

REGULAR: Final = "DejaVuSansCondensed"
BOLD: Final = "DejaVuSansCondensed-Bold"
INVISIBLE: Final = ("Cc", "Cf")  # Unicode's categories for control and format characters
RIGHT_TO_LEFT: Final = ("R", "AL")  # its bidirectional classes for Hebrew and Arabic letters


@cache
def register() -> tuple[TTFont, ...]:
    folder = files(__package__) / "fonts"
    fonts = tuple(TTFont(name, BytesIO((folder / f"{name}.ttf").read_bytes())) for name in (REGULAR, BOLD))
    for font in fonts:
        pdfmetrics.registerFont(font)
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD)
    return fonts


def visible(words: str) -> str:
    """Without the control characters and joiners that pasted text brings along, which would print as boxes."""
    if words.isprintable():
        return words
    return "".join(c for c in words if c.isspace() or unicodedata.category(c) not in INVISIBLE)


@cache
def lacks(character: str) -> bool:
    """Right-to-left letters count too: the font has some, but they would come out in the wrong order."""
    if character.isspace():
        return False
    absent = any(ord(character) not in font.face.charToGlyph for font in register())
    return absent or unicodedata.bidirectional(character) in RIGHT_TO_LEFT
