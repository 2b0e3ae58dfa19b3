"""The changes that might balance a mission. A ladder is one kind of change, with its rungs from the smallest up."""

import bisect
from collections.abc import Callable, Iterator
from typing import Final, NamedTuple, TypeAlias

from hulldown_core.checks import slow_issues
from hulldown_core.documents import FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.catalog import Catalog, TankType
from hulldown_core.documents.platoon import Platoon
from hulldown_core.flick.missions import action_limit_of
from hulldown_core.lab.list_maker import ListMaker
from hulldown_core.skirmish.missions import target_of, turn_limit_of
from hulldown_core.text import Message, Text, msg

MOST_STEPS: Final = 40  # by which a limit or a target is moved
MOST_EXTRA_COMMAND_POINTS: Final = 12
LEAST_EXTRA_POINTS: Final = 40  # that a ladder offers, however small the enemy
HIGHEST_POINTS_LIMIT: Final = 100_000


class Change(NamedTuple):
    """A scenario with one thing changed, and that change in words."""

    words: Message
    scenario: Scenario


Ladder: TypeAlias = list[Change]


def ladders(scenario: Scenario, weak_side: int, base: Catalog) -> Iterator[Ladder]:
    if isinstance(scenario, SkirmishScenario):
        return _skirmish_ladders(scenario, weak_side, base)
    return _flick_ladders(scenario, weak_side, base)


def _skirmish_ladders(scenario: SkirmishScenario, weak_side: int, base: Catalog) -> Iterator[Ladder]:
    catalog = base.under(scenario.catalog)
    tanks = _reinforcements(scenario.platoons[weak_side], catalog)
    for tank in tanks:
        yield _more_points(scenario, weak_side, tank, catalog)
    if not tanks:
        yield _more_points(scenario, weak_side, None, catalog)
    yield from _down_and_up(scenario, base, "turn_limit", turn_limit_of(scenario.mission))
    yield from _down_and_up(scenario, base, "target", target_of(scenario.mission))


def _flick_ladders(scenario: FlickScenario, weak_side: int, base: Catalog) -> Iterator[Ladder]:
    yield _more_command_points(scenario, weak_side)
    yield from _down_and_up(scenario, base, "action_limit", action_limit_of(scenario))
    yield from _down_and_up(scenario, base, "round_limit", scenario.mission.round_limit)
    yield from _down_and_up(scenario, base, "target", scenario.mission.target)


_LIMIT_WORDS: Final[dict[str, Callable[[int], Message]]] = {
    "turn_limit": lambda n: msg("End the game after turn {n}.", n=n),
    "round_limit": lambda n: msg("End the game after round {n}.", n=n),
    "action_limit": lambda n: msg("Give each player {n} {n:action|actions}.", n=n),
    "target": lambda n: msg("Play to {n} victory {n:point|points}.", n=n),
}


def _down_and_up(scenario: Scenario, base: Catalog, field: str, current: int | None) -> Iterator[Ladder]:
    """Two ladders for that field of the mission, or none if it has no such limit."""
    if not current:
        return

    def set_to(value: int) -> Change:
        mission = scenario.mission.changed(**{field: value})
        return Change(_LIMIT_WORDS[field](value), scenario.changed(mission=mission))

    lower = range(current - 1, max(0, current - MOST_STEPS), -1)
    higher = range(current + 1, min(current * 3, current + MOST_STEPS) + 1)
    for values in (lower, higher):
        yield _winnable([set_to(value) for value in values], base)


def _winnable(ladder: Ladder, base: Catalog) -> Ladder:
    """A ladder stops short of a limit within which the mission cannot be won."""

    def cannot_be_won(change: Change) -> bool:
        return any(issue.code == "cannot-be-won" for issue in slow_issues(change.scenario, base))

    if not ladder or not cannot_be_won(ladder[-1]):
        return ladder
    first_hopeless = bisect.bisect_left(ladder, True, hi=len(ladder) - 1, key=cannot_be_won)
    return ladder[:first_hopeless]


def _more_command_points(scenario: FlickScenario, weak_side: int) -> Ladder:
    side = scenario.sides[weak_side]
    ladder = []
    for extra in range(1, MOST_EXTRA_COMMAND_POINTS + 1):
        words = msg("Give {side} {n} more command {n:point|points}.", side=side.label, n=extra)
        stronger = side.changed(command_points=side.command_points + extra)
        ladder.append(Change(words, scenario.with_side(stronger)))
    return ladder


def _reinforcements(platoon: Platoon, catalog: Catalog) -> list[TankType]:
    """The nation's cheapest tank, and the cheapest other kind that the platoon has, or else that the nation has."""
    tanks = sorted(ListMaker(catalog, platoon.nation).tanks, key=lambda tank: tank.points)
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
    for entry in new.tanks:
        added_ids = entry.cards[cards_before.get(entry.id, 0) :]
        cards = [card.name for card in catalog.known_cards(added_ids)]
        tank = catalog.tank(entry.type)
        if tank and entry.id not in cards_before:
            name = msg("a new {tank}", tank=tank.name)
            additions.append(msg("{tank} with {cards}", tank=name, cards=cards) if cards else name)
        elif cards:
            additions.append(msg("{card} on {tank}", card=cards, tank=entry.label))
    return additions
