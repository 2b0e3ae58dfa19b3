"""The log names the card or keyword behind each exception to the usual rules."""

from typing import get_args

import pytest

from hulldown_core.documents.effects import Effect
from hulldown_core.skirmish.keywords import KEYWORDS, keyword_name
from hulldown_core.text import render
from tests.core.skirmish.table import NEAR, Table, homemade, piece, tank

BEHIND_B1 = (450, 100, 90)


def next_turn(t):
    return t.until("move", turn=2)


def a_hit(t):
    return t.fire().roll(5, 5, 1, 1).roll(1).settle()


def a_critical(t):
    return t.fire().roll(6, 1, 1, 1).roll(1).settle()


def agree(t):
    return t.say("yes")


def repair(t, *faces):
    t.until("repair").say(t.prompt.default)
    for face in faces:
        t.roll(face)
    return t


def drive(t, moves):
    for _ in range(moves):
        t.move("r1", 450, t["r1"].pose.y - 20).settle()
    return t


def lend(t):
    return t.until("friend").pick("r2")


FRIEND = {"friend": True}
HURT = {"criticals": ["stunned-crew"]}
MOVING = {"phase": "movement"}
# For each effect: its figures, how the table is set, what is played, and the line. The card is Omen, on r1.
EFFECTS = {
    "initiative": ({"by": 2, "phase": "shooting"}, {}, None, "Omen: r1 has initiative 7 in this phase."),
    "attack": ({"by": 1}, {}, Table.fire, "Attack 4, Omen +1: 5 dice."),
    "defence": ({"by": 2}, {"on": "b1"}, Table.fire, "Defence 1, Omen +2: 3 dice."),
    "minimum-defence": ({"value": 2}, {"on": "b1"}, Table.fire, "Defence 1, Omen +1: 2 dice."),
    "target-defence": ({"by": -1}, {}, Table.fire, "Defence 1, Omen −1: 0 dice."),
    "hull": ({"by": 1}, {}, None, "r1 has Omen: Hull +1"),
    "lose-keyword": ({"keyword": "fast"}, {"keywords": ["fast"]}, None, "r1 has Omen: Loses Fast"),
    "surge": ({"by": 3}, MOVING, agree, "Omen: r1 has initiative 8 in this phase."),
    "choose-initiative": (
        {"phase": "shooting", "options": [-1, 1]},
        {},
        lambda t: t.say("-1"),
        "Omen: r1 has initiative 4",
    ),
    "share-initiative": ({"phase": "shooting"}, FRIEND, lend, "Omen: r2 has initiative 5"),
    "lend-initiative": ({"by": 2}, FRIEND, lend, "Omen: r2 has initiative 7"),
    "sprint": ({}, MOVING, lambda t: drive(t, 3), "Omen: r1 moves 2"),
    "pivot": ({}, MOVING, lambda t: agree(t.until("card")).until("target"), "Omen: r1 has initiative 0"),
    "free-move": ({}, MOVING, lambda t: drive(t, 1), "Omen: r1 moves 2"),
    "extra-move": ({}, MOVING, lambda t: drive(t, 1), "Omen: r1 moves 2"),
    "reroll-cautious": ({}, {"keywords": ["cautious"]}, lambda t: a_hit(t).roll(1).settle(), "r1 uses Omen."),
    "shell": ({"by": 1, "drawback": "fours-miss"}, {}, lambda t: agree(t.fire()), "Omen: 4s miss."),
    "recover-ammo": (
        {},
        {"also": "hvap"},
        lambda t: agree(t.fire()).roll(*[2] * t.prompt.dice).settle(),
        "Omen: r1 gets",
    ),
    "reroll": ({"pool": "attack"}, {}, lambda t: t.fire().roll(5, 5, 5, 1).settle(), "Omen: r1 re-rolls 1."),
    "keep-dice": (
        {"dice": 2},
        {"keywords": ["semi-indirect-fire"]},
        lambda t: t.fire().roll(5, 5, 1, 1).pick("Re-roll 1 and 1"),
        "Stationary, Semi-Indirect Fire and Omen: r1 re-rolls 1 and 1.",
    ),
    "upgrade-hits": ({}, {}, a_hit, "1 hit and 1 critical (Omen)"),
    "trade-critical": ({"hits": 3}, {}, lambda t: a_critical(t).pick("3 hits"), "3 hits (Omen)"),
    "trade-hits-for-crew": ({}, {"crew": True}, lambda t: a_hit(t).pick("1 crew"), "1 crew card lost (Omen)"),
    "volatile": ({}, {"on": "b1"}, a_hit, "1 hit and 1 critical (Omen)"),
    "cancel-critical": ({}, {"on": "b1"}, a_critical, "Omen: one critical is cancelled."),
    "pick-critical": (
        {},
        {},
        lambda t: a_critical(t).draw("lucky-hit", "engine-fire").pick("Lucky"),
        "Omen: r1 picks from Lucky Hit and Engine Fire.",
    ),
    "redraw-critical": (
        {},
        {"on": "b1"},
        lambda t: agree(a_critical(t).draw("lucky-hit")),
        "Omen: Lucky Hit is swapped",
    ),
    "lost-on-damage": ({}, {"on": "b1"}, a_hit, "b1 loses Omen, which lasts only until it is damaged."),
    "second-shot": (
        {"after": "miss"},
        {},
        lambda t: t.fire().roll(1, 1, 1, 1).settle().fire(),
        "Omen: r1 shoots at b1.",
    ),
    "last-shot": ({"attack": 2}, {"damage": 6}, lambda t: t.until("target", phase="command").fire(), "Omen: r1 shoots"),
    "void-critical": ({}, {"on": "b1"}, lambda t: t.hit_with("bailed-out"), "Omen: Bailed Out is voided."),
    "reroll-repair": ({}, HURT, lambda t: repair(t, 1).settle(), "r1 uses Omen."),
    "repair-on": ({"roll": 2}, HURT, lambda t: repair(t, 2), "Omen: r1 rolls 2 to repair Stunned Crew, needing 2."),
    "extra-repair": (
        {},
        {"criticals": ["stunned-crew", "busted-track"]},
        lambda t: repair(t, 1).settle(),
        "Omen: r1 tries another repair.",
    ),
    "repair-and-blitzkrieg": (
        {},
        HURT | {"keywords": ["blitzkrieg"]},
        lambda t: repair(t, 1),
        "Omen: r1 may both repair and move.",
    ),
    "burn": ({}, {}, next_turn, "Omen burns on r1."),
    "moves": ({"by": -1}, {}, lambda t: t.until("move", "r1"), "Omen: r1 may make 1 move."),
    "cannot": ({"action": "move"}, {}, lambda t: t.until("target", turn=2), "r1 cannot move: Omen."),
    "set-initiative": ({"value": 1}, {}, None, "Omen: r1 has initiative 1 in this phase."),
}


