"""The skirmish game acted out on the table. These tests turn its clock by hand."""

from itertools import groupby, pairwise
from math import dist
from random import Random

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

import hulldown_scenarios
from hulldown_app.games.live_game import LiveGame
from hulldown_app.sandbox.skirmish.animation.animator import Animator
from hulldown_app.sandbox.skirmish.animation.fire import smoking
from hulldown_app.sandbox.skirmish.animation.script import BlowsUp, Damaged, Drives, script
from hulldown_app.sandbox.skirmish.shot_dice import cancelled_by
from hulldown_app.widgets.pace import PaceField, pace
from hulldown_core.bots.players import BotPlayer
from hulldown_core.skirmish.cues import ShotSettled
from tests.app.sandbox.test_skirmish import DENT, play
from tests.app.user import CTRL, Key
from tests.core.skirmish.table import tank

STEP = 0.1  # seconds


@pytest.fixture(autouse=True)
def clock_stopped(monkeypatch, no_animation):
    monkeypatch.setattr("hulldown_app.preferences.PACE_AT_FIRST", "normal")
    monkeypatch.setattr(Animator, "_tick", lambda _: None)


def frames(page, step=STEP):
    while frame := page.animator.frame:
        yield frame
        page.animator.advance(step)


def acts(page):
    """Each is painted on the way."""
    names = []
    for frame in frames(page, 0.25):
        page.view.grab()
        names.append(type(frame.beat.act).__name__)
    return [name for name, _ in groupby(names) if name != "NoneType"]


@pytest.mark.slow
def test_a_shot_is_shown_in_order_and_nothing_gives_its_outcome_away(user):
    target = tank(defence=0, hull=2, at=(650, 600, 90))
    page = play(user, tank(speed=1, attack=3), target, carried={"criticals": [DENT]})
    user.press("Type real dice")
    user.press("Shoot at b1")
    turrets = [frame.turret for frame in frames(page) if frame.actor]
    assert turrets == sorted(turrets) and (turrets[0], turrets[-1]) == pytest.approx((0, 45), abs=1)
    user.fill(page.dice_field, "644")
    assert "Attack dice" not in page.log.toPlainText()
    assert acts(page) == ["DiceThrown"] and "Attack dice 6, 4, 4" in page.log.toPlainText()
    user.fill(page.dice_field, "5")
    assert "Hull 2/2" in user.screen
    shown = acts(page)
    assert shown[:3] == ["DiceThrown", "ShotSettled", "Fires"]
    page.game.set_options(typed_dice=False, ask_routine=False)
    assert sorted(shown[3:] + acts(page)) == ["CriticalDrawn", "Damaged", "Damaged"]


@pytest.mark.slow
def test_an_ending_waits_for_the_table_and_the_wreck_smokes(user):
    page = play(user, tank(attack=12, speed=1), tank(hull=1, defence=0))
    for _ in range(10):
        if not page.game.over:
            user.key(Key.Key_Return)
    assert page.game.over and "Game over" not in user.screen and "Skip ahead" in user.screen
    assert "BlowsUp" in acts(page)
    user.sees("Game over")
    assert [wreck.id for wreck in smoking(page.position)] == ["b1"]
    before = page.view.grab().toImage()
    page.animator.advance(0.5)
    assert page.view.grab().toImage() != before
    page.animator.advance(10)
    assert not page.animator.timer.isActive()


@pytest.mark.slow
def test_a_tank_drives_the_whole_way_and_leaves_its_trail(user):
    page = play(user, phase="movement")
    user.click((450, 530))
    user.key(Key.Key_Return)
    way = [frame.actor.pose.y for frame in frames(page, 1 / 60) if frame.actor]
    assert way == sorted(way) and (way[0], way[-1]) == pytest.approx((400, 530), abs=3)
    assert max(later - earlier for earlier, later in pairwise(way)) < 5
    assert sum(sprite.kind == "trail" for sprite in page.view.scene.sprites) == 2
    user.press("Step back")
    user.press("Step back")
    assert not any(sprite.kind == "trail" for sprite in page.view.scene.sprites)


