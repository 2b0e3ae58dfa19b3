"""Lines that start by saying what they are, such as "Total: 48" or "Crew: Ekins"."""

import re
from typing import Final, Literal, NamedTuple, TypeAlias

from hulldown_core.formats.text_list.line_patterns import POINTS, ListLine
from hulldown_core.formats.vocabulary import slot_named
from hulldown_core.text import folded

# A section's or a group's label comes before tanks or cards. Each of the others comes before a fact about the list.
LabelKind: TypeAlias = Literal[
    "total",
    "points",
    "limit",
    "nation",
    "name",
    "player",
    "notes",
    "verdict",
    "section",
    "group",
    "banned",
    "until",
    "most_of_a_type",
    "most_heroes",
]

_PATTERNS: Final[dict[LabelKind, str]] = {
    "total": r"(points |grand )?total( points| cost| de puntos)?|(puntos|coste) total(es)?|suma",
    "points": r"points|puntos",
    "limit": r"(points )?limite?( de puntos)?",
    "nation": r"nation|nacion|faction|faccion|pais|bando",
    "name": r"name|nombre|army|ejercito|platoon|peloton|list|lista",
    "player": r"player|jugadora?",
    "notes": r"not(e|a)s?",
    "until": r"in service by|until|ultimo ano admitido|en servicio en|hasta",
    "most_of_a_type": r"most of (one|a) type|maximo (de un|del mismo) tipo",
    "most_heroes": r"most heroes|maximo de heroes",
    "banned": r"banned|prohibid[oa]s?",
    "verdict": r"not legal|no es legal",
    "section": r"tanks?|tanques?|carros?|units?|unidad(es)?|vehicles|vehiculos|selections"
    r"|crew|tripulacion|upgrades?|mejoras?|cards?|cartas?|heroe?s?|equip(ment|o)",
    "group": r"(in |en )?reserv[ea]s?|reinforcements?|refuerzos?|hq|headquarters|mando|core|support|apoyo|recon|recce"
    r"|reconocimiento|sideboard|optional|opcional(es)?|alternat(ive|iva|e)s?|suplentes?|main force|cazacarros"
    r"|substitutes|subs|bench|banquillo|(left|right) flank|flanco (izquierdo|derecho)"
    r"|(light|medium|heavy) tanks|tank destroyers|assault guns|(tanques|carros) (ligeros|medios|pesados)",
}
_LABELLED: Final = re.compile(r"(?P<label>[^\W\d][^:=\d(\[]{0,30})(?P<sign>[:=]?)(?P<rest>.*)")
_TOTAL_AFTER: Final = re.compile(rf"(\d+) ?(?:{POINTS})?[ :=|–—-]*(?:in |en )?total", re.IGNORECASE)
_SECTION_NUMBER: Final = re.compile(r"^(\d+ ?[:.)-]|\(\d+\):?$)")  # as in "Tank 1:" or "Tanks (3)"


class LabelledLine(NamedTuple):
    """The kind of label that a line starts with, and the line without it."""

    kind: LabelKind
    rest: ListLine


def split_label(line: ListLine) -> LabelledLine | None:
    if total := _TOTAL_AFTER.fullmatch(line.words):
        return LabelledLine("total", line._replace(words=total[1]))
    found = _LABELLED.match(line.words)
    if not found:
        return None
    label = folded(found["label"]).strip(" -–—.|")
    rest = found["rest"].strip()
    kind = next((kind for kind, pattern in _PATTERNS.items() if re.fullmatch(pattern, label)), None)
    if line.id and kind != "banned":  # a tank or a card, whatever its name looks like
        return None
    if kind == "section" and not found["sign"] and re.match(r"[(\[][^\W\d]", rest):
        return None  # "Tanks (Germany, 100 points)" is a title
    if kind == "section" or (found["sign"] == ":" and slot_named(label)):
        return LabelledLine("section", line._replace(words=_SECTION_NUMBER.sub("", rest).strip()))
    if kind is None:
        return None
    if kind == "group" and re.fullmatch(r"\(.*\):|\((turn|turno) \d+\)", rest):  # "Reserves (from turn 3):"
        return LabelledLine(kind, line._replace(words=""))
    if kind == "group" and not found["sign"] and re.search(r"[^\W\d]{4}", rest):
        return None  # "Recon (Germany)" is a title
    if kind == "name" and ":" not in line.words[: len(label) + 2]:
        return None  # "Platoon 3" is a name in itself
    return LabelledLine(kind, line._replace(words=rest))
