"""A campaign's flow chart as things to draw, for the screen and the booklet alike. It reads from the top down."""

from collections.abc import Collection, Mapping
from math import atan2, degrees
from typing import Final, NamedTuple

from hulldown_core.art.markers import GOLD, Livery
from hulldown_core.art.paths import Drawing, Path, bounds, darker, lighter, placed, rounded
from hulldown_core.art.scene import Scene
from hulldown_core.campaign.chart_layout import BOX_HEIGHT, BOX_WIDTH, from_middle, route
from hulldown_core.campaign.edits import scenario_of
from hulldown_core.campaign.graph import exits, outcomes
from hulldown_core.campaign.wording import ending_verdict, outcome_livery
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import Chapter, Ending
from hulldown_core.documents.catalog import Catalog
from hulldown_core.games import game_of, scene_of
from hulldown_core.geometry import Point, Polygon, Pose, Shape, box, circle
from hulldown_core.text import Text, msg

PORT_RADIUS: Final = 9.0
PORT_PITCH: Final = 30
ARROW_LENGTH: Final = 8
MAP_SIZE: Final = BOX_HEIGHT - 12
MOST_SPRITES_ON_A_MAP: Final = 200
MAP_OVERHANG: Final = 20  # how far off the table a piece may reach and still be drawn
INK: Final = "#24271f"
MUTED: Final = "#5b6051"
FRAME: Final = "#566536"
WHITE: Final = "#ffffff"


class Port(NamedTuple):
    """One outcome of one mission, from which a link may start."""

    mission: str
    outcome: str


class Label(NamedTuple):
    """Text on the chart, which the screen and the page each set in their own font."""

    text: Text
    point: Point  # where its baseline starts, or if it has no `room`, its middle
    size: float
    colour: str = INK
    bold: bool = False
    room: float | None = None


class Chart(NamedTuple):
    """What to draw, and where its boxes and ports are, for the mouse to find."""

    drawing: Drawing
    labels: list[Label]
    boxes: dict[str, Shape]
    ports: dict[Port, Point]

    @property
    def extent(self) -> Shape:
        return bounds(self.drawing or [Path(box(0, 0, BOX_WIDTH, BOX_HEIGHT))])


def miniatures(campaign: Campaign, base: Catalog) -> dict[str, Drawing]:
    """Each mission's table, around the origin. They are apart from the chart, which is redrawn as a box is dragged."""
    return {mission.id: _miniature(scene_of(scenario_of(campaign, mission), base)) for mission in campaign.missions}


def _miniature(scene: Scene) -> Drawing:
    """At this size, a sprite is its first filled path alone."""
    ground = Shape(box(0, 0, scene.width, scene.depth))
    drawing = [Path(ground.points, scene.ground)]
    for sprite in scene.sprites[:MOST_SPRITES_ON_A_MAP]:
        filled = [path._replace(stroke=None) for path in sprite.drawing if path.fill]
        for path in placed(filled[:1], sprite.pose):
            if Shape(path.points).margin_on(scene.width, scene.depth) > -MAP_OVERHANG:
                drawing.append(path)
    scale = MAP_SIZE / max(scene.width, scene.depth)
    return placed(drawing, Pose(-scene.width * scale / 2, -scene.depth * scale / 2), scale)


def chart(
    campaign: Campaign,
    centres: Mapping[str, Point],
    maps: Mapping[str, Drawing],
    taken: Collection[tuple[str, str]] | None = None,
    current: str | None = None,
) -> Chart:
    """With `taken`, the ports by which a run has left its missions, the other links are pale."""
    boxes = {name: _box_around(centre) for name, centre in centres.items()}
    made = Chart([], [], boxes, _ports(campaign, boxes))
    targets: dict[Port, str] = {}
    for name, links in exits(campaign).items():
        targets |= {Port(name, outcome): node.id for outcome, node in links.items()}

    for port in targets:
        colour = outcome_livery(campaign, port.outcome).colour
        followed = taken is not None and port in taken
        if taken is not None and not followed:
            colour = lighter(colour, 0.65)
        made.drawing.extend(arrow(_route_from(made, port, targets), colour, 3.4 if followed else 1.8))
    for number, node in enumerate(campaign.nodes.values(), 1):
        if isinstance(node, Chapter):
            _draw_mission(made, node, number, maps.get(node.id, []), node.id == current)
        else:
            _draw_ending(made, node, ending_verdict(campaign, node), node.id == current)
    for port in made.ports:
        _draw_port(made, port, outcome_livery(campaign, port.outcome), linked=port in targets)
    return made


