"""A campaign's flow chart as things to draw, for the screen and the booklet alike. It reads from the top down."""

from collections.abc import Collection, Mapping, Sequence
from math import atan2, degrees
from statistics import mean
from typing import Final, NamedTuple

from hulldown_core.art.markers import GOLD
from hulldown_core.art.paths import Drawing, Path, bounds, darker, lighter, placed, rounded
from hulldown_core.campaign.edits import scenario_of
from hulldown_core.campaign.graph import exits, outcomes
from hulldown_core.campaign.wording import ending_verdict, outcome_livery
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import Chapter, Ending, Node
from hulldown_core.documents.catalog import Catalog
from hulldown_core.games import game_of, scene_of
from hulldown_core.geometry import Point, Polygon, Pose, Shape, box, circle
from hulldown_core.text import Text, msg

WIDTH: Final = 236.0
HEIGHT: Final = 58.0
ACROSS: Final = WIDTH + 34
DOWN: Final = HEIGHT + 62
PORT: Final = 9.0
MAP: Final = HEIGHT - 12
INK: Final = "#24271f"
FRAME: Final = "#566536"


class Label(NamedTuple):
    text: Text
    point: Point  # where its baseline starts, or if it has no `room`, its middle
    size: float
    colour: str = INK
    bold: bool = False
    room: float | None = None


class Chart(NamedTuple):
    drawing: Drawing
    labels: list[Label]
    boxes: dict[str, Shape]
    ports: dict[tuple[str, str], Point]  # for a mission and an outcome

    @property
    def extent(self) -> Shape:
        return bounds(self.drawing or [Path(box(0, 0, WIDTH, HEIGHT))])


def places(campaign: Campaign) -> dict[str, Point]:
    """Where the designer put each node. The others go in rows, each below all that leads to it."""
    nodes, ways = campaign.nodes, exits(campaign)
    pinned = {name: (node.x, node.y) for name, node in nodes.items() if node.x is not None and node.y is not None}
    if pinned:
        x, y = min(x for x, _ in pinned.values()), min(y for _, y in pinned.values()) - DOWN
        return pinned | {
            name: (x + index * ACROSS, y) for index, name in enumerate(n for n in nodes if n not in pinned)
        }
    depths = _depths(campaign, ways)
    found: dict[str, Point] = {}

    def pull(name: str) -> float:
        above = [found[m][0] + 10 * i for m in found for i, node in enumerate(ways[m].values()) if node.id == name]
        return mean(above) if above else float("inf")

    for depth in sorted(set(depths.values())):
        row = sorted((name for name in nodes if depths[name] == depth), key=pull)
        found |= {name: ((index - (len(row) - 1) / 2) * ACROSS, -depth * DOWN) for index, name in enumerate(row)}
    return found


def _depths(campaign: Campaign, ways: Mapping[str, Mapping[str, Node]]) -> dict[str, int]:
    finished: list[str] = []
    seen: set[str] = set()

    def visit(name: str) -> None:
        if name not in seen:
            seen.add(name)
            for node in ways[name].values():
                visit(node.id)
            finished.append(name)

    depths: dict[str, int] = {}
    for root in ways:  # whatever the start does not lead to comes underneath
        if root in seen:
            continue
        finished.clear()
        visit(root)
        order = {name: index for index, name in enumerate(reversed(finished))}
        top = max(depths.values(), default=-1) + 1
        beside = isinstance(campaign.nodes[root], Ending) and sum(d == top - 1 for d in depths.values()) < 3
        row_of_endings = all(isinstance(campaign.nodes[n], Ending) for n, d in depths.items() if d == top - 1)
        depths[root] = top - (beside and row_of_endings and top > 0)
        for name, index in order.items():
            for node in ways[name].values():
                if order.get(node.id, -1) > index:  # a link back up a loop does not push its target down
                    depths[node.id] = max(depths.get(node.id, 0), depths[name] + 1)
    return depths


def miniatures(campaign: Campaign, base: Catalog) -> dict[str, Drawing]:
    """Each mission's table, around the origin. They are apart from the chart, which is redrawn as a box is dragged."""
    found = {}
    for mission in campaign.missions:
        scene = scene_of(scenario_of(campaign, mission), base)
        scale, ground = MAP / max(scene.width, scene.depth), Shape(box(0, 0, scene.width, scene.depth))
        drawing = [Path(ground.points, scene.ground)]
        for sprite in scene.sprites[:200]:
            first = [path._replace(stroke=None) for path in sprite.drawing if path.fill][:1]
            drawing += [
                p for p in placed(first, sprite.pose) if Shape(p.points).margin_on(scene.width, scene.depth) > -20
            ]
        found[mission.id] = placed(drawing, Pose(-scene.width * scale / 2, -scene.depth * scale / 2), scale)
    return found


