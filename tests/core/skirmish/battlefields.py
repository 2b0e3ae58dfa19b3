"""Pieces of terrain for tests: drawn as a line, stood somewhere, or strewn at random."""

from math import cos, sin, tau

import shapely
from shapely import affinity

from hulldown_core.geometry import box, rectangle
from hulldown_core.geometry.clipping import widened
from hulldown_core.terrain import TERRAIN_KINDS


def lined(kind, line, width=None, size=900, name=None):
    row = TERRAIN_KINDS[kind]
    width = width or row.line.width
    outline = widened(row.middle(line, width), width, 500, box(0, 0, size, size))
    return {"id": name or kind, "kind": kind, "x": 0, "y": 0, "line": line, "width": width, "outline": outline}


def stood(kind, x, y, heading, length, width):
    return {"id": f"{kind}-{x}", "kind": kind, "x": x, "y": y, "heading": heading, "outline": rectangle(length, width)}


def own(name, like, /, **switches):
    """A catalog with that kind."""
    return {"terrain": [{"id": name, "name": name.title(), "like": like} | switches]}


def star_shaped(random, size):
    """Usually concave."""
    corners = random.randint(3, 9)
    spokes = [(tau * (i + random.uniform(0, 0.4)) / corners, size * random.uniform(0.3, 1)) for i in range(corners)]
    return [[r * cos(a), r * sin(a)] for a, r in spokes]


def placed(shape, thing):
    return affinity.translate(affinity.rotate(shape, thing.heading, origin=(0, 0)), thing.x, thing.y)


def polygon_of(piece):
    return placed(shapely.Polygon(piece.outline), piece)
