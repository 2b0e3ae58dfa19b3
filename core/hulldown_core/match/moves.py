"""A move in words, for the log of either game."""

from math import dist, remainder
from typing import Final

from hulldown_core.geometry import Pose
from hulldown_core.text import Message, Text, msg

# Any less would be shown as 0.
LEAST_WAY: Final = 0.51  # millimetres
LEAST_TURN: Final = 0.5  # degrees


def move_news(tank: Text, start: Pose, end: Pose) -> Message:
    way = dist(start.point, end.point)
    if way >= LEAST_WAY:
        return msg("{tank} moves {gap:length}.", tank=tank, gap=way)
    if abs(remainder(end.heading - start.heading, 360)) >= LEAST_TURN:
        return msg("{tank} turns on the spot.", tank=tank)
    return msg("{tank} stays where it is.", tank=tank)
