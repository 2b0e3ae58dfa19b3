"""Sections 6 and 8."""

import pytest

import hulldown_scenarios
from hulldown_core.documents.reader import load
from hulldown_core.geometry import Pose
from hulldown_core.match import TIME_UP, Refused
from hulldown_core.match.record import Record
from hulldown_core.skirmish.game import start
from hulldown_core.skirmish.missions import terms
from hulldown_core.skirmish.sight import sees
from hulldown_core.text import render
from tests.core.skirmish.table import FAR_LEFT, NEAR, Table, piece, tank
from tests.samples import DATA, slab

HILL = {"type": "king-of-the-hill"}
AWAY = (100, 100, 90)


def result(t):
    end = t.until("end").prompt
    return end.winners, end.ending, t.position.turn


def test_6_1_fires_burn_then_wrecks_are_made_and_their_criticals_discarded():
    t = Table(blue=[tank(damage=5, criticals=["engine-fire"]), tank(at=(450, 200, 90))]).until("move")
    assert t["b1"].status == "wrecked"
    assert [card.id for card in t.position.discards] == ["engine-fire"]
    assert not sees(t.position, t["r1"], t["b2"])
    with pytest.raises(Refused, match="wreck of b1"):
        t.move("b2", 450, 290).move("b2", 450, 345)


def test_6_2_victory_is_checked_after_wrecks_and_before_repairs():
    t = Table(tank(criticals=["stunned-crew"]), tank(damage=6))
    assert result(t) == ((0,), "annihilation", 1) and "repair" not in t.log


def test_6_3_one_repair_each_from_lowest_initiative_on_a_four():
    t = Table(
        tank(initiative=2, damage=2, criticals=["stunned-crew", "busted-track"]), tank(criticals=["stunned-crew"])
    )
    t.until("repair", "r1").pick("Repair Busted").roll(4).roll(3)
    assert (t.criticals("r1"), t["r1"].damage, t.criticals("b1")) == (["stunned-crew"], 2, ["stunned-crew"])


def test_6_4_a_mine_in_the_command_phase_wrecks_at_once():
    t = Table(tank(keywords=["blitzkrieg"], damage=5), terrain=[piece("minefield", 300, 700, 600, 750)])
    t.until("move", phase="command").say(Pose(450, 760, 270)).roll(4, 1, 1)
    assert result(t) == ((1,), "annihilation", 1)


def test_6_4_speeds_are_cleared():
    assert Table(blue=tank(speed=2)).until("move")["b1"].speed == 0


def test_8_1_losing_every_tank_loses_whatever_the_score():
    t = Table(tank(at=FAR_LEFT), tank(damage=4, criticals=["engine-fire", "busted-track"], hull=7), mission=HILL)
    assert result(t) == ((0,), "annihilation", 3) and t.position.victory_points == (0, 1)


def test_8_1_if_both_fall_together_the_dearer_kill_wins_and_cards_count():
    assert result(Table(tank(damage=6), tank("tool-kit", damage=6)))[0] == (0,)
    assert result(Table(tank(damage=6), tank(damage=6)))[0] == ()


@pytest.mark.parametrize(("y", "points"), [(310, 1), (309.9, 0)])
def test_8_2_an_objective_is_held_from_turn_two_within_an_arrow(y, points):
    t = Table(blue=tank(at=(450, y, 90)), mission=HILL)
    assert t.until("move", turn=2).position.victory_points == (0, 0)
    assert t.until("move", turn=3).position.victory_points == (0, points)


def test_8_2_a_contested_objective_scores_nothing():
    assert Table(tank(at=NEAR), mission=HILL).until("move", turn=4).position.victory_points == (0, 0)


def test_8_3_at_the_time_limit_victory_points_come_before_points_destroyed():
    blue = [tank(), tank(at=AWAY, damage=6)]
    assert result(Table(blue=blue, mission=HILL).until("move", turn=2).say(TIME_UP)) == ((1,), "time-limit", 2)
    assert result(Table(blue=blue, mission=HILL).say(TIME_UP)) == ((0,), "time-limit", 1)
    assert result(Table().say(TIME_UP)) == ((), "time-limit", 1)


def test_8_3_time_called_during_repairs_ends_that_turn():
    t = Table(tank(criticals=["stunned-crew"]), [tank(), tank(at=AWAY, damage=6)]).until("repair")
    assert result(t.say(TIME_UP)) == ((0,), "time-limit", 1)


