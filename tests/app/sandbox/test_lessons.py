"""The guided first games, in the window."""

import pytest

import hulldown_scenarios
from hulldown_app.games.live_game import LiveGame
from hulldown_core.documents.reader import load
from tests.app.user import CTRL, Key
from tests.app.window.windows import reopen
from tests.samples import DATA


@pytest.fixture(autouse=True)
def instant(user):
    from hulldown_app.widgets.pace import pace

    before = pace().chosen
    pace().choose("instant")
    yield
    pace().choose(before)


def drive_to_the_ring(user):
    game = user.sandbox.game
    user.click(game.tutor.place(game.record).attempt.step.goal.ring.centre)
    user.key(Key.Key_Return)


def enter_until(user, words):
    for _ in range(12):
        if words in user.screen:
            return
        user.key(Key.Key_Return)
    pytest.fail(user.screen)


@pytest.mark.slow
def test_the_skirmish_lesson_is_played_from_home_to_a_full_game(user):
    user.press("Learn the skirmish game")
    for step in ("1 of 10", "2 of 10", "8 of 10"):
        enter_until(user, step)
        drive_to_the_ring(user)
        assert "✓ " in user.sandbox.coach.task.text()
    enter_until(user, "You win!")
    user.press("Play a full game")
    assert user.design == hulldown_scenarios.example("the-twin-silos") and user.sandbox.game.bots == {1: "standard"}


@pytest.mark.slow
def test_the_flick_lesson_is_played_to_its_end(user):
    user.press("Learn the flick game")
    drive_to_the_ring(user)
    enter_until(user, "5 of 7")
    user.press("Do it for me")
    enter_until(user, "7 of 7")
    user.click((450, 286))
    enter_until(user, "You win!")
    assert user.button("Play a full game")


@pytest.mark.slow
def test_a_learner_goes_astray_steps_back_and_changes_the_language(user):
    user.press("Learn the skirmish game")
    user.press("Stay here")
    assert "has to end its moves in the ring" in user.screen
    user.press("Try again")
    drive_to_the_ring(user)
    user.click((250, 100))
    assert user.sandbox.move_tool is None  # the table waits between steps
    user.press("Next: Line of sight")
    user.key(Key.Key_Z, CTRL)
    assert "1 of 10" in user.screen and "Click in the ring" in user.screen
    user.press("Do it for me")
    user.window.prefer("language", "es")
    assert "1 de 10: Movimiento" in user.screen and "Estás detrás de la casa" in user.screen


@pytest.mark.slow
def test_a_lesson_that_is_left_goes_on_from_home(user, tmp_path):
    user.press("Learn the skirmish game")
    drive_to_the_ring(user)
    user.press("Next: Line of sight")
    user = reopen(user, tmp_path)
    user.press("Continue First skirmish")
    assert "2 of 10" in user.screen
    drive_to_the_ring(user)
    assert "From the woods you can see the Panzer" in user.screen
    user.press("New game")
    assert "1 of 10" in user.screen


@pytest.mark.slow
def test_ending_a_lesson_leaves_an_ordinary_game_against_the_bot(user):
    user.press("Learn the skirmish game")
    drive_to_the_ring(user)
    user.press("End the lesson")
    game = user.sandbox.game
    user.qtbot.waitUntil(lambda: not game.bots_turn, timeout=20_000)
    assert "of 10" not in user.screen and user.button("Hint").isEnabled() and game.saved().lesson is None


def test_a_saved_lesson_of_another_version_is_an_ordinary_game():
    saved = load(DATA / "frozen" / "skirmish-game-lesson.json")
    renamed = saved.changed(lesson="night-fighting")
    moved = saved.changed(scenario=saved.scenario.changed(table={"width": 600, "depth": 600}))
    for other in (renamed, moved):
        game = LiveGame.resumed(other)
        assert game.tutor is None and len(game.record.answers) == len(saved.answers)
