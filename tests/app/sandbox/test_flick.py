from math import dist

import pytest

from hulldown_app.sandbox.flick.phases import Choosing, Flicking
from hulldown_app.widgets.pace import pace
from hulldown_core.match import End
from tests.app.user import Key
from tests.core.flick.table import BLUE, RED, scenario, side


def play(user, *sides, **fields):
    pace().choose("normal")
    user.window.open_document(scenario(*sides, **fields))
    user.press("Play")
    user.seat(hands=["Perfect"] * 4)
    return user.sandbox


def with_typed_dice(user, *sides, **fields):
    """Red starts."""
    page = play(user, *sides, **fields)
    user.press("Type real dice")
    user.press("New game")
    for face in "61":
        user.fill(page.dice_field, face)
    return page


@pytest.mark.slow
def test_a_game_played_by_mouse_to_its_end(user):
    page = play(user, side("red", (250, 250, 90), (450, 250, 90)), side("blue", (250, 450, 270), (450, 450, 270)))
    user.fill(page.controls.seed, "3")
    for _ in range(100):
        if page.replay.running:
            user.press("Skip")
        elif isinstance(page.game.prompt, End):
            break
        elif isinstance(page.phase, Choosing):
            user.click(next(tank.pose.point for tank in page.position.active if tank.side != page.game.prompt.side))
            user.press("Roll to shoot")
        elif isinstance(page.phase, Flicking):
            own, enemy = page.phase.tank.pose, user.view.sprite(page.phase.target).pose
            user.drag(own.point, (own.x + (own.x - enemy.x) * 0.6, own.y + (own.y - enemy.y) * 0.6))
        else:
            user.press("Let it stand")
    user.sees("by having the last tank")
    assert "is a casualty" in page.log.toPlainText()


@pytest.mark.slow
def test_the_chance_includes_the_dice_and_then_a_typed_flick_is_watched_and_scrubbed(user):
    page = with_typed_dice(user)
    user.click((350, 400))
    user.sees("Chance of a casualty: 58%")
    user.press("Roll to shoot")
    user.fill(page.dice_field, "3")
    user.fill(page.dice_field, "3")
    user.sees("Chance of a casualty: 100%")
    user.fill(page.aim_card.speed, "900")
    user.sees("Chance of a casualty: 0%")
    user.fill(page.aim_card.speed, "2500")
    user.press("Flick as aimed")
    assert page.replay.running and "casualty" not in page.log.toPlainText()
    user.sees("1. Red 1 strikes Blue 1")
    assert user.view.sprite("b1") is None and page.position.command_points == (1, 0)
    page.replay.slider.setFocus()
    user.key(Key.Key_Home)
    assert user.view.sprite("turret:r1").pose.point == (350, 100) and user.view.sprite("b1")
    user.key(Key.Key_PageUp)
    assert 100 < user.view.sprite("turret:r1").pose.y < 385
    user.view.grab()


@pytest.mark.slow
def test_only_a_player_with_a_command_point_is_offered_one(user):
    page = with_typed_dice(user, RED, BLUE | {"command_points": 1})
    user.press("Roll to shoot")
    user.fill(page.dice_field, "1")
    assert page.card.who.text() == "■ Blue"
    assert page.card.question.text() == "Red 1 shoots at Blue 1. The difficulty is 1. Have it rolled again?"
    assert page.duel_on_show[:2] == (0, "b1")
    user.press("Spend a command point")
    user.fill(page.dice_field, "6")
    user.fill(page.dice_field, "2")
    user.sees("Too low: no shot")


@pytest.mark.slow
def test_a_tile_is_dragged_no_further_than_the_rod_and_turned_by_keys(user):
    page = with_typed_dice(user)
    with user.dragging((100, 78), (100, 400)):
        user.view.grab()
    user.sees("A move is at most 10")
    user.view.setFocus()
    for _ in range(8):
        user.key(Key.Key_Q)
    user.press("Make this move")
    assert page.position.tanks[1].pose == pytest.approx((100, 200, 180))


def test_tanks_are_deployed_inside_their_area(user):
    page = play(user, side("red"), side("blue"))
    user.click((350, 300))
    user.press("Place it here")
    assert dist(page.position.tanks[0].pose.point, (350, 70)) < 6


@pytest.mark.slow
def test_a_saved_game_keeps_its_flicks(user, tmp_path):
    page = with_typed_dice(user)
    user.press("Roll to shoot")
    user.fill(page.dice_field, "1")
    user.fill(page.dice_field, "1")
    user.drag((350, 100), (350, 0))
    user.press("Skip")
    with user.answering(tmp_path / "game.json"):
        user.press("Save game…")
    user.window.close_tab(1)
    user.window.open_path(tmp_path / "game.json")
    user.sees("Blue 1 is a casualty")
    user.press("Step back")
    user.press("Step forward")
    assert user.sandbox is not page and user.sandbox.replay.running


@pytest.mark.slow
def test_leaving_practice_in_the_middle_of_a_flick_ends_the_film(user):
    page = with_typed_dice(user)
    user.press("Practice shots")
    user.drag((350, 100), (350, 0))
    assert page.replay.running
    user.press("Practice shots")
    assert not page.replay.running and user.view.sprite("turret:r1").pose.point == (350, 100)