@pytest.mark.slow
def test_keys_and_clicks_skip_ahead_and_still_do_their_work(user):
    page = play(user, blue=[tank(), tank(), tank()], phase="movement")
    user.key(Key.Key_Return)
    assert page.animator.running
    user.key(Key.Key_Up)
    assert not page.animator.running and page.move_tool.ghost.point == (530, 410)
    user.key(Key.Key_Return)
    assert page.animator.running
    user.key(Key.Key_Return)
    assert "b3: move 1 of 2" in user.screen
    user.click((610, 490))
    assert not page.animator.running and dist(page.move_tool.ghost.point, (610, 490)) < 3
    for key in (Key.Key_Space, Key.Key_X, Key.Key_Tab):
        user.key(Key.Key_Up)
        user.key(Key.Key_Return)
        assert page.animator.running
        user.key(key)
        assert not page.animator.running


@pytest.mark.slow
def test_enter_skips_a_bots_move_without_answering_the_question_after_it(user):
    page = play(user, tank(initiative=9, speed=1), tank(hull=9, speed=1))
    page.game.seat(0, "standard")
    user.qtbot.waitUntil(lambda: not page.game.bots_turn or page.animator.running)
    while page.game.bots_turn:
        page.animator.finish()
        user.qtbot.waitUntil(lambda: page.animator.running)
    asked = page.game.record.cursor
    assert "Standard bot: playing…" in user.screen and "Choose a target" not in user.screen
    user.key(Key.Key_Return)
    assert page.game.record.cursor == asked and "Choose a target for b1" in user.screen


@pytest.mark.slow
def test_the_pace_shortens_it_down_to_nothing(user):
    page = play(user, phase="movement")
    user.click((450, 480))
    user.key(Key.Key_Return)
    lengths = {}
    for speed in ("slow", "normal", "fast", "instant"):
        user.press("Step back")
        user.choose(user.visible(PaceField)[0], f"Animation: {speed}")
        user.press("Step forward")
        lengths[speed] = len(list(frames(page, 0.02)))
    assert lengths["slow"] > lengths["normal"] > 2 * lengths["fast"] > lengths["instant"] == 0
    assert pace().instant and user.window.preferences.pace == "instant"


@pytest.mark.slow
def test_stepping_back_leaving_and_closing_in_the_middle(user):
    page = play(user, phase="movement")
    user.click((450, 480))
    user.key(Key.Key_Return)
    page.animator.advance(0.3)
    assert 400 < page.view.sprite("b1").pose.y < 479
    user.key(Key.Key_Z, CTRL)
    assert not page.animator.running and page.view.sprite("b1").pose.y == 400 and "moves" not in page.log.toPlainText()
    user.press("Step forward")
    user.press("New game")
    assert not page.animator.running and page.view.sprite("b1").pose.y == 400
    user.key(Key.Key_Return)
    timer, ended = page.animator.timer, []
    timer.destroyed.connect(lambda: ended.append(True))
    assert timer.isActive()
    user.window.workspace.file.history.setClean()
    user.window.workspace.may_leave = lambda: True
    user.key(Key.Key_W, CTRL)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert ended
    pace().choose("instant")  # which must not reach the table that has gone


@pytest.mark.slow
def test_the_beats_of_a_whole_game_add_up_to_its_end():
    game = LiveGame(hulldown_scenarios.example("barkmanns-corner"), 4)
    bots = [BotPlayer("standard").seated("skirmish", Random(side)) for side in range(2)]
    while not game.over:
        game.answer(bots[game.asked_side](game.record.state))
    beats = script(game.record.log, 0)
    driven = [beat.act.trail for beat in beats if isinstance(beat.act, Drives)]
    for ended in game.position.tanks:
        trails = [trail for trail in driven if trail.tank == ended.number]
        assert [trail.end for trail in trails] == [*(trail.start for trail in trails[1:]), ended.pose]
    wrecked = [beat.act.tank.id for beat in beats if isinstance(beat.act, BlowsUp)]
    assert wrecked and sorted(wrecked) == sorted(each.id for each in game.position.tanks if each.destroyed)
    hurt = {beat.act.tank.id for beat in beats if isinstance(beat.act, Damaged)}
    assert hurt >= {each.id for each in game.position.tanks if each.damage}
    settled = [(beat.position.shot, beat.act) for beat in beats if isinstance(beat.act, ShotSettled)]
    assert any(cancelled_by(*pair) for pair in settled)
    for shot, act in settled:
        pairs = cancelled_by(shot, act)
        left = [face for die, face in enumerate(shot.attack) if die not in pairs]
        assert all(shot.defence[by] >= 4 and shot.attack[die] >= 4 for die, by in pairs.items())
        assert left.count(6) == act.left.criticals
