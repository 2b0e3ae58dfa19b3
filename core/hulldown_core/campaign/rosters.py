"""What one player has in a run, and what games and refits do to it."""

from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

from hulldown_core.documents.campaign import DRAW
from hulldown_core.documents.carry_over import CarryOver
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.documents.run import Entrant, Fate, Refit, Seat
from hulldown_core.skirmish.kit import kit_of
from hulldown_core.text import Name, UserError, msg


class WinRecord(NamedTuple):
    """How a player's games have ended."""

    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    def after(self, outcome: str, faction: str) -> "WinRecord":
        if outcome == faction:
            return self._replace(won=self.won + 1)
        if outcome == DRAW:
            return self._replace(drawn=self.drawn + 1)
        return self._replace(lost=self.lost + 1)


class Roster(NamedTuple):
    """One player's platoon, budget and score, between two entries of a run."""

    player: Entrant
    platoon: Platoon | None
    budget: int
    damage: Mapping[str, int]  # by tank
    experience: Mapping[str, int]  # by tank
    lost_tanks: tuple[TankEntry, ...] = ()
    lost_heroes: frozenset[str] = frozenset()
    command_points: int = 0
    points: int = 0
    record: WinRecord = WinRecord()
    at_home: frozenset[str] = frozenset()  # the tanks that sit this round out

    @property
    def tanks(self) -> tuple[TankEntry, ...]:
        return self.platoon.tanks if self.platoon else ()

    @property
    def marching(self) -> list[TankEntry]:
        return [entry for entry in self.tanks if entry.id not in self.at_home]

    def label_of(self, entry: TankEntry) -> Name:
        return entry.label_at(self.tanks.index(entry) + 1)

    def earned(self, entry: TankEntry, catalog: Catalog) -> int:
        """The points of the tank's crew cards that its experience pays for."""
        crew = sum(card.points for card in catalog.known_cards(entry.cards) if card.is_crew)
        return min(max(0, crew), self.experience.get(entry.id, 0))


def hull_of(entry: TankEntry, catalog: Catalog) -> int:
    kit = kit_of(entry, catalog)
    return kit.hull if kit else 1


def write_off(points: int, rules: CarryOver) -> int:
    """What losing so many points of tanks takes from the budget."""
    if not rules.tanks_stay_lost or points < 0:  # a loss never pays
        return 0
    return points - points * rules.salvage // 100


def after_battle(roster: Roster, seat: Seat, rules: CarryOver, catalog: Catalog) -> Roster:
    """For a roster that took the field. Raises UserError."""
    _require_own_tanks(roster, seat)
    kept: list[TankEntry] = []
    damage: dict[str, int] = {}
    experience: dict[str, int] = {}
    for entry in roster.tanks:
        fate = seat.tanks.get(entry.id, Fate())
        if fate.lost and rules.heroes_stay_lost:
            heroes = {card.id for card in catalog.known_cards(entry.cards) if card.hero}
            roster = roster._replace(lost_heroes=roster.lost_heroes | heroes)
        if fate.lost and rules.tanks_stay_lost:
            wreck = _as_wreck(entry, catalog)
            cost = write_off(entry.points(catalog) - roster.earned(entry, catalog), rules)
            roster = roster._replace(budget=max(0, roster.budget - cost), lost_tanks=(*roster.lost_tanks, wreck))
            continue
        cards = tuple(card for card in entry.cards if card not in roster.lost_heroes)
        kept.append(entry if cards == entry.cards else entry.changed(cards=cards))
        gained = fate.kills * rules.kill_experience
        if not fate.lost and entry.id not in roster.at_home:
            gained += rules.survival_experience
        experience[entry.id] = roster.experience.get(entry.id, 0) + gained
        if rules.damage_persists and not fate.lost:
            damage[entry.id] = min(roster.damage.get(entry.id, 0) + fate.damage, hull_of(entry, catalog) - 1)
    platoon = roster.platoon
    if platoon and tuple(kept) != platoon.tanks:
        platoon = platoon.changed(tanks=kept)
    return roster._replace(platoon=platoon, damage=_nonzero(damage), experience=_nonzero(experience))


def _as_wreck(entry: TankEntry, catalog: Catalog) -> TankEntry:
    """Its number passes to the next tank, so it is remembered by its type."""
    tank = catalog.tank(entry.type)
    return entry.changed(name=tank.name if tank else entry.type) if entry.goes_by_number else entry


def _require_own_tanks(roster: Roster, seat: Seat) -> None:
    unknown = seat.tanks.keys() - {entry.id for entry in roster.tanks}
    if unknown:
        tank = min(unknown)
        name = next((entry.label for entry in roster.lost_tanks if entry.id == tank), tank)
        raise UserError(msg("{player} no longer had {tank} by then.", player=roster.player.name, tank=name))


def after_refit(roster: Roster, refit: Refit, rules: CarryOver, catalog: Catalog) -> Roster:
    """Whether or not the new platoon is legal or affordable. A tank whose type changes is a new tank."""
    new = {entry.id: entry for entry in refit.platoon.tanks}
    damage: dict[str, int] = {}
    experience: dict[str, int] = {}
    cost = 0
    for old in roster.tanks:
        hurt = roster.damage.get(old.id, 0)
        if old.id in new and new[old.id].type == old.type:
            mended = 0 if rules.repair_price is None else min(hurt, refit.repairs.get(old.id, 0))
            damage[old.id] = min(hurt - mended, hull_of(new[old.id], catalog) - 1)
            experience[old.id] = roster.experience.get(old.id, 0)
            cost += mended * (rules.repair_price or 0)
        elif rules.repair_price is not None:  # or trading it in would be a free repair
            cost += hurt * rules.repair_price
        elif tank := catalog.tank(old.type):
            cost += ceil(tank.points * hurt / hull_of(old, catalog))  # the damaged share of its points
    return roster._replace(
        platoon=refit.platoon,
        budget=roster.budget - cost,
        damage=_nonzero(damage),
        experience=_nonzero(experience),
        at_home=frozenset(new.keys() & refit.at_home),
    )


def _nonzero(counts: dict[str, int]) -> dict[str, int]:
    return {tank: count for tank, count in counts.items() if count}
