"""Who is here for a round, who is away, and who has dropped out."""

from typing import Final, Literal, TypeAlias

from hulldown_core.documents import Campaign
from hulldown_core.documents.model import with_item
from hulldown_core.documents.run import Entrant
from hulldown_core.text import Message, msg

Attendance: TypeAlias = Literal["here", "away", "left", "not-yet"]

ATTENDANCE_NAMES: Final[dict[Attendance, Message]] = {
    "here": msg("Plays this round"),
    "away": msg("Away this round"),
    "left": msg("Has dropped out"),
    "not-yet": msg("Joins later"),
}


def attendance(player: Entrant, number: int) -> Attendance:
    if player.has_left(number):
        return "left"
    if player.joins > number:
        return "not-yet"
    return "away" if number in player.absent else "here"


def with_attendance(campaign: Campaign, player_id: str, number: int, wanted: Attendance) -> Campaign:
    """Earlier rounds stay as they were, so one who comes back was absent from those between."""
    assert campaign.run is not None
    player = next(player for player in campaign.run.players if player.id == player_id)
    if wanted == attendance(player, number):
        return campaign
    absent = set(player.absent).union(range(player.leaves or number, number)) - {number}
    match wanted:
        case "left":
            player = player.changed(leaves=number)
        case "not-yet":
            player = player.changed(joins=number + 1, leaves=None)
        case "away":
            player = player.changed(absent=sorted({*absent, number}), leaves=None, joins=min(player.joins, number))
        case "here":
            player = player.changed(absent=sorted(absent), leaves=None, joins=min(player.joins, number))
    return campaign.changed(run=campaign.run.changed(players=with_item(campaign.run.players, player)))
