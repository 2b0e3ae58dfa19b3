"""Section 3: what may be declared, the two dice, and when a command point is suggested."""

from fractions import Fraction

import pytest

from hulldown_core.geometry import Pose, box
from hulldown_core.match import Refused
from hulldown_core.physics.report import Contact, FlickReport
from hulldown_core.text import render
from tests.core.flick.table import BLUE, RED, Table, side
from tests.samples import slab

FACES = range(1, 7)
BOOK = slab("book", 10, 300, 90, 400, mass=None)


def dice(t):
    return t.position.duel.difficulty, t.position.duel.roll


def chance_of_reaching(difficulty):
    return Fraction(7 - difficulty, 6)


def suggestions(t):
    """Whether a point is suggested to the shooter, to its enemy and to its teammate, who all decline."""
    suggested = []
    for player in range(3):
        assert (t.prompt.topic, t.prompt.side) == ("command-point", player)
        suggested.append(t.prompt.default == "yes")
        t.say("no")
    return suggested


def everyone_has_a_point():
    players = [RED | {"team": "a"}, BLUE, side("green", (600, 100, 90), team="a")]
    return Table(*(player | {"command_points": 1} for player in players)).declare("r1", "b1")


def test_3_1_a_flag_is_a_target_only_for_its_enemy_and_only_on_its_spot():
    def declarable(t, name):
        labels = [render(option.label, "en") for option in t.prompt.options]
        return [label.split(" shoots at ")[1] for label in labels if label.startswith(f"{name} shoots")]

    t = Table(
        RED | {"territory": box(0, 0, 700, 50), "flag": {"x": 600, "y": 25}},
        BLUE | {"territory": box(0, 650, 700, 700), "flag": {"x": 350, "y": 675}},
        mission="capture-the-flag",
    )
    assert declarable(t, "Red 2") == ["Blue 1.", "Blue 2.", "the flag of Blue."]
    assert declarable(t.stage("r1", "flag-2", ("r1", "flag-2")).wait(), "Red 2") == ["Blue 1.", "Blue 2."]


def test_3_2_both_dice_stay_on_the_table_as_they_fell_until_the_next_action():
    t = Table().declare("r1", "b1")
    assert dice(t) == (None, None)
    assert dice(t.say((5,))) == (5, None) and "The difficulty is 5." in t.log
    assert dice(t.say((2,))) == (5, 2) and "The shooter rolls 2." in t.log
    assert t.wait().position.duel is None


def test_3_2_the_shooter_rolls_the_difficulty_of_a_pass_to_another_players_tank():
    red = RED | {"team": "a", "territory": box(0, 0, 700, 50), "flag": {"x": 600, "y": 25}}
    blue = BLUE | {"territory": box(0, 650, 700, 700), "flag": {"x": 350, "y": 675}}
    t = Table(red, blue, side("green", (600, 100, 90), team="a"), mission="capture-the-flag")
    assert t.stage("r1", "flag-2", ("r1", "flag-2")).wait(3).declare("r1", "g1").prompt.side == 0


def test_3_3_a_reroll_replaces_only_its_own_die():
    t = Table(RED | {"command_points": 2}, BLUE).declare("r1", "b1")
    assert dice(t.say((6,), "yes", (3,), "no")) == (3, None)
    assert dice(t.say((1,), "yes", (4,))) == (3, 4)


@pytest.mark.parametrize("difficulty", FACES)
def test_3_3_a_new_difficulty_is_suggested_to_whoever_it_gains_a_quarter_of_a_shot(difficulty):
    gain = Fraction(7, 12) - chance_of_reaching(difficulty)
    friend, enemy = gain >= Fraction(1, 4), -gain >= Fraction(1, 4)
    assert suggestions(everyone_has_a_point().say((difficulty,))) == [friend, enemy, friend]


@pytest.mark.parametrize("difficulty", FACES)
def test_3_3_a_new_roll_is_suggested_to_whoever_it_gains_half_a_shot(difficulty):
    for roll in FACES:
        gain = chance_of_reaching(difficulty) - (roll >= difficulty)
        friend, enemy = gain >= Fraction(1, 2), -gain >= Fraction(1, 2)
        t = everyone_has_a_point().say((difficulty,), "no", "no", "no", (roll,))
        assert suggestions(t) == [friend, enemy, friend]


@pytest.mark.parametrize("speed", [0, 4000])
def test_3_4_a_flick_of_any_speed_up_to_the_hardest_will_do(speed):
    assert Table().win_duel("r1", "b1").say(FlickReport(0, speed, (), {})).prompt.side == 1


@pytest.mark.parametrize(
    "answer",
    [
        "yes",
        FlickReport(0, -0.5, (), {}),
        FlickReport(0, 1000, (Contact(0, "r1", "ghost", True, (0, 0), (0, 0)),), {}),
        FlickReport(0, 1000, (), {"book": Pose(0, 0)}),
    ],
    ids=["a word", "a negative speed", "an unknown body", "fixed scenery that moves"],
)
def test_3_4_a_flick_that_could_not_happen_is_refused(answer):
    with pytest.raises(Refused, match="not a flick"):
        Table(scenery=[BOOK]).win_duel("r1", "b1").say(answer)
