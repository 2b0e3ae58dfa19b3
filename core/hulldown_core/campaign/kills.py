"""Kills that a result cannot have had. They are queried, and not refused, since a club may have its reasons."""

from hulldown_core.campaign.run_state import RunState
from hulldown_core.documents.run import GameResult, Seat
from hulldown_core.text import Message, msg


def kill_queries(run: RunState, result: GameResult) -> list[Message]:
    """For a result that applies to the run as it stands."""
    queries: list[Message] = []
    for seat in result.seats:
        claimed = sum(fate.kills for fate in seat.tanks.values())
        lost, untold = _enemy_losses(run, result, seat)
        if claimed <= lost + untold:
            continue
        name = run.rosters[seat.player].player.name
        if untold:
            cause = msg("the other side can have lost at most {n} {n:tank|tanks}", n=lost + untold)
        else:
            cause = msg("the other side lost {n} {n:tank|tanks}", n=lost)
        queries.append(msg("{player} has {n} {n:kill|kills}, but {cause}.", player=name, n=claimed, cause=cause))
    return queries


def _enemy_losses(run: RunState, result: GameResult, seat: Seat) -> tuple[int, int]:
    """The tanks that the result says were lost, and those of the mission's own, about which it says nothing."""
    scenario = run.mission.skirmish if run.mission else None
    if scenario is None:
        return 0, 0
    own = run.campaign.faction_ids.index(run.rosters[seat.player].player.faction)
    enemy = scenario.sides[1 - own]
    rivals = [other for other in result.seats if other.player != seat.player]
    if not (rivals and enemy.brings_own):
        return 0, len(enemy.platoon.tanks)
    return sum(fate.lost for fate in rivals[0].tanks.values()), len(scenario.lent_tanks(enemy))
