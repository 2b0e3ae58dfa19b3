"""Why a mission leans: each thing that tells the sides apart is swapped in turn."""

from math import hypot
from typing import NamedTuple

from hulldown_core.documents import FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.conditions import Hold
from hulldown_core.flick.hands import HANDS
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.verdict import first_share
from hulldown_core.simulation.games import Match
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.wording import team_names
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.skirmish.missions import fixed_attacker, fixed_edges
from hulldown_core.text import Message, Text, msg


class Cause(NamedTuple):
    """`points` is what it adds to the first side's share of wins, from -0.5 to 0.5, give or take the margin."""

    key: str
    name: Message
    points: float
    margin: float
    swapped: Rate | None = None


class Causes(NamedTuple):
    causes: list[Cause]
    hands: dict[str, Rate]  # for a lone player
    notes: list[Message]


def _traded(scenario: SkirmishScenario, *fields: str) -> SkirmishScenario:
    pairs = zip(scenario.sides, reversed(scenario.sides), strict=True)
    return scenario.changed(
        sides=[own.changed(**{name: getattr(other, name) for name in fields}) for own, other in pairs]
    )


def swaps(scenario: SkirmishScenario) -> tuple[dict[str, SkirmishScenario], list[Message]]:
    """Those that can be made, and why the others cannot."""
    found: dict[str, SkirmishScenario] = {}
    notes: list[Message] = []
    placed, conditions = any(side.placed for side in scenario.sides), [c for s in scenario.sides for c in s.conditions]
    if placed:
        notes.append(msg("Tanks are placed on the table, so the edges and the lists cannot be swapped."))
    elif fixed_edges(scenario) or any(side.zone for side in scenario.sides):
        found["map"] = _traded(scenario, "edge", "zone")
    else:
        notes.append(msg("The defender picks an edge, so the map counts as part of the role."))
    if fixed_attacker(scenario) is not None:
        found["role"] = _traded(scenario, "role")
    if any(not isinstance(condition, Hold) and condition.tank for condition in conditions):
        notes.append(msg("A condition names a tank, so the lists cannot be swapped."))
    elif not placed:
        found["lists"] = _traded(scenario, "platoon", "reinforcements", "damage")
    if conditions and mission_type_of(scenario).by_conditions:
        notes.append(msg("Each side keeps its own conditions; they account for whatever is left over."))
    return found, notes


def _margin(rate: Rate) -> float:
    return (rate.interval[1] - rate.interval[0]) / 2


def causes(scenario: Scenario, bench: Experiment) -> Causes:
    """Swapping something reverses its part, so that part is half the change."""
    teams = team_names(scenario)
    if len(teams) == 1:
        bench.expect(len(HANDS))
        trials = [Match(scenario, bench.base, [p._replace(hand=hand) for p in bench.players]) for hand in HANDS]
        tallies = bench.run(trials, "hands")
        return Causes([], {hand: tally.rate(0) for hand, tally in zip(HANDS, tallies, strict=True)}, [])
    variants: dict[str, Scenario | Match] = {}
    notes: list[Message] = []
    if isinstance(scenario, SkirmishScenario):
        swapped, notes = swaps(scenario)
        variants |= swapped
    if len(scenario.sides) == 2 and bench.players[0] != bench.players[1]:
        variants["players"] = Match(scenario, bench.base, bench.players[::-1])
    bench.expect(1 + len(variants))
    as_it_is, *others = bench.run([scenario, *variants.values()], "swaps")
    usual = first_share(scenario, as_it_is)
    names = {"map": msg("The map"), "role": msg("The role"), "lists": msg("The lists"), "players": msg("The players")}
    found = [
        Cause(key, names[key], (usual.share - rate.share) / 2, hypot(_margin(usual), _margin(rate)) / 2, rate)
        for key, rate in zip(variants, (first_share(scenario, tally) for tally in others), strict=True)
    ]
    if isinstance(scenario, FlickScenario) and len(teams) == 2:
        rest = usual.share - 0.5 - sum(cause.points for cause in found)
        found.append(Cause("map", msg("The table and the tanks"), rest, _margin(usual)))
    return Causes(found, {}, notes + opener_words(scenario, as_it_is))


def opener_rate(tally: Tally) -> Rate:
    return Rate(tally.openers[True], tally.openers.total())


def opener_words(scenario: Scenario, tally: Tally) -> list[Message]:
    """What it is worth to start, or to attack, where a die decides that."""
    if len(team_names(scenario)) == 1 or not tally.openers.total():
        return []
    if isinstance(scenario, FlickScenario):
        return [msg("Whoever starts takes {rate} of the wins.", rate=opener_rate(tally).words)]
    if fixed_attacker(scenario) is None:
        return [
            msg("A die decides the roles, and the attacker takes {rate} of the wins.", rate=opener_rate(tally).words)
        ]
    return []


def cause_words(scenario: Scenario, cause: Cause) -> Message:
    names: list[Text] = list(team_names(scenario).values())
    if abs(cause.points) <= cause.margin:
        return msg(
            "{what}: no clear effect (within {margin:.0f} points).",
            what=cause.name,
            margin=100 * (abs(cause.points) + cause.margin),
        )
    return msg(
        "{what}: {n:.0f} ± {margin:.0f} points of win rate for {side}.",
        what=cause.name,
        n=100 * abs(cause.points),
        margin=100 * cause.margin,
        side=names[cause.points < 0],
    )
