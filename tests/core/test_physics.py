"""Flicks against closed-form mechanics."""

import subprocess
import sys
from itertools import combinations
from math import cos, dist, hypot, radians, sin, sqrt
from random import Random

import pytest
import shapely

from hulldown_core.documents.flick import Physics
from hulldown_core.flick.household import friction_from_slide, friction_from_tilt, full_flick_slide
from hulldown_core.geometry import Pose, box, rectangle
from hulldown_core.physics.flick import flick
from hulldown_core.physics.report import Body, Surface
from tests.samples import DATA

VAST = Surface(20_000, 20_000, 0.3, 0.6, 0.2)
MIDDLE = Pose(10_000, 10_000)
BRAKING = 0.3 * 9810
L_SHAPE = ((0, 0), (60, 0), (60, 15), (15, 15), (15, 60), (0, 60))


def token(name, x, y):
    return Body(name, Pose(MIDDLE.x + x, MIDDLE.y + y), 1, 7.5)


def block(name, x, y, mass=5, outline=None, heading=0):
    return Body(name, Pose(MIDDLE.x + x, MIDDLE.y + y, heading), mass, outline=outline or rectangle(20, 40))


def shoot(*bodies, heading=0, speed=2000, surface=VAST):
    report, _ = flick(surface, [token("shot", 0, 0), *bodies], "shot", heading, speed)
    return report, {name: pose and (pose.x - MIDDLE.x, pose.y - MIDDLE.y) for name, pose in report.rest.items()}


def slide(start, velocity, braking):
    scale = hypot(*velocity) / (2 * braking)
    return start[0] + velocity[0] * scale, start[1] + velocity[1] * scale


def oblique_hit(distance, offset, speed, surface):
    """Where two equal discs stop. Their rub ends at its Coulomb limit, or when the rims stop slipping."""
    braking = surface.friction * 9810
    travel = distance - sqrt(15**2 - offset**2)
    v = sqrt(speed**2 - 2 * braking * travel)
    nx, ny = (distance - travel) / 15, offset / 15
    push = (1 + surface.restitution) * v * nx / 2
    slip = -v * ny
    rub = max(-surface.contact_friction * push, min(surface.contact_friction * push, slip / 6))
    given = (push * nx - rub * ny, push * ny + rub * nx)
    return slide((travel, 0), (v - given[0], -given[1]), braking), slide((distance, offset), given, braking)


@pytest.mark.parametrize("speed", [1, 150, 1000, 4000])
@pytest.mark.parametrize("heading", [0, 37, 200])
def test_a_lone_token_slides_as_friction_says(speed, heading):
    distance = speed**2 / (2 * BRAKING)
    expected = (distance * cos(radians(heading)), distance * sin(radians(heading)))
    assert dist(shoot(heading=heading, speed=speed)[1]["shot"], expected) < 1e-6


def oblique_errors(shots):
    random = Random(4)
    errors = []
    for _ in range(shots):
        surface = VAST._replace(
            restitution=random.choice([0, 0.6, 0.6, 1]), contact_friction=random.choice([0, 0.2, 0.2])
        )
        distance, offset = random.uniform(40, 600), random.uniform(-14.9, 14.9)
        speed = random.uniform(sqrt(2 * BRAKING * distance) + 50, 4000)
        _, rest = shoot(token("turret", distance, offset), speed=speed, surface=surface)
        expected = oblique_hit(distance, offset, speed, surface)
        errors.append(max(dist(rest["shot"], expected[0]), dist(rest["turret"], expected[1])))
    return sorted(errors)


def test_oblique_hits_are_within_the_stated_error_of_the_closed_form():
    errors = oblique_errors(500)
    assert errors[449] <= 1.5 and errors[-1] <= 5


def test_no_hit_is_missed_at_full_speed_and_no_miss_is_called_a_hit():
    random = Random(5)
    for _ in range(300):
        offset = random.choice([-1, 1]) * random.choice([random.uniform(0, 14.95), 14.95, 15.05])
        report, _ = shoot(token("turret", random.uniform(20, 900), offset), speed=4000)
        assert bool(report.contacts) is (abs(offset) < 15)


def test_nothing_passes_through_a_fixed_wall_two_millimetres_thick():
    random = Random(6)
    for _ in range(150):
        x = random.uniform(60, 400)
        wall = block("wall", x, 0, None, rectangle(2, 8000))
        bodies = [wall, block("die", 25, random.uniform(-10, 10), 0.5, rectangle(16, 16))][: random.randint(1, 2)]
        report, rest = shoot(*bodies, heading=random.uniform(-60, 60), speed=4000)
        assert report.contacts and all(stop[0] < x for stop in rest.values())


def test_a_square_bounce_keeps_the_restitution():
    _, rest = shoot(block("book", 110, 0, None), speed=2000)
    back = 0.6**2 * (2000**2 - 2 * BRAKING * 92.5) / (2 * BRAKING)
    assert rest["shot"] == pytest.approx((92.5 - back, 0), abs=0.1)


