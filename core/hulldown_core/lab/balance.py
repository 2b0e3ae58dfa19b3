"""Searching for the one change that brings a mission nearest to even."""

from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

from hulldown_core.checks import slow_issues
from hulldown_core.documents import FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.catalog import Catalog, TankType
from hulldown_core.documents.platoon import Platoon
from hulldown_core.flick.missions import action_limit_of
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.list_maker import ListMaker
from hulldown_core.lab.verdict import judge, shares, tilt
from hulldown_core.simulation.tally import Tally
from hulldown_core.skirmish.missions import target_of, turn_limit_of
from hulldown_core.text import Message, Text, msg

EVEN_ENOUGH: Final = 0.03
SCOUTING: Final = 0.15  # of a full run, for each step of the search
FINALISTS: Final = 6


class Change(NamedTuple):
    words: Message
    scenario: Scenario


class Remedy(NamedTuple):
    """`after` is from seeds that the search never saw. There is no change if none is needed, or none helps."""

    before: Tally
    change: Change | None = None
    after: Tally | None = None


def remedy_words(scenario: Scenario, remedy: Remedy) -> list[Message]:
    if remedy.change and remedy.after:
        before, after = (judge(scenario, tally).words for tally in (remedy.before, remedy.after))
        confirmed = msg("With it, on {n} fresh games: {verdict}", n=remedy.after.games, verdict=after)
        return [remedy.change.words, confirmed, msg("Without it: {verdict}", verdict=before)]
    if tilt(scenario, remedy.before) <= EVEN_ENOUGH:
        return [msg("It is as even as this many games can show, so there is nothing to change.")]
    return [msg("No change of points, limit or target brings it nearer to even. Try the terrain or the deployment.")]


def balance(scenario: Scenario, bench: Experiment) -> Remedy:
    bench.expect(9)
    (before,) = bench.run([scenario], "before")
    if tilt(scenario, before) <= EVEN_ENOUGH:
        return Remedy(before)
    rates = shares(scenario, before)
    weak = min(rates, key=lambda team: rates[team].share)
    even = 1 / max(2, len(rates))

    def lead(tally: Tally) -> float:
        return shares(scenario, tally)[weak].share - even

    found = [
        pair for ladder in ladders(scenario, weak, bench.base) for pair in _scouted(ladder, lead(before), lead, bench)
    ]
    finalists = [change for _, change in sorted(found, key=lambda pair: abs(pair[0]))[:FINALISTS]]
    totals = [Tally() for _ in finalists]
    bench.expect(1 + 0.5 * len(finalists) + 2)
    alive = list(range(len(finalists)))
    for stage, share in (("heats", 0.5), ("final", 1.0)):
        for index, tally in zip(alive, bench.run([finalists[i].scenario for i in alive], stage, share), strict=True):
            totals[index].add(tally)
        alive = sorted(alive, key=lambda index: tilt(scenario, totals[index]))[:2]
    if not alive or tilt(scenario, totals[alive[0]]) >= tilt(scenario, before) - 0.01:
        return Remedy(before)
    best = finalists[alive[0]]
    return Remedy(before, best, bench.run([best.scenario], "confirmation")[0])


def _scouted(
    ladder: list[Change], lead: float, lead_of: Callable[[Tally], float], bench: Experiment
) -> list[tuple[float, Change]]:
    """Halves its way to where the lead changes sign, and returns the rungs about there."""
    tried: dict[int, float] = {}

    def at(rung: int) -> float:
        if rung not in tried:
            tried[rung] = lead_of(bench.run([ladder[rung].scenario], "scouting", SCOUTING)[0])
        return tried[rung]

    low, high = -1, len(ladder) - 1
    if not ladder or at(high) * lead > 0:  # even the most that it offers does not cross over
        return [(at(high), ladder[high])] if ladder else []
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if at(middle) * lead > 0 else (low, middle)
    return [(at(rung), ladder[rung]) for rung in range(max(0, low - 1), min(len(ladder), high + 2))]


