"""A table as things to draw, so that the editor, the sandbox and the printed map cannot disagree."""

from typing import Literal, NamedTuple

from hulldown_core.art.paths import Drawing
from hulldown_core.geometry import Polygon, Pose
from hulldown_core.text import Text


class Sprite(NamedTuple):
    """One thing on the table. Its drawing and its outline are around its own origin."""

    id: str
    kind: Literal["piece", "tank", "marker", "trail"]
    label: Text
    pose: Pose
    outline: Polygon
    drawing: Drawing
    colour: str | None = None  # of its label
    line: Polygon = ()  # that a piece was drawn as
    gun: Polygon = ()  # which reaches beyond a tank's outline


class Area(NamedTuple):
    """A zone, drawn in outline with its label."""

    label: Text
    outline: Polygon
    colour: str


class Scene(NamedTuple):
    """A table's size and colour, and all that is on it."""

    width: float
    depth: float
    ground: str
    areas: list[Area]
    sprites: list[Sprite]  # back to front
