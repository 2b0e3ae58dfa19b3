"""Whether a saved game still plays, answer by answer."""

from typing import NamedTuple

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
    try:
        record = Record(game_of(saved.scenario).start(saved.scenario, base), saved.seed)
    except Refused as refusal:
        return ReplayReport(0, False, [_bad_answer(refusal)])
    issues: list[Issue] = []
    try:
        record.replay(saved.answers)
    except Refused as refusal:
        issues.append(_bad_answer(refusal))
    return ReplayReport(record.cursor, isinstance(record.state.prompt, End), issues)


def _bad_answer(refusal: Refused) -> Issue:
    return Issue("bad-answer", msg("The game cannot be replayed: {cause}", cause=refusal.message))
