"""No label hides a tank or another label. shapely measures that."""

from itertools import combinations
from random import Random

import pytest
from shapely import Polygon, box

import hulldown_scenarios
from hulldown_app.canvas.table_view import TableView
from hulldown_app.games.live_game import LiveGame
from hulldown_core.flick import scene as flick_scene
from hulldown_core.geometry import Pose
from hulldown_core.skirmish.game import position_of
from hulldown_core.skirmish.scene import scene_of
from tests.core.skirmish.table import scenario, tank

CATALOG = hulldown_scenarios.catalog()


def shown(qtbot, scene):
    qtbot.addWidget(view := TableView())
    view.resize(690, 600)
    view.display(scene)
    return view


def skirmish(red, blue):
    platoons = [[tank(at=pose) for pose in poses] for poses in (red, blue)]
    return scene_of(position_of(scenario(*platoons), CATALOG), CATALOG)


def assert_nothing_is_hidden(view):
    view.grab()
    tanks = [view.sprite(sprite.id) for sprite in view.scene.sprites if sprite.kind == "tank"]
    hulls = [Polygon([view.to_screen(p).toTuple() for p in tank.pose.place(tank.outline)]) for tank in tanks]
    places = [label.place for label in (*view.labels.of_tanks.values(), *view.labels.others)]
    pills = [box(place.x(), place.y(), place.x() + place.width(), place.y() + place.height()) for place in places]
    assert set(view.labels.of_tanks) == {tank.id for tank in tanks}
    assert len(view.labels.others) == len(view.scene.areas)
    assert all(view.rect().contains(place) for place in places)
    assert not any(a.intersection(b).area for a, b in combinations(pills, 2))
    assert all(pill.intersection(hull).area < 1 for pill in pills for hull in hulls)


@pytest.mark.parametrize("corner", [(30, 15), (400, 450), (750, 825)])
def test_a_block_of_tanks_that_touch(qtbot, corner):
    x, y = corner
    poses = [(x + 60 * across, y + 30 * up, 0) for across in range(3) for up in range(3)]
    assert_nothing_is_hidden(shown(qtbot, skirmish(poses[:5], poses[5:])))


@pytest.mark.parametrize("seed", range(5))
def test_a_brawl(qtbot, seed):
    luck = Random(seed)
    poses = [(luck.uniform(300, 600), luck.uniform(300, 600), luck.uniform(0, 360)) for _ in range(12)]
    assert_nothing_is_hidden(shown(qtbot, skirmish(poses[:6], poses[6:])))


def test_four_corners(qtbot):
    game = LiveGame(hulldown_scenarios.example("four-corners"), 1)
    assert_nothing_is_hidden(shown(qtbot, flick_scene.scene_of(game.position)))


def test_a_label_makes_way_for_a_tank_that_is_dragged_onto_it(qtbot):
    view = shown(qtbot, skirmish([(450, 800, 0)], [(450, 400, 0)]))
    view.grab()
    view.lift({"r1": Pose(*view.from_screen(view.labels.of_tanks["b1"].place.center().toPointF()))})
    assert_nothing_is_hidden(view)
