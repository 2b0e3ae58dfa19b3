"""A table as things to draw, so that the editor, the sandbox and the printed map cannot disagree."""

from typing import Literal, NamedTuple

from hulldown_core.art.paths import Drawing
from hulldown_core.geometry import Polygon, Pose
from hulldown_core.text import Text


class Sprite(NamedTuple):
    """The drawing and the outline are around the sprite's own origin."""

    id: str
    kind: Literal["piece", "tank", "marker"]
    label: Text
    pose: Pose
    outline: Polygon
    drawing: Drawing
    colour: str | None = None  # of its label


class Area(NamedTuple):
    label: Text
    outline: Polygon
    colour: str


class Scene(NamedTuple):
    width: float
    depth: float
    ground: str
    areas: list[Area]
    sprites: list[Sprite]  # back to front
