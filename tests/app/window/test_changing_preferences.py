"""A change of theme, language or units makes every page afresh, and must drop nothing that is half done."""

from threading import Event

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

import hulldown_scenarios
from hulldown_app.lab import mission
from hulldown_app.sandbox.flick.phases import Waiting
from hulldown_core.lab.causes import Explanation
from hulldown_core.text import UserError, msg
from tests.app.sandbox.test_flick import with_typed_dice
from tests.app.test_campaigns import running
from tests.app.test_lab import finished, lab_of, short_runs  # noqa: F401
from tests.core.flick.table import BLUE, RED, scenario
from tests.samples import document, platoon


@pytest.mark.slow
def test_a_refit_keeps_its_draft_and_its_undo_and_is_not_closed_unasked(user):
    running(user, growth=13)
    user.press("Refit: Ana")
    tanks = len(user.page.guest._draft.platoon.tanks)
    user.pick(user.page.guest.builder.catalog_list, "M10")
    user.window.prefer("unit", "in")
    user.press("Edit")
    user.fill(user.page.general.name, "Renamed meanwhile")
    user.press("Play")
    assert "Refit: Ana" in user.screen and len(user.page.guest._draft.platoon.tanks) == tanks + 1
    with user.answering(QMessageBox.StandardButton.Cancel):
        user.window.close_tab(1)
    user.press("Undo")
    assert len(user.page.guest._draft.platoon.tanks) == tanks


@pytest.mark.slow
def test_a_sign_up_keeps_its_players_and_is_not_closed_unasked(user):
    user.press("The Kitchen Wars")
    user.press("Play")
    user.press("A club")
    user.fill(user.page.sign_up.content.rows[4].name, "Ana")
    user.window.prefer("language", "es")
    with user.answering(QMessageBox.StandardButton.Cancel):
        user.window.close_tab(1)
    user.window.workspace.file.edit("Rename", user.design.changed(name="Renamed meanwhile"))
    user.window.prefer("language", "en")
    user.press("Start the run")
    assert [player.name for player in user.design.run.players][3:] == ["Player 4", "Ana", "Player 6"]


@pytest.mark.slow
def test_a_mission_being_edited_inside_a_campaign_stays_open_at_its_tab(user):
    running(user)
    user.press("Edit")
    user.page.open_mission("b")
    user.page.guest.setCurrentIndex(2)
    user.window.prefer("unit", "in")
    assert "Mission 2 of the campaign" in user.screen and user.page.guest.currentIndex() == 2


@pytest.mark.slow
def test_typed_dice_and_a_tile_half_moved_stay(user):
    with_typed_dice(user)
    user.drag((100, 78), (100, 130))
    ghost = user.sandbox.tile.ghost
    user.window.prefer("unit", "in")
    assert (user.sandbox.tile.tank.id, user.sandbox.tile.ghost) == ("r2", ghost)
    user.press("Put it back")
    user.press("Roll to shoot")
    QTest.keyClicks(user.sandbox.dice_field, "4")
    user.window.prefer("unit", "cm")
    assert user.sandbox.phase == Waiting() and user.sandbox.dice_field.text() == "4"


@pytest.mark.slow
def test_what_is_to_be_printed_stays_and_only_a_chosen_language_outlasts_the_windows(user):
    user.window.open_document(document(platoon(["m10"])))
    user.press("Print")
    user.page.contents.add(hulldown_scenarios.example("barkmanns-corner"), "")
    user.press("Game night")
    sources = user.page.contents.sources
    user.window.prefer("language", "es")
    assert user.page.contents.sources == sources and user.page.options_form.options.language == "es"
    user.choose(user.page.options_form.language, "English")
    user.window.prefer("unit", "in")
    assert (
        user.page.options_form.options.language == "en" and user.page.options_form.language.currentText() == "English"
    )


@pytest.mark.slow
def test_the_lab_keeps_its_results_and_settings_and_a_question_under_way_is_answered(user, monkeypatch):
    release = Event()

    def explain(*_, findings):
        release.wait(60)
        return Explanation(causes=[], hands={}, notes=[msg("Cancelled.")])

    monkeypatch.setattr(mission, "explain", explain)
    lab = lab_of(user, scenario(RED, BLUE))
    findings = lab.findings
    user.fill(lab.seed, "7")
    user.choose(lab._bot_fields[1].hand, "Novice")
    user.press("Why?")
    user.window.prefer("language", "es")
    lab = user.page
    assert lab.findings is findings and lab.job.busy and "12 partidas" in user.screen
    assert (lab.seed.amount, lab.players[1].hand) == (7, "novice")
    release.set()
    finished(user, lab)
    user.window.prefer("language", "en")
    assert "What tilts it" in user.screen and user.page.findings is findings and not user.page.job.busy


@pytest.mark.slow
def test_a_lab_that_failed_still_says_why_and_does_not_start_again(user, monkeypatch):
    def refuse(*_, **__):
        raise UserError(msg("The game is over."))

    monkeypatch.setattr(mission, "Examination", refuse)
    lab_of(user, scenario(RED, BLUE))
    user.window.prefer("unit", "in")
    assert "There is no result.\nThe game is over." in user.screen and not user.page.job.busy


@pytest.mark.slow
def test_a_campaigns_lab_and_the_mission_in_it_go_on_running(user):
    user.press("The Kitchen Wars")
    user.press("Balance")
    user.press("Run")
    user.menu(user.page.runs_lab.missions_menu, user.design.missions[0].label["en"])
    tasks = user.page.runs_lab.job._running + user.page.guest.job._running
    user.window.prefer("unit", "in")
    assert finished(user, user.page.guest).findings.tally.games == 12
    assert finished(user, user.page.runs_lab).findings.tally.runs == 4
    assert {id(task.future.result()) for task in tasks} <= {
        id(user.page.guest.findings),
        id(user.page.runs_lab.findings),
    }
