"""A list's title: its name, its nation and its limit, in any order."""

import re
from typing import Final, NamedTuple

from hulldown_core.documents.catalog import Catalog
from hulldown_core.formats.name_index import nation_named, phrases_in
from hulldown_core.formats.text_list.line_patterns import POINTS, ListLine

_LONGEST_TITLE: Final = 400
_NUMBER: Final = r"(?<![\w/.-])([0-9]{1,5})"
# "48/50" or "48 points of 50".
POINTS_OF_LIMIT: Final = re.compile(
    rf"{_NUMBER} ?(?:{POINTS})? ?(?:/|of|de) ?([0-9]{{1,5}})\b ?(?:{POINTS})?", re.IGNORECASE
)
_LIMIT: Final = re.compile(
    rf"(?:\b(?:l[ií]mite?|max\w*)(?: de)?:? ?){_NUMBER} ?(?:{POINTS})?"  # "limit: 50"
    rf"|(?:\b(?:a|de|at) )?{_NUMBER}[ -]?{POINTS}(?: (?:limit|list))?"  # "at 50 points" or "50-point list"
    r"|(?:(?<=[(\[,:|–—])|(?<= -)) ?([0-9]{2,5}) ?(?=[)\],]|$)",  # a number set apart, as in "(50)"
    re.IGNORECASE,
)
_BARE_LIMIT: Final = re.compile(r"(?<!\S)([1-9][0-9]?[05])$")  # beside a nation, as in "Germany 100"
_PUNCTUATION: Final = re.compile(r"([()\[\],|:·–—]| - )")
_EMPTY_BRACKETS: Final = re.compile(r"[(\[][ ,|:·–—-]*[)\]]")


class Title(NamedTuple):
    """What a line says about the whole list, if it is read as its title."""

    name: str
    nation: str | None
    limit: int | None


def parse_title(line: ListLine, catalog: Catalog) -> Title:
    """An id in the line is the nation's, and a quotation is the name."""
    words = line.without_quotes(line.words)[:_LONGEST_TITLE]
    limit, words = _take_limit(words)
    bare = None if limit is not None else _BARE_LIMIT.search(words)
    if bare and _take_nation(words[: bare.start()], catalog)[0]:
        limit, words = int(bare[1]), words[: bare.start()]
    nation = line.id
    if not nation:
        nation, words = _take_nation(words, catalog)
    name = " ".join(_EMPTY_BRACKETS.sub("", words).split()).strip(" ,|:·–—-=*_#")
    nation = nation or nation_within(name, catalog)
    if quotes := line.quotes_in(line.words):
        name = quotes[0]
    elif line.id:
        name = ""  # the words are the nation's name
    return Title(name, nation, limit)


def _take_limit(words: str) -> tuple[int | None, str]:
    """The limit, and the words without it."""
    found = POINTS_OF_LIMIT.search(words) or _LIMIT.search(words)
    if not found:
        return None, words
    numbers = [number for number in found.groups() if number]
    return int(numbers[-1]), f"{words[: found.start()]} {words[found.end() :]}"


def _take_nation(words: str, catalog: Catalog) -> tuple[str | None, str]:
    """The last nation that stands alone between punctuation, and the words without it."""
    parts = _PUNCTUATION.split(words)  # every other part is punctuation
    for index in reversed(range(0, len(parts), 2)):
        if nation := nation_named(parts[index], catalog):
            del parts[index]
            return nation.id, "".join(parts)
    return None, words


def nation_within(name: str, catalog: Catalog) -> str | None:
    """A nation in one or two words of the name, as in "German Panzer Platoon"."""
    nations = (nation_named(phrase, catalog) for phrase in phrases_in(name))
    return next((nation.id for nation in nations if nation), None)
