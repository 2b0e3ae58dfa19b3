"""Last Tank: fell all the others."""

from typing import Final

from hulldown_core.documents import FlickScenario
from hulldown_core.flick.mode import Mode
from hulldown_core.text import Message, msg

_SUMMARY: Final = msg("The last player or team with a tank wins.")


def last_tank_terms(scenario: FlickScenario) -> list[Message]:
    return [] if scenario.is_solo else [_SUMMARY]


def _lacks(scenario: FlickScenario) -> Message | None:
    return msg("Last Tank needs at least two opposing sides.") if scenario.is_solo else None


LAST_TANK: Final = Mode(
    name=msg("Last Tank"),
    terms=last_tank_terms,
    summary=_SUMMARY,
    flick_odds=msg("Chance of a casualty"),
    lacks=_lacks,
    fewest_teams=2,
    only_kills_count=True,
)
