"""Limits, ties and the conditions of a custom mission (2.6 and section 5), and what each mode needs."""

import pytest

from hulldown_core.geometry import box
from hulldown_core.match import TIME_UP, Refused
from tests.core.flick.table import BLUE, RED, Table, side
from tests.samples import slab

GREEN = side("green", (600, 100, 90))
OBJECTS = [slab(name, x, 300, x + 10, 310, mass=4) for name, x in (("die", 200), ("cork", 250), ("nut", 450))]
ZONES = [slab("gate", 0, 150, 700, 250), slab("yard", 0, 450, 300, 550)]
ROUND_ONE = {"type": "survive", "turns": 1}


def wants(player, *conditions):
    return player | {"conditions": conditions}


def custom(*sides, **mission):
    return Table(*sides, scenery=OBJECTS, mission={"type": "custom", "zones": ZONES} | mission)


def hit(t, name, thing):
    return t.stage(name, thing, (name, thing))


def test_2_6_at_the_time_limit_the_round_is_finished():
    t = Table().say(TIME_UP).fell("r1", "b1")
    assert t.prompt.side == 1 and t.wait().result == ((0,), "time-limit")


def test_2_6_an_action_limit_is_for_each_player():
    t = Table(RED | {"team": "a"}, BLUE, GREEN | {"team": "a"}, mission={"type": "last-tank", "action_limit": 2})
    order = [t.prompt.side] + [t.wait().prompt.side for _ in range(5)]
    assert order == [0, 1, 2, 1, 0, 2] and t.wait().result == ((0, 2), "turn-limit")


def test_2_6_only_tanks_that_are_left_count():
    t = Table(RED, BLUE | {"command_points": 5}, mission={"type": "last-tank", "round_limit": 1})
    assert t.fell("r1", "b1").wait().result == ((0,), "turn-limit")


def test_2_6_a_score_outweighs_tanks():
    t = custom(RED, BLUE, wants(GREEN, ROUND_ONE | {"points": 1}), round_limit=1)
    assert t.wait(3).result == ((2,), "turn-limit")


def test_2_6_only_those_level_on_tanks_compare_command_points():
    players = (RED, BLUE | {"command_points": 1}, GREEN | {"command_points": 5})
    assert custom(*players, round_limit=1).wait(3).result == ((1,), "turn-limit")


def test_2_6_without_casualties_tanks_break_no_tie():
    t = Table(RED, GREEN, scenery=OBJECTS, mission={"type": "shooting-gallery", "action_limit": 1})
    assert t.wait(2).result == ((), "turn-limit")


def test_2_6_scoring_restarts_the_count_to_a_stalemate():
    assert custom(wants(RED, ROUND_ONE | {"points": 1}), BLUE).wait(62).result == ((0,), "stalemate")
    t = Table(scenery=OBJECTS, mission={"type": "shooting-gallery", "action_limit": 50})
    assert hit(t, "r1", "die").wait(61).result == ((0,), "stalemate")


def test_2_6_hitting_an_object_again_does_not_restart_the_count():
    t = custom(wants(RED, {"type": "hit", "objects": ["die", "nut"]}), BLUE)
    hit(t, "r1", "die").wait()
    assert hit(t, "r1", "die").wait(59).result == ((), "stalemate")


def test_gallery_ends_with_its_last_object_and_the_most_win():
    t = Table(scenery=OBJECTS, mission="shooting-gallery").wait()
    for name, thing in (("b1", "die"), ("r1", "cork"), ("b1", "nut")):
        hit(t, name, thing)
    assert t.result == ((1,), "objective")


def test_race_any_of_its_goals_will_do():
    t = Table(side("red", (350, 100, 90)), GREEN, mission={"type": "obstacle-race", "zones": ZONES})
    assert t.move("r1", 350, 200, 90).wait().result == ((0,), "objective")


def test_custom_each_team_hits_the_objects_for_itself_and_scores_only_its_condition():
    two = {"type": "hit", "objects": ["die", "cork", "nut"], "count": 2}
    t = custom(wants(RED, two), wants(BLUE, two))
    for name, thing in (("r1", "die"), ("b1", "die"), ("r1", "die"), ("b1", "nut")):
        hit(t, name, thing)
    assert t.result == ((1,), "objective") and t.position.scores == (0, 0)