def table_with(effect, on="r1", phase="shooting", friend=False, crew=False, also=None, **figures):
    carried = homemade(Omen=effect)
    carried["cards"] += [
        {
            "id": "hvap",
            "name": "Dart",
            "slot": "ammo",
            "points": 1,
            "effects": [{"type": "shell", "by": 1, "spend": True}],
        },
        {"id": "lad", "name": "Lad", "slot": "gunner", "points": 1},
    ]
    red = [tank(*["Omen"] * (on == "r1"), *[also] * bool(also), **figures), *[tank()] * friend]
    return Table(red, tank(*["Omen"] * (on == "b1"), *["lad"] * crew), phase=phase, carried=carried)


@pytest.mark.parametrize("kind", EFFECTS)
def test_a_home_made_card_is_named_whatever_its_effect(kind):
    figures, setting, play, line = EFFECTS[kind]
    t = table_with({"type": kind} | figures, **setting)
    assert line in (play(t) if play else t).log


def test_no_effect_is_left_out():
    """One only builds a list, and the other is worded on the critical that has it, as the next test shows."""
    kinds = {get_args(kind.model_fields["type"].annotation)[0] for kind in get_args(get_args(Effect)[0])}
    assert kinds - set(EFFECTS) == {"extra-slot", "discard-crew"}


def test_a_crew_card_is_lost_under_the_critical_that_takes_it():
    log = table_with({"type": "hull", "by": 1}, crew=True).hit_with("injured-crew").log
    assert "b1 loses Lad." in log.split("Critical on b1: Injured Crew")[1]


WOODS = piece("woods", 400, 650, 500, 760)
WOODS_ROUND_B1 = piece("woods", 380, 340, 520, 460)
RULED = {"rules": {"coordinated_fire": "keyword"}}
# For each keyword: the table, what is played, and what follows its name. Every tank has it.
KEYWORD_CASES = {
    "fast": ({"phase": "movement"}, {}, lambda t: drive(t, 3), ": r1 moves"),
    "assault-gun": ({}, {"at": (450, 800, 90)}, None, ": r1 shoots only ahead, so not at b1."),
    "blitzkrieg": ({}, {}, lambda t: drive(t, 1), ": r1 moves"),
    "gung-ho": ({}, {"speed": 2}, Table.fire, " −1: 2 dice."),
    "semi-indirect-fire": (
        {},
        {},
        lambda t: t.fire().roll(5, 1, 1, 1).pick("Re-roll 1, 1 and 1"),
        ": r1 re-rolls 1, 1 and 1.",
    ),
    "coordinated-fire": (RULED, {}, lambda t: a_hit(t).fire("r2"), " +1: 5 dice."),
    "heavy": ({}, {"at": BEHIND_B1}, Table.fire, " +1: 1 die."),
    "big-gun": ({}, {}, a_hit, ")."),
    "cautious": ({}, {}, lambda t: drive(a_hit(t).roll(4), 1), ": r1 moves"),
    "recon": ({"terrain": [WOODS_ROUND_B1]}, {}, Table.fire, " +1: 3 dice."),
    "wheeled": ({"phase": "movement", "terrain": [WOODS]}, {}, lambda t: drive(t, 1), ": r1 meets rough ground"),
}


@pytest.mark.parametrize("keyword", KEYWORDS)
def test_each_keyword_is_named(keyword):
    fields, state, play, line = KEYWORD_CASES[keyword]
    t = Table([tank(keywords=[keyword], **state), tank(keywords=[keyword])], tank(keywords=[keyword]), **fields)
    t = play(t) if play else t.until("target", "b1")
    assert render(keyword_name(keyword), "en") + line in t.log


def test_a_plain_shot_and_plain_moves_name_nothing():
    t = a_hit(drive(Table(tank(keywords=["fast"]), phase="movement"), 0))
    assert "dice." not in t.log and "Fast" not in drive(t, 2).log


def test_a_jammed_turret_a_wreck_that_is_not_left_and_a_tank_that_cannot_hold():
    jammed = Table(tank(at=(450, 800, 90), criticals=["jammed-turret"]))
    assert "Jammed Turret: r1 shoots only ahead" in jammed.log
    wheels = Table([tank(at=NEAR, keywords=["wheeled"], damage=6), tank()])
    assert "Wheeled: r1 leaves no wreck." in next_turn(wheels).log
    carried = homemade(Omen={"type": "cannot", "action": "hold"})
    timid = Table(tank("Omen"), carried=carried, mission={"type": "king-of-the-hill"})
    assert "Omen: r1 counts for no objective or zone." in next_turn(timid).log
