"""Tanks by their other names, and by full designations that are made of those."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, NamedTuple

from hulldown_core.documents.catalog import TankType
from hulldown_core.formats.name_index import close_keys, name_key, name_terms, spellings
from hulldown_core.formats.text_list.line_patterns import COMMA
from hulldown_core.text import folded

# Words that any tank's designation may have, and that tell no two apart.
_NEUTRAL: Final = re.compile(
    r"ausf(ue?hrung)?|mk|mark|mod(elo?)?|obr|type|tipo|early|mid|late|production|tardio|temprano"
    r"|tanks?|tanques?|carros?|de|combate|light|medium|heavy|cruiser|ligero|medio|pesado|destroyer|cazacarros"
    r"|assault|gun|canon|asalto|motor|carriage|gmc|td|spg?|self|propelled|armoured|car|long"
)
# A list of things, or so many of one: "3 StuG" and "Panther 5" are not a StuG III and a Panzer V.
_SEVERAL_THINGS: Final = re.compile(
    COMMA + r"|[+;|&·×*]| / |^\(?[0-9]{1,2}\b(?! ?mm|-?pdr|-inch)|(?<!mk)(?<!mark) [0-9]$|\([0-9]\)$", re.IGNORECASE
)
# Ways to write a calibre or a year, each with the way that the catalog has.
_RESPELLINGS: Final = (
    (r"(?<=[mc]m) ?L/?\d\d\b", ""),  # a barrel's length
    (r"\b(\d{1,2})[.,](\d) ?cm\b", r"\1\2mm"),
    (r"\b(\d) ?cm\b", r"\g<1>0mm"),
    (r"\b3 ?(?:in\b|\")", "3-inch"),
    (r"\b(?:m|(?:mod|model|obr)\.? ?)(?:19)?(4\d)\b(?: ?g\b)?", r"19\1"),
)
_OFTEN_MISSPELT: Final = ("pzkpfw", "panzerkampfwagen")  # which name_terms gives as "panzer"
_SHORTEST_MISSPELT_WORD: Final = 5
_WORD_LIKENESS: Final = 0.8


class _Designation(NamedTuple):
    """A tank, the words of each of its names, and all those words together."""

    tank: TankType
    names: list[frozenset[str]]
    words: frozenset[str]


class Designations:
    """Finds "PzKpfw VI Tiger Ausf. E" from the names "Tiger", "PzKpfw VI" and "Tiger Ausf. E"."""

    def __init__(self, tanks: Iterable[TankType]) -> None:
        self._by_alias: dict[str, list[TankType]] = {}
        self._by_word: dict[str, list[_Designation]] = {}
        for tank in tanks:
            for key in set(map(name_key, tank.aliases)) - {""}:
                self._by_alias.setdefault(key, []).append(tank)
            names = [_words(spelling) for name in (tank.name, *tank.aliases) for spelling in spellings(name)]
            designation = _Designation(tank, [name for name in names if name], frozenset().union(*names))
            for word in designation.words:
                self._by_word.setdefault(word, []).append(designation)

    def with_alias(self, name: str) -> list[TankType]:
        return self._by_alias.get(name_key(name), [])

    def designated(self, name: str) -> list[TankType]:
        """Those with a whole name in it, and no word left over: "Tiger II" and "King Tiger" are not a Tiger."""
        words = _words(name)
        if not words or _SEVERAL_THINGS.search(name):
            return []
        fewest = min((self._by_word.get(word, []) for word in words), key=len)
        return [each.tank for each in fewest if words <= each.words and any(own <= words for own in each.names)]

    def despite_a_typo(self, name: str) -> list[TankType]:
        """For a designation of several words, of which the others confirm the one that is misspelt."""
        unknown = [word for word in _words(name) if word not in self._by_word]
        if len(unknown) != 1 or len(_words(name)) == 1 or len(unknown[0]) < _SHORTEST_MISSPELT_WORD:
            return []
        for word in close_keys(unknown[0], [*self._by_word, *_OFTEN_MISSPELT], _WORD_LIKENESS):
            if tanks := self.designated(folded(name).replace(unknown[0], word)):
                return tanks
        return []

    def also_called(self, name: str) -> list[TankType]:
        """Those whose names have all its words between them."""
        words = _words(name)
        return [each.tank for each in self._by_word.get(min(words, default=""), []) if words <= each.words]


def is_a_class_of_tank(words: str) -> bool:
    """Such as "Medium Tank", which tells nothing of which one it is."""
    terms = name_terms(words)
    return bool(terms) and all(map(_NEUTRAL.fullmatch, terms))


@lru_cache(maxsize=2048)
def _words(name: str) -> frozenset[str]:
    for pattern, respelt in _RESPELLINGS:
        name = re.sub(pattern, respelt, name, flags=re.IGNORECASE)
    return frozenset(term for term in name_terms(name) if not _NEUTRAL.fullmatch(term))