def chart(
    campaign: Campaign,
    centres: Mapping[str, Point],
    maps: Mapping[str, Drawing],
    taken: Collection[tuple[str, str]] | None = None,
    current: str | None = None,
) -> Chart:
    """With `taken`, the links that a run has not followed are pale."""
    boxes = {
        name: Shape(box(x - WIDTH / 2, y - HEIGHT / 2, x + WIDTH / 2, y + HEIGHT / 2))
        for name, (x, y) in centres.items()
    }
    ports: dict[tuple[str, str], Point] = {}
    for mission in campaign.missions:
        possible, frame = outcomes(campaign, mission), boxes[mission.id]
        for index, outcome in enumerate(possible):
            ports[mission.id, outcome] = frame.centre[0] + 30 * (index - (len(possible) - 1) / 2), frame.south - 3
    links = {(name, outcome): node.id for name, ways in exits(campaign).items() for outcome, node in ways.items()}
    made = Chart([], [], boxes, ports)
    for port, target in links.items():
        arriving = sorted((other for other, to in links.items() if to == target), key=ports.__getitem__)
        shift = min(14, WIDTH * 0.8 / len(arriving)) * (arriving.index(port) - (len(arriving) - 1) / 2)
        colour = outcome_livery(campaign, port[1]).colour
        bold = taken is not None and port in taken
        route = _route(ports[port], (boxes[target].centre[0] + shift, boxes[target].north + 8), list(boxes.values()))
        made.drawing.extend(
            arrow(route, colour if bold or taken is None else lighter(colour, 0.65), 3.4 if bold else 1.8)
        )
    for number, node in enumerate(campaign.nodes.values(), 1):
        _box(made, campaign, node, number, maps.get(node.id, []), node.id == current)
    for (name, outcome), (x, y) in ports.items():
        colour, symbol = outcome_livery(campaign, outcome)
        linked = (name, outcome) in links
        made.drawing.append(Path(circle((x, y), PORT, 20), colour if linked else "#ffffff", colour, 1.5))
        made.labels.append(Label(symbol, (x, y - 3.6), 11, "#ffffff" if linked else colour, True))
    return made


def _box(made: Chart, campaign: Campaign, node: Node, number: int, table: Drawing, current: bool) -> None:
    frame = made.boxes[node.id]
    west, y = frame.west, frame.centre[1]
    corners = frame.west, frame.south, frame.east, frame.north
    if isinstance(node, Chapter):
        scenario = node.scenario
        kind = game_of(scenario).mission_type(scenario).name
        note = msg("{a} · {b}", a=msg("The start") if number == 1 else number, b=kind)
        made.drawing.append(
            Path(rounded(*corners, 6), "#e9eed9" if current else "#ffffff", FRAME, 3.5 if current else 1.4)
        )
        made.drawing.extend(placed(table, Pose(west + 6 + MAP / 2, y)))
        west += MAP + 13
    else:
        note = ending_verdict(campaign, node)
        made.drawing.append(
            Path(rounded(*corners, HEIGHT / 2 - 1), "#fff6d8", darker(GOLD, 0.2), 3.5 if current else 1.4)
        )
        west += 22
    room = frame.east - west - (8 if isinstance(node, Chapter) else 16)
    made.labels.append(Label(node.label, (west, y + 4), 14, bold=True, room=room))
    made.labels.append(Label(note, (west, y - 12), 11.5, "#5b6051", room=room))


def arrow(route: Polygon, colour: str, width: float) -> Drawing:
    (ax, ay), (bx, by) = route[-2:]
    head = Pose(bx, by, degrees(atan2(by - ay, bx - ax))).place([(8, 0), (-2, 5), (-2, -5)])
    return [Path(route, None, colour, width, closed=False), Path(head, colour)]


def _route(start: Point, end: Point, boxes: Sequence[Shape]) -> Polygon:
    """An S-curve if that is clear. Otherwise it runs down or up the nearest lane between the boxes."""
    reach = (DOWN - HEIGHT) / 2 - 8
    direct = _curve(start, end, (start[1] - end[1]) / 2)
    low, high = sorted((start[1] - reach, end[1] + reach))
    between = [frame for frame in boxes if frame.south < high and frame.north > low]

    def hits(point: Point) -> bool:
        return any(f.west - 8 < point[0] < f.east + 8 and f.south - 8 < point[1] < f.north + 8 for f in between)

    if start[1] > end[1] and not any(map(hits, direct[2:-2])):
        return direct
    spread = (start[0] + end[0]) % 17 / 2  # so that links which share a lane can be told apart
    lanes = [x for frame in between for x in (frame.west - 12 - spread, frame.east + 12 + spread)] or [end[0]]
    clear = [x for x in lanes if not any(f.west - 8 < x < f.east + 8 for f in between)] or lanes
    lane = min(clear, key=lambda x: abs(x - start[0]) + abs(x - end[0]))
    if start[1] - end[1] > 4 * reach:
        leave, arrive = (lane, start[1] - 2 * reach), (lane, end[1] + 2 * reach)
        return _curve(start, leave, reach) + _curve(arrive, end, reach)
    return _curve(start, (lane, start[1] - 6), reach * 1.5, -1) + _curve((lane, end[1] + 6), end, -reach * 1.5, -1)


def _curve(a: Point, b: Point, fall: float, twist: float = 1) -> Polygon:
    """A Bézier curve that is upright at both ends. With a `twist` of -1 it turns back, as a U."""
    ys = a[1], a[1] - fall, b[1] + fall * twist, b[1]
    weights = (((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3) for t in (i / 20 for i in range(21)))
    return tuple(
        (a[0] * (w[0] + w[1]) + b[0] * (w[2] + w[3]), sum(weight * y for weight, y in zip(w, ys, strict=True)))
        for w in weights
    )
