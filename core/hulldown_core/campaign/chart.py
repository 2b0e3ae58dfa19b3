"""A campaign's flow chart as things to draw, for the screen and the booklet alike. It reads from the top down."""

from collections.abc import Collection, Mapping, Sequence
from itertools import cycle
from math import atan2, degrees
from typing import Final, NamedTuple

from hulldown_core.art.colours import as_text, readable_on
from hulldown_core.art.markers import GOLD, Livery
from hulldown_core.art.paths import Drawing, Path, bounds, darker, lighter, mix, placed, rounded
from hulldown_core.art.scene import Scene
from hulldown_core.campaign.chart_layout import BOX_HEIGHT, BOX_WIDTH, from_middle, route
from hulldown_core.campaign.edits import scenario_of
from hulldown_core.campaign.graph import branches, outcomes
from hulldown_core.campaign.terms import limit_badge, reward_badge
from hulldown_core.campaign.wording import ending_verdict, outcome_livery
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import ANY_RESULT, Chapter, Ending
from hulldown_core.documents.catalog import Catalog
from hulldown_core.games import game_of, scene_of
from hulldown_core.geometry import Point, Polygon, Pose, Shape, box, circle
from hulldown_core.text import Message, Text, msg

PORT_RADIUS: Final = 9.0
PORT_PITCH: Final = 30
ARROW_LENGTH: Final = 8
BADGE_PITCH: Final = 47  # the width that a reward's badge takes for each faction
BADGE_STEPS: Final = (10, 16, 5)  # the points of a link's route at which badges sit
MAP_SIZE: Final = BOX_HEIGHT - 12
MOST_SPRITES_ON_A_MAP: Final = 200
MAP_OVERHANG: Final = 20  # how far off the table a piece may reach and still be drawn


class ChartColours(NamedTuple):
    """By default, those for paper."""

    ground: str = "#ffffff"
    box: str = "#ffffff"
    current_box: str = "#e9eed9"
    ending_box: str = "#fff6d8"
    frame: str = "#566536"
    ink: str = "#24271f"
    muted: str = "#5b6051"
    lift: float = 0.0  # how much the sides' colours are lightened, to show on a dark ground

    def of(self, livery: Livery) -> str:
        return lighter(livery.colour, self.lift)


ON_PAPER: Final = ChartColours()


class Port(NamedTuple):
    """One outcome of one mission, from which a link may start."""

    mission: str
    outcome: str


class Label(NamedTuple):
    """Text on the chart, which the screen and the page each set in their own font."""

    text: Text
    point: Point  # where its baseline starts, or if it has no `room`, its middle
    size: float
    colour: str
    bold: bool = False
    room: float | None = None


class Chart(NamedTuple):
    """What to draw, and where its boxes and ports are, for the mouse to find."""

    drawing: Drawing
    labels: list[Label]
    boxes: dict[str, Shape]
    ports: dict[Port, Point]
    colours: ChartColours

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
    colours: ChartColours = ON_PAPER,
) -> Chart:
    """With `taken`, the ports by which a run has left its missions, the other links are pale."""
    boxes = {name: _box_around(centre) for name, centre in centres.items()}
    made = Chart([], [], boxes, _ports(campaign, boxes), colours)
    targets = _targets(campaign)
    routes = {port: _route_from(made, port, targets) for port in targets}
    followed = {port if port in targets else (port[0], ANY_RESULT) for port in taken or ()}

    for port, points in routes.items():
        colour = colours.of(outcome_livery(campaign, port.outcome))
        if taken is not None and port not in followed:
            colour = mix(colour, colours.ground, 0.65)
        made.drawing.extend(arrow(points, colour, 3.4 if port in followed else 1.8))
    for number, node in enumerate(campaign.nodes.values(), 1):
        if isinstance(node, Chapter):
            _draw_mission(made, node, number, maps.get(node.id, []), limit_badge(campaign, node), node.id == current)
        else:
            _draw_ending(made, node, ending_verdict(campaign, node), node.id == current)
    missions = {mission.id: mission for mission in campaign.missions}
    for port in made.ports:
        linked = missions[port.mission].link(port.outcome).to in boxes
        _draw_port(made, port, outcome_livery(campaign, port.outcome), linked)
    for mission in campaign.missions:
        _draw_rewards(made, campaign, mission, routes)
    return made