def _box_around(centre: Point) -> Shape:
    x, y = centre
    return Shape(box(x - BOX_WIDTH / 2, y - BOX_HEIGHT / 2, x + BOX_WIDTH / 2, y + BOX_HEIGHT / 2))


def _ports(campaign: Campaign, boxes: Mapping[str, Shape]) -> dict[Port, Point]:
    ports: dict[Port, Point] = {}
    for mission in campaign.missions:
        frame = boxes[mission.id]
        possible = outcomes(campaign, mission)
        for index, outcome in enumerate(possible):
            x = frame.centre[0] + PORT_PITCH * from_middle(index, len(possible))
            ports[Port(mission.id, outcome)] = x, frame.south - 3
    return ports


def _route_from(made: Chart, port: Port, targets: Mapping[Port, str]) -> Polygon:
    """Links to one box arrive side by side, in the order in which they start."""
    arriving = [other for other, target in targets.items() if target == targets[port]]
    arriving.sort(key=lambda other: made.ports[other])
    pitch = min(14, BOX_WIDTH * 0.8 / len(arriving))
    frame = made.boxes[targets[port]]
    x = frame.centre[0] + pitch * from_middle(arriving.index(port), len(arriving))
    return route(made.ports[port], (x, frame.north + ARROW_LENGTH), list(made.boxes.values()))


def arrow(points: Polygon, colour: str, width: float) -> Drawing:
    """A line through the points, with a head beyond the last."""
    (ax, ay), (bx, by) = points[-2:]
    tip = Pose(bx, by, degrees(atan2(by - ay, bx - ax)))
    head = tip.place([(ARROW_LENGTH, 0), (-2, 5), (-2, -5)])
    return [Path(points, None, colour, width, closed=False), Path(head, colour)]


def _draw_mission(made: Chart, mission: Chapter, number: int, miniature: Drawing, current: bool) -> None:
    frame = made.boxes[mission.id]
    made.drawing.append(_outline(frame, 6, "#e9eed9" if current else WHITE, FRAME, current))
    made.drawing.extend(placed(miniature, Pose(frame.west + 6 + MAP_SIZE / 2, frame.centre[1])))
    mission_type = game_of(mission.scenario).mission_type(mission.scenario)
    note = msg("{a} · {b}", a=msg("The start") if number == 1 else number, b=mission_type.name)
    made.labels.extend(_captions(frame, mission.label, note, left=MAP_SIZE + 13, right=8))


def _draw_ending(made: Chart, ending: Ending, verdict: Text, current: bool) -> None:
    frame = made.boxes[ending.id]
    made.drawing.append(_outline(frame, BOX_HEIGHT / 2 - 1, "#fff6d8", darker(GOLD, 0.2), current))
    made.labels.extend(_captions(frame, ending.label, verdict, left=22, right=16))


def _outline(frame: Shape, radius: float, fill: str, stroke: str, bold: bool) -> Path:
    points = rounded(frame.west, frame.south, frame.east, frame.north, radius)
    return Path(points, fill, stroke, 3.5 if bold else 1.4)


def _captions(frame: Shape, title: Text, note: Text, left: float, right: float) -> list[Label]:
    """A box's two lines, between margins."""
    x = frame.west + left
    y = frame.centre[1]
    room = frame.east - x - right
    return [Label(title, (x, y + 4), 14, bold=True, room=room), Label(note, (x, y - 12), 11.5, MUTED, room=room)]


def _draw_port(made: Chart, port: Port, livery: Livery, linked: bool) -> None:
    """Solid if it leads somewhere, and otherwise hollow."""
    x, y = made.ports[port]
    fill = livery.colour if linked else WHITE
    ink = WHITE if linked else livery.colour
    made.drawing.append(Path(circle((x, y), PORT_RADIUS, 20), fill, livery.colour, 1.5))
    made.labels.append(Label(livery.symbol, (x, y - 3.6), 11, ink, bold=True))
