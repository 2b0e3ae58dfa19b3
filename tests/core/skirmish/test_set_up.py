"""Sections 1 and 3."""

import pytest
import shapely

from hulldown_core.geometry import Pose
from hulldown_core.match import Refused
from hulldown_core.skirmish.legal_moves import judge
from hulldown_core.skirmish.sight import gun_point, in_cover, sees
from tests.core.skirmish.table import Table, piece, tank

OPEN = {"role": None, "edge": None}
WIDE = {"width": 1200, "depth": 800}


def test_1_1_other_table_sizes_bound_the_game():
    t = Table(tank(at=(1150, 800, 0)), phase="movement", table={"width": 1200, "depth": 900})
    t.move("r1", 1170, 800)
    with pytest.raises(Refused, match="off the table"):
        t.say(Pose(1170.1, 800, 0))
    with pytest.raises(Refused, match="off the table"):
        t.say(Pose(1170, 885.1, 0))


@pytest.mark.parametrize(("rules", "arrow"), [({}, 110), ({"arrow_length": 130}, 130)])
def test_1_2_close_range_is_a_gap_of_at_most_the_arrow(rules, arrow):
    for extra, defence in ((0, 0), (0.1, 1), (-0.1, 0)):
        assert Table(tank(at=(450, 460 + arrow + extra, 270)), rules=rules).dice() == (4, defence)


def test_1_3_gun_points():
    t = Table(tank(keywords=["assault-gun"]))
    assert gun_point(t["r1"]) == pytest.approx((450, 770))
    assert gun_point(t["b1"]) == (450, 400)


@pytest.mark.parametrize(
    ("kind", "blocks", "covers", "passable"),
    [
        ("building", True, True, False),
        ("woods", True, True, True),
        ("wreck", True, True, False),
        ("field", False, True, True),
        ("water", False, False, False),
        ("minefield", False, False, True),
        ("road", False, False, True),
    ],
)
def test_1_4_terrain(kind, blocks, covers, passable):
    t = Table(terrain=[piece(kind, 300, 500, 600, 560)])
    assert sees(t.position, t["r1"], t["b1"]) is not blocks
    assert in_cover(t.position, t["r1"], t["b1"]) is covers
    assert (judge(t.position, t["b1"], Pose(450, 490, 90)).objection is None) is passable


@pytest.mark.parametrize(("south", "north"), [(432, 436), (500, 520)], ids=["arrow", "hull"])
def test_1_4_mines_roll_three_dice_at_a_move_whose_arrow_or_hull_enters(south, north):
    t = Table(phase="movement", terrain=[piece("minefield", 300, south, 600, north)])
    assert t.move("b1", 450, 495).roll(4, 3, 6)["b1"].damage == 2


def test_1_4_the_mover_chooses_the_arrow_that_avoids_the_mines():
    t = Table(phase="movement", terrain=[piece("minefield", 455, 432, 600, 436)])
    assert t.move("b1", 450, 495).asked == ("move", "b1")


def test_1_4_each_minefield_rolls_for_itself_and_the_enemy_throws_its_dice():
    t = Table(phase="movement", terrain=[piece("minefield", 300, y, 600, y + 10) for y in (470, 500)])
    assert t.move("b1", 450, 495).prompt.side == 0
    assert t.roll(4, 1, 1).roll(5, 6, 1)["b1"].damage == 3


def lay_all(t):
    sides = []
    while t.asked[0] in ("piece", "terrain"):
        if t.asked[0] == "terrain":
            sides.append(t.prompt.side)
        t.idle()
    return sides, [shapely.Polygon(feature.shape.points) for feature in t.position.ground.features]


def test_3_1_players_alternate_placing_four_buildings_and_two_woods():
    t = Table(tank(at=None), tank(at=None), players_place_terrain=True)
    with pytest.raises(Refused, match=r"11.cm from the table's edges"):
        t.pick("Building").say(Pose(158.4, 450))
    t.say(Pose(158.5, 450)).pick("Building")
    with pytest.raises(Refused, match=r"11.cm from Building 1"):
        t.say(Pose(365.4, 450))
    sides, pieces = lay_all(t)
    assert sides == [1, 0, 1, 0, 1]
    assert sorted(feature.kind.id for feature in t.position.ground.features) == ["building"] * 4 + ["woods"] * 2
    assert min(a.distance(b) for a in pieces for b in pieces if a is not b) >= 110 - 1e-6


def test_3_1_the_gap_is_halved_for_a_piece_that_fits_nowhere():
    t = Table(tank(at=None), tank(at=None), players_place_terrain=True, table={"width": 360, "depth": 360})
    assert t.pick("Woods").position.laying.gap == 55


