"""Changes to the platoons that might balance a skirmish mission: their tanks, their limits and their arrivals."""

from collections.abc import Iterator, Sequence
from typing import Final

from hulldown_core.checks.restrictions import why_no_more
from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.catalog import Catalog, TankType
from hulldown_core.documents.model import MAX_COUNT
from hulldown_core.documents.platoon import Platoon
from hulldown_core.documents.skirmish import SkirmishSide
from hulldown_core.lab.changes import Change, Ladder
from hulldown_core.lab.list_maker import ListMaker
from hulldown_core.skirmish.missions import turn_limit_of
from hulldown_core.text import Text, msg

LEAST_EXTRA_POINTS: Final = 40  # that a ladder offers, however small the enemy
HIGHEST_POINTS_LIMIT: Final = 100_000
RUNGS_OF_A_LIMIT: Final = 24
MOST_TURNS_LATER: Final = 6
MOST_TURNS_SOONER: Final = 12


def force_ladders(scenario: SkirmishScenario, weak_side: int, base: Catalog) -> Iterator[Ladder]:
    catalog = base.under(scenario.catalog)
    weak, strong = scenario.sides[weak_side], scenario.sides[1 - weak_side]
    if weak.brings_own:
        yield _other_limits(scenario, weak, min(HIGHEST_POINTS_LIMIT, 2 * weak.platoon.limit + LEAST_EXTRA_POINTS))
    else:
        tanks: Sequence[TankType | None] = _reinforcements(weak.platoon, catalog)
        for tank in tanks or [None]:
            yield _more_points(scenario, weak_side, tank, catalog)
    if strong.brings_own:  # no lower than leaves its sample legal
        yield _other_limits(scenario, strong, max(strong.platoon.limit // 2, strong.platoon.points(catalog)))
    yield from _other_arrivals(scenario, weak, range(-1, -MOST_TURNS_SOONER - 1, -1))
    yield from _other_arrivals(scenario, strong, range(1, MOST_TURNS_LATER + 1))


def _other_limits(scenario: SkirmishScenario, side: SkirmishSide, furthest: int) -> Ladder:
    """The handicap of a side that brings its own, since no player fields its sample. It holds in a campaign too."""
    old = side.platoon.limit
    limits = {round(old + (furthest - old) * (rung / RUNGS_OF_A_LIMIT) ** 1.5) for rung in range(RUNGS_OF_A_LIMIT + 1)}
    ladder = []
    for limit in sorted(limits - {old}, key=lambda limit: abs(limit - old)):
        words = msg("Let {side} bring {n} points instead of {old}.", side=side.label, n=limit, old=old)
        handicapped = side.changed(platoon=side.platoon.changed(limit=limit), keeps_limit=True)
        ladder.append(Change(words, scenario.with_side(handicapped)))
    return ladder


def _other_arrivals(scenario: SkirmishScenario, side: SkirmishSide, delays: range) -> Iterator[Ladder]:
    """A ladder for its reserves, and one for each turn on which reinforcements are due."""

    def turns_from(due: int) -> list[int]:
        last = turn_limit_of(scenario.mission) or MAX_COUNT
        return [due + delay for delay in delays if 1 <= due + delay <= last]

    def ladder(tanks: Text, sides: dict[int, SkirmishSide]) -> Ladder:
        changes = []
        for turn, changed in sides.items():
            words = msg("{side}: bring on {tanks} on turn {n}.", side=side.label, tanks=tanks, n=turn)
            changes.append(Change(words, scenario.with_side(changed)))
        return changes

    if reserves := side.reserves:
        sides = {turn: side.changed(reserves=reserves.changed(turn=turn)) for turn in turns_from(reserves.turn)}
        yield ladder(msg("the reserves"), sides)
    samples = {entry.id for entry in scenario.sample_tanks(side)}
    due_on = {tank: turn for tank, turn in side.reinforcements.items() if tank not in samples}
    labels = side.platoon.tank_labels()
    for due in sorted(set(due_on.values())):
        wave = [tank for tank, turn in due_on.items() if turn == due]
        arrivals = {turn: side.reinforcements | dict.fromkeys(wave, turn) for turn in turns_from(due)}
        sides = {turn: side.changed(reinforcements=table) for turn, table in arrivals.items()}
        yield ladder(msg("{parts}", parts=[labels[tank] for tank in wave]), sides)


def _reinforcements(platoon: Platoon, catalog: Catalog) -> list[TankType]:
    """The nation's cheapest tank, and the cheapest other kind that the platoon has, or else that the nation has."""
    tanks = [tank for tank in ListMaker(catalog, platoon.nation).tanks if not why_no_more(platoon, tank, catalog)]
    tanks.sort(key=lambda tank: tank.points)
    if len(tanks) < 2:
        return tanks
    cheapest, *others = tanks
    fielded_ids = {entry.type for entry in platoon.tanks}
    fielded = [tank for tank in others if tank.id in fielded_ids]
    return [cheapest, (fielded or others)[0]]


def _more_points(scenario: SkirmishScenario, weak_side: int, tank: TankType | None, catalog: Catalog) -> Ladder:
    side = scenario.sides[weak_side]
    old = side.platoon
    old_points = old.points(catalog)
    enemy_points = scenario.platoons[1 - weak_side].points(catalog)
    budget = min(HIGHEST_POINTS_LIMIT, old_points + max(LEAST_EXTRA_POINTS, 2 * enemy_points))
    maker = ListMaker(catalog, old.nation, scenario.ids)

    ladder = []
    for new in _ever_stronger(old.changed(limit=budget), tank, maker):
        points = new.points(catalog)
        words = msg(
            "Give {side} {n} more {n:point|points}: {things:;}.",
            side=side.label,
            n=points - old_points,
            things=_additions(old, new, catalog),
        )
        stronger = side.with_platoon(new.changed(limit=max(old.limit, points)))
        ladder.append(Change(words, scenario.with_side(stronger)))
    return ladder


def _ever_stronger(platoon: Platoon, tank: TankType | None, maker: ListMaker) -> Iterator[Platoon]:
    """Card after card, until they come to the price of the tank, which then takes their place."""
    while tank and tank in maker.tanks_for(platoon):
        for upgraded in maker.upgrades(platoon):
            spent = maker.spare_points(platoon) - maker.spare_points(upgraded)
            if spent <= tank.points:
                yield upgraded
        platoon = maker.with_tank(platoon, tank)
        yield platoon
    yield from maker.upgrades(platoon)


def _additions(old: Platoon, new: Platoon, catalog: Catalog) -> list[Text]:
    """What has been added, tank by tank."""
    cards_before = {entry.id: len(entry.cards) for entry in old.tanks}
    additions: list[Text] = []
    for number, entry in enumerate(new.tanks, 1):
        added_ids = entry.cards[cards_before.get(entry.id, 0) :]
        cards = [card.name for card in catalog.known_cards(added_ids)]
        tank = catalog.tank(entry.type)
        if tank and entry.id not in cards_before:
            name = msg("a new {tank}", tank=tank.name)
            additions.append(msg("{tank} with {cards}", tank=name, cards=cards) if cards else name)
        elif cards:
            additions.append(msg("{card} on {tank}", card=cards, tank=entry.label_at(number)))
    return additions
