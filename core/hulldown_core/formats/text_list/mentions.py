"""The tanks and cards that a line of a list names."""

import re
from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple, TypeAlias

from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, TankType
from hulldown_core.formats.name_index import NameIndex, key
from hulldown_core.formats.text_list.line_patterns import (
    LONGEST_NAME,
    Line,
    quoted_in,
    readings,
    segments,
    singular,
    unquoted,
)

Ware: TypeAlias = TankType | Card
MOST_SEGMENTS: Final = 4  # in one name, as in "Seek, Strike, Destroy"
MOST_BARE_COUNT: Final = 9
_NICKNAMES: Final = {"t3476": "T-34", "wolverine": "M10", "stug3": "StuG G", "stug3g": "StuG G"}


class Mention(NamedTuple):
    """With no ware it is not recognised, and `fits` has any that it names equally well."""

    typed: str
    quantity: int
    ware: Ware | None
    sure: bool = False
    fits: tuple[Ware, ...] = ()
    call_sign: str | None = None


class Glossary:
    """`meant` holds the user's answers: the id for a name as it was typed."""

    def __init__(self, catalog: Catalog, meant: Mapping[str, str] | None = None) -> None:
        self._catalog, self._meant = catalog, meant or {}
        self._names: NameIndex[Ware] = NameIndex([*catalog.tanks, *catalog.cards])
        self.nation: str | None = None

    def _own(self, wares: list[Ware]) -> list[Ware]:
        return [ware for ware in wares if self.nation is None or ware.nation in (self.nation, ANY_NATION)]

    def _by_id(self, name: str) -> list[Ware]:
        return [ware for ware in (self._catalog.tank(name), self._catalog.card(name)) if ware]

    def _exactly(self, name: str) -> list[Ware]:
        if name in self._meant:
            return self._by_id(self._meant[name])[:1]
        names = self._names
        found = names.exactly(name) or names.exactly(singular(name)) or names.exactly(_NICKNAMES.get(key(name), ""))
        # A Soviet player who types "M10" means their own.
        return self._own(found) or (found and self._own(names.partly(name))) or found or self._by_id(name)

    def _partly(self, name: str) -> list[Ware]:
        found = self._names.partly(name) or self._names.partly(singular(name))
        return self._own(found) or found

    def perhaps(self, mention: Mention) -> list[Ware]:
        found = list(mention.fits) or self._names.perhaps(mention.typed)
        return (self._own(found) or found)[:5]

    def is_like_a_tank(self, mention: Mention) -> bool:
        return any(isinstance(ware, TankType) for ware in mention.fits or self._names.nearly(mention.typed, 0.75))

    def mentions(self, line: Line) -> Iterator[Mention]:
        """Takes the longest run of segments that is a name, and failing that, one alone."""
        if line.id is not None:
            found = sorted(self._by_id(line.id), key=lambda ware: isinstance(ware, Card) != line.under)
            yield Mention(line.id[:LONGEST_NAME], 1, next(iter(found), None), True, (), next(iter(line.quotes), None))
            return
        spans = segments(line.words)
        while spans:
            for length in range(min(MOST_SEGMENTS, len(spans)), 0, -1):
                mention = self._mention(line.words[spans[0][0] : spans[length - 1][1]], line, length == 1)
                if mention.ware or length == 1:
                    del spans[:length]
                    yield mention
                    break

    def _mention(self, words: str, line: Line, loosely: bool) -> Mention:
        quotes = quoted_in(words, line)
        ways = list(readings(unquoted(words, line, keep=False)))
        # A hero's nickname comes in quotes too.
        is_tank = quotes and any(isinstance(ware, TankType) for way, _ in ways for ware in self._exactly(way))
        for name, count in readings(unquoted(words, line, keep=True)) if quotes and not is_tank else ():
            found = self._exactly(name)
            if len(found) == 1 and (isinstance(found[0], Card) or not key(ways[-1][0])):
                return Mention(name, count, found[0], True)
        sign = next(iter(quotes), None)
        for lookup in (self._exactly, self._partly) if loosely else (self._exactly,):
            for name, count in ways:
                if found := lookup(name):
                    ware = found[0] if len(found) == 1 else None
                    return Mention(_tidy(name), count, ware, lookup == self._exactly, tuple(found), sign)
        name, count = ways[-1]
        if loosely and (bare := re.fullmatch(r"(.+) ([0-9]{1,3})", name)) and len(found := self._exactly(bare[1])) == 1:
            number = int(bare[2])
            if number == found[0].points:
                return Mention(name, count, found[0], True, (), sign)
            if isinstance(found[0], TankType) and count == 1 and 0 < number <= MOST_BARE_COUNT:
                return Mention(name, number, found[0], False, (), sign)
        return Mention(_tidy(name), count, None, False, (), sign)


def _tidy(name: str) -> str:
    name = name.strip(" .:")[:LONGEST_NAME]
    return name.rstrip(")] ") if "(" not in name and "[" not in name else name