def test_3_1_a_piece_keeps_its_gap_from_the_far_edges_and_may_lie_on_a_road_but_not_on_a_tank():
    road = piece("road", 0, 600, 1200, 650)
    t = Table(tank(at=None), terrain=[road], players_place_terrain=True, table=WIDE).pick("Building")
    for x, y, reason in ((1041.6, 652, "edges"), (1041.5, 652.1, "edges"), (513.4, 400, "overlap b1")):
        with pytest.raises(Refused, match=reason):
            t.say(Pose(x, y))
    assert t.say(Pose(1041.5, 652)).pick("Building").say(Pose(513.5, 400)).asked[0] == "piece"


def test_3_1_with_no_gap_pieces_may_touch_but_not_overlap():
    t = (
        Table(players_place_terrain=True, rules={"terrain_gap": 0})
        .pick("Building")
        .say(Pose(200, 200))
        .pick("Building")
    )
    with pytest.raises(Refused, match="from Building 1"):
        t.say(Pose(296.9, 200))
    assert t.say(Pose(297, 200)).asked[0] == "piece"


@pytest.mark.parametrize(("width", "depth"), [(900, 330), (330, 900)])
def test_3_1_the_gap_is_kept_whole_while_the_piece_fits_anywhere(width, depth):
    # Only the far end of the table is free, and a road runs over it.
    terrain = [piece("water", 0, 0, min(width, 550), min(depth, 550)), piece("road", 0, 0, width, depth)]
    table = {"width": width, "depth": depth}
    t = Table(tank(at=None), tank(at=None), terrain, players_place_terrain=True, table=table)
    assert t.pick("Building").position.laying.gap == 110


def test_3_1_a_piece_too_big_for_the_table_is_left_out():
    t = Table(tank(at=None), tank(at=None), players_place_terrain=True, table={"width": 900, "depth": 150})
    assert t.pick("Woods").asked[0] == "piece" and t.prompt.side == 1 and "no room for Woods 1" in t.log


def test_3_2_the_roll_off_repeats_on_a_tie_and_the_higher_chooses():
    t = Table(red_side=OPEN, blue_side=OPEN).roll(3).roll(3).roll(2).roll(5)
    assert (t.asked[0], t.prompt.side) == ("role", 1)
    assert t.pick("Be the attacker").position.attacker == 1


@pytest.mark.parametrize("faces", [(5, 2), (2, 5)])
def test_3_2_the_winner_may_defend_instead(faces):
    t = Table(red_side=OPEN, blue_side=OPEN).roll(faces[0]).roll(faces[1])
    winner = faces.index(5)
    assert t.prompt.side == winner and t.pick("Be the defender").position.attacker == 1 - winner
    assert t.prompt.side == winner and t.pick("West").position.edges[winner] == "west"


@pytest.mark.parametrize(
    ("red", "blue", "attacker"), [("defender", None, 1), (None, "defender", 0), (None, "attacker", 1)]
)
def test_3_2_one_fixed_role_settles_the_other(red, blue, attacker):
    assert Table(red_side={"role": red}, blue_side={"role": blue}).position.attacker == attacker


@pytest.mark.parametrize(
    ("red", "blue", "edges"),
    [("west", None, ("west", "east")), (None, "north", ("south", "north")), ("west", "south", ("west", "south"))],
)
def test_3_3_a_side_with_no_edge_goes_opposite_one_that_is_fixed(red, blue, edges):
    assert Table(red_side={"edge": red}, blue_side={"edge": blue}).position.edges == edges


def test_3_3_the_defender_picks_an_edge_and_the_attacker_takes_the_opposite():
    t = Table(red_side={"edge": None}, blue_side={"edge": None})
    assert t.prompt.side == 1
    assert t.pick("East").position.edges == ("west", "east")


@pytest.mark.parametrize(
    ("deployment", "order"), [("defender-first", ["b2", "b1", "r1", "r2"]), ("interleaved", ["r1", "b2", "b1", "r2"])]
)
def test_3_4_deployment_order(deployment, order):
    red = [tank(at=None, initiative=1), tank(at=None, initiative=7)]
    blue = [tank(at=None, initiative=7), tank(at=None, initiative=2)]
    t = Table(red, blue, rules={"deployment": deployment})
    deployed = []
    while t.asked[0] == "deploy":
        deployed.append(t.asked[1])
        t.idle()
    assert deployed == order


def test_3_5_the_hull_must_touch_the_zone_at_any_facing():
    t = Table(blue=tank(at=None))
    with pytest.raises(Refused, match="deployment zone"):
        t.say(Pose(450, 112.1, 0))
    assert t.say(Pose(450, 112, 0))["b1"].status == "active"


