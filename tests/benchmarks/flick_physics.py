"""Hulldown's flicks against plain pymunk at a fixed 4 kHz, both judged by plain pymunk at 128 kHz.

python3 run.py python -m tests.benchmarks.flick_physics [SHOTS]
"""

import sys
from math import dist, inf, radians, sqrt
from random import Random
from statistics import quantiles
from time import process_time

import pymunk

from hulldown_core.geometry import Pose, Shape, bearing, circle, gap, rectangle
from hulldown_core.physics.flick import flick
from hulldown_core.physics.moving_body import LEVER
from hulldown_core.physics.report import Body, Surface
from tests.core.test_physics import oblique_errors

SURFACE = Surface(700, 700, 0.3, 0.6, 0.2)


def random_shot(random):
    """12 tokens and 10 blocks, and a flick at one of them."""
    bodies, shapes = [], []
    while len(bodies) < 22:
        pose = Pose(random.uniform(40, 660), random.uniform(40, 660), random.uniform(0, 360))
        name = f"b{len(bodies)}"
        body = Body(name, pose, 1, 7.5) if len(bodies) < 12 else Body(name, pose, 3, outline=rectangle(40, 20))
        shape = Shape(pose.place(body.outline or circle((0, 0), 7.5, 12)))
        if all(gap(shape, other) > 5 for other in shapes):
            bodies.append(body)
            shapes.append(shape)
    heading = bearing(bodies[0].pose.point, random.choice(bodies[1:]).pose.point) + random.gauss(0, 1)
    return bodies, heading, random.uniform(1500, 4000)


def plain(bodies, heading, speed, hertz):
    """The usual top-down recipe: a pivot and a gear joint to the table for friction, and resting bodies asleep."""
    space = pymunk.Space()
    space.collision_slop, space.sleep_time_threshold, space.idle_speed_threshold = 0.01, 0.01, 0.1
    twins = {}
    for body in bodies:
        moment = pymunk.moment_for_poly(body.mass, body.outline) if body.outline else body.mass * body.radius**2 / 2
        twin = twins[body.id] = pymunk.Body(body.mass, moment)
        twin.position, twin.angle = body.pose.point, radians(body.pose.heading)
        shape = pymunk.Poly(twin, body.outline) if body.outline else pymunk.Circle(twin, body.radius)
        shape.elasticity, shape.friction = sqrt(SURFACE.restitution), sqrt(SURFACE.contact_friction)
        pivot, gear = (
            pymunk.PivotJoint(space.static_body, twin, (0, 0), (0, 0)),
            pymunk.GearJoint(space.static_body, twin, 0, 1),
        )
        pivot.max_bias = gear.max_bias = 0
        pivot.max_force = body.mass * SURFACE.braking
        gear.max_force = pivot.max_force * LEVER * sqrt(moment / body.mass)
        space.add(twin, shape, pivot, gear)
    for twin in list(twins.values())[1:]:
        twin.sleep()
    twins[bodies[0].id].velocity = Pose(0, 0, heading).ahead(speed)
    rest = {}
    # Looking at the bodies from Python is slow, so it is done only every 5 ms of the shot.
    while awake := [(name, twin) for name, twin in twins.items() if name not in rest and not twin.is_sleeping]:
        for name, twin in awake:
            if not (0 <= twin.position.x <= 700 and 0 <= twin.position.y <= 700):
                rest[name] = None
                space.remove(*twin.constraints, *twin.shapes, twin)
        for _ in range(hertz // 200):
            space.step(1 / hertz)
    return {name: tuple(twin.position) for name, twin in twins.items()} | rest


def ours(bodies, heading, speed):
    rest = flick(SURFACE, bodies, bodies[0].id, heading, speed)[0].rest
    return {body.id: (pose := rest.get(body.id, body.pose)) and pose.point for body in bodies}


def error(found, reference):
    """That of the worst body; infinite if one fell off in only one of the two."""
    pairs = [(found[name], reference[name]) for name in reference]
    return max(dist(a, b) if a and b else 0 if a is b else inf for a, b in pairs)


def main(count):
    random = Random(1)
    shots = [random_shot(random) for _ in range(count)]
    references = [plain(*shot, 128_000) for shot in shots]
    rates = []
    for name, play in (("Hulldown", ours), ("pymunk, 4 kHz", lambda *shot: plain(*shot, 4000))):
        started = process_time()
        results = [play(*shot) for shot in shots]
        rates.append(count / (process_time() - started))
        errors = [min(1e6, error(*pair)) for pair in zip(results, references, strict=True)]
        deciles = quantiles(errors, n=10)
        same = sum(error < 1e6 for error in errors)
        print(
            f"{name}: {rates[-1]:.0f} shots/s; error median {deciles[4]:.2f} mm,"
            f" 90% {deciles[8]:.2f} mm; same falls {same}/{count}"
        )
    print(f"speed ratio {rates[0] / rates[1]:.2f}")
    closed = oblique_errors(5000)
    print(f"against the closed form, 5000 oblique hits: 90% {closed[4499]:.2f} mm, worst {closed[-1]:.2f} mm")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300)
