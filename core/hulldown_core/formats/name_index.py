"""Finding what a name means, as people type it."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Final, Generic, TypeVar

from hulldown_core.documents.catalog import Catalog, CatalogEntry, Nation
from hulldown_core.text import LANGUAGES, Text, folded, render

E = TypeVar("E", bound=CatalogEntry)

# How alike two spellings must be, from 0 to 1.
TYPO_LIKENESS: Final = 0.86  # to be taken for the same without asking
_NAME_LIKENESS: Final = 0.72  # for a whole name to be suggested
_WORD_LIKENESS: Final = 0.8  # for a name to be suggested by one of its words

_SHORTEST_PARTIAL_NAME: Final = 3
_SHORTEST_TELLING_WORD: Final = 4
_COMMON_WORDS: Final = ({"the"}, {"one"}, {"had"})  # in some cards' names, but alone they name nothing
_SYNONYMS: Final = {
    "i": "1",
    "ii": "2",
    "iii": "3",
    "iv": "4",
    "v": "5",
    "pz": "panzer",
    "mm": "",
    "dr": "",
    "armor": "armour",
    "defense": "defence",
}
_UMLAUTS: Final = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_NATION_PATTERNS: Final = {
    "germany": r"german[sy]?|aleman(ia|es|as?)?|wehrmacht|ger",
    "usa": r"u ?s( ?a)?|americans?|united states|ee ?uu|estados unidos|estadounidenses?|(norte)?american[oa]s?",
    "britain": r"u ?k|(great )?britain|british|brits|united kingdom"
    r"|gran bretana|reino unido|britanic[oa]s?|ingles(es)?",
    "ussr": r"u ?s ?s ?r|u ?r ?s ?s|soviet( union|s)?|russian?s?|(union )?sovietic[oa]s?|rus(ia|[oa]s?)",
}


def name_terms(name: str) -> list[str]:
    """Its words and numbers, without case, accents or punctuation: "Pz.IV" gives "panzer" and "4"."""
    words = re.findall(r"[^\W\d_]+|\d+", folded(name))
    terms = [_SYNONYMS.get(word, word) for word in words]
    return [term for term in terms if term]


def name_key(name: str) -> str:
    """What all the ways to type a name have in common: "Pz.IV" and "Panzer 4" both give "panzer4"."""
    return "".join(name_terms(name))


def spellings(name: Text) -> list[str]:
    """The name in each language, with its umlauts and with them spelt out."""
    translations = [render(name, language) for language in LANGUAGES]
    without_umlauts = [translation.translate(_UMLAUTS) for translation in translations]
    return list(dict.fromkeys(translations + without_umlauts))


def close_keys(name: str, keys: Iterable[str], likeness: float) -> list[str]:
    """The few keys that are most like the name's, the best first."""
    return get_close_matches(name_key(name)[:60], list(keys), n=4, cutoff=likeness)


class NameIndex(Generic[E]):
    """Looks up catalog entries by any spelling of their names, from strictly to loosely."""

    def __init__(self, entries: Iterable[E]) -> None:
        self._by_key: dict[str, list[E]] = {}
        self._with_terms: list[tuple[E, set[str]]] = []
        for entry in entries:
            for name in spellings(entry.name):
                if key := name_key(name):
                    self._by_key.setdefault(key, []).append(entry)
                    self._with_terms.append((entry, set(name_terms(name))))

    def exact_matches(self, name: str) -> list[E]:
        return _distinct(self._by_key.get(name_key(name), ()))

    def partial_matches(self, name: str) -> list[E]:
        """Those that have all its words, in any order, such as a hero by surname."""
        wanted = set(name_terms(name))
        if len(name_key(name)) < _SHORTEST_PARTIAL_NAME or wanted in _COMMON_WORDS:
            return []
        return _distinct(entry for entry, terms in self._with_terms if wanted <= terms)

    def close_matches(self, name: str, likeness: float) -> list[E]:
        """Those that are spelt nearly the same, the best first."""
        matches: list[E] = []
        for key in close_keys(name, self._by_key, likeness):
            matches += self._by_key[key]
        return _distinct(matches)

    def suggestions(self, name: str) -> list[E]:
        """Those that are like the whole name, or else like one of its first longer words."""
        if matches := self.close_matches(name, _NAME_LIKENESS):
            return matches
        known: set[str] = set()
        for _, terms in self._with_terms:
            known.update(_telling(terms))
        alike: set[str] = set()
        for word in _telling(name_terms(name)[:4]):
            alike.update(close_keys(word, known, _WORD_LIKENESS))
            alike.update(term for term in known if term.startswith(word))
        return _distinct(entry for entry, terms in self._with_terms if terms & alike)


def _telling(terms: Iterable[str]) -> list[str]:
    return [term for term in terms if len(term) >= _SHORTEST_TELLING_WORD]


def _distinct(entries: Iterable[E]) -> list[E]:
    return list({id(entry): entry for entry in entries}.values())


def nation_named(name: str, catalog: Catalog) -> Nation | None:
    """By its id, its name or its people's, in either language."""
    if wanted := name_key(name):
        for nation in catalog.nations:
            if wanted in map(name_key, (nation.id, *spellings(nation.name))):
                return nation
    words = " ".join(re.findall(r"\w+", folded(name)))
    for nation_id, pattern in _NATION_PATTERNS.items():
        if re.fullmatch(pattern, words):
            return catalog.nation(nation_id)
    return None
