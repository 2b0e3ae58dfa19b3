"""Why a mission leans: each thing that tells the sides apart is swapped in turn."""

from collections.abc import Sequence
from math import hypot
from typing import Final, NamedTuple

from hulldown_core.documents import FlickScenario, Scenario, SkirmishScenario
from hulldown_core.flick.hands import HANDS
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.fielding import has_lists
from hulldown_core.lab.findings import Findings
from hulldown_core.lab.verdict import first_share
from hulldown_core.simulation.games import Rota
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.wording import team_names
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.skirmish.missions import fixed_attacker, fixed_edges
from hulldown_core.text import Message, Text, msg

LEAST_EFFECT: Final = 0.005
_SWAP_NAMES: Final = {
    "map": msg("The map"),
    "role": msg("The role"),
    "lists": msg("The lists"),
    "players": msg("The players"),
}


class Cause(NamedTuple):
    """One thing that tells the sides apart, and what it is worth."""

    key: str
    name: Message
    points: float  # what it adds to the first side's share of wins, from -0.5 to 0.5
    margin: float


class Explanation(NamedTuple):
    """What tilts a mission: its causes, or for a lone player, the chance of success with each hand."""

    causes: list[Cause]
    hands: dict[str, Rate]
    notes: list[Message]


class Swaps(NamedTuple):
    """The scenario with each thing swapped that can be, and why the others cannot."""

    scenarios: dict[str, SkirmishScenario]
    notes: list[Message]


def explain(scenario: Scenario, experiment: Experiment, findings: Findings | None = None) -> Explanation:
    """The swaps are played without the tactics that the findings have, so those count as a cause of their own."""
    teams = team_names(scenario)
    if len(teams) == 1:
        return Explanation([], _rates_by_hand(scenario, experiment), [])

    trials: dict[str, Scenario | Rota] = {}
    notes: list[Message] = []
    if isinstance(scenario, SkirmishScenario):
        swapped, notes = swaps(scenario)
        # The forces that are fielded change sides, which the samples may not be.
        rota = experiment.rota(scenario)
        fielded = [swaps(played).scenarios for played in rota.scenarios if has_lists(played)]
        trials |= {key: rota._replace(scenarios=[each[key] for each in fielded]) for key in swapped}
    players = experiment.players
    if len(players) == 2 and players[0] != players[1]:
        trials["players"] = experiment.rota(scenario, [[player] for player in reversed(players)])
    experiment.expect(1 + len(trials))
    as_it_is, *tallies = experiment.run([scenario, *trials.values()], "swaps")

    usual = first_share(scenario, as_it_is)
    causes = [_cause(key, usual, first_share(scenario, tally)) for key, tally in zip(trials, tallies, strict=True)]
    if isinstance(scenario, FlickScenario) and len(teams) == 2:
        left_over = usual.share - 0.5 - sum(cause.points for cause in causes)
        causes.append(Cause("map", msg("The table and the tanks"), left_over, usual.margin))
    if findings and findings.is_final and [list(mix) for mix in findings.rota.mixes] != [[bot] for bot in players]:
        best = first_share(scenario, findings.tally)
        causes.append(Cause("tactics", msg("The tactics"), best.share - usual.share, hypot(best.margin, usual.margin)))
    return Explanation(causes, {}, notes + opener_words(scenario, as_it_is))


def _cause(key: str, usual: Rate, swapped: Rate) -> Cause:
    """Swapping something reverses its part, so that part is half the change."""
    points = (usual.share - swapped.share) / 2
    margin = hypot(usual.margin, swapped.margin) / 2
    return Cause(key, _SWAP_NAMES[key], points, margin)


def _rates_by_hand(scenario: Scenario, experiment: Experiment) -> dict[str, Rate]:
    experiment.expect(len(HANDS))
    trials = []
    for hand in HANDS:
        trials.append(experiment.rota(scenario, [[player._replace(hand=hand)] for player in experiment.players]))
    tallies = experiment.run(trials, "hands")
    return {hand: tally.rate(0) for hand, tally in zip(HANDS, tallies, strict=True)}


def swaps(scenario: SkirmishScenario) -> Swaps:
    scenarios: dict[str, SkirmishScenario] = {}
    notes: list[Message] = []
    tanks_are_placed = any(side.placed for side in scenario.sides)
    if tanks_are_placed:
        notes.append(msg("Tanks are placed on the table, so the edges and the lists cannot be swapped."))
    elif fixed_edges(scenario) or any(side.zone for side in scenario.sides):
        scenarios["map"] = _swapped(scenario, "edge", "zone")
    else:
        notes.append(msg("The defender picks an edge, so the map counts as part of the role."))

    if fixed_attacker(scenario) is not None:
        scenarios["role"] = _swapped(scenario, "role")

    if any(map(scenario.lent_tanks, scenario.sides)):
        notes.append(msg("A condition names a tank, so the lists cannot be swapped."))
    elif not tanks_are_placed:
        scenarios["lists"] = _swapped(scenario, "platoon", "brings_own", "reinforcements", "damage")

    if any(side.conditions for side in scenario.sides) and mission_type_of(scenario).by_conditions:
        notes.append(msg("Each side keeps its own conditions; they account for whatever is left over."))
    return Swaps(scenarios, notes)


def _swapped(scenario: SkirmishScenario, *fields: str) -> SkirmishScenario:
    """With each side given the other's values for those fields."""
    sides = []
    for own, other in zip(scenario.sides, reversed(scenario.sides), strict=True):
        values = {name: getattr(other, name) for name in fields}
        sides.append(own.changed(**values))
    return scenario.changed(sides=sides)


def opener_words(scenario: Scenario, tally: Tally) -> list[Message]:
    """What it is worth to start, or to attack, where a die decides that."""
    rate = tally.opener_rate
    if len(team_names(scenario)) == 1 or not rate.games:
        return []
    if isinstance(scenario, FlickScenario):
        return [msg("Whoever starts takes {rate} of the wins.", rate=rate.words)]
    if fixed_attacker(scenario) is None:
        return [msg("A die decides the roles, and the attacker takes {rate} of the wins.", rate=rate.words)]
    return []


def cause_words(sides: Sequence[Text], cause: Cause) -> Message:
    """The first of the sides is the one whose share it adds to."""
    size = abs(cause.points)
    if size + cause.margin < LEAST_EFFECT:
        return msg("{what}: no effect.", what=cause.name)
    if size <= cause.margin:
        at_most = 100 * (size + cause.margin)
        return msg("{what}: no clear effect (within {margin:.0f} points).", what=cause.name, margin=at_most)
    first, second, *_ = sides
    side = second if cause.points < 0 else first
    if not cause.margin:
        return msg("{what}: {n:.0f} points of win rate for {side}.", what=cause.name, n=100 * size, side=side)
    return msg(
        "{what}: {n:.0f} ± {margin:.0f} points of win rate for {side}.",
        what=cause.name,
        n=100 * size,
        margin=100 * cause.margin,
        side=side,
    )
