"""The settings that make one bot play differently from another of the same skill."""

from typing import Final, Literal, NamedTuple, TypeAlias

from hulldown_core.documents.skirmish import Role

# Its own judgement; that, but no move while it has a shot; no move at all; or straight at the nearest enemy.
Driving: TypeAlias = Literal["free", "halt", "still", "charge"]


class Style(NamedTuple):
    """How a bot likes to play. Each default leaves the matter to its own judgement."""

    driving: Driving = "free"
    boldness: float = 1.0  # divides what it makes of the damage that it may take
    care_for_goals: float = 1.0  # multiplies the worth of objectives and zones
    hides_when_ahead: bool = False  # it keeps out of sight whenever it leads on points
    role: Role | None = None  # what it chooses if it wins the roll-off


OWN_JUDGEMENT: Final = Style()