def test_a_game_saved_when_that_call_brought_another_turn_still_plays_it():
    saved = load(DATA / "frozen" / "skirmish-game-time-in-repairs.json")
    record = Record(start(saved.scenario, hulldown_scenarios.catalog()), saved.seed)
    record.replay(saved.answers)
    position = record.state.position
    assert (record.state.prompt.ending, position.turn, len(record.answers)) == ("time-limit", 2, 26)
    assert [tank.damage for tank in position.tanks] == [2, 1]


def test_8_3_only_tanks_that_are_destroyed_count():
    assert result(Table(blue=[tank(), tank(points=30, damage=5)]).say(TIME_UP))[0] == ()


def test_time_may_be_called_in_the_middle_of_a_shot():
    t = Table().fire().roll(4, 4, 1, 1).say(TIME_UP).roll(1).settle()
    assert t["b1"].damage == 2 and t.log.count("Time is up") == 1 and result(t)[1:] == ("time-limit", 1)


def test_8_4_a_turn_limit():
    assert result(Table(mission=HILL | {"turn_limit": 2})) == ((1,), "turn-limit", 2)


def test_8_4_both_reach_the_target_together():
    red, blue = tank(at=(225, 450, 0)), [tank(at=(675, 450, 180)), tank(at=AWAY, damage=6)]
    assert result(Table(red, blue, mission={"type": "free-for-all", "target": 1})) == ((0,), "objective", 2)
    red, blue = [red, tank(at=AWAY, damage=6)], blue[0]
    assert result(Table(red, blue, mission={"type": "free-for-all", "target": 1})) == ((1,), "objective", 2)


def test_8_4_stalemate_is_ten_turns_with_no_damage_and_no_points():
    assert result(Table()) == ((), "stalemate", 10)
    assert result(Table().fire().roll(4, 1, 1, 1).roll(1)) == ((), "stalemate", 11)


def test_8_4_scoring_puts_off_a_stalemate():
    assert result(Table(mission=HILL | {"target": 11})) == ((1,), "objective", 12)


def test_king_of_the_hill_is_first_to_three():
    assert result(Table(mission=HILL)) == ((1,), "objective", 4)


def test_free_for_all_has_two_objectives_across_the_middle_and_is_first_to_five():
    mission, wide = {"type": "free-for-all"}, {"width": 1200, "depth": 900}
    t = Table(blue=tank(at=(300, 450, 90)), mission=mission, table=wide)
    assert [mark.point for mark in t.position.objectives] == [(300, 450), (900, 450)]
    assert result(t) == ((1,), "objective", 6)
    t = Table(mission=mission, table=wide, red_side={"edge": "west"}, blue_side={"edge": "east"})
    assert [mark.point for mark in t.position.objectives] == [(600, 225), (600, 675)]


def test_no_retreat():
    mission = {"type": "no-retreat"}
    t = Table(blue=tank(at=AWAY), mission=mission)
    assert [mark.point for mark in t.position.objectives] == [(450, 225)]
    assert result(t) == ((1,), "turn-limit", 8)
    assert result(Table(tank(at=(450, 250, 270)), tank(at=AWAY), mission=mission)) == ((0,), "objective", 2)


def test_no_retreat_is_not_won_early_by_the_defender_and_has_no_stalemate():
    assert result(Table(blue=tank(at=(450, 250, 90)), mission={"type": "no-retreat"})) == ((1,), "turn-limit", 8)
    assert result(Table(mission={"type": "no-retreat", "turn_limit": 12})) == ((1,), "turn-limit", 12)


@pytest.mark.parametrize(("edge", "point"), [("north", (600, 675)), ("west", (300, 450)), ("east", (900, 450))])
def test_no_retreat_follows_the_defender_and_its_edge(edge, point):
    red, blue = {"role": "defender", "edge": edge}, {"role": "attacker", "edge": None}
    wide = {"width": 1200, "depth": 900}
    t = Table(blue=tank(at=AWAY), mission={"type": "no-retreat"}, table=wide, red_side=red, blue_side=blue)
    assert [mark.point for mark in t.position.objectives] == [point]
    assert result(t) == ((0,), "turn-limit", 8)


