"""One game of a round: the mission with its players' rosters as they stand, and the result of playing it."""

from typing import Any, NamedTuple

from hulldown_core.campaign.edits import scenario_of
from hulldown_core.campaign.graph import seats_of
from hulldown_core.campaign.pairings import pairings
from hulldown_core.campaign.rosters import Roster
from hulldown_core.campaign.run_state import RunState
from hulldown_core.documents import FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.campaign import DRAW, FAILED
from hulldown_core.documents.model import MAX_COUNT
from hulldown_core.documents.platoon import TankEntry
from hulldown_core.documents.run import Fate, GameResult, Seat
from hulldown_core.documents.skirmish import SkirmishSide
from hulldown_core.flick import position as flick
from hulldown_core.games import AnyPosition, game_of
from hulldown_core.match import End, State
from hulldown_core.skirmish import position as skirmish
from hulldown_core.text import UserError, msg


class Battle(NamedTuple):
    """One table's game, ready to play."""

    scenario: Scenario
    factions: list[str]  # of each side
    rosters: dict[str, Roster]  # of each faction that has a player here

    def sides_of(self, faction: str) -> list[int]:
        return [side for side, owner in enumerate(self.factions) if owner == faction]


def battle_outcomes(run: RunState) -> list[str]:
    """How a game of this round can end. The last is the outcome with no winner."""
    factions = list(dict.fromkeys(_sides_in_play(run).values()))
    return [*factions, DRAW if len(factions) > 1 else FAILED]


def _sides_in_play(run: RunState) -> dict[int, str]:
    """Each side's faction. Sides with no player are left out if the mode allows, and are otherwise the opposition."""
    assert run.mission is not None
    scenario = run.mission.scenario
    factions = run.campaign.faction_ids
    sides = {side: factions[seat] for side, seat in enumerate(seats_of(scenario)) if seat < len(factions)}
    manned = run.players_by_faction()
    fewest = game_of(scenario).fewest_teams(scenario)
    if fewest and len(manned) >= fewest:
        return {side: faction for side, faction in sides.items() if faction in manned}
    return sides


def tonight(run: RunState) -> list[Battle]:
    """The games still to play in this round. Before a run starts, that is the first mission with its samples."""
    if run.mission is None:
        return []
    if not run.rosters:
        return [battle_of(run, ())]
    return [battle_of(run, players) for players in pairings(run)]


def battle_of(run: RunState, players: tuple[str, ...]) -> Battle:
    """This round's mission, as these players meet in it."""
    assert run.mission is not None
    scenario = scenario_of(run.campaign, run.mission)
    sides = _sides_in_play(run)
    rosters = {run.rosters[player].player.faction: run.rosters[player] for player in players}
    if isinstance(scenario, FlickScenario):
        return _flick_battle(run, scenario, sides, rosters)
    return _skirmish_battle(run, scenario, sides, rosters)


def _flick_battle(run: RunState, scenario: FlickScenario, sides: dict[int, str], rosters: dict[str, Roster]) -> Battle:
    """A faction's command points go to its first side. With no player, it has only what the last result gave it."""
    battle = Battle(scenario, list(sides.values()), rosters)
    in_play = [scenario.sides[side] for side in sides]
    for faction in dict.fromkeys(battle.factions):
        first, *allies = battle.sides_of(faction)
        side = in_play[first]
        roster = rosters.get(faction)
        if roster and not allies:
            side = side.changed(name=roster.player.name)
        brought = run.command_points(roster) if roster else run.reward(faction)
        if roster or brought:
            side = side.changed(command_points=min(max(0, side.command_points + brought), MAX_COUNT))
        in_play[first] = side
    return battle._replace(scenario=scenario.changed(sides=in_play))


