"""How long a step can be without missing a contact.

Two convex shapes that are apart have a line between them, and cannot meet before their speeds across that line have
closed the gap. Stepping by that much homes in on each contact in a few steps, and never passes through anything.
"""

from math import dist, hypot, inf, sqrt
from typing import Final, TypeAlias

from hulldown_core.geometry import Point, Polygon, edges, nearest_on_outline
from hulldown_core.physics.moving_body import MovingBody
from hulldown_core.physics.report import Surface

# A long step stops this far short, so that the step which makes the contact is short and has the true speed.
SHORT_OF: Final = 0.0005
NEAR: Final = 2 * SHORT_OF
# The short step goes this far into the other body, so that pymunk finds the contact.
OVERSHOOT: Final = 0.001
OVERSHOOT_WHILE_TOUCHING: Final = 0.02
STACKED: Final = 2.0  # any less overlap is a piece that was set down carelessly beside another

# At least how far apart two convex shapes are, and in which direction from the first to the second.
_Gap: TypeAlias = tuple[float, Point]


def time_to_meet(a: MovingBody, b: MovingBody, limit: float) -> tuple[float, bool]:
    """A safe step of at most the limit, and whether the two may touch in it."""
    dx, dy = b.x - a.x, b.y - a.y
    apart = hypot(dx, dy)
    gap = apart - a.radius - b.radius  # between the circles that hold them
    if gap > (a.speed + b.speed) * limit + NEAR:
        return limit, False
    discs = not (a.shape.parts or b.shape.parts)
    if discs or gap > NEAR:
        direction = (dx / apart, dy / apart) if apart else (1.0, 0.0)
        time = _time_to_close(a, b, gap, direction, 0.0)
        if discs or time >= limit:
            return min(time, limit), gap <= NEAR
    rim = a.rim_speed + b.rim_speed
    gaps = _gaps(a, b)
    times = [_time_to_close(a, b, gap, normal, rim) for gap, normal in gaps]
    narrowest, _ = min(gaps)
    return min(limit, *times), narrowest <= NEAR


def are_stacked(a: MovingBody, b: MovingBody) -> bool:
    """Loose scenery that starts well inside other loose scenery can only be on top of it, and slides over it."""
    if a.mass is None or b.mass is None or not (a.shape.parts and b.shape.parts):
        return False
    reach = a.radius + b.radius
    if abs(a.x - b.x) > reach or abs(a.y - b.y) > reach:
        return False
    narrowest, _ = min(_gaps(a, b))
    return narrowest < -STACKED


def _time_to_close(a: MovingBody, b: MovingBody, gap: float, normal: Point, rim: float) -> float:
    """The least time for the two to close a gap across the normal, with `rim` for the most that spinning adds."""
    if gap > NEAR:
        room = gap - SHORT_OF
    elif gap > 0:
        room = gap + OVERSHOOT
    else:
        room = OVERSHOOT_WHILE_TOUCHING
    a_towards = a.vx * normal[0] + a.vy * normal[1]
    b_towards = -(b.vx * normal[0] + b.vy * normal[1])
    closing = a_towards + b_towards + rim
    # Friction helps to close the gap only by slowing a body that is moving away.
    acceleration = 0.0
    if a_towards < 0:
        acceleration -= a.braking * a_towards / a.speed
    if b_towards < 0:
        acceleration -= b.braking * b_towards / b.speed
    if a_towards <= 0 and b_towards <= 0 and not rim:
        return inf
    # Solves room = closing * t + acceleration * t**2 / 2, in a form that holds with no acceleration too.
    rate = closing + sqrt(closing * closing + 2 * acceleration * room)
    return 2 * room / rate if rate > 0 else inf


def _gaps(a: MovingBody, b: MovingBody) -> list[_Gap]:
    """For each pair of convex parts."""
    if not b.shape.parts:
        return [_gap_to_disc(part, b) for part in a.parts()]
    if not a.shape.parts:
        return [_reversed(_gap_to_disc(part, a)) for part in b.parts()]
    return [max(_gap_beyond_edge(p, q), _reversed(_gap_beyond_edge(q, p))) for p in a.parts() for q in b.parts()]


def _reversed(gap: _Gap) -> _Gap:
    return gap[0], (-gap[1][0], -gap[1][1])


def _gap_beyond_edge(part: Polygon, points: Polygon) -> _Gap:
    """Across whichever edge of the part the points clear by most."""
    best = -inf
    direction = (1.0, 0.0)
    for (ax, ay), (bx, by) in edges(part):
        length = hypot(bx - ax, by - ay)
        nx, ny = (by - ay) / length, (ax - bx) / length  # outwards
        clear = min([(x - ax) * nx + (y - ay) * ny for x, y in points])
        if clear > best:
            best, direction = clear, (nx, ny)
    return best, direction


def _gap_to_disc(part: Polygon, disc: MovingBody) -> _Gap:
    centre = (disc.x, disc.y)
    clear, normal = _gap_beyond_edge(part, (centre,))
    if clear > 0:
        x, y = nearest_on_outline(centre, part)
        clear = dist((x, y), centre) or clear
        normal = ((disc.x - x) / clear, (disc.y - y) / clear)
    return clear - disc.radius, normal


def time_to_rest_or_fall(body: MovingBody, surface: Surface) -> tuple[float, float]:
    """When it would stop, and when its centre would pass an edge of the table."""
    speed = body.speed
    rest = max(speed / body.braking, abs(body.spin) / body.spin_braking)
    to_edge = inf
    for place, velocity, size in ((body.x, body.vx, surface.width), (body.y, body.vy, surface.depth)):
        if velocity:
            edge = size if velocity > 0 else 0
            to_edge = min(to_edge, max(0.0, (edge - place) / velocity * speed) + SHORT_OF)
    squared_speed_at_edge = speed * speed - 2 * body.braking * to_edge
    if squared_speed_at_edge >= 0:
        return rest, 2 * to_edge / (speed + sqrt(squared_speed_at_edge))  # the distance over the mean speed
    return rest, inf