def _targets(campaign: Campaign) -> dict[Port, str]:
    """Where each arrow leads."""
    nodes = campaign.nodes
    targets: dict[Port, str] = {}
    for mission in campaign.missions:
        for outcome in branches(campaign, mission):
            if (to := mission.link(outcome).to) in nodes:
                targets[Port(mission.id, outcome)] = to
    return targets


def _box_around(centre: Point) -> Shape:
    x, y = centre
    return Shape(box(x - BOX_WIDTH / 2, y - BOX_HEIGHT / 2, x + BOX_WIDTH / 2, y + BOX_HEIGHT / 2))


def _ports(campaign: Campaign, boxes: Mapping[str, Shape]) -> dict[Port, Point]:
    ports: dict[Port, Point] = {}
    for mission in campaign.missions:
        frame = boxes[mission.id]
        possible = outcomes(campaign, mission)
        if not all(mission.own_link(outcome).to for outcome in possible):
            possible.append(ANY_RESULT)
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


def _draw_mission(
    made: Chart, mission: Chapter, number: int, miniature: Drawing, limits: list[Message], current: bool
) -> None:
    frame = made.boxes[mission.id]
    colours = made.colours
    made.drawing.append(_outline(frame, 6, colours.current_box if current else colours.box, colours.frame, current))
    made.drawing.extend(placed(miniature, Pose(frame.west + 6 + MAP_SIZE / 2, frame.centre[1])))
    mission_type = game_of(mission.scenario).mission_type(mission.scenario)
    note = msg("{a} · {b}", a=msg("The start") if number == 1 else number, b=mission_type.name)
    notes = [note, msg("{parts: }", parts=limits)] if limits else [note]
    made.labels.extend(_captions(colours, frame, mission.label, notes, left=MAP_SIZE + 13, right=8))


def _draw_rewards(made: Chart, campaign: Campaign, mission: Chapter, routes: Mapping[Port, Polygon]) -> None:
    """A badge on each link that has any, at different heights so that neighbours do not hide each other."""
    steps = cycle(BADGE_STEPS)
    for outcome in branches(campaign, mission):
        parts = reward_badge(campaign, mission.link(outcome))
        if parts:
            x, y = routes[Port(mission.id, outcome)][next(steps)]
            half = BADGE_PITCH * len(parts) / 2
            colour = made.colours.of(outcome_livery(campaign, outcome))
            made.drawing.append(Path(rounded(x - half, y - 7.5, x + half, y + 7.5, 7), made.colours.box, colour, 1.2))
            made.labels.append(Label(msg("{parts: }", parts=parts), (x, y - 3.8), 11, made.colours.ink, bold=True))


def _draw_ending(made: Chart, ending: Ending, verdict: Text, current: bool) -> None:
    frame = made.boxes[ending.id]
    made.drawing.append(_outline(frame, BOX_HEIGHT / 2 - 1, made.colours.ending_box, darker(GOLD, 0.2), current))
    made.labels.extend(_captions(made.colours, frame, ending.label, [verdict], left=22, right=16))


def _outline(frame: Shape, radius: float, fill: str, stroke: str, bold: bool) -> Path:
    points = rounded(frame.west, frame.south, frame.east, frame.north, radius)
    return Path(points, fill, stroke, 3.5 if bold else 1.4)


def _captions(
    colours: ChartColours, frame: Shape, title: Text, notes: Sequence[Text], left: float, right: float
) -> list[Label]:
    """A box's lines, between margins."""
    x = frame.west + left
    y = frame.centre[1] - 4 + 8 * len(notes)
    room = frame.east - x - right
    labels = [Label(title, (x, y), 14, colours.ink, bold=True, room=room)]
    for row, note in enumerate(notes, 1):
        labels.append(Label(note, (x, y - 2 - 14 * row), 11.5, colours.muted, room=room))
    return labels


def _draw_port(made: Chart, port: Port, livery: Livery, linked: bool) -> None:
    """Solid if it leads somewhere, and otherwise hollow."""
    x, y = made.ports[port]
    colour = made.colours.of(livery)
    fill = colour if linked else made.colours.box
    hollow_ink = colour if made.colours.lift else as_text(colour)
    ink = readable_on(fill) if linked else hollow_ink
    made.drawing.append(Path(circle((x, y), PORT_RADIUS, 20), fill, colour, 1.5))
    made.labels.append(Label(livery.symbol, (x, y - 3.6), 11, ink, bold=True))
