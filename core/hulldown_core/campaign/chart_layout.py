"""Where the boxes of a campaign's flow chart go, and the routes of the links between them. North is up."""

from collections.abc import Mapping, Sequence
from math import inf
from statistics import mean
from typing import Final, TypeAlias

from hulldown_core.campaign.graph import exits, outcomes
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import Ending, Node
from hulldown_core.geometry import Point, Polygon, Shape

BOX_WIDTH: Final = 236.0
BOX_HEIGHT: Final = 58.0
COLUMN_PITCH: Final = BOX_WIDTH + 34
ROW_PITCH: Final = BOX_HEIGHT + 62
BADGE_ROOM: Final = 30  # more between the rows, where links have rewards to show
LOOSE_ENDINGS_A_ROW: Final = 3
CLEARANCE: Final = 8  # between a link and a box
LANE_GAP: Final = 12
CURVE_STEPS: Final = 20

Exits: TypeAlias = Mapping[str, Mapping[str, Node]]


def places(campaign: Campaign) -> dict[str, Point]:
    """Each node's centre. Once the designer has placed any, the others go in a row underneath."""
    nodes = campaign.nodes
    pinned = {name: (node.x, node.y) for name, node in nodes.items() if node.x is not None and node.y is not None}
    if not pinned:
        return _in_rows(campaign)
    west = min(x for x, _ in pinned.values())
    below = min(y for _, y in pinned.values()) - ROW_PITCH
    loose = [name for name in nodes if name not in pinned]
    return pinned | {name: (west + index * COLUMN_PITCH, below) for index, name in enumerate(loose)}


def from_middle(index: int, count: int) -> float:
    """How many places to the right of the middle of its row an item is."""
    return index - (count - 1) / 2


def _in_rows(campaign: Campaign) -> dict[str, Point]:
    """Each node goes below all that leads to it, and as nearly under them as its row allows."""
    links = exits(campaign)
    depths = _depths(campaign, links)
    centres: dict[str, Point] = {}
    pitch = ROW_PITCH + (BADGE_ROOM if _has_rewards(campaign) else 0)

    def wanted_x(name: str) -> float:
        above: list[float] = []
        for source, (x, _) in centres.items():
            targets = links[source].values()
            above += [x + 10 * port for port, target in enumerate(targets) if target.id == name]
        return mean(above) if above else inf

    for depth in sorted(set(depths.values())):
        row = [name for name in campaign.nodes if depths[name] == depth]
        row.sort(key=wanted_x)
        for index, name in enumerate(row):
            centres[name] = (from_middle(index, len(row)) * COLUMN_PITCH, -depth * pitch)
    return centres


def _has_rewards(campaign: Campaign) -> bool:
    links = [mission.link(outcome) for mission in campaign.missions for outcome in outcomes(campaign, mission)]
    return any(any(link.extra_points.values()) for link in links)


def _depths(campaign: Campaign, links: Exits) -> dict[str, int]:
    """Each node's row. Whatever the start does not lead to comes underneath."""
    depths: dict[str, int] = {}
    seen: set[str] = set()
    for root in links:
        if root in seen:
            continue
        depths[root] = _depth_of_root(campaign.nodes, root, depths)
        downwards = reversed(_post_order(root, links, seen))
        order = {name: index for index, name in enumerate(downwards)}
        for name, index in order.items():
            for target in links[name].values():
                if order.get(target.id, -1) > index:  # a link back up a loop does not push its target down
                    depths[target.id] = max(depths.get(target.id, 0), depths[name] + 1)
    return depths


def _post_order(name: str, links: Exits, seen: set[str]) -> list[str]:
    """The unseen nodes from here on, each after those that it leads to. They are added to `seen`."""
    if name in seen:
        return []
    seen.add(name)
    found: list[str] = []
    for target in links[name].values():
        found += _post_order(target.id, links, seen)
    return [*found, name]


def _depth_of_root(nodes: Mapping[str, Node], root: str, depths: Mapping[str, int]) -> int:
    """A new row, except that an ending joins a last row of endings which has room."""
    if not depths:
        return 0
    last = max(depths.values())
    row = [name for name, depth in depths.items() if depth == last]
    all_endings = all(isinstance(nodes[name], Ending) for name in (*row, root))
    return last if all_endings and len(row) < LOOSE_ENDINGS_A_ROW else last + 1


def route(start: Point, end: Point, boxes: Sequence[Shape]) -> Polygon:
    """An S-curve if that is clear. Otherwise it runs down or up the nearest lane between the boxes."""
    reach = (ROW_PITCH - BOX_HEIGHT) / 2 - CLEARANCE
    drop = start[1] - end[1]
    low, high = sorted((start[1] - reach, end[1] + reach))
    between = [frame for frame in boxes if frame.south < high and frame.north > low]

    direct = _curve(start, end, drop / 2)
    if drop > 0 and not any(_hits(point, between) for point in direct[2:-2]):
        return direct
    lane = _nearest_lane(start[0], end[0], between)
    if drop > 4 * reach:
        into_lane = _curve(start, (lane, start[1] - 2 * reach), reach)
        out_of_lane = _curve((lane, end[1] + 2 * reach), end, reach)
    else:
        into_lane = _curve(start, (lane, start[1] - 6), reach * 1.5, twist=-1)
        out_of_lane = _curve((lane, end[1] + 6), end, -reach * 1.5, twist=-1)
    return into_lane + out_of_lane


def _hits(point: Point, boxes: Sequence[Shape]) -> bool:
    x, y = point
    level = [frame for frame in boxes if frame.south - CLEARANCE < y < frame.north + CLEARANCE]
    return _blocked(x, level)


def _blocked(x: float, boxes: Sequence[Shape]) -> bool:
    return any(frame.west - CLEARANCE < x < frame.east + CLEARANCE for frame in boxes)


def _nearest_lane(start_x: float, end_x: float, boxes: Sequence[Shape]) -> float:
    if not boxes:
        return end_x
    spread = (start_x + end_x) % 17 / 2  # so that links which share a lane can be told apart
    lanes: list[float] = []
    for frame in boxes:
        lanes += [frame.west - LANE_GAP - spread, frame.east + LANE_GAP + spread]
    clear = [x for x in lanes if not _blocked(x, boxes)]
    return min(clear or lanes, key=lambda x: abs(x - start_x) + abs(x - end_x))


def _curve(start: Point, end: Point, fall: float, twist: float = 1) -> Polygon:
    """A Bézier curve that is upright at both ends. With a `twist` of -1 it turns back, as a U."""
    heights = start[1], start[1] - fall, end[1] + fall * twist, end[1]
    points: list[Point] = []
    for step in range(CURVE_STEPS + 1):
        t = step / CURVE_STEPS
        weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
        x = start[0] * (weights[0] + weights[1]) + end[0] * (weights[2] + weights[3])
        y = sum(weight * height for weight, height in zip(weights, heights, strict=True))
        points.append((x, y))
    return tuple(points)
