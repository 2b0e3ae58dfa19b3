"""What to call a thing that has only the id that an editor gave it."""

from typing import Final

from hulldown_core.text import LANGUAGES, Name, msg, render

_STEMS: Final = {
    "tank": msg("Tank"),
    "building": msg("Building"),
    "woods": msg("Woods"),
    "wreck": msg("Wreck"),
    "field": msg("Field"),
    "water": msg("Water"),
    "minefield": msg("Minefield"),
    "road": msg("Road"),
    "zone": msg("Zone"),
    "book": msg("Book"),
    "cereal-box": msg("Cereal box"),
    "block": msg("Wooden block"),
    "domino": msg("Domino"),
    "die": msg("Die"),
    "cup": msg("Cup"),
}


def spoken(id_: str) -> Name:
    """Those ids are English, as in woods-2, so other languages get a word of their own."""
    stem, _, number = id_.rpartition("-")
    if stem not in _STEMS or not number.isdigit():
        return id_
    return {language: f"{render(_STEMS[stem], language)} {number}" for language in LANGUAGES} | {"en": id_}
