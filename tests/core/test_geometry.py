"""Against shapely. Corners lie on a coarse grid, so that touching, the hard case, is common."""

import pytest
import shapely
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from hulldown_core import geometry
from hulldown_core.geometry import Shape

points = st.tuples(st.integers(0, 6), st.integers(0, 6))
rings = st.lists(points, min_size=3, max_size=7, unique=True).map(tuple)


@st.composite
def polygons(draw):
    ring = tuple(sorted(draw(rings), key=lambda point: geometry.bearing((3.1, 3.3), point)))
    assume(shapely.Polygon(ring).is_valid)
    return ring[:: draw(st.sampled_from([1, -1]))]


@settings(max_examples=400)
@given(rings)
def test_is_simple(ring):
    assert geometry.is_simple(ring) == shapely.Polygon(ring).is_valid


@given(polygons())
def test_only_a_polygon_that_is_its_own_hull_is_convex(ring):
    hull = shapely.Polygon(ring).convex_hull
    assert geometry.is_convex(ring) == (len(hull.exterior.coords) - 1 == len(ring))


@pytest.mark.slow
@settings(max_examples=400)
@given(polygons(), points, points)
def test_a_segment_crosses_only_where_it_gets_inside(ring, a, b):
    assume(a != b)
    polygon, segment = shapely.Polygon(ring), shapely.LineString([a, b])
    assert geometry.crosses(a, b, Shape(ring)) == segment.relate_pattern(polygon, "T********")
    assert geometry.gap_to_segment(Shape(ring), a, b) == pytest.approx(polygon.distance(segment), abs=1e-9)
    assert geometry.holds(Shape(ring), a) == polygon.covers(shapely.Point(a))


@pytest.mark.slow
@settings(max_examples=400)
@given(polygons(), polygons())
def test_overlap_and_gap(a, b):
    first, second = shapely.Polygon(a), shapely.Polygon(b)
    assert geometry.overlap(Shape(a), Shape(b)) == first.relate_pattern(second, "T********")
    assert geometry.gap(Shape(a), Shape(b)) == pytest.approx(first.distance(second), abs=1e-9)
    assert geometry.overlap(Shape(a), Shape(a))
    assert geometry.shared_area(a, geometry.convex_hull(b)) == pytest.approx(
        (first & second.convex_hull).area, abs=1e-5
    )


@settings(max_examples=300)
@given(polygons())
def test_convex_parts_tile_the_polygon(ring):
    whole, parts = shapely.Polygon(ring), [shapely.Polygon(part) for part in geometry.convex_parts(ring)]
    assert all(part.equals(part.convex_hull) and part.exterior.is_ccw for part in parts)
    assert sum(part.area for part in parts) == pytest.approx(whole.area) and shapely.union_all(parts).equals(whole)
    assert geometry.centroid(ring) == pytest.approx(whole.centroid.coords[0])
