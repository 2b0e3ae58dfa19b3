"""Finding what a name means, as people type it."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import Final, Generic, TypeVar

from hulldown_core.documents.catalog import Catalog, CatalogEntry, Nation, TankType
from hulldown_core.text import LANGUAGES, Text, folded, render

E = TypeVar("E", bound=CatalogEntry)

# How alike two spellings must be, from 0 to 1.
TYPO_LIKENESS: Final = 0.86  # to be taken for the same without asking
_NAME_LIKENESS: Final = 0.72  # for a whole name to be suggested
_WORD_LIKENESS: Final = 0.87  # for a name to be suggested by one of its words

_SHORTEST_PARTIAL_NAME: Final = 3
_SHORTEST_TELLING_WORD: Final = 4
_COMMON_WORDS: Final = ({"the"}, {"one"}, {"had"})  # in some cards' names, but alone they name nothing
_SYNONYMS: Final = {
    "i": "1",
    "ii": "2",
    "iii": "3",
    "iv": "4",
    "v": "5",
    "vi": "6",
    "pz": "panzer",
    "pzr": "panzer",
    "pzkpfw": "panzer",
    "pzkw": "panzer",
    "panzerkampfwagen": "panzer",
    "kpfw": "",
    "sd": "sdkfz",
    "kfz": "",
    "pounder": "pdr",
    "mm": "",
    "dr": "",
    "armor": "armour",
    "defense": "defence",
}
_NATION_ONLY_IN_CAPITALS: Final = ("us", "Us", "usa")  # otherwise they are English and Spanish words
_UMLAUTS: Final = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_NATION_PATTERNS: Final = {
    "germany": r"german[sy]?|aleman(ia|es|as?)?|wehrmacht|ger|deutschland",
    "usa": r"u ?s( ?a)?|americans?|united states|ee ?uu|estados unidos|estadounidenses?|(norte)?american[oa]s?",
    "britain": r"u ?k|gb|(great )?britain|british|brits|united kingdom"
    r"|gran bretana|reino unido|britanic[oa]s?|ingles(es)?",
    "ussr": r"u ?s ?s ?r|u ?r ?s ?s|soviet( union|s)?|russian?s?|red army"
    r"|(union )?sovietic[oa]s?|rus(ia|[oa]s?)|ejercito rojo",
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
    from rapidfuzz import fuzz, process  # here, so that the window does not wait for it to open

    found = process.extract(name_key(name), list(keys), scorer=fuzz.ratio, limit=4, score_cutoff=100 * likeness)
    return [key for key, _, _ in found]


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
        """Those that are like the whole name, or else like the most of its first longer words."""
        from rapidfuzz import process
        from rapidfuzz.distance import JaroWinkler  # which favours a common start, as of "camo" and "camouflage"

        if matches := self.close_matches(name, _NAME_LIKENESS):
            return matches
        found: list[E] = []
        for word in _telling(name)[:4]:
            alike = process.extract(
                word, list(self._by_word), scorer=JaroWinkler.similarity, score_cutoff=_WORD_LIKENESS
            )
            found += _distinct(entry for known, _, _ in alike for entry in self._by_word[known])
        votes = Counter(map(id, found))
        return sorted(_distinct(found), key=lambda entry: -votes[id(entry)])

    @cached_property
    def _by_word(self) -> dict[str, list[E]]:
        """The entries that have each longer word in a name, or in a tank's other names."""
        by_word: dict[str, list[E]] = {}
        for entry in _distinct(entry for entry, _ in self._with_terms):
            aliases = entry.aliases if isinstance(entry, TankType) else ()
            for word in _telling(" ".join([*spellings(entry.name), *aliases])):
                by_word.setdefault(word, []).append(entry)
        return by_word


def _telling(name: str) -> list[str]:
    return [term for term in dict.fromkeys(name_terms(name)) if len(term) >= _SHORTEST_TELLING_WORD]


def _distinct(entries: Iterable[E]) -> list[E]:
    return list({id(entry): entry for entry in entries}.values())


def phrases_in(title: str) -> list[str]:
    """Each two words of it and then each one, any of which may be a nation."""
    words = re.findall(r"[^\s()\[\]+/&,]+", title)
    phrases = [*map(" ".join, pairwise(words)), *words]
    return [phrase for phrase in phrases if phrase not in _NATION_ONLY_IN_CAPITALS]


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