def test_custom_hit_needs_every_object_unless_it_has_a_count():
    t = hit(custom(wants(RED, {"type": "hit", "objects": ["die", "nut"]}), BLUE), "r1", "die").wait()
    assert hit(t, "r1", "nut").result == ((0,), "objective")


@pytest.mark.parametrize("kind", ["reach", "leave"])
@pytest.mark.parametrize("who", [{"tank": "r2"}, {"tanks": 2}, {"tank": "r2", "tanks": 2}], ids=str)
def test_custom_a_zone_needs_the_named_tank_or_so_many(kind, who):
    t = custom(wants(RED, {"type": kind, "zone": "gate"} | who), BLUE).move("r1", 350, 200, 90).wait()
    assert ("r1" not in t.standing) is (kind == "leave" and "tank" not in who)
    assert t.move("r2", 100, 150, 90).result == ((0,), "objective")


def test_custom_a_teammate_in_the_zone_counts_and_an_enemy_does_not():
    red = wants(RED, {"type": "reach", "zone": "gate"}) | {"team": "a"}
    t = custom(red, side("blue", (350, 300, 270)), GREEN | {"team": "a"}).wait().move("b1", 350, 200, 270)
    assert t.move("g1", 600, 200, 90).result == ((0, 2), "objective")


def test_custom_leaving_by_one_zone_is_not_leaving_by_another():
    exits = [{"type": "leave", "zone": zone, "points": points} for zone, points in (("gate", 1), ("yard", 2))]
    assert custom(wants(RED, *exits), BLUE).move("r1", 350, 200, 90).position.scores == (1, 0)


def test_custom_a_side_that_has_fallen_does_not_survive():
    t = custom(RED, BLUE, wants(GREEN, ROUND_ONE)).fell("r1", "g1").wait()
    assert t.prompt.side == 0


def test_custom_a_teams_points_add_up_to_the_target():
    red, green = (wants(player, ROUND_ONE | {"points": 1}) | {"team": "a"} for player in (RED, GREEN))
    assert custom(red, BLUE, green, target=2).wait(4).result == ((0, 2), "objective")


def test_custom_of_sides_that_win_together_only_they_are_compared():
    yellow = side("yellow", (600, 400, 90), command_points=1)
    assert custom(RED, wants(GREEN, ROUND_ONE), wants(yellow, ROUND_ONE)).wait(3).result == ((2,), "objective")


HOME = {"territory": box(0, 0, 700, 50), "flag": {"x": 600, "y": 25}}


@pytest.mark.parametrize(
    ("mission", "sides", "lack"),
    [
        ("last-tank", [RED], "two opposing sides"),
        ("last-tank", [RED | {"team": "a"}, BLUE | {"team": "a"}], "two opposing sides"),
        ("shooting-gallery", [RED], "one object"),
        ("capture-the-flag", [RED | HOME], "two teams"),
        ("capture-the-flag", [RED | HOME, BLUE | HOME, GREEN | HOME], "two teams"),
        ("capture-the-flag", [RED | HOME, BLUE | {"flag": HOME["flag"]}], "a territory and a flag"),
        ("capture-the-flag", [RED | HOME, BLUE | {"territory": HOME["territory"]}], "a territory and a flag"),
    ],
)
def test_a_mode_does_not_start_without_what_it_needs(mission, sides, lack):
    with pytest.raises(Refused, match=lack):
        Table(*sides, mission=mission)


def test_flags_are_on_the_table_only_in_capture_the_flag():
    assert Table(RED | HOME, BLUE).carriers == []


def test_flag_a_team_has_one_flag_and_shares_its_territory():
    red = side("red", (350, 140, 270), team="a", flag={"x": 100, "y": 25})
    blue = BLUE | {"territory": box(0, 650, 700, 700), "flag": {"x": 350, "y": 675}}
    t = Table(red, blue, GREEN | HOME | {"team": "a"}, mission="capture-the-flag")
    assert hit(t, "r1", "flag-2").carriers == [None, "r1"]
    assert t.wait(3).move("r1", 350, 50, 270).result == ((0, 2), "objective")


def test_flag_no_capture_is_made_from_any_of_a_teams_territories():
    blue = BLUE | {"territory": box(0, 650, 700, 700), "flag": {"x": 350, "y": 675}}
    green = GREEN | {"team": "a", "territory": box(300, 50, 400, 150)}
    t = Table(RED | HOME | {"team": "a"}, blue, green, mission="capture-the-flag")
    assert hit(t, "r1", "flag-2").carriers == [None, None]
