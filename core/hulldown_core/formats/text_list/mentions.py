"""The tanks and cards that a line of a list names."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Final, NamedTuple, TypeAlias

from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, TankType
from hulldown_core.formats.name_index import TYPO_LIKENESS, NameIndex, name_key, name_terms, spellings
from hulldown_core.formats.text_list.designations import Designations, is_a_class_of_tank
from hulldown_core.formats.text_list.line_patterns import (
    LONGEST_NAME,
    CountedName,
    LeadingNumber,
    ListLine,
    counted_names,
    segments,
    singular,
    without_filler,
)
from hulldown_core.text import UserError, msg

TankOrCard: TypeAlias = TankType | Card

MAX_SEGMENTS: Final = 4  # in one name, as in "Seek, Strike, Destroy"
MAX_NAMES_IN_A_LINE: Final = 500
MAX_BARE_COUNT: Final = 9  # as in "Comet 2"
MAX_SUGGESTIONS: Final = 5
_MOST_SPENT_ON_CARDS: Final = 35  # for one tank, in any likely list
_MOST_WORDS_IN_A_NAME: Final = 6
_TANK_LIKENESS: Final = 0.75
_HERO_IN_A_TANK: Final = re.compile(r"(?P<card>.+?)(?: (?:in|en) (?:the |his |her |el |su )?|['’]s )(?P<tank>.+)")


class Mention(NamedTuple):
    """A name in a list, and what it was taken to mean."""

    typed: str
    quantity: int
    entry: TankOrCard | None  # None if it is unknown or ambiguous
    is_exact: bool = False  # by a whole name or an id, so not a guess
    matches: tuple[TankOrCard, ...] = ()  # all that it names equally well
    call_sign: str | None = None
    leading: LeadingNumber | None = None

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
        self._designations = Designations(catalog.tanks)

    def mentions(self, line: ListLine) -> Iterator[Mention]:
        """Takes the longest run of segments that is a name, and failing that, one alone."""
        if line.id is not None:
            yield self._mention_by_id(line.id, line)
            return
        line = without_filler(line)
        left = segments(line.words)
        if len(left) > MAX_NAMES_IN_A_LINE:
            raise UserError(msg("a line of a list can have at most {n} names", n=MAX_NAMES_IN_A_LINE))
        while left:
            for length in range(min(MAX_SEGMENTS, len(left)), 0, -1):
                words = line.words[left[0].start : left[length - 1].stop]
                mention = self._mention(words, line, may_guess=length == 1)
                if mention.entry or mention.matches:
                    break
            del left[:length]
            if mention.entry or not (left and is_a_class_of_tank(words)):  # as in "Tank, Cruiser, Comet"
                yield from self._hero_in_a_tank(mention, line) or [mention]

    def suggestions(self, mention: Mention) -> list[TankOrCard]:
        """What a name that was not recognised might mean."""
        found = list(mention.matches) or self.tank_at_start(mention.typed) or self._index.suggestions(mention.typed)
        return (self._of_nation(found) or found)[:MAX_SUGGESTIONS]

    def despite_a_typo(self, mention: Mention) -> Mention:
        """The one card that is spelt nearly the same, if there is one. Other builders' data has "Agressive Loader"."""
        if mention.entry or mention.matches:
            return mention
        alike = self._of_nation(self._index.close_matches(mention.typed, TYPO_LIKENESS))
        return mention._replace(entry=alike[0]) if len(alike) == 1 and isinstance(alike[0], Card) else mention

    def is_a_bare_plural(self, mention: Mention) -> bool:
        """As "Panthers" is, with nothing to say how many."""
        name = mention.typed
        if not (mention.is_tank and name.endswith("s") and mention.quantity == 1 and mention.leading is None):
            return False
        return not (self._index.exact_matches(name) or self._designations.designated(name) or self._with_id(name))

    def resembles_a_tank(self, mention: Mention) -> bool:
        alike = mention.matches or self._index.close_matches(mention.typed, _TANK_LIKENESS)
        return any(isinstance(entry, TankType) for entry in alike)

    def tank_at_start(self, name: str) -> list[TankOrCard]:
        """As in "Cromwell CS" or "M10 without Scout"."""
        words = name.split()
        for length in range(min(len(words) - 1, _MOST_WORDS_IN_A_NAME), 0, -1):
            found = self._exact_matches(" ".join(words[:length]))
            if found and isinstance(found[0], TankType):
                return found
        return []

    def _hero_in_a_tank(self, unknown: Mention, line: ListLine) -> list[Mention]:
        """The tank and then the card, from "Wittmann in a Tiger" or "Barkmann's Panther"."""
        parts = None if unknown.entry or unknown.quantity != 1 else _HERO_IN_A_TANK.fullmatch(unknown.typed)
        if not parts:
            return []
        tank, card = (self._mention(parts[part], line, may_guess=True) for part in ("tank", "card"))
        is_both = tank.is_tank and isinstance(card.entry, Card)
        return [tank._replace(call_sign=unknown.call_sign), card] if is_both else []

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
        if mention:
            mention = _with_number_after(mention, readings[0].name)
        elif may_guess:
            mention = _first_match(readings, self._partial_matches, is_exact=False) or self._name_and_number(barest)
        if not mention:
            mention = Mention(_tidy(barest.name), barest.quantity, None, leading=barest.leading)
        return mention._replace(call_sign=next(iter(quotes), None))

    def _name_with_quotes(self, words: str, unquoted: list[CountedName]) -> Mention | None:
        """Beside a tank's own name, a quotation is a call sign. Elsewhere it may be a nickname, or the whole name."""
        for name, _, _ in unquoted:
            if any(isinstance(entry, TankType) for entry in self._exact_matches(name)):
                return None if self._index.exact_matches(name) else self._with_its_nickname(words)
        all_in_quotes = not name_key(unquoted[-1].name)
        for name, quantity, leading in counted_names(words):
            found = self._exact_matches(name)
            if len(found) == 1 and (isinstance(found[0], Card) or all_in_quotes):
                return Mention(name, quantity, found[0], is_exact=True, leading=leading)
        return None

    def _with_its_nickname(self, words: str) -> Mention | None:
        """As in `M4A3 "Easy Eight"`, where the quotation is part of the designation."""
        mention = _first_match(list(counted_names(words)), self._tanks_called, is_exact=True)
        return mention if mention and mention.entry else None

    def _name_and_number(self, reading: CountedName) -> Mention | None:
        """A bare number after a name is its cost, as in "Panther 32", or how many, as in "Comet 2"."""
        parts = re.fullmatch(r"(.+) ([−-]?[0-9]{1,3})", reading.name)
        if not parts:
            return None
        found = self._exact_matches(parts[1])
        if len(found) != 1:
            return None
        entry, number = found[0], int(parts[2].replace("−", "-"))
        if number == entry.points:
            return Mention(reading.name, reading.quantity, entry, is_exact=True, leading=reading.leading)
        numerals = {name_terms(name)[-1] for name in spellings(entry.name) if name_key(name)} & {"1", "2"}
        if numerals and not self._index.exact_matches(parts[1]):  # "Stalin 2" is an IS-2, and "Tiger 2" no Tiger I
            return Mention(reading.name, reading.quantity, entry) if parts[2] in numerals else None
        if isinstance(entry, TankType) and reading.quantity == 1 and 0 < number <= MAX_BARE_COUNT:
            return Mention(reading.name, number, entry)
        return None

    def _exact_matches(self, name: str) -> list[TankOrCard]:
        if name in self._answers:
            return self._with_id(self._answers[name])[:1]
        index = self._index
        found = index.exact_matches(name) or index.exact_matches(singular(name)) or self._tanks_called(name)
        if not found:
            return self._with_id(name)
        # A Soviet player who types "M10" means their own, the "M10 (Lend Lease)".
        return self._of_nation(found) or self._of_nation(index.partial_matches(name)) or found

    def _tanks_called(self, name: str) -> list[TankOrCard]:
        for look_up in (self._designations.with_alias, self._designations.designated):
            if tanks := look_up(name) or look_up(singular(name)):
                # To a Soviet player, an "M10 Wolverine" is the Lend-Lease one.
                found: list[TankOrCard] = [*tanks]
                return self._of_nation(found) or self._of_nation([*self._designations.also_called(name)]) or found
        return []

    def _partial_matches(self, name: str) -> list[TankOrCard]:
        if re.match(r"[0-9]{1,2}\b(?! ?mm)", name):  # "4 Panzers" is not a Panzer 4
            return []
        found = self._index.partial_matches(name) or self._index.partial_matches(singular(name))
        found = found or [*self._designations.despite_a_typo(name)]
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
    for name, quantity, leading in readings:
        if found := look_up(name):
            entry = found[0] if len(found) == 1 else None
            return Mention(_tidy(name), quantity, entry, is_exact, tuple(found), leading=leading)
    return None


def _with_number_after(mention: Mention, words: str) -> Mention:
    """One that cannot be the tank's cost makes a guess: how many in "Puma - 2", and a variant in "M4A3 (105)"."""
    found = re.fullmatch(rf".*{re.escape(mention.typed)} ?[(:=,;|–—-] ?([0-9]{{1,4}})\)?", words)
    if not (found and isinstance(mention.entry, TankType)):
        return mention
    number = int(found[1])
    guess = mention._replace(typed=_tidy(words), is_exact=False)
    count = max(mention.quantity, mention.leading.number if mention.leading else 1)
    if count == 1 < number <= MAX_BARE_COUNT and number < mention.entry.points:
        return guess._replace(quantity=number)
    return guess if number > count * (mention.entry.points + _MOST_SPENT_ON_CARDS) else mention


def _tidy(name: str) -> str:
    """Without stray punctuation, or a closing bracket that belongs to an earlier segment."""
    name = name.strip(" .:")[:LONGEST_NAME]
    return name if "(" in name or "[" in name else name.rstrip(")] ")
