"""What to call a thing that has only the id that an editor gave it."""

from typing import Final

from hulldown_core.terrain import TERRAIN_KINDS
from hulldown_core.text import LANGUAGES, Name, msg, render

HOUSEHOLD_NAMES: Final = {
    "book": msg("Book"),
    "cereal-box": msg("Cereal box"),
    "block": msg("Wooden block"),
    "domino": msg("Domino"),
    "die": msg("Die"),
    "cup": msg("Cup"),
}
_STEMS: Final = {
    "tank": msg("Tank"),
    "zone": msg("Zone"),
    **{kind.id: kind.name for kind in TERRAIN_KINDS.values()},
    **HOUSEHOLD_NAMES,
}


def label_for_id(id_: str) -> Name:
    """Those ids are English, as in woods-2, so other languages get a word of their own."""
    stem, _, number = id_.rpartition("-")
    if stem not in _STEMS or not number.isdigit():
        return id_
    label: dict[str, str] = {language: f"{render(_STEMS[stem], language)} {number}" for language in LANGUAGES}
    return label | {"en": id_}
