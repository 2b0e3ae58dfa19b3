"""What a club's own kind of terrain may look like, in place of the kind whose rules it takes."""

from collections.abc import Callable
from random import Random
from typing import Final, Literal, NamedTuple, TypeAlias

from hulldown_core.art.paths import Drawing, Path, lighter, line
from hulldown_core.art.patterns import Course, room_at, scatter, spacing
from hulldown_core.geometry import Polygon, Pose, Shape, circle
from hulldown_core.text import Message, msg

OwnLookId: TypeAlias = Literal["smoke", "marsh", "rubble", "craters", "snow", "sand"]


class OwnLook(NamedTuple):
    """A look, with its place among the layers of the bundled kinds."""

    name: Message
    draw: Callable[[Polygon, Course | None], Drawing]
    layer: int


def _blots(outline: Polygon, pace: float) -> list[tuple[Pose, float]]:
    """Strewn inside it, each with a heading and a radius that fits."""
    shape, random = Shape(outline), Random(len(outline))
    size = spacing(shape, pace)
    blots: list[tuple[Pose, float]] = []
    for spot in scatter(shape, pace, size * 0.2):
        radius = min(size * random.uniform(0.5, 0.85), room_at(spot, shape))
        blots.append((Pose(*spot, random.uniform(0, 360)), radius))
    random.shuffle(blots)
    return blots


def _smoke(outline: Polygon, _: Course | None) -> Drawing:
    drawing = [Path(outline, "#c4c6c8", "#8d9094", 1.2)]
    for pose, radius in _blots(outline, 30):
        grey = lighter("#b4b7bb", pose.heading / 600)
        light = circle((pose.x - radius * 0.2, pose.y + radius * 0.2), radius * 0.65, 20)
        drawing += [Path(circle(pose.point, radius, 24), grey, "#a3a6aa", 0.5), Path(light, lighter(grey, 0.35))]
    return drawing


def _marsh(outline: Polygon, _: Course | None) -> Drawing:
    drawing = [Path(outline, "#a9b98a", "#6f8660", 1.2)]
    for pose, radius in _blots(outline, 42):
        drawing.append(Path(_oval(pose, radius * 0.7), "#9cc0cc", "#7aa3b3", 0.6))
    for pose, radius in _blots(outline, 24):
        drawing += [line(pose.point, pose.facing(lean).ahead(radius * 0.55), "#4f6b3c", 1) for lean in (60, 90, 120)]
    return drawing


def _rubble(outline: Polygon, _: Course | None) -> Drawing:
    drawing = [Path(outline, "#b5ab9b", "#6a665e", 1.2)]
    for pose, radius in _blots(outline, 15):
        corners = tuple(pose.facing(pose.heading + turn).ahead(radius * 0.7) for turn in (0, 65, 175, 250))
        drawing.append(Path(corners, "#b9694a" if pose.heading < 110 else "#cfcbc0", "#6a665e", 0.5))
    return drawing


def _craters(outline: Polygon, _: Course | None) -> Drawing:
    drawing = [Path(outline, "#b7a27f", "#7d6a4d", 1.2)]
    for pose, radius in _blots(outline, 40):
        drawing.append(Path(circle(pose.point, radius * 0.65, 20), "#9c8663", "#cdbb9a", 1.6))
        drawing.append(Path(circle(pose.point, radius * 0.38, 16), "#65543d"))
    return drawing


def _snow(outline: Polygon, _: Course | None) -> Drawing:
    return _drifts(outline, "#f6f9fb", "#dde7ef", "#9db3c4")


def _sand(outline: Polygon, _: Course | None) -> Drawing:
    return _drifts(outline, "#ecdcb0", "#dfcb96", "#b59f68")


def _drifts(outline: Polygon, colour: str, shade: str, ink: str) -> Drawing:
    hollows = [Path(_oval(pose, radius * 0.8), shade) for pose, radius in _blots(outline, 32)]
    return [Path(outline, colour, ink, 1.2), *hollows]


def _oval(centre: Pose, radius: float) -> Polygon:
    return tuple((centre.x + x, centre.y + y * 0.4) for x, y in circle((0, 0), radius, 20))


OWN_LOOKS: Final[dict[OwnLookId, OwnLook]] = {
    "smoke": OwnLook(msg("Smoke"), _smoke, layer=80),
    "marsh": OwnLook(msg("Marsh"), _marsh, layer=18),
    "rubble": OwnLook(msg("Rubble"), _rubble, layer=45),
    "craters": OwnLook(msg("Craters"), _craters, layer=28),
    "snow": OwnLook(msg("Snow"), _snow, layer=15),
    "sand": OwnLook(msg("Sand"), _sand, layer=15),
}
