"""Finding what a name means, as people type it."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Final, Generic, TypeVar

from hulldown_core.documents.catalog import Catalog, CatalogEntry, Nation
from hulldown_core.text import LANGUAGES, Text, folded, render

E = TypeVar("E", bound=CatalogEntry)

_ALIKE: Final = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "pz": "panzer", "mm": "", "dr": ""} | {
    "armor": "armour",
    "defense": "defence",
}
_UMLAUTS: Final = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_NATIONS: Final = {
    "germany": r"german[sy]?|aleman(ia|es|as?)?|wehrmacht|ger",
    "usa": r"u ?s( ?a)?|americans?|united states|ee ?uu|estados unidos|estadounidenses?|(norte)?american[oa]s?",
    "britain": r"u ?k|(great )?britain|british|brits|united kingdom"
    r"|gran bretana|reino unido|britanic[oa]s?|ingles(es)?",
    "ussr": r"u ?s ?s ?r|u ?r ?s ?s|soviet( union|s)?|russian?s?|(union )?sovietic[oa]s?|rus(ia|[oa]s?)",
}


def terms(name: str) -> list[str]:
    """Its words and numbers, without case, accents or punctuation."""
    return [term for word in re.findall(r"[^\W\d_]+|\d+", folded(name)) if (term := _ALIKE.get(word, word))]


def key(name: str) -> str:
    return "".join(terms(name))


def spellings(name: Text) -> list[str]:
    spelt = [render(name, language) for language in LANGUAGES]
    return list(dict.fromkeys([*spelt, *(words.translate(_UMLAUTS) for words in spelt)]))


def nearest(name: str, keys: Iterable[str], likeness: float) -> list[str]:
    return get_close_matches(key(name)[:60], list(keys), 4, likeness)


class NameIndex(Generic[E]):
    def __init__(self, entries: Iterable[E]) -> None:
        self._by_key: dict[str, list[E]] = {}
        self._terms: list[tuple[set[str], E]] = []
        for entry in entries:
            for name in filter(key, spellings(entry.name)):
                self._by_key.setdefault(key(name), []).append(entry)
                self._terms.append((set(terms(name)), entry))

    def exactly(self, name: str) -> list[E]:
        return _distinct(self._by_key.get(key(name), ()))

    def partly(self, name: str) -> list[E]:
        """Those that have all its words, in any order, such as a hero by surname."""
        wanted = set(terms(name))
        telling = len(key(name)) >= 3 and wanted not in ({"the"}, {"one"}, {"had"})
        return _distinct(entry for own, entry in self._terms if telling and wanted <= own)

    def nearly(self, name: str, likeness: float) -> list[E]:
        """The likest first."""
        return _distinct(entry for found in nearest(name, self._by_key, likeness) for entry in self._by_key[found])

    def perhaps(self, name: str) -> list[E]:
        """For suggestions: like the whole name, or else like one of its longer words."""
        if whole := self.nearly(name, 0.72):
            return whole
        known = {term for own, _ in self._terms for term in own if len(term) > 3}
        words = [word for word in terms(name)[:4] if len(word) > 3]
        like = {found for word in words for found in nearest(word, known, 0.8)}
        like |= {term for term in known if term.startswith(tuple(words))}
        return _distinct(entry for own, entry in self._terms if own & like)


def _distinct(entries: Iterable[E]) -> list[E]:
    return list({id(entry): entry for entry in entries}.values())


def nation_named(name: str, catalog: Catalog) -> Nation | None:
    """By its id, its name or its people's, in either language."""
    wanted, plain = key(name), " ".join(re.findall(r"\w+", folded(name)))
    for nation in catalog.nations if wanted else ():
        if wanted in map(key, (nation.id, *spellings(nation.name))):
            return nation
    return next((catalog.nation(found) for found, words in _NATIONS.items() if re.fullmatch(words, plain)), None)
