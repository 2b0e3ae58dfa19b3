import pytest

from tests.core.flick.table import BLUE, RED, Table, side

POINT = {"command_points": 1}
GREEN = side("green", (100, 600, 270))


def asked(table):
    """The sides that are worth asking about the latest die. All of them let it stand."""
    sides = []
    while getattr(table.prompt, "topic", None) == "command-point":
        if table.prompt.routine:
            assert table.prompt.default == "no"
        else:
            sides.append(table.prompt.side)
        table.say("no")
    return sides


@pytest.mark.parametrize(
    ("difficulty", "roll", "about_difficulty", "about_roll"),
    [(3, 5, [0, 1, 2], [1, 2]), (3, 2, [0, 1, 2], [0, 2]), (1, 1, [1, 2], []), (6, 6, [0, 2], [1, 2])],
)
def test_only_those_who_could_gain_are_worth_asking(difficulty, roll, about_difficulty, about_roll):
    table = Table(RED | POINT, BLUE | POINT, GREEN | POINT).declare("r1", "b1")
    assert asked(table.say((difficulty,))) == about_difficulty
    assert asked(table.say((roll,))) == about_roll


def test_the_rules_still_let_a_player_spoil_their_own_success_as_a_saved_game_may_have():
    table = Table(RED | POINT, BLUE).declare("r1", "b1").say((3,), "no", (6,), "yes", (1,))
    assert table.position.duel.failed and table.position.command_points == (0, 0)


def test_by_default_only_the_target_pays_to_stop_a_shot_and_not_a_third_player():
    table = Table(RED, BLUE | POINT, GREEN | POINT).declare("r1", "b1").say((1,))
    assert (table.prompt.side, table.prompt.default) == (1, "yes")
    table.say("no")
    assert (table.prompt.side, table.prompt.default) == (2, "no")