def test_only_in_no_retreat_does_the_attacker_win_by_holding_once():
    assert result(Table(tank(at=NEAR), tank(at=AWAY), mission=HILL)) == ((0,), "objective", 4)


def custom(*conditions, red=None, blue=None, **mission):
    marks = {"objectives": [{"id": "well", "x": 450, "y": 800}], "zones": [slab("gate", 0, 850, 900, 900)]}
    return Table(red, blue, mission={"type": "custom"} | marks | mission, red_side={"conditions": conditions})


def test_custom_hold_wins_or_scores_every_turn():
    assert result(custom({"type": "hold", "objective": "well"})) == ((0,), "objective", 2)
    assert result(custom({"type": "hold", "objective": "well", "points": 2}, target=6)) == ((0,), "objective", 4)


def test_custom_reach_scores_once():
    t = custom({"type": "reach", "zone": "gate", "points": 3}).move("r1", 450, 819.9)
    assert t.until("move", "r1", turn=3).position.victory_points == (0, 0)
    assert t.move("r1", 450, 820).until("move", turn=5).position.victory_points == (3, 0)


def test_custom_leave_takes_tanks_off_and_counts_them():
    t = custom({"type": "leave", "zone": "gate", "tanks": 2}, red=[tank(at=(100, 860, 0)), tank()])
    t.until("leave", "r1").pick("Leave").move("r2", 530, 850)
    assert t["r1"].status == "left"
    assert result(t.until("leave", "r2").pick("Leave")) == ((0,), "objective", 2)


IN_THE_GATE = (100, 860, 0)


def test_custom_hold_is_of_the_objective_that_it_names():
    marks = [{"id": "well", "x": 450, "y": 800}, {"id": "mill", "x": 100, "y": 100}]
    for name, ending in (("well", "objective"), ("mill", "turn-limit")):
        assert result(custom({"type": "hold", "objective": name}, objectives=marks, turn_limit=2))[1] == ending


@pytest.mark.parametrize(
    ("who", "red", "blue", "met"),
    [
        ({"tank": "r1", "tanks": 2}, [tank(at=IN_THE_GATE), tank()], None, True),
        ({"tank": "r2"}, [tank(at=IN_THE_GATE), tank()], None, False),
        ({"tanks": 2}, [tank(at=IN_THE_GATE), tank()], None, False),
        ({}, None, tank(at=IN_THE_GATE), False),
    ],
    ids=["the named tank", "another tank", "too few", "an enemy"],
)
def test_custom_reach_counts_only_the_tanks_that_it_asks_for(who, red, blue, met):
    t = custom({"type": "reach", "zone": "gate"} | who, red=red, blue=blue, turn_limit=1)
    assert result(t)[1] == ("objective" if met else "turn-limit")


def test_custom_a_tank_may_stay_and_one_that_leaves_gives_its_criticals_back():
    t = custom({"type": "leave", "zone": "gate"}, red=[tank(at=IN_THE_GATE, criticals=["stunned-crew"]), tank()])
    assert t.until("leave").pick("Stay")["r1"].status == "active"
    assert [card.id for card in t.until("leave", turn=2).pick("Leave").position.discards] == ["stunned-crew"]


def test_8_5_a_side_that_has_left_has_not_lost_and_with_no_winner_the_points_decide():
    t = custom({"type": "leave", "zone": "gate", "points": 1}, red=tank(at=IN_THE_GATE))
    assert result(t.until("leave").pick("Leave")) == ((0,), "withdrawal", 1)


def half_out(*blue_conditions, blue=None, **mission):
    """Red needs two tanks out, but one leaves and the other is destroyed, having cost less than it killed."""
    marks = {"type": "custom", "zones": [slab("gate", 0, 850, 900, 900)]}
    t = Table(
        [tank(at=IN_THE_GATE), tank(damage=6)],
        blue or [tank(), tank("tool-kit", damage=6)],
        mission=marks | mission,
        red_side={"conditions": [{"type": "leave", "zone": "gate", "tanks": 2}]},
        blue_side={"conditions": blue_conditions},
    )
    return t.until("leave").pick("Leave")


