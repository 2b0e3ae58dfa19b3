"""This round in words, as an organiser would post it: its tables, and who has no game."""

from collections.abc import Sequence

from hulldown_core.campaign.attendance import attendance
from hulldown_core.campaign.pairings import RoundTable, meetings_before, round_tables, sitting_out
from hulldown_core.campaign.rule_changes import rule_changes
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.wording import outcome_name, player_name, whereabouts
from hulldown_core.text import Message, Text, msg


def opponents_words(run: RunState, players: Sequence[str]) -> Text:
    first, *others = (player_name(run, player) for player in players)
    for other in others:
        first = msg("{one} against {other}", one=first, other=other)
    return first


def table_words(run: RunState, table: RoundTable) -> Message:
    return msg("Table {n}: {players}", n=table.number, players=opponents_words(run, table.players))


def rematches(run: RunState) -> dict[int, Message]:
    """By the number of each table at which two players meet again."""
    last_met = meetings_before(run, run.round).last_met
    rounds = {table.number: last_met.get(frozenset(table.players)) for table in round_tables(run)}
    return {table: msg("They last met in round {n}.", n=number) for table, number in rounds.items() if number}


def without_a_game(run: RunState) -> list[Message]:
    lines: list[Message] = []
    if byes := sitting_out(run):
        lines.append(msg("With a bye: {players}.", players=[player_name(run, player) for player in byes]))
    players = [roster.player for roster in run.rosters.values()]
    away = [player.name for player in players if attendance(player, run.round) == "away"]
    if away and run.mission:
        lines.append(msg("Away: {players}.", players=away))
    return lines


def round_text(run: RunState) -> list[Text]:
    lines: list[Text] = [whereabouts(run)]
    for table in round_tables(run):
        words = table_words(run, table)
        if table.result:
            words = msg("{a} · {b}", a=words, b=outcome_name(run.campaign, table.result.outcome))
        lines.append(words)
    return [*lines, *without_a_game(run), *rule_changes(run)]
