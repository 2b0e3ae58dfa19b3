"""What players keep count of on a mission sheet."""

from typing import NamedTuple

from hulldown_core.text import Text


class Track(NamedTuple):
    name: Text
    boxes: int  # with none, a number is written in
    limited: bool = False  # the last box ends the game
    side: int | None = None
