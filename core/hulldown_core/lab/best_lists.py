"""Searching for the platoons that do best against a given enemy on a given table."""

from collections.abc import Mapping
from random import Random
from typing import Final, NamedTuple

from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.platoon import Platoon
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.list_maker import ListMaker, pick
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.tally import Tally
from hulldown_core.text import Message, Text, UserError, msg


class SearchRound(NamedTuple):
    """One round of the search, in which each list plays a share of a full run."""

    lists: int
    survivors: int
    share: float


ROUNDS: Final = (SearchRound(36, 8, 0.03), SearchRound(20, 6, 0.06), SearchRound(12, 4, 0.12), SearchRound(6, 3, 0.25))
ATTEMPTS_A_LIST: Final = 10  # at making one that is not in the round already
CHANCE_OF_DROPPING_A_TANK: Final = 0.4


class Suggestion(NamedTuple):
    """A platoon that does well, and the scenario with it in place."""

    platoon: Platoon
    scenario: SkirmishScenario
    rate: Rate  # from seeds that the search never saw


class Contender(NamedTuple):
    """A list in the search, and all the games that it has played."""

    platoon: Platoon
    tally: Tally


class ListPool:
    """Legal lists for one side. A tank that a condition names stays in all of them."""

    def __init__(
        self, scenario: SkirmishScenario, side: int, base: Catalog, owned: Mapping[str, int] | None = None
    ) -> None:
        self._scenario = scenario
        self._side = scenario.sides[side]
        platoon = self._side.platoon
        self._fixed = platoon.changed(tanks=scenario.lent_tanks(self._side))
        self._maker = ListMaker(base.under(scenario.catalog), platoon.nation, scenario.ids, owned)
        if not self._fixed.tanks and not self._maker.tanks_for(self._fixed):
            if platoon.restrictions:
                raise UserError(msg("No tank that the restrictions allow fits that nation and limit."))
            if owned is None:
                raise UserError(msg("No tank of that nation fits the limit."))
            raise UserError(msg("No tank in the collection fits that nation and limit."))

    def at_random(self, random: Random) -> Platoon:
        return self._maker.filled_at_random(self._fixed, random)

    def varied(self, platoon: Platoon, random: Random) -> Platoon:
        """With one tank, or else some of the cards, given up for something else."""
        free = [entry for entry in platoon.tanks if entry not in self._fixed.tanks]
        if free and random.random() < CHANCE_OF_DROPPING_A_TANK:
            platoon = platoon.without_tank(pick(free, random).id)
        else:
            for entry in free:
                # Cards go from the end, so that none outlasts the one that made room for it.
                kept = pick(range(len(entry.cards) + 1), random)
                platoon = platoon.with_tank(entry.changed(cards=entry.cards[:kept]))
        for entry in reversed(free):
            if self._maker.spare_points(platoon) < 0:  # it has lost a discount
                platoon = platoon.without_tank(entry.id)
        return self._maker.filled_at_random(platoon, random)

    def scenario_with(self, platoon: Platoon) -> SkirmishScenario:
        side = self._side.with_platoon(platoon).changed(platoon_file=None)
        return self._scenario.with_side(side)

    def trial_of(self, platoon: Platoon) -> SkirmishScenario:
        """In which that very list is played, even by a side that brings its own."""
        return self._scenario.with_side(self._side.with_platoon(platoon).changed(brings_own=False))


def suggest(
    scenario: SkirmishScenario, side: int, experiment: Experiment, owned: Mapping[str, int] | None = None
) -> list[Suggestion]:
    """Random lists play a few games; the best go on to play more, beside variations of themselves."""
    pool = ListPool(scenario, side, experiment.base, owned)
    random = Random(f"{experiment.seed}:lists")
    experiment.expect(sum(round_.lists * round_.share for round_ in ROUNDS) + ROUNDS[-1].survivors)

    contenders: list[Contender] = []
    for number, round_ in enumerate(ROUNDS):
        contenders = _topped_up(contenders, round_.lists, pool, random)
        trials = [pool.trial_of(contender.platoon) for contender in contenders]
        tallies = experiment.run(trials, f"round {number}", round_.share)
        for contender, tally in zip(contenders, tallies, strict=True):
            contender.tally.add(tally)
        # By the low end of the interval, so that a newcomer's lucky streak does not oust a proven list.
        contenders.sort(key=lambda contender: contender.tally.rate(side).interval.low, reverse=True)
        contenders = contenders[: round_.survivors]

    tallies = experiment.run([pool.trial_of(contender.platoon) for contender in contenders], "confirmation")
    suggestions = [
        Suggestion(contender.platoon, pool.scenario_with(contender.platoon), tally.rate(side))
        for contender, tally in zip(contenders, tallies, strict=True)
    ]
    return sorted(suggestions, key=lambda suggestion: suggestion.rate.share, reverse=True)


def _topped_up(survivors: list[Contender], size: int, pool: ListPool, random: Random) -> list[Contender]:
    """With variations of each in turn, or with random lists if there are none yet. No two are alike."""
    contenders = {_makeup(survivor.platoon): survivor for survivor in survivors}
    for attempt in range(ATTEMPTS_A_LIST * size):
        if len(contenders) >= size:
            break
        if survivors:
            parent = survivors[attempt % len(survivors)]
            platoon = pool.varied(parent.platoon, random)
        else:
            platoon = pool.at_random(random)
        contenders.setdefault(_makeup(platoon), Contender(platoon, Tally()))
    return list(contenders.values())


def _makeup(platoon: Platoon) -> tuple[tuple[str, ...], ...]:
    """Equal for two lists that differ only in ids, names and order."""
    tanks = [(entry.type, *sorted(entry.cards)) for entry in platoon.tanks]
    return tuple(sorted(tanks))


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
