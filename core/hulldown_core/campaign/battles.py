"""One game of a round: the mission with its players' rosters as they stand, and the result of playing it."""

from typing import Any, NamedTuple

from hulldown_core.campaign.edits import scenario_of
from hulldown_core.campaign.graph import seats_of
from hulldown_core.campaign.rosters import Roster
from hulldown_core.campaign.run_state import RunState
from hulldown_core.documents import Campaign, FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.campaign import DRAW, FAILED, Chapter
from hulldown_core.documents.conditions import Hold
from hulldown_core.documents.run import Fate, GameResult, Seat
from hulldown_core.documents.skirmish import SkirmishSide
from hulldown_core.flick import position as flick
from hulldown_core.games import game_of
from hulldown_core.match import End, State
from hulldown_core.skirmish import position as skirmish
from hulldown_core.text import UserError, msg


class Battle(NamedTuple):
    scenario: Scenario
    factions: list[str]  # of each side
    rosters: dict[str, Roster]  # of each faction that has a player here


def brings_roster(campaign: Campaign, mission: Chapter, faction: str) -> bool:
    """Otherwise the mission lends its own forces, and the roster stays at home."""
    scenario = mission.scenario
    return isinstance(scenario, SkirmishScenario) and scenario.sides[campaign.faction_ids.index(faction)].brings_own


def _sides_in_play(standing: RunState) -> dict[int, str]:
    """Sides with no player are left out where the mode can do without them, and are otherwise the opposition."""
    assert standing.mission is not None
    scenario, ids, manned = standing.mission.scenario, standing.campaign.faction_ids, standing.benches()
    sides = {side: ids[seat] for side, seat in enumerate(seats_of(scenario)) if seat < len(ids)}
    fewest = game_of(scenario).fewest_teams(scenario)
    if fewest and len(manned) >= fewest:
        return {side: faction for side, faction in sides.items() if faction in manned}
    return sides


def battle_outcomes(standing: RunState) -> list[str]:
    factions = list(dict.fromkeys(_sides_in_play(standing).values()))
    return [*factions, DRAW if len(factions) > 1 else FAILED]


def battle_of(standing: RunState, players: tuple[str, ...]) -> Battle:
    campaign, mission = standing.campaign, standing.mission
    assert mission is not None
    scenario, sides = scenario_of(campaign, mission), _sides_in_play(standing)
    rosters = {standing.rosters[name].player.faction: standing.rosters[name] for name in players}
    if isinstance(scenario, FlickScenario):
        seated = [scenario.sides[side] for side in sides]
        for faction, roster in rosters.items():
            own = [index for index, name in enumerate(sides.values()) if name == faction]
            points = seated[own[0]].command_points + roster.command_points + standing.catch_up(roster)
            name = roster.player.name if len(own) == 1 else seated[own[0]].name
            seated[own[0]] = seated[own[0]].changed(name=name, command_points=min(points, 100_000))
        return Battle(scenario.changed(sides=seated), list(sides.values()), rosters)
    for side, faction in zip(scenario.sides, sides.values(), strict=True):
        if faction in rosters:
            scenario = scenario.with_side(_with_roster(standing, scenario, side, rosters[faction]))
        elif players:
            scenario = scenario.with_side(side.changed(brings_own=False))
    return Battle(scenario, list(sides.values()), rosters)


def tonight(standing: RunState) -> list[Battle]:
    """The games still to play in this round. Before a run starts, that is the first mission with its samples."""
    if standing.mission is None:
        return []
    return [battle_of(standing, players) for players in (standing.pairings() if standing.rosters else [()])]


def _on_table(roster: Roster, tank: str) -> str:
    """Two players may well have given their tanks the same id."""
    return f"{roster.player.id}.{tank}"


def _with_roster(standing: RunState, scenario: SkirmishScenario, side: SkirmishSide, roster: Roster) -> SkirmishSide:
    """A tank that one of the mission's conditions names is lent on top of the roster."""
    if not side.brings_own:
        return side.changed(platoon=side.platoon.changed(player=roster.player.name))
    named = {c.tank for either in scenario.sides for c in either.conditions if not isinstance(c, Hold)}
    lent = [entry for entry in side.platoon.tanks if entry.id in named]
    platoon = standing.fielded(roster)
    own = [entry.changed(id=_on_table(roster, entry.id), name=entry.label) for entry in platoon.tanks]
    limit = platoon.limit + sum(entry.points(standing.catalog) for entry in lent)
    side = side.with_platoon(platoon.changed(tanks=own + lent, limit=limit))
    damage = side.damage | {_on_table(roster, tank): count for tank, count in roster.damage.items()}
    return side.changed(brings_own=False, damage=damage, platoon_file=None)


def result_of(standing: RunState, table: Battle, state: State[Any]) -> GameResult:
    """From a game of that table. Raises UserError if it is not over, or was some other game."""
    position, end = state.position, state.prompt
    if _forces(position.scenario) != _forces(table.scenario):
        raise UserError(msg("That game was not played on this mission with these forces."))
    if not isinstance(end, End):
        raise UserError(msg("That game is not over yet."))
    return result_of_game(standing, table, position, end)


def result_of_game(
    standing: RunState, table: Battle, position: skirmish.Position | flick.Position, end: End
) -> GameResult:
    assert standing.mission is not None
    outcome = table.factions[end.winners[0]] if end.winners else battle_outcomes(standing)[-1]
    seats = [
        _flick_seat(position, roster, [side for side, name in enumerate(table.factions) if name == faction])
        if isinstance(position, flick.Position)
        else _skirmish_seat(position, roster)
        for faction, roster in table.rosters.items()
    ]
    return GameResult(
        type="result", round=standing.round, mission=standing.mission.id, outcome=outcome, seats=tuple(seats)
    )


def _forces(scenario: Scenario) -> tuple[object, ...]:
    return scenario.name, scenario.mission.type, [side.id for side in scenario.sides], sorted(scenario.ids)


def _flick_seat(position: flick.Position, roster: Roster, sides: list[int]) -> Seat:
    score, unspent = (sum(counts[side] for side in sides) for counts in (position.scores, position.command_points))
    return Seat(player=roster.player.id, score=score, command_points=unspent)


def _skirmish_seat(position: skirmish.Position, roster: Roster) -> Seat:
    tanks = {tank.id: tank for tank in position.tanks}
    fates: dict[str, Fate] = {}
    for entry in roster.tanks:
        if tank := tanks.get(_on_table(roster, entry.id)):
            lost, brought = tank.status == "wrecked", roster.damage.get(entry.id, 0)
            fates[entry.id] = Fate(lost=lost, damage=0 if lost else max(0, tank.damage - brought), kills=tank.kills)
    return Seat(player=roster.player.id, tanks=eventful(fates))


def eventful(fates: dict[str, Fate]) -> dict[str, Fate]:
    """A tank that nothing happened to is not named, so that correcting an earlier game need not upset this one."""
    return {tank: fate for tank, fate in fates.items() if fate.lost or fate.damage or fate.kills}