def test_scenery_slides_by_its_share_of_the_momentum_and_spins_when_hit_off_centre():
    report, rest = shoot(block("block", 17.5, 0), speed=4000)
    assert rest["block"][0] - 17.5 == pytest.approx((1.6 * 4000 / 6) ** 2 / (2 * BRAKING), abs=0.5)
    assert full_flick_slide(5, Physics()) == pytest.approx(rest["block"][0] - 17.5, abs=0.5)
    assert abs((report.rest["block"].heading + 180) % 360 - 180) < 1
    report, _ = shoot(block("block", 50, 15), speed=600 + 500)
    assert 5 < report.rest["block"].heading < 180


def test_a_token_reaches_into_the_hollow_of_a_concave_piece():
    report, _ = shoot(block("bracket", 200, 40, None, L_SHAPE, heading=180), speed=2000)
    assert report.contacts[0].point[0] - MIDDLE.x == pytest.approx(185, abs=0.1)


def test_a_wall_of_touching_blocks_stands_still_until_it_is_hit():
    wall = [block(f"b{row}{column}", 100 + 20 * row, 40 * column) for row in range(3) for column in range(-2, 3)]
    assert shoot(*wall, heading=180)[1].keys() == {"shot"}
    report, rest = shoot(*wall, speed=3000)
    struck = [(contact.striker, contact.struck) for contact in report.contacts]
    assert [pair for pair in struck if pair[1] in ("b00", "b10", "b20")][:3] == [
        ("shot", "b00"),
        ("b00", "b10"),
        ("b10", "b20"),
    ]
    assert rest["b20"][0] > 150


def test_a_body_leaves_play_as_its_centre_passes_the_edge():
    small = Surface(700, 700, 0.3, 0.6, 0.2)
    bodies = [Body("shot", Pose(600, 350), 1, 7.5), Body("beyond", Pose(730, 350), None, outline=rectangle(20, 100))]
    just_on, just_off = (sqrt(2 * BRAKING * distance) for distance in (99.9, 100.1))
    assert flick(small, bodies, "shot", 0, just_on)[0].rest["shot"].x == pytest.approx(699.9)
    assert flick(small, bodies, "shot", 0, just_off)[0].rest["shot"] is None
    assert flick(small, bodies, "shot", 0, 4000)[0].contacts == ()


@pytest.mark.slow
def test_a_shot_that_could_bounce_for_ever_still_ends():
    walls = [block(name, x, 0, None) for name, x in (("left", -17.6), ("right", 17.6))]
    _, rest = shoot(*walls, speed=4000, surface=VAST._replace(friction=0.001, restitution=1, contact_friction=0))
    assert abs(rest["shot"][0]) < 0.2


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_in_a_heap_nothing_ends_inside_anything_else_and_the_film_ends_where_things_rest(seed):
    random = Random(seed)
    outlines = [box(0, 0, 40, 40), L_SHAPE, L_SHAPE]
    masses = [0.5, 3, 10, None]
    places = [(60 + 61 * i, 61 * j - 60) for i in range(3) for j in range(3)]
    heap = [block(f"b{n}", x, y, random.choice(masses), random.choice(outlines)) for n, (x, y) in enumerate(places)]
    surface = VAST._replace(restitution=random.choice([0, 0.6, 0.9]))
    report, film = flick(surface, [token("shot", 0, 0), *heap], "shot", random.uniform(-30, 50), 4000)
    shapes = [shapely.Polygon(report.rest.get(body.id, body.pose).place(body.outline)).buffer(-0.15) for body in heap]
    assert not any(a.intersects(b) for a, b in combinations(shapes, 2))
    assert all(
        dist(film.tracks[name].pose_at(film.duration).point, pose.point) < 0.05 for name, pose in report.rest.items()
    )


@pytest.mark.slow
def test_the_same_shot_gives_the_same_result_in_any_process():
    code = (
        "import sys, pathlib; from hulldown_core.documents.reader import load; from hulldown_core.flick import"
        " game, hands\n"
        "p = game.position_of(load(pathlib.Path(sys.argv[1])))\n"
        "print([hands.play(p, p.tanks[0], hands.FlickAim(h, 4000))[0] for h in range(40, 120)])"
    )
    runs = {subprocess.check_output([sys.executable, "-c", code, DATA / "flick.json"]) for _ in range(3)}
    assert len(runs) == 1 and b"west-block" in runs.pop()


def test_calibration():
    assert friction_from_tilt(45) == pytest.approx(1)
    report, film = flick(VAST, [token("shot", 0, 0)], "shot", 0, 1500)
    assert friction_from_slide(report.rest["shot"].x - MIDDLE.x, film.duration) == pytest.approx(0.3)
