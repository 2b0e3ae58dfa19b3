"""Searching for the platoons that do best against a given enemy on a given table."""

from collections.abc import Mapping
from random import Random
from typing import Final, NamedTuple

from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.conditions import Hold
from hulldown_core.documents.platoon import Platoon
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.list_maker import ListMaker
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.tally import Tally
from hulldown_core.text import Message, Text, UserError, msg

# For each round: how many lists play, how many of them go on, and the share of a full run that each plays.
ROUNDS: Final = ((36, 8, 0.03), (20, 6, 0.06), (12, 4, 0.12), (6, 3, 0.25))


class Suggestion(NamedTuple):
    """The rate is from seeds that the search never saw."""

    platoon: Platoon
    scenario: SkirmishScenario
    rate: Rate


class ListPool:
    """Legal lists for one side. A tank that a condition names stays in all of them."""

    def __init__(
        self, scenario: SkirmishScenario, side: int, base: Catalog, owned: Mapping[str, int] | None = None
    ) -> None:
        self._scenario, self._side = scenario, scenario.sides[side]
        platoon = self._side.platoon
        named = {c.tank for each in scenario.sides for c in each.conditions if not isinstance(c, Hold)}
        self._core = platoon.changed(tanks=[entry for entry in platoon.tanks if entry.id in named])
        self._depot = ListMaker(base.under(scenario.catalog), platoon.nation, scenario.ids, owned)
        if not (self._core.tanks or self._depot.tanks_for(self._core)):
            raise UserError(
                msg("No tank of that nation fits the limit.")
                if owned is None
                else msg("No tank in the collection fits that nation and limit.")
            )

    def at_random(self, random: Random) -> Platoon:
        return self._depot.filled_at_random(self._core, random)

    def varied(self, platoon: Platoon, random: Random) -> Platoon:
        """With one tank, or else some of the cards, given up for something else."""
        free = [entry for entry in platoon.tanks if entry not in self._core.tanks]
        if free and random.random() < 0.4:
            platoon, free = platoon.without_tank(free[int(random.random() * len(free))].id), []
        for entry in free:
            # From the end, so that no card outlasts the one that made room for it.
            platoon = platoon.with_tank(
                entry.changed(cards=entry.cards[: int(random.random() * (len(entry.cards) + 1))])
            )
        return self._depot.filled_at_random(platoon, random)

    def fielding(self, platoon: Platoon) -> SkirmishScenario:
        return self._scenario.with_side(self._side.with_platoon(platoon).changed(platoon_file=None))


def _makeup(platoon: Platoon) -> tuple[tuple[str, ...], ...]:
    return tuple(sorted((entry.type, *sorted(entry.cards)) for entry in platoon.tanks))


def suggest(
    scenario: SkirmishScenario, side: int, bench: Experiment, owned: Mapping[str, int] | None = None
) -> list[Suggestion]:
    """Random lists play a few games; the best go on to play more, beside variations of themselves."""
    muster, random = ListPool(scenario, side, bench.base, owned), Random(f"{bench.seed}:lists")
    bench.expect(sum(size * share for size, _, share in ROUNDS) + ROUNDS[-1][1])
    records: dict[object, tuple[Platoon, Tally]] = {}
    for stage, (size, kept, share) in enumerate(ROUNDS):
        parents = [platoon for platoon, _ in records.values()]
        for attempt in range(10 * size):
            if len(records) < size:
                new = muster.varied(parents[attempt % len(parents)], random) if parents else muster.at_random(random)
                records.setdefault(_makeup(new), (new, Tally()))
        tallies = bench.run([muster.fielding(platoon) for platoon, _ in records.values()], f"round {stage}", share)
        for (_, total), tally in zip(records.values(), tallies, strict=True):
            total.add(tally)
        # By the low end of the interval, so that a newcomer's lucky streak does not oust a proven list.
        records = dict(sorted(records.items(), key=lambda pair: -pair[1][1].rate(side).interval[0])[:kept])
    best = [platoon for platoon, _ in records.values()]
    confirmed = bench.run([muster.fielding(platoon) for platoon in best], "confirmation")
    found = [Suggestion(p, muster.fielding(p), tally.rate(side)) for p, tally in zip(best, confirmed, strict=True)]
    return sorted(found, key=lambda suggestion: -suggestion.rate.share)


def list_words(platoon: Platoon, catalog: Catalog) -> list[Message]:
    """A line for each tank."""
    lines = []
    for entry in platoon.tanks:
        tank = catalog.tank(entry.type)
        name: Text = tank.name if tank else entry.type
        if cards := [card.name for card in catalog.known_cards(entry.cards)]:
            name = msg("{tank} with {cards}", tank=name, cards=cards)
        lines.append(msg("{name} ({n})", name=name, n=entry.points(catalog)))
    return lines
