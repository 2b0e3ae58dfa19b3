"""Planning all of a tank's moves to a far point. b1 starts at (450, 400), facing north."""

from math import dist

import pytest

from hulldown_core.skirmish.routes import route_to
from tests.core.skirmish.table import Table, piece, tank


def drive(point, mover=None, terrain=(), heading=None):
    """Plays the route by the rules, which refuse any illegal move."""
    t = Table(tank(at=(60, 850, 270)), mover, terrain, phase="movement").until("move", "b1")
    route = route_to(t.position, t.prompt, point, heading)
    t.say(*route.poses)
    return t


def shaft():
    return Table().position.rules.arrow_shaft


@pytest.mark.parametrize(("arrows", "moves"), [(0.5, 1), (1, 1), (1.5, 2), (1.98, 2), (2.5, 3)])
def test_it_takes_the_fewest_moves(arrows, moves):
    point = (450, 400 + arrows * shaft())
    t = drive(point, tank(keywords=["fast"]))
    assert (t["b1"].speed, t["b1"].pose.point) == (moves, point)


def test_beyond_its_reach_it_goes_as_far_as_it_can():
    t = drive((450, 890))
    assert t["b1"].speed == 2 and t["b1"].pose.y >= 400 + 2 * shaft() - 2


def test_a_point_just_out_of_reach_is_not_worth_another_move():
    assert drive((450, 405 + shaft()))["b1"].speed == 1


def test_it_goes_round_a_building():
    t = drive((450, 550), tank(keywords=["fast"]), [piece("building", 420, 460, 480, 500)])
    assert dist(t["b1"].pose.point, (450, 550)) < 1


def test_it_goes_round_mines():
    t = drive((450, 550), tank(keywords=["fast"]), [piece("minefield", 430, 460, 470, 500)])
    assert dist(t["b1"].pose.point, (450, 550)) < 1 and t.asked[0] != "roll"


def test_a_heading_that_the_player_chose_is_kept():
    assert drive((560, 480), heading=0)["b1"].pose == (560, 480, 0)


def test_a_wheeled_tank_gets_one_move_into_woods():
    t = drive((450, 580), tank(keywords=["wheeled"]), [piece("woods", 100, 440, 800, 700)])
    assert t["b1"].speed == 1
