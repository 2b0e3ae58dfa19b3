"""What each player and each tank has been through, read from a run's history."""

from typing import Literal, NamedTuple

from hulldown_core.campaign.attendance import attendance
from hulldown_core.campaign.history import History, HistoryStep, roster_after
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.wording import player_name
from hulldown_core.documents.campaign import DRAW
from hulldown_core.documents.platoon import TankEntry
from hulldown_core.documents.run import Fate, GameResult, Refit
from hulldown_core.text import Message, Text, msg


class ServiceRecord(NamedTuple):
    """One tank's time on a roster."""

    entry: TankEntry
    name: Text
    battles: int = 0
    kills: int = 0
    knocked_out: int = 0  # how often
    end: Literal["lost", "retired"] | None = None
    ended_in: int = 0  # the round

    @property
    def fate(self) -> Message:
        if self.end == "lost":
            return msg("Lost in round {n}", n=self.ended_in)
        if self.end == "retired":
            return msg("Retired in round {n}", n=self.ended_in)
        if self.knocked_out:
            return msg("In service; knocked out {n} {n:time|times}", n=self.knocked_out)
        return msg("In service")


def service_records(past: History, player: str) -> list[ServiceRecord]:
    """The tanks on the roster, and then those that fought and are gone."""
    serving: dict[str, ServiceRecord] = {}
    gone: list[ServiceRecord] = []
    for step in past.steps:
        if step.objection or not _concerns(step, player):
            continue
        if isinstance(step.entry, GameResult):
            serving |= _after_game(step.before, step.entry, player, serving)
        # A tank whose type changes is a new tank.
        kept = {entry.id: entry.type for entry in step.after.rosters[player].tanks}
        for tank, record in list(serving.items()):
            if kept.get(tank) != record.entry.type:
                del serving[tank]
                gone.append(_ended(record, step))
    roster = past.now.rosters[player]
    records: list[ServiceRecord] = []
    for entry in roster.tanks:
        record = serving.get(entry.id, ServiceRecord(entry, ""))
        records.append(record._replace(entry=entry, name=roster.label_of(entry)))
    return records + gone


def _concerns(step: HistoryStep, player: str) -> bool:
    if isinstance(step.entry, GameResult):
        return player in step.entry.players
    return isinstance(step.entry, Refit) and step.entry.player == player


def _after_game(
    run: RunState, result: GameResult, player: str, serving: dict[str, ServiceRecord]
) -> dict[str, ServiceRecord]:
    roster = run.rosters[player]
    if not run.roster_side(roster.player.faction):
        return {}
    seat = result.seats[result.players.index(player)]
    records: dict[str, ServiceRecord] = {}
    for entry in roster.marching:
        old = serving.get(entry.id, ServiceRecord(entry, ""))
        fate = seat.tanks.get(entry.id, Fate())
        records[entry.id] = ServiceRecord(
            entry, entry.label, old.battles + 1, old.kills + fate.kills, old.knocked_out + fate.lost
        )
    return records


def _ended(record: ServiceRecord, step: HistoryStep) -> ServiceRecord:
    """Its number passes to the next tank, so one with no name is remembered by its type."""
    tank = step.before.catalog.tank(record.entry.type)
    name = tank.name if tank and record.entry.goes_by_number else record.name
    was_lost = isinstance(step.entry, GameResult)
    return record._replace(name=name, end="lost" if was_lost else "retired", ended_in=step.entry.round)


class BattleLine(NamedTuple):
    """One round of a player's battle record. With no game, it has no figures."""

    round: int
    mission: Text
    opponents: list[Text]
    result: Message
    points: int | None = None  # the campaign points that the game earned
    budget: int | None = None  # what was left after it
    command_points: int | None = None


def battle_record(past: History, player: str) -> list[BattleLine]:
    """A line for each game, and for each finished round that the player sat out or missed."""
    lines: dict[int, BattleLine] = {}
    entrant = past.now.rosters[player].player
    without_a_game = {"here": msg("Bye"), "away": msg("Away")}
    for number, played in enumerate(past.now.path, 1):
        if why := without_a_game.get(attendance(entrant, number)):
            lines[number] = BattleLine(number, played.mission.label, [], why)
    for step in past.steps:
        if isinstance(step.entry, GameResult) and not step.objection and player in step.entry.players:
            lines[step.entry.round] = _battle_line(step, step.entry, player)
    return [lines[number] for number in sorted(lines)]


def _battle_line(step: HistoryStep, result: GameResult, player: str) -> BattleLine:
    before = step.before
    assert before.mission is not None
    roster = before.rosters[player]
    seat = result.seats[result.players.index(player)]
    earned = step.after.rosters[player].points - roster.points
    # The step that ends a round also grows the budget, which is not this game's doing.
    after = roster_after(before, before.mission, seat, result.outcome, earned)
    verdicts = {roster.player.faction: msg("Victory"), DRAW: msg("A draw")}
    opponents = [player_name(before, other) for other in result.players if other != player]
    verdict = verdicts.get(result.outcome, msg("Defeat"))
    return BattleLine(
        result.round, before.mission.label, opponents, verdict, earned, after.budget, after.command_points
    )
