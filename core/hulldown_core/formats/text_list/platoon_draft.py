"""A platoon gathered from the lines of a list, with notes on what was guessed or skipped."""

from collections import Counter
from dataclasses import dataclass, field
from math import ceil
from typing import Final

from hulldown_core.documents import PlatoonFile
from hulldown_core.documents.blank import blank_platoon
from hulldown_core.documents.catalog import ANY_NATION, Catalog
from hulldown_core.documents.platoon import DEFAULT_LIMIT
from hulldown_core.documents.restrictions import Restrictions
from hulldown_core.formats.notes import Imported, NameSuggestion, Note, NoteKind
from hulldown_core.formats.text_list.mentions import Mention, TankOrCard
from hulldown_core.text import Message, Text, UserError, msg

MAX_TANKS: Final = 500
MAX_CARDS: Final = 100  # on one tank
MAX_LIMIT: Final = 100_000


@dataclass
class _ListedTank:
    id: str
    type: str
    name: str | None
    cards: list[str] = field(default_factory=list)
    notes: str | None = None


class PlatoonDraft:
    """Gathers a platoon as its list is read. What the list has not given is None."""

    def __init__(self, catalog: Catalog) -> None:
        self.name: str | None = None
        self.player: str | None = None
        self.nation: str | None = None
        self.limit: int | None = None
        self.stated_total: int | None = None
        self.place: Text = ""  # where the reader is in the list, for notes and errors
        self._catalog = catalog
        self._restrictions = Restrictions()
        self._notes: list[Note] = []
        self._tanks: list[_ListedTank] = []
        self._current: list[_ListedTank] = []  # the tanks of the latest mention, which the next cards go on
        self._others: list[_ListedTank] = []  # those of them that have not been singled out
        self._nations_seen: Counter[str] = Counter()

    @property
    def has_tanks(self) -> bool:
        return bool(self._tanks)

    @property
    def has_current_tank(self) -> bool:
        return bool(self._current)

    @property
    def tank_types(self) -> list[str]:
        return [tank.type for tank in self._tanks]

    def points(self) -> int:
        return self._platoon().points(self._catalog)

    def note(self, kind: NoteKind, cause: Message) -> None:
        self._notes.append(Note(kind, self.place, cause))

    def error(self, cause: Message) -> UserError:
        return UserError(msg("{place}: {cause}", place=self.place, cause=cause))

    def add_tanks(self, mention: Mention, suggestions: list[TankOrCard], call_sign: str | None) -> None:
        self._record(mention, suggestions)
        if len(self._tanks) + mention.quantity > MAX_TANKS:
            raise self.error(msg("a list can have at most {n} tanks", n=MAX_TANKS))
        if not mention.quantity:
            self.note("skipped", msg("“{text}” has a quantity of 0.", text=mention.typed))
        self._current = []
        for _ in range(mention.quantity):
            tank = _ListedTank(f"tank-{len(self._tanks) + 1}", mention.id, call_sign or None)
            self._current.append(tank)
            self._tanks.append(tank)
        self._others = self._current[:] if mention.quantity > 1 else []

    def single_out(self) -> bool:
        """Whether there is another of the latest tanks, to which alone the next cards then go."""
        if not self._others:
            return False
        self._current = [self._others.pop(0)]
        return True

    def add_cards(self, mention: Mention, suggestions: list[TankOrCard]) -> None:
        self._record(mention, suggestions)
        copies = mention.quantity
        tanks = len(self._current)
        if not tanks:
            self.note("skipped", msg("“{text}” is a card, with no tank above it.", text=mention.typed))
        elif not copies:
            self.note("skipped", msg("“{text}” has a quantity of 0.", text=mention.typed))
        elif tanks > 1:
            if copies == tanks:  # "2x Puma + 2x Scout" is one for each
                copies = 1
            self.note("guessed", msg("Each of the {n} tanks gets “{text}”.", n=tanks, text=mention.typed))
        for tank in self._current:
            if len(tank.cards) + copies > MAX_CARDS:
                raise self.error(msg("a tank can have at most {n} cards", n=MAX_CARDS))
            tank.cards += [mention.id] * copies

    def restrict(self, **fields: object) -> None:
        self._restrictions = self._restrictions.changed(**fields)

    def ban(self, mention: Mention) -> None:
        if mention.entry is None:
            self.note("flagged", msg("“{text}” is not in the catalog.", text=mention.typed))
        if mention.id:
            self.restrict(banned=(*self._restrictions.banned, mention.id))

    def set_call_sign(self, call_sign: str) -> None:
        self._current[0].name = call_sign

    def add_tank_notes(self, text: str) -> None:
        for tank in self._current:
            tank.notes = "\n".join(filter(None, (tank.notes, text)))

    def _record(self, mention: Mention, suggestions: list[TankOrCard]) -> None:
        """Counts the mention's nation, and tells the user of any doubt about it."""
        if mention.entry is None:
            nations = {entry.nation for entry in suggestions}
            if len(nations) == 1:
                self._nations_seen.update(nations)
            self._flag_unrecognised(mention, suggestions)
            return
        self._nations_seen[mention.entry.nation] += 1
        if not mention.is_exact:
            read_as: Text = mention.entry.name
            if mention.quantity > 1:
                read_as = msg("{n} × {name}", n=mention.quantity, name=read_as)
            self.note("guessed", msg("“{text}” is read as {name}.", text=mention.typed, name=read_as))

    def _flag_unrecognised(self, mention: Mention, suggestions: list[TankOrCard]) -> None:
        names = [entry.name for entry in suggestions]
        cause = msg("“{text}” is not in the catalog.", text=mention.typed)
        if suggestions and mention.matches:
            cause = msg("“{text}” could be {names:or}.", text=mention.typed, names=names)
        elif suggestions:
            cause = msg("{sentences: }", sentences=[cause, msg("Did you mean {names:or}?", names=names)])
        choices = tuple(NameSuggestion(entry.id, entry.name) for entry in suggestions)
        self._notes.append(Note("flagged", self.place, cause, mention.typed, choices))

    def likeliest_nation(self) -> str:
        """The one that most of the tanks and cards belong to."""
        for nation, _ in self._nations_seen.most_common():
            if nation != ANY_NATION:
                return nation
        return blank_platoon().nation

    def add_notes(self, notes: list[Note]) -> None:
        self._notes += notes

    def assume_nation(self, nation: str) -> None:
        self.nation = nation
        cause = msg("No nation is given, so it is taken to be {nation}.", nation=self._catalog.nation(nation).name)
        self._notes.append(Note("guessed", "", cause))

    def _platoon(self) -> PlatoonFile:
        tanks = [_given(vars(tank)) for tank in self._tanks]
        fields = _given({"name": self.name, "player": self.player, "nation": self.nation, "limit": self.limit})
        return blank_platoon().changed(**fields, tanks=tanks, restrictions=self._restrictions.or_none())

    def build(self) -> Imported:
        platoon = self._platoon()
        points = platoon.points(self._catalog)
        if self.limit is None:
            platoon = platoon.changed(limit=_round_limit(points))
            self._notes.append(Note("guessed", "", msg("No limit is given, so it is set to {n}.", n=platoon.limit)))
        if self.stated_total not in (None, points):
            cause = msg("The list says {typed} points, but it comes to {n}.", typed=self.stated_total, n=points)
            self._notes.append(Note("flagged", "", cause))
        return Imported(platoon, self._notes)


def _given(fields: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}


def _round_limit(points: int) -> int:
    """The least multiple of the usual limit that allows so many points."""
    multiple = max(1, ceil(points / DEFAULT_LIMIT))
    return min(MAX_LIMIT, multiple * DEFAULT_LIMIT)