def ladders(scenario: Scenario, weak: int, base: Catalog) -> Iterator[list[Change]]:
    """Each is one kind of change, from the smallest up."""
    mission = scenario.mission
    limits: dict[str, tuple[int | None, Callable[[int], Message]]]
    if isinstance(scenario, SkirmishScenario):
        catalog = base.under(scenario.catalog)
        for tank in _reinforcements(scenario.platoons[weak], catalog):
            yield list(_more_points(scenario, weak, tank, catalog))
        limits = {
            "turn_limit": (turn_limit_of(scenario.mission), lambda n: msg("End the game after turn {n}.", n=n)),
            "target": (target_of(scenario.mission), lambda n: msg("Play to {n} victory {n:point|points}.", n=n)),
        }
    else:
        yield list(_more_command_points(scenario, weak))
        limits = {
            "action_limit": (action_limit_of(scenario), lambda n: msg("Give each player {n} {n:action|actions}.", n=n)),
            "round_limit": (scenario.mission.round_limit, lambda n: msg("End the game after round {n}.", n=n)),
            "target": (mission.target, lambda n: msg("Play to {n} victory {n:point|points}.", n=n)),
        }
    for field, (now, words) in limits.items():
        for values in (range(now - 1, max(0, now - 40), -1), range(now + 1, min(now * 3, now + 40) + 1)) if now else ():
            changes = [Change(words(n), scenario.changed(mission=mission.changed(**{field: n}))) for n in values]
            yield _winnable(changes, base)


def _winnable(changes: list[Change], base: Catalog) -> list[Change]:
    """A ladder stops short of a limit within which the mission cannot be won."""
    low, high = 0, len(changes)
    while low < high:
        middle = high - 1 if high == len(changes) else (low + high) // 2
        hopeless = any(issue.code == "cannot-be-won" for issue in slow_issues(changes[middle].scenario, base))
        low, high = (low, middle) if hopeless else (middle + 1, high)
    return changes[:low]


def _more_command_points(scenario: FlickScenario, weak: int) -> Iterator[Change]:
    side = scenario.sides[weak]
    for extra in range(1, 13):
        words = msg("Give {side} {n} more command {n:point|points}.", side=side.label, n=extra)
        yield Change(words, scenario.with_side(side.changed(command_points=side.command_points + extra)))


def _reinforcements(platoon: Platoon, catalog: Catalog) -> list[TankType | None]:
    """The nation's cheapest tank, and the cheapest other kind that the platoon has, or else that the nation has."""
    tanks = sorted(ListMaker(catalog, platoon.nation).tanks, key=lambda tank: tank.points)
    fielded = {entry.type for entry in platoon.tanks}
    return [*tanks[:1], *sorted(tanks[1:], key=lambda tank: tank.id not in fielded)[:1]] or [None]


def _more_points(scenario: SkirmishScenario, weak: int, tank: TankType | None, catalog: Catalog) -> Iterator[Change]:
    """Card after card, until they come to the price of a tank, which then takes their place."""
    side, old, enemy = scenario.sides[weak], scenario.platoons[weak], scenario.platoons[1 - weak]
    depot, start = ListMaker(catalog, old.nation, scenario.ids), old.points(catalog)
    platoon = old.changed(limit=min(100_000, start + max(40, 2 * enemy.points(catalog))))
    while True:
        tank = tank if tank in depot.tanks_for(platoon) else None
        rungs = [p for p in depot.upgrades(platoon) if not tank or depot.spare(platoon) - depot.spare(p) <= tank.points]
        if tank:
            rungs.append(platoon := depot.with_tank(platoon, tank))
        for new in rungs:
            points = new.points(catalog)
            words = msg(
                "Give {side} {n} more {n:point|points}: {things:;}.",
                side=side.label,
                n=points - start,
                things=_added(old, new, catalog),
            )
            yield Change(words, scenario.with_side(side.with_platoon(new.changed(limit=max(old.limit, points)))))
        if not tank:
            return


def _added(old: Platoon, new: Platoon, catalog: Catalog) -> list[Text]:
    before = {entry.id: len(entry.cards) for entry in old.tanks}
    things: list[Text] = []
    for entry in new.tanks:
        cards = [card.name for card in catalog.known_cards(entry.cards[before.get(entry.id, 0) :])]
        if entry.id not in before and (tank := catalog.tank(entry.type)):
            name = msg("a new {tank}", tank=tank.name)
            things.append(msg("{tank} with {cards}", tank=name, cards=cards) if cards else name)
        elif cards:
            things.append(msg("{card} on {tank}", card=cards, tank=entry.label))
    return things