@pytest.mark.parametrize(
    ("edge", "bounds"),
    [
        ("south", (0, 0, 1200, 97)),
        ("north", (0, 703, 1200, 800)),
        ("west", (0, 0, 97, 800)),
        ("east", (1103, 0, 1200, 800)),
    ],
)
def test_3_5_the_zone_is_a_shaft_deep_along_the_whole_edge(edge, bounds):
    t = Table(tank(at=None), red_side={"edge": edge}, blue_side={"edge": None}, table=WIDE)
    assert shapely.Polygon(t.position.zones[0].points).equals(shapely.box(*bounds))


@pytest.mark.parametrize(
    ("edge", "poses"),
    [("south", [(400, 48.5, 90), (800, 48.5, 90)]), ("east", [(1151.5, 800 / 3, 180), (1151.5, 1600 / 3, 180)])],
)
def test_3_5_the_suggested_spots_are_a_line_abreast_that_faces_in(edge, poses):
    t = Table([tank(at=None), tank(at=None)], red_side={"edge": edge}, blue_side={"edge": None}, table=WIDE)
    t.until("target")
    assert [t["r1"].pose, t["r2"].pose] == [pytest.approx(pose) for pose in poses]


@pytest.mark.parametrize("kind", ["building", "minefield"])
def test_3_5_the_suggested_spot_is_the_nearest_clear_of_an_obstacle_or_of_mines(kind):
    t = Table(blue=tank(at=None), terrain=[piece(kind, 400, 0, 600, 200)])
    x, y, heading = t.prompt.default
    assert 360 < x <= 385 and abs(y - 48.5) < 25 and heading == 90


def test_3_5_a_tank_deploys_among_mines_if_its_zone_is_full_of_them():
    t = Table(blue=tank(at=None), terrain=[piece("minefield", 0, 0, 900, 200)])
    assert t.prompt.default == (450, 48.5, 90)


def test_3_5_a_drawn_zone_replaces_the_strip():
    t = Table(blue=tank(at=None), blue_side={"zone": [[400, 400], [500, 400], [500, 500]]})
    with pytest.raises(Refused):
        t.say(Pose(450, 50, 90))
    with pytest.raises(Refused, match="deployment zone"):
        t.say(Pose(410, 490, 90))  # in the corner that the triangle leaves out
    assert t.say(Pose(480, 420, 90))["b1"].status == "active"


@pytest.mark.slow
def test_3_5_a_tank_with_no_room_waits_and_the_game_still_ends():
    t = Table(blue=tank(at=None), terrain=[piece("water", 0, 0, 900, 200)])
    assert "no room to deploy" in t.log
    assert t.until("end").prompt.ending == "stalemate"


def test_3_6_the_deck_starts_whole():
    assert len(Table().position.deck) == 32


def test_a_placed_tank_takes_its_criticals_from_the_deck_and_adds_the_damage_that_it_brings():
    t = Table(tank(damage=1, criticals=["stunned-crew"]), red_side={"damage": {"r1": 2}})
    assert (t["r1"].damage, t["b1"].damage, len(t.position.deck)) == (3, 0, 31)


def test_a_tank_placed_as_a_wreck_is_one_from_the_start():
    wreck = tank(at=(450, 600, 0), criticals=["engine-fire"])
    wreck["state"]["wrecked"] = True
    t = Table(blue=[tank(), wreck])
    assert t["b2"].status == "wrecked" and not sees(t.position, t["r1"], t["b1"])
    assert len(t.position.deck) == 32


@pytest.mark.parametrize(
    ("tanks", "reason"), [([], "at least one tank"), ([{"id": "r1", "type": "maus"}], "has no tank “maus”")]
)
def test_a_game_needs_known_tanks_on_both_sides(tanks, reason):
    with pytest.raises(Refused, match=reason):
        Table(red_side={"platoon": {"nation": "any", "tanks": tanks}, "placed": {}})


def test_reinforcements_deploy_as_their_turn_opens():
    t = Table([tank(), tank(at=None)], red_side={"reinforcements": {"r2": 3}}, phase="movement")
    t.until("deploy", "r2", turn=3).idle()
    assert "r2" in t.settle().order and t.position.phase == "movement"


def test_both_sides_reinforcements_of_a_turn_deploy_in_one_order_of_initiative():
    red, blue = [tank(), tank(at=None, initiative=1)], [tank(), tank(at=None)]
    t = Table(red, blue, red_side={"reinforcements": {"r2": 2}}, blue_side={"reinforcements": {"b2": 2}})
    assert [t.until("deploy", turn=2).asked, t.idle().asked] == [("deploy", "r2"), ("deploy", "b2")]
