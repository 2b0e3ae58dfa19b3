"""Lines that start by saying what they are, such as "Total: 48" or "Crew: Ekins"."""

import re
from typing import Final, Literal, NamedTuple, TypeAlias

from hulldown_core.formats.text_list.line_patterns import ListLine
from hulldown_core.formats.vocabulary import slot_named
from hulldown_core.text import folded

# A section's label comes before tanks or cards. Each of the others comes before a fact about the list.
LabelKind: TypeAlias = Literal["total", "limit", "nation", "name", "player", "notes", "verdict", "section"]

_PATTERNS: Final[dict[LabelKind, str]] = {
    "total": r"(points |grand )?total( points| cost| de puntos)?|(puntos|coste) total(es)?|suma|points|puntos",
    "limit": r"(points )?limite?( de puntos)?",
    "nation": r"nation|nacion|faction|faccion|pais",
    "name": r"name|nombre|platoon|peloton|list|lista",
    "player": r"player|jugadora?",
    "notes": r"not(e|a)s?",
    "verdict": r"not legal|no es legal",
    "section": r"tanks?|tanques?|carros?|crew|tripulacion|upgrades?|mejoras?|cards?|cartas?|heroe?s?",
}
_LABELLED: Final = re.compile(r"(?P<label>[^\W\d][^:=\d(\[]{0,30})(?P<sign>[:=]?)(?P<rest>.*)")
_SECTION_NUMBER: Final = re.compile(r"^(\d+ ?[:.)-]|\(\d+\):?$)")  # as in "Tank 1:" or "Tanks (3)"


class LabelledLine(NamedTuple):
    """The kind of label that a line starts with, and the line without it."""

    kind: LabelKind
    rest: ListLine


def split_label(line: ListLine) -> LabelledLine | None:
    found = _LABELLED.match(line.words)
    if not found or line.id:
        return None
    label = folded(found["label"]).strip(" -–—")
    rest = found["rest"].strip()
    kind = next((kind for kind, pattern in _PATTERNS.items() if re.fullmatch(pattern, label)), None)
    if kind == "section" or (found["sign"] == ":" and slot_named(label)):
        return LabelledLine("section", line._replace(words=_SECTION_NUMBER.sub("", rest).strip()))
    if kind is None:
        return None
    if kind == "name" and ":" not in line.words[: len(label) + 2]:
        return None  # "Platoon 3" is a name in itself
    return LabelledLine(kind, line._replace(words=rest))
