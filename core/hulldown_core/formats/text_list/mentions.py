"""The tanks and cards that a line of a list names."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Final, NamedTuple, TypeAlias

from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, TankType
from hulldown_core.formats.name_index import NameIndex, name_key
from hulldown_core.formats.text_list.line_patterns import (
    LONGEST_NAME,
    CountedName,
    ListLine,
    counted_names,
    segments,
    singular,
)

TankOrCard: TypeAlias = TankType | Card

MAX_SEGMENTS: Final = 4  # in one name, as in "Seek, Strike, Destroy"
MAX_BARE_COUNT: Final = 9  # as in "Comet 2"
MAX_SUGGESTIONS: Final = 5
_TANK_LIKENESS: Final = 0.75
_NICKNAMES: Final = {"t3476": "T-34", "wolverine": "M10", "stug3": "StuG G", "stug3g": "StuG G"}


class Mention(NamedTuple):
    """A name in a list, and what it was taken to mean."""

    typed: str
    quantity: int
    entry: TankOrCard | None  # None if it is unknown or ambiguous
    is_exact: bool = False  # by a whole name or an id, so not a guess
    matches: tuple[TankOrCard, ...] = ()  # all that it names equally well
    call_sign: str | None = None

    @property
    def is_tank(self) -> bool:
        return isinstance(self.entry, TankType)

    @property
    def id(self) -> str:
        """What goes into the platoon. A name that is not recognised stays as it was typed."""
        return self.entry.id if self.entry else self.typed


class MentionFinder:
    """Recognises a catalog's tanks and cards in lines of text, preferring those of the list's nation."""

    def __init__(self, catalog: Catalog, answers: Mapping[str, str] | None = None, nation: str | None = None) -> None:
        """`answers` has the id that the user chose for a name as it was typed."""
        self.nation = nation
        self._catalog = catalog
        self._answers = answers or {}
        self._index: NameIndex[TankOrCard] = NameIndex([*catalog.tanks, *catalog.cards])

    def mentions(self, line: ListLine) -> Iterator[Mention]:
        """Takes the longest run of segments that is a name, and failing that, one alone."""
        if line.id is not None:
            yield self._mention_by_id(line.id, line)
            return
        left = segments(line.words)
        while left:
            for length in range(min(MAX_SEGMENTS, len(left)), 0, -1):
                words = line.words[left[0].start : left[length - 1].stop]
                mention = self._mention(words, line, may_guess=length == 1)
                if mention.entry:
                    break
            yield mention
            del left[:length]

    def suggestions(self, mention: Mention) -> list[TankOrCard]:
        """What a name that was not recognised might mean."""
        found = list(mention.matches) or self._index.suggestions(mention.typed)
        return (self._of_nation(found) or found)[:MAX_SUGGESTIONS]

    def resembles_a_tank(self, mention: Mention) -> bool:
        alike = mention.matches or self._index.close_matches(mention.typed, _TANK_LIKENESS)
        return any(isinstance(entry, TankType) for entry in alike)

    def _mention_by_id(self, id_: str, line: ListLine) -> Mention:
        """Where a tank and a card share the id, a nested line means the card."""
        tank, card = self._catalog.tank(id_), self._catalog.card(id_)
        entry = (card or tank) if line.is_nested else (tank or card)
        return Mention(id_[:LONGEST_NAME], 1, entry, is_exact=True, call_sign=next(iter(line.quotes), None))

    def _mention(self, words: str, line: ListLine, may_guess: bool) -> Mention:
        quotes = line.quotes_in(words)
        readings = list(counted_names(line.without_quotes(words)))
        if quotes and (mention := self._name_with_quotes(line.with_quotes(words), readings)):
            return mention

        barest = readings[-1]
        mention = _first_match(readings, self._exact_matches, is_exact=True)
        if not mention and may_guess:
            mention = _first_match(readings, self._partial_matches, is_exact=False) or self._name_and_number(barest)
        if not mention:
            mention = Mention(_tidy(barest.name), barest.quantity, None)
        return mention._replace(call_sign=next(iter(quotes), None))

    def _name_with_quotes(self, words: str, unquoted: list[CountedName]) -> Mention | None:
        """Beside a tank, a quotation is a call sign. Elsewhere it may be a hero's nickname, or the whole name."""
        for name, _ in unquoted:
            if any(isinstance(entry, TankType) for entry in self._exact_matches(name)):
                return None
        all_in_quotes = not name_key(unquoted[-1].name)
        for name, quantity in counted_names(words):
            found = self._exact_matches(name)
            if len(found) == 1 and (isinstance(found[0], Card) or all_in_quotes):
                return Mention(name, quantity, found[0], is_exact=True)
        return None

    def _name_and_number(self, reading: CountedName) -> Mention | None:
        """A bare number after a name is its cost, as in "Panther 32", or how many, as in "Comet 2"."""
        parts = re.fullmatch(r"(.+) ([0-9]{1,3})", reading.name)
        if not parts:
            return None
        found = self._exact_matches(parts[1])
        if len(found) != 1:
            return None
        entry, number = found[0], int(parts[2])
        if number == entry.points:
            return Mention(reading.name, reading.quantity, entry, is_exact=True)
        if isinstance(entry, TankType) and reading.quantity == 1 and 0 < number <= MAX_BARE_COUNT:
            return Mention(reading.name, number, entry)
        return None

    def _exact_matches(self, name: str) -> list[TankOrCard]:
        if name in self._answers:
            return self._with_id(self._answers[name])[:1]
        index = self._index
        found = (
            index.exact_matches(name)
            or index.exact_matches(singular(name))
            or index.exact_matches(_NICKNAMES.get(name_key(name), ""))
        )
        if not found:
            return self._with_id(name)
        # A Soviet player who types "M10" means their own, the "M10 (Lend Lease)".
        return self._of_nation(found) or self._of_nation(index.partial_matches(name)) or found

    def _partial_matches(self, name: str) -> list[TankOrCard]:
        found = self._index.partial_matches(name) or self._index.partial_matches(singular(name))
        return self._of_nation(found) or found

    def _with_id(self, id_: str) -> list[TankOrCard]:
        return [entry for entry in (self._catalog.tank(id_), self._catalog.card(id_)) if entry]

    def _of_nation(self, entries: list[TankOrCard]) -> list[TankOrCard]:
        if self.nation is None:
            return entries
        return [entry for entry in entries if entry.nation in (self.nation, ANY_NATION)]


def _first_match(
    readings: list[CountedName], look_up: Callable[[str], list[TankOrCard]], is_exact: bool
) -> Mention | None:
    for name, quantity in readings:
        if found := look_up(name):
            entry = found[0] if len(found) == 1 else None
            return Mention(_tidy(name), quantity, entry, is_exact, tuple(found))
    return None


def _tidy(name: str) -> str:
    """Without stray punctuation, or a closing bracket that belongs to an earlier segment."""
    name = name.strip(" .:")[:LONGEST_NAME]
    return name if "(" in name or "[" in name else name.rstrip(")] ")
