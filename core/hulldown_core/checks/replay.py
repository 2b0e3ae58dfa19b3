"""Whether a saved game still plays, answer by answer."""

from typing import Any, NamedTuple

from hulldown_core.checks.issue import Issue
from hulldown_core.documents import SavedGame
from hulldown_core.documents.catalog import Catalog
from hulldown_core.games import game_of
from hulldown_core.match import End, Refused
from hulldown_core.match.record import Record
from hulldown_core.text import msg


class ReplayReport(NamedTuple):
    """How many of a game's answers apply, whether it is then over, and what stopped the rest."""

    answers: int
    finished: bool
    issues: list[Issue]


def replay_report(saved: SavedGame, base: Catalog) -> ReplayReport:
    scenario = saved.scenario
    record: Record[Any] | None = None
    issues: list[Issue] = []
    try:
        record = Record(game_of(scenario).start(scenario, base), saved.seed)
        record.replay(saved.answers)
    except Refused as refusal:
        issues.append(Issue("bad-answer", msg("The game cannot be replayed: {cause}", cause=refusal.message)))
    if record is None:
        return ReplayReport(0, False, issues)
    return ReplayReport(record.cursor, isinstance(record.state.prompt, End), issues)
