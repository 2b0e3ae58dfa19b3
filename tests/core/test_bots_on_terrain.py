"""Bots find the ways over water and through walls, and judge hills and hedges as the rules do."""

from random import Random

import pytest
import shapely

import hulldown_scenarios
from hulldown_core.bots.obstacles import ConvexObstacle
from hulldown_core.bots.players import BotPlayer
from hulldown_core.bots.skirmish.shot_estimate import ShotEstimator
from hulldown_core.bots.skirmish.stance import stance_of
from hulldown_core.bots.style import Style
from hulldown_core.dice.odds import odds
from hulldown_core.geometry import Pose, convex_hull
from hulldown_core.simulation.games import Match, play
from hulldown_core.skirmish.game import position_of, start
from hulldown_core.skirmish.pools import aim
from hulldown_core.skirmish.sight import sees
from tests.core.skirmish.battlefields import lined, own, placed, star_shaped, stood
from tests.core.skirmish.table import piece, scenario, tank

CATALOG = hulldown_scenarios.catalog()
RIVER = lined("water", ((-40, 400), (200, 480), (420, 400), (650, 520), (940, 470)))
HEDGE = piece("hedge", 300, 500, 600, 514)
WAYS_ACROSS = {
    "a bridge on the flank": [RIVER, stood("bridge", 790, 496, 80, 110, 60)],
    "a narrow bridge": [RIVER, stood("bridge", 310, 440, 70, 110, 38)],
    "a ford": [RIVER, stood("ford", 90, 445, 110, 90, 70)],
    "a long bridge at a slant": [lined("water", ((-40, 450), (940, 450)), 260), stood("bridge", 150, 450, 70, 330, 45)],
    "the bridge that is whole": [RIVER, stood("bridge", 530, 490, 120, 60, 60), stood("bridge", 90, 445, 110, 110, 60)],
    "a gate": [lined("wall", ((0, 450), (150, 450)), name="west"), lined("wall", ((200, 450), (900, 480)))],
}


@pytest.mark.parametrize("way", WAYS_ACROSS)
@pytest.mark.parametrize("seed", range(3))
def test_a_bot_gets_to_the_far_edge(way, seed):
    zone = {"id": "far", "x": 0, "y": 0, "outline": [[0, 0], [900, 0], [900, 100], [0, 100]]}
    race = scenario(
        tank(at=(450, 840, 270), attack=0),
        tank(at=(30, 30, 90), attack=0),
        WAYS_ACROSS[way],
        "movement",
        {"type": "custom", "zones": [zone], "turn_limit": 9},
        red_side={"conditions": [{"type": "reach", "zone": "far"}]},
    )
    players = [BotPlayer(), BotPlayer(style=Style(driving="still"))]
    position = play(Match(race, CATALOG, players), start(race, CATALOG)[0], str(seed), lambda: None).position
    assert position.tanks[0].hull.south <= 100


@pytest.mark.parametrize(
    "terrain",
    [
        [HEDGE],
        [piece("hedge", 300, 730, 600, 745.1)],
        [piece("wall", 300, 730, 600, 744.9)],
        [lined("hedge", ((490, 850), (490, 500), (300, 500)))],
        [HEDGE, piece("hill", 300, 799.9, 600, 900)],
        [HEDGE, piece("hill", 300, 800.1, 600, 900)],
        [piece("hill", 300, 500, 600, 600)],
        [lined("water", ((450, 850), (600, 700), (600, 600), (300, 600))) | {"kind": "woods"}],
        [piece("smoke", 300, 500, 600, 600)],
        [piece("smoke", 300, 380, 600, 600)],
    ],
)
def test_the_shot_estimate_agrees_with_the_rules(terrain):
    table = scenario(tank(speed=1), terrain=terrain, carried=own("smoke", "woods", gives_cover=False))
    position = position_of(table, CATALOG)
    red, blue = position.tanks
    exact = odds(aim(position, red, blue).pools().volley._replace(critical_worth=1)).mean_damage
    estimate = ShotEstimator(position).damage(stance_of(red, 1), stance_of(blue, 0))
    assert estimate == pytest.approx(float(exact) * sees(position, red, blue))


def test_an_obstacle_knows_what_is_near_it_as_shapely_does():
    random = Random(1)
    for _ in range(300):
        outline = convex_hull(map(tuple, star_shaped(random, 80)))
        obstacle, shape = ConvexObstacle(outline), shapely.Polygon(outline)
        pose = Pose(random.uniform(-130, 130), random.uniform(-130, 130), random.uniform(0, 360))
        gap = shape.distance(placed(shapely.box(-30, -15, 30, 15), pose))
        hull = *pose.point, *pose.forward, 30, 15
        assert obstacle.overlaps_rectangle(*hull) is (gap == 0)
        assert obstacle.is_within(gap + 0.1, *hull)
        assert gap < 0.1 or not obstacle.is_within(gap - 0.1, *hull)
