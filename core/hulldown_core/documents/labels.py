"""What to call a thing that has no name, so that its bare id is never shown.

An id such as west-wood or able-2 is words, and is written as words. One such as t1 is a code, which says nothing, so
the thing goes by its kind and its number.
"""

import re
from functools import lru_cache
from typing import Final

from hulldown_core.terrain import TERRAIN_KINDS, WATER
from hulldown_core.text import LANGUAGES, Language, Message, Name, Text, msg, render

SIDE_NAMES: Final = {"red": msg("Red"), "blue": msg("Blue"), "green": msg("Green"), "yellow": msg("Yellow")}
HOUSEHOLD_NAMES: Final = {
    "book": msg("Book"),
    "cereal-box": msg("Cereal box"),
    "block": msg("Wooden block"),
    "domino": msg("Domino"),
    "die": msg("Die"),
    "cup": msg("Cup"),
}
_COMPASS: Final = {"north": msg("North"), "south": msg("South"), "east": msg("East"), "west": msg("West")}
_BEARINGS: Final = _COMPASS | {word[0]: name for word, name in _COMPASS.items()}

# The English words that editors and people put in ids, which other languages have words of their own for.
_KNOWN: Final[dict[str, Text]] = {
    **{kind.id: kind.name for kind in TERRAIN_KINDS.values()},
    **SIDE_NAMES,
    **HOUSEHOLD_NAMES,
    **_COMPASS,
    "river": WATER.as_line().name,
    "zone": msg("Zone"),
    "mission": msg("Mission"),
    "ending": msg("Ending"),
    "centre": msg("Centre"),
    "goal": msg("Goal"),
    "exit": msg("Exit"),
    "wood": msg("Wood"),
    "forest": msg("Forest"),
    "copse": msg("Copse"),
    "house": msg("House"),
    "farm": msg("Farm"),
    "barn": msg("Barn"),
    "mill": msg("Mill"),
    "inn": msg("Inn"),
    "church": msg("Church"),
    "chapel": msg("Chapel"),
    "ruin": msg("Ruin"),
    "pond": msg("Pond"),
    "allies": msg("Allies"),
    "axis": msg("Axis"),
    "americans": msg("Americans"),
    "british": msg("British"),
    "germans": msg("Germans"),
    "soviets": msg("Soviets"),
}
_ABBREVIATIONS: Final = frozenset({"obj", "objective", "bld", "bldg", "tank", "side", "piece", "terrain"})

_WORD: Final = re.compile(r"\d+|[^\W\d_]+")
_HUMP: Final = re.compile(r"(?<=[a-z])(?=[A-Z])")
_MACHINE_MADE: Final = re.compile(r"(?=.*\d)[0-9a-f-]{8,}")


def in_every_language(message: Message) -> Name:
    return {language: render(message, language) for language in LANGUAGES}


def _words_in(id_: str) -> list[str]:
    return _WORD.findall(_HUMP.sub(" ", id_))


def _is_code(id_: str) -> bool:
    if _MACHINE_MADE.fullmatch(id_):
        return True
    words = [word for word in _words_in(id_) if not word.isdigit() and word.lower() not in _ABBREVIATIONS]
    return all(len(word) < 3 and word.isascii() for word in words)


@lru_cache(maxsize=4096)
def is_tank_code(id_: str) -> bool:
    """Any other id will do for a call sign. In a campaign's game, the player's id comes before a dot."""
    return _is_code(id_.rpartition(".")[2])


@lru_cache(maxsize=4096)
def numbered_tank(number: int) -> Name:
    return in_every_language(msg("Tank {n}", n=number))


def tile_labels(side_id: str, side_label: Name, ids: list[str]) -> dict[str, Text]:
    """In the flick game, tanks with codes or named after their side, as in red-4, are counted from 1."""
    pattern = re.compile(re.escape(side_id) + r"-\d+")
    numbered = [id_ for id_ in ids if pattern.fullmatch(id_) or is_tank_code(id_)]
    labels: dict[str, Text] = {id_: label_for_id(id_) for id_ in ids}
    for number, id_ in enumerate(sorted(numbered, key=lambda id_: (len(id_), id_)), 1):
        if side_id in SIDE_NAMES:
            labels[id_] = msg("{name} {value}", name=SIDE_NAMES[side_id], value=number)
        else:
            labels[id_] = msg("{type} #{n}", type=side_label, n=number)
    return labels


def label_for_id(id_: str, kind: Text = "", kind_id: str = "") -> Name:
    """The kind's name stands in for a code, and for the kind's own id, as in smoke-2."""
    return {language: _label(id_, render(kind, language), kind_id, language) for language in LANGUAGES}


@lru_cache(maxsize=4096)
def _label(id_: str, kind: str, kind_id: str, language: Language) -> str:
    words = _words_in(id_)
    if _is_code(id_):
        mark = words[-1][-4:].upper() if words else ""
        return f"{kind} {mark}".strip() or id_
    number = words.pop() if words[-1].isdigit() else ""
    is_its_kind = "-".join(words) == kind_id
    phrase = kind if is_its_kind else render(_phrase(words), language)
    return f"{phrase[:1].upper()}{phrase[1:]} {number}".strip()


def _phrase(words: list[str]) -> Text:
    """In the reader's language if they are known words, and otherwise as their writer spelt them."""
    keys = [word.lower() for word in words]
    if known := _KNOWN.get("-".join(keys)):
        return known
    for bearing, rest in ((keys[0], keys[1:]), (keys[-1], keys[:-1])):
        if bearing in _BEARINGS and (thing := _KNOWN.get("-".join(rest))):
            return msg("{name} ({kind})", name=thing, kind=_BEARINGS[bearing])
    return " ".join(word.upper() if len(word) == 1 else word for word in words)