@pytest.mark.parametrize(
    ("conditions", "mission", "winner", "ending"),
    [
        ([], {}, 0, "withdrawal"),
        ([{"type": "survive", "turns": 9}], {}, 1, "objective"),
        ([{"type": "survive", "turns": 9}], {"turn_limit": 1}, 1, "objective"),
        ([{"type": "protect", "tank": "b1", "turns": 9}], {}, 1, "objective"),
        ([{"type": "protect", "tank": "b2", "turns": 9}], {}, 0, "withdrawal"),
        ([{"type": "survive", "turns": 9, "points": 2}], {"target": 2}, 1, "objective"),
        ([{"type": "survive", "turns": 9, "points": 2}], {"target": 3}, 1, "withdrawal"),
    ],
    ids=["no clock", "survive", "on the last turn", "protect", "failed", "reaches the target", "wins on points"],
)
def test_8_5_once_a_side_has_left_the_others_clocks_are_met(conditions, mission, winner, ending):
    assert result(half_out(*conditions, **mission)) == ((winner,), ending, 1)


def test_8_5_a_side_that_wins_by_leaving_has_won():
    marks = {"type": "custom", "zones": [slab("gate", 0, 850, 900, 900)]}
    leave, survive = {"type": "leave", "zone": "gate"}, {"type": "survive", "turns": 9}
    t = Table(
        tank(at=IN_THE_GATE), mission=marks, red_side={"conditions": [leave]}, blue_side={"conditions": [survive]}
    )
    assert result(t.until("leave").pick("Leave")) == ((0,), "objective", 1)


def test_8_4_no_stalemate_while_a_timed_condition_is_to_come():
    assert result(custom({"type": "survive", "turns": 12})) == ((0,), "objective", 12)
    assert result(custom({"type": "survive", "turns": 12, "points": 1})) == ((0,), "stalemate", 22)


def test_8_4_a_timed_condition_that_has_failed_or_does_not_count_is_not_to_come():
    failed = custom({"type": "protect", "tank": "r2", "turns": 30}, red=[tank(), tank(damage=6)])
    assert result(failed)[1:] == ("stalemate", 10)
    assert result(Table(red_side={"conditions": [{"type": "survive", "turns": 30}]})) == ((), "stalemate", 10)


def test_8_4_no_stalemate_while_a_turn_limit_is_to_come():
    assert result(Table(mission={"type": "annihilation", "turn_limit": 14})) == ((), "turn-limit", 14)


def test_8_4_no_stalemate_while_a_reinforcement_is_to_come():
    t = Table([tank(), tank(at=None)], red_side={"reinforcements": {"r2": 13}})
    assert t.until("deploy", "r2", turn=13)["r2"].status == "waiting"


def test_the_terms_state_every_way_in_which_the_game_can_end():
    def stated(t):
        return " ".join(render(line, "en") for line in terms(t.position.scenario))

    plain = stated(Table())
    assert "no tank left" in plain and "10 turns with no damage" in plain and "draw" in plain
    assert "10 turns" not in stated(Table(mission={"type": "annihilation", "turn_limit": 14}))
    leaving = stated(half_out({"type": "survive", "turns": 9}))
    assert "all leave, the game ends" in leaving and "counts as having survived" in leaving and "to come" in leaving


def test_custom_a_side_survives_while_any_of_its_tanks_does():
    assert result(custom({"type": "survive", "turns": 2}, red=[tank(), tank(damage=6)])) == ((0,), "objective", 2)


def test_8_1_a_tank_that_is_yet_to_arrive_keeps_its_side_in_the_game():
    t = Table([tank(damage=6), tank(at=None)], red_side={"reinforcements": {"r2": 2}})
    assert t.until("deploy", "r2", turn=2)["r1"].status == "wrecked"


def test_custom_destroy():
    t = custom({"type": "destroy", "tank": "b2"}, blue=[tank(), tank(damage=4, criticals=["engine-fire"])])
    assert result(t) == ((0,), "objective", 2)


def test_custom_protect_and_survive():
    assert result(custom({"type": "survive", "turns": 3})) == ((0,), "objective", 3)
    protect = {"type": "protect", "tank": "r2", "turns": 3}
    assert result(custom(protect, red=[tank(), tank()])) == ((0,), "objective", 3)
    assert result(custom(protect, red=[tank(), tank(damage=6)], turn_limit=4)) == ((1,), "turn-limit", 4)


def test_a_finished_game_takes_no_answer():
    with pytest.raises(Refused, match="over"):
        Table().until("end").say("yes")