def _skirmish_battle(
    run: RunState, scenario: SkirmishScenario, sides: dict[int, str], rosters: dict[str, Roster]
) -> Battle:
    factions = list(sides.values())
    for side, faction in zip(scenario.sides, factions, strict=True):
        if faction in rosters:
            scenario = scenario.with_side(_with_roster(run, scenario, side, rosters[faction]))
        elif rosters:  # a lone player faces the mission's sample platoon
            scenario = scenario.with_side(side.changed(brings_own=False))
    return Battle(scenario, factions, rosters)


def _with_roster(run: RunState, scenario: SkirmishScenario, side: SkirmishSide, roster: Roster) -> SkirmishSide:
    """A tank that one of the mission's conditions names is lent on top of the roster."""
    if not side.brings_own:
        return side.changed(platoon=side.platoon.changed(player=roster.player.name))
    lent = scenario.lent_tanks(side)
    platoon = run.marching(roster)
    own = [_on_table(roster, entry) for entry in platoon.tanks]
    limit = max(0, platoon.limit + sum(entry.points(run.catalog) for entry in lent))
    side = side.with_platoon(platoon.changed(tanks=own + lent, limit=limit))
    brought = {
        id_on_table(roster, tank): damage for tank, damage in roster.damage.items() if tank not in roster.at_home
    }
    return side.changed(brings_own=False, damage=side.damage | brought, platoon_file=None)


def _on_table(roster: Roster, entry: TankEntry) -> TankEntry:
    name = None if entry.goes_by_number else entry.label
    return entry.changed(id=id_on_table(roster, entry.id), name=name)


def id_on_table(roster: Roster, tank: str) -> str:
    """Two players may well have given their tanks the same id."""
    return f"{roster.player.id}.{tank}"


def result_of(run: RunState, battle: Battle, state: State[Any]) -> GameResult:
    """From a game of that battle. Raises UserError if it is not over, or was some other game."""
    if _identity(state.position.scenario) != _identity(battle.scenario):
        raise UserError(msg("That game was not played on this mission with these forces."))
    if not isinstance(state.prompt, End):
        raise UserError(msg("That game is not over yet."))
    return result_of_game(run, battle, state.position, state.prompt)


def _identity(scenario: Scenario) -> tuple[object, ...]:
    """Enough to tell one mission and its forces from another."""
    return scenario.name, scenario.mission.type, [side.id for side in scenario.sides], sorted(scenario.ids)


def result_of_game(run: RunState, battle: Battle, position: AnyPosition, end: End) -> GameResult:
    """From a game that is known to be of that battle."""
    assert run.mission is not None
    outcome = battle.factions[end.winners[0]] if end.winners else battle_outcomes(run)[-1]
    if isinstance(position, flick.Position):
        seats = [_flick_seat(position, roster, battle.sides_of(faction)) for faction, roster in battle.rosters.items()]
    else:
        seats = [_skirmish_seat(position, roster) for roster in battle.rosters.values()]
    return GameResult(type="result", round=run.round, mission=run.mission.id, outcome=outcome, seats=tuple(seats))


def _flick_seat(position: flick.Position, roster: Roster, sides: list[int]) -> Seat:
    score = sum(position.scores[side] for side in sides)
    unspent = sum(position.command_points[side] for side in sides)
    return Seat(player=roster.player.id, score=score, command_points=unspent)


def _skirmish_seat(position: skirmish.Position, roster: Roster) -> Seat:
    tanks = {tank.id: tank for tank in position.tanks}
    fates: dict[str, Fate] = {}
    for entry in roster.tanks:
        tank = tanks.get(id_on_table(roster, entry.id))
        if tank is None:
            continue
        lost = tank.status == "wrecked"
        taken = max(0, tank.damage - roster.damage.get(entry.id, 0))
        fates[entry.id] = Fate(lost=lost, damage=0 if lost else taken, kills=tank.kills)
    return Seat(player=roster.player.id, tanks=eventful(fates))


def eventful(fates: dict[str, Fate]) -> dict[str, Fate]:
    """A tank that nothing happened to is not named, so that correcting an earlier game need not upset this one."""
    return {tank: fate for tank, fate in fates.items() if fate.lost or fate.damage or fate.kills}
