"""Files, editors and languages."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractButton, QLabel, QMessageBox, QScrollArea, QTabWidget

import hulldown_scenarios
from hulldown_app.canvas.grip import handle
from hulldown_app.editors.platoon.tank_panel import CardChip, TankPanel
from hulldown_app.widgets import theme
from tests.app.user import CTRL, SHIFT, Key
from tests.samples import platoon, raw, written

BUTTONS = QMessageBox.StandardButton


def farmhouse(user):
    return next(piece for piece in user.design.terrain if piece.id == "farmhouse")


def test_a_bad_file_gets_a_message_and_opens_nothing(user, tmp_path):
    user.window.open_path(written(tmp_path, raw("platoon") | {"limit": "<b>lots"}))
    assert "file.json: limit: must be a whole number" in user.screen and user.window.workspace is None


def test_closing_asks_and_saving_keeps_unknown_fields_and_carries_the_catalog(user, tmp_path):
    path = written(tmp_path, raw("platoon") | {"club": "Ours"})
    user.window.open_path(path)
    user.fill(user.page.limit, "60")
    with user.answering(BUTTONS.Cancel):
        user.key(Key.Key_W, CTRL)
    assert user.window.workspace and "60" not in path.read_text()
    with user.answering(BUTTONS.Save):
        user.key(Key.Key_W, CTRL)
    saved = json.loads(path.read_text("utf-8"))
    assert (saved["limit"], saved["club"], len(saved["catalog"]["tanks"])) == (
        60,
        "Ours",
        2,
    ) and not user.window.workspace


def test_text_still_being_typed_is_saved(user, tmp_path):
    path = written(tmp_path, raw("platoon"))
    user.window.open_path(path)
    user.page.name.setFocus()
    user.key(Key.Key_End)
    user.key(Key.Key_S)
    user.key(Key.Key_S, CTRL)
    assert json.loads(path.read_text("utf-8"))["name"] == "Able Platoons"


def test_a_save_that_fails_keeps_the_work_open(user, tmp_path):
    (tmp_path / "gone").mkdir()
    path = written(tmp_path / "gone", raw("platoon"))
    user.window.open_path(path)
    user.fill(user.page.limit, "60")
    path.unlink()
    path.parent.rmdir()
    user.key(Key.Key_S, CTRL)
    assert "Your work is still open" in user.screen and user.window.workspace.file.modified


def test_the_builders_lines_add_up_and_changing_the_nation_keeps_every_pick(user):
    user.press("Falke Platoon")
    tanks, totals = user.design.tanks, []
    for panel in user.visible(TankPanel):
        cards = sum(int(chip.cost.text()) for chip in panel.findChildren(CardChip))
        totals.append(hulldown_scenarios.catalog().tank(panel.entry.type).points + cards)
        assert panel.total.text() == f"{totals[-1]} pts"
    assert sum(totals) == 50
    user.choose(user.page.nation, "Britain")
    assert user.design.tanks == tanks and "Not legal: 6 errors" in user.screen


def test_every_tank_and_card_is_on_some_nations_shelf(user):
    user.press("New platoon")
    builder, offered = user.page, [set(), set()]
    for nation in ("Germany", "United States", "Britain", "Soviet Union"):
        user.choose(builder.nation, nation)
        for index in (1, 0):
            user.tab(builder.catalog_list.tabs, index)
            offered[index] |= {item.id for item in builder.catalog_list.list.listed}
    assert [len(ids) for ids in offered] == [27, 77]


def test_thirty_degrees_by_handle_keys_or_field_give_one_polygon(user):
    user.press("Barkmann's Corner")
    user.click((640, 530))
    piece, shapes = farmhouse(user), []
    for turn in (
        lambda: user.drag(handle(user.view, piece.pose, piece.outline), piece.pose.facing(30).ahead(150)),
        lambda: (user.view.setFocus(), user.key(Key.Key_Q), user.key(Key.Key_Q)),
        lambda: user.fill(user.page.table.inspector.heading, "30"),
    ):
        turn()
        shapes.append(farmhouse(user).shape)
        user.window.workspace.file.history.setIndex(0)
    assert shapes[0] == shapes[1] == shapes[2] != piece.shape


def test_one_drag_is_one_undo_and_a_cancelled_one_is_none(user):
    user.press("Barkmann's Corner")
    history = user.window.workspace.file.history
    with user.dragging((640, 530), (600, 450)):
        user.key(Key.Key_Escape)
    assert history.count() == 0
    user.drag((640, 530), (600, 450))
    assert history.count() == 1
    x = farmhouse(user).x
    user.key(Key.Key_Right, SHIFT)
    assert farmhouse(user).x == x + 1
    others = tuple(piece for piece in user.design.terrain if piece.id != "farmhouse")
    user.key(Key.Key_Delete)
    assert user.design.terrain == others


@pytest.mark.slow
def test_a_new_mission_can_be_made_playable(user):
    user.press("New skirmish mission")
    user.press("Woods")
    for index in (1, 2):
        user.tab(user.page.tabBar(), index)
        shelf = user.page.currentWidget().builder.catalog_list
        user.pick(shelf, shelf.list.item(0).text())
    user.press("Play")
    user.sees("Deploy M10 #1.")


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["Obstacle Race", "Capture the Flag", "Shooting Gallery"])
def test_a_new_flick_mission_of_any_mode_is_playable(user, mode):
    user.press("New flick mission")
    user.press("Domino")
    user.tab(user.page.table.findChild(QTabWidget).tabBar(), 0)
    user.choose(user.page.mode, mode)
    assert [issue.code for issue in user.page.table.issues.issues if issue.code != "race-needs-no-shot"] == []
    user.press("Play")
    user.sees("Deploy Red 1.")


def test_calibrating_sets_the_friction_and_the_palette_follows(user):
    user.press("Breakfast Duel")
    user.sees("5 g. A full flick slides it 19.3")
    user.press("Calibrate…")
    user.fill(user.top.angle, "45")
    user.press("OK")
    assert user.design.physics.friction == 1
    user.sees("5 g. A full flick slides it 5.8")


def test_users_text_is_never_markup(user, tmp_path):
    fields = platoon(["m10", "<i>x"], name="<b>A & B")
    user.window.open_path(written(tmp_path, fields))
    assert user.window.tabs.tabText(1) == "<b>A && B"
    marked = [label for label in user.visible(QLabel) if "<" in label.text()]
    assert marked and all(label.textFormat() == Qt.TextFormat.PlainText for label in marked)


@pytest.mark.slow
def test_changing_language_keeps_the_files_their_undo_and_the_game(user):
    user.press("Barkmann's Corner")
    user.drag((640, 530), (630, 530))
    user.press("Play")
    user.press("Place it here")
    user.window.prefer("language", "es")
    user.sees("Despliega a Able 2.")
    user.press("Editar")
    user.press("Deshacer")
    assert farmhouse(user).x == 640 and user.window.tabs.tabText(1) == "La esquina de Barkmann"


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.slow
def test_every_page_of_every_example_fits_a_laptop(user, language):
    user.window.prefer("language", language)
    for name in hulldown_scenarios.example_names():
        user.window.open_document(hulldown_scenarios.example(name))
        for stage in user.window.workspace.buttons.keys() - {"lab"}:  # which has its own test
            user.window.workspace.go(stage)
            user.window.grab()
            assert user.window.size().toTuple() == (1366, 730)
            assert all(area.widget().width() <= area.viewport().width() for area in user.visible(QScrollArea)), (
                name,
                stage,
            )
            assert all(
                button.width() >= min(22, button.minimumSizeHint().width()) for button in user.visible(QAbstractButton)
            )
        user.window.close_tab(1)


@pytest.mark.slow
def test_slow_checks_follow_an_edit_in_the_background(user):
    user.press("The Mill Pond")
    user.fill(user.page.turn_limit, "2")
    user.sees("Legal, with 3 warnings")  # each side's reinforcement is too late as well
    assert "at most 1 can be scored" in user.page.table.issues.list.item(2).text()
    user.press("Undo")
    user.qtbot.waitUntil(lambda: "warning" not in user.screen)


@pytest.mark.slow
def test_lengths_can_be_shown_and_typed_in_inches(user):
    user.press("Barkmann's Corner")
    user.window.prefer("unit", "in")
    user.click((640, 530))
    user.fill(user.page.table.inspector.x_field, "5")
    assert farmhouse(user).point == (127, 530)
    assert "the rule is 4.33\xa0in" in user.page.table.issues.list.item(0).text()


@pytest.mark.slow
def test_the_dark_theme_darkens_the_window_and_damaged_settings_fall_back(user):
    def lightness():
        return user.window.grab().toImage().pixelColor(5, 700).lightness()

    user.window.prefer("theme", "dark")
    assert lightness() < 60
    user.window.prefer("theme", "mauve")
    assert lightness() > 200


@pytest.mark.parametrize("shades", [theme.LIGHT, theme.DARK])
def test_text_has_the_contrast_that_wcag_asks_for(shades):
    def luminance(colour):
        red, green, blue = (((part + 0.055) / 1.055) ** 2.4 for part in QColor(colour).getRgbF()[:3])
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    for ground in (shades.paper, shades.panel, shades.tint):
        for text in (shades.ink, shades.muted, shades.heading, shades.good, shades.warning, shades.error):
            dark, light = sorted((luminance(ground), luminance(text)))
            assert light / dark >= 4.5, (ground, text)


def test_enter_presses_the_button_that_has_the_focus(user):
    user.button("New platoon").setFocus()
    user.key(Key.Key_Return)
    assert user.window.tabs.count() == 2
