"""What to call each kind of piece, and a thing that has only the id that an editor gave it."""

from typing import TYPE_CHECKING, Final

from hulldown_core.text import LANGUAGES, Message, Name, msg, render

if TYPE_CHECKING:
    from hulldown_core.documents.skirmish import TerrainKind

TERRAIN_NAMES: Final[dict["TerrainKind", Message]] = {
    "building": msg("Building"),
    "woods": msg("Woods"),
    "field": msg("Field"),
    "water": msg("Water"),
    "minefield": msg("Minefield"),
    "road": msg("Road"),
    "wreck": msg("Wreck"),
}
HOUSEHOLD_NAMES: Final = {
    "book": msg("Book"),
    "cereal-box": msg("Cereal box"),
    "block": msg("Wooden block"),
    "domino": msg("Domino"),
    "die": msg("Die"),
    "cup": msg("Cup"),
}
_STEMS: Final = dict([("tank", msg("Tank")), ("zone", msg("Zone")), *TERRAIN_NAMES.items(), *HOUSEHOLD_NAMES.items()])


def spoken(id_: str) -> Name:
    """Those ids are English, as in woods-2, so other languages get a word of their own."""
    stem, _, number = id_.rpartition("-")
    if stem not in _STEMS or not number.isdigit():
        return id_
    return {language: f"{render(_STEMS[stem], language)} {number}" for language in LANGUAGES} | {"en": id_}
