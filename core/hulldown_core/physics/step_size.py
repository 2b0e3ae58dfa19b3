"""How long a step can be without missing a contact.

Two convex shapes that are apart have a line between them, and cannot meet before their speeds across that line have
closed the gap. Stepping by that much homes in on each contact in a few steps, and never passes through anything.
"""

from math import dist, hypot, inf, sqrt
from typing import Final

from hulldown_core.geometry import Point, Polygon, edges, nearest_on_outline
from hulldown_core.physics.moving_body import MovingBody
from hulldown_core.physics.report import Surface

# A long step stops this far short, so that the step which makes the contact is short and has the true speed.
SHORT_OF: Final = 0.0005
NEAR: Final = 2 * SHORT_OF
OVERSHOOT: Final = 0.001
OVERSHOOT_WHILE_TOUCHING: Final = 0.02


def time_to_meet(a: MovingBody, b: MovingBody, limit: float) -> tuple[float, bool]:
    """A safe step of at most the limit, and whether the two may touch in it."""
    dx, dy = b.x - a.x, b.y - a.y
    apart = hypot(dx, dy)
    gap = apart - a.radius - b.radius
    if gap > (a.speed + b.speed) * limit + NEAR:
        return limit, False
    discs = not (a.form.parts or b.form.parts)
    if discs or gap > NEAR:
        time = _time(a, b, gap, (dx / apart, dy / apart) if apart else (1.0, 0.0), 0.0)
        if discs or time >= limit:
            return min(time, limit), gap <= NEAR
    rim = a.rim_speed + b.rim_speed
    gaps = _gaps(a, b)
    return min(limit, *[_time(a, b, gap, normal, rim) for gap, normal in gaps]), min(gaps)[0] <= NEAR


def _time(a: MovingBody, b: MovingBody, gap: float, normal: Point, rim: float) -> float:
    room = gap - SHORT_OF if gap > NEAR else gap + OVERSHOOT if gap > 0 else OVERSHOOT_WHILE_TOUCHING
    a_towards, b_towards = a.vx * normal[0] + a.vy * normal[1], -(b.vx * normal[0] + b.vy * normal[1])
    closing = a_towards + b_towards + rim
    # Friction helps to close the gap only by slowing a body that is moving away.
    gaining = 0.0
    if a_towards < 0:
        gaining -= a.braking * a_towards / a.speed
    if b_towards < 0:
        gaining -= b.braking * b_towards / b.speed
    if a_towards <= 0 and b_towards <= 0 and not rim:
        return inf
    rate = closing + sqrt(closing * closing + 2 * gaining * room)
    return 2 * room / rate if rate > 0 else inf


def _gaps(a: MovingBody, b: MovingBody) -> list[tuple[float, Point]]:
    """For each pair of convex parts, at least how far apart they are, and in which direction from a to b."""
    if not b.form.parts:
        return [_to_disc(part, b) for part in a.parts()]
    if not a.form.parts:
        return [_reversed(_to_disc(part, a)) for part in b.parts()]
    return [max(_beyond(p, q), _reversed(_beyond(q, p))) for p in a.parts() for q in b.parts()]


def _reversed(gap: tuple[float, Point]) -> tuple[float, Point]:
    return gap[0], (-gap[1][0], -gap[1][1])


def _beyond(part: Polygon, points: Polygon) -> tuple[float, Point]:
    """The edge of the part that the points clear by most."""
    best, direction = -inf, (1.0, 0.0)
    for (ax, ay), (bx, by) in edges(part):
        length = hypot(bx - ax, by - ay)
        nx, ny = (by - ay) / length, (ax - bx) / length
        clear = min([(x - ax) * nx + (y - ay) * ny for x, y in points])
        if clear > best:
            best, direction = clear, (nx, ny)
    return best, direction


def _to_disc(part: Polygon, disc: MovingBody) -> tuple[float, Point]:
    centre = (disc.x, disc.y)
    clear, normal = _beyond(part, (centre,))
    if clear > 0:
        x, y = nearest_on_outline(centre, part)
        clear = dist((x, y), centre) or clear
        normal = ((disc.x - x) / clear, (disc.y - y) / clear)
    return clear - disc.radius, normal


def time_to_rest_or_fall(slider: MovingBody, surface: Surface) -> tuple[float, float]:
    """When it would stop, and when its centre would pass an edge of the table."""
    speed = slider.speed
    rest = max(speed / slider.braking, abs(slider.spin) / slider.spin_braking)
    way = inf
    for at, rate, size in ((slider.x, slider.vx, surface.width), (slider.y, slider.vy, surface.depth)):
        if rate:
            way = min(way, max(0.0, ((size if rate > 0 else 0) - at) / rate * speed) + SHORT_OF)
    left = speed * speed - 2 * slider.braking * way
    return rest, 2 * way / (speed + sqrt(left)) if left >= 0 else inf
