from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPageSize
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QMenu

import hulldown_scenarios
from hulldown_app.editors.platoon.crop_dialog import CropDialog
from hulldown_app.editors.platoon.tank_panel import TankPanel
from hulldown_app.printing import usual_paper
from hulldown_app.printing.options_form import OptionsForm
from hulldown_app.printing.page import PrintPage
from hulldown_printables.options import Options
from tests.app.user import LEFT
from tests.reading_pdfs import page_texts, text_of
from tests.samples import document, platoon, written


def print_page(user, design):
    user.window.open_document(hulldown_scenarios.example(design) if isinstance(design, str) else document(design))
    user.press("Print")
    return made(user)


def made(user):
    user.qtbot.wait(5)
    user.qtbot.waitUntil(lambda: user.page.pack is not None, timeout=20_000)
    return user.page.pack


def tick(user, name):
    tree = user.page.contents.tree
    item = tree.findItems(name, Qt.MatchFlag.MatchRecursive)[0]
    tree.scrollToItem(item)
    place = tree.visualItemRect(item)
    QTest.mouseClick(tree.viewport(), LEFT, pos=QPoint(place.left() + 10, place.center().y()))


@pytest.mark.slow
def test_the_preview_is_the_pdf_that_is_exported(user, tmp_path):
    pack = print_page(user, "barkmanns-corner")
    preview = user.page.preview
    user.sees(f"{len(page_texts(pack.pdf))} pages")
    user.qtbot.waitUntil(lambda: 0 in preview.drawn)
    assert preview.pages.count() == pack.pages and pack.pages - 1 not in preview.drawn
    preview.turn_to(pack.pages - 1)
    user.qtbot.waitUntil(lambda: pack.pages - 1 in preview.drawn)
    with user.answering(tmp_path / "night"):
        user.press("Export PDF…")
    assert (tmp_path / "night.pdf").read_bytes() == pack.pdf


@pytest.mark.slow
def test_picking_parts_and_single_cards(user):
    print_page(user, "baker-platoon")
    for name in ("Platoon sheet", "Baker 1", "Crew and upgrade cards"):
        tick(user, name)
    (page,) = page_texts(made(user).pdf)
    assert "21 POINTS" in page and "29 POINTS" not in page and "Superb Commander" in page
    for _ in range(2):
        tick(user, "Baker Platoon")
    user.sees("Nothing is chosen")
    assert not user.button("Export PDF…").isEnabled()
    user.press("Game night")
    assert made(user).pages == 2


@pytest.mark.slow
def test_another_players_file_joins_the_pack_with_their_name(user, tmp_path):
    print_page(user, "baker-platoon")
    with user.answering(written(tmp_path, platoon(["pershing"], name="Late arrivals"))):
        user.menu(user.page.contents.menu, "From files…")
    user.fill(user.page.contents.owner, "Bo & <Co>")
    cards = page_texts(made(user).pdf)[-1]
    assert "Baker 1" in cards and "Bo & <Co> · Late arrivals" in cards
    user.press("Remove")
    assert "Pershing" not in text_of(made(user).pdf)


def test_it_warns_first_of_an_illegal_list_and_of_missing_glyphs(user):
    print_page(user, platoon(["pershing"], ["pershing"], limit=50, name="戦車"))
    assert "is not legal" in user.screen and "cannot print these characters properly: 戦 車" in user.screen


@pytest.mark.slow
def test_the_language_is_its_own_and_the_printers_settings_are_kept(user):
    print_page(user, "baker-platoon")
    options_form = user.page.options_form
    user.choose(options_form.language, "Español")
    user.choose(options_form.sides, "Duplex, short edge")
    user.fill(options_form.backs_right, "1.5")
    user.press("Add a calibration sheet")
    assert "Calibración" in page_texts(made(user).pdf)[-1] and "6 pages, on 3 sheets" in user.screen
    assert "Iniciativa" not in text_of(print_page(user, "falke-platoon").pdf)
    assert (user.page.options_form.options.sides, user.page.options_form.options.offset) == ("short-edge", (1.5, 0))


@pytest.mark.slow
@pytest.mark.parametrize("stored", ["", "[1]", '{"paper": 3}', '{"card_size": [1, 1], "offset": [0, 0]}'])
def test_damaged_print_settings_are_the_usual_ones(user, stored):
    user.window.preferences._settings.setValue("printing", stored)
    assert user.window.preferences.printing._replace(paper="a4") == Options()


@pytest.mark.slow
def test_a_long_pack_can_be_cancelled_and_made_again(user):
    user.window.open_document(hulldown_scenarios.catalog())
    user.press("Print")
    user.press("Cancel")
    assert user.page.pack is None and "Cancelled" in user.screen
    user.press("Make it again")
    assert made(user).pages == 16


@pytest.mark.slow
def test_a_file_that_a_viewer_has_locked(user, tmp_path, monkeypatch):
    print_page(user, "baker-platoon")

    def locked(*_):
        raise PermissionError(13, "The process cannot access the file because it is being used by another process")

    monkeypatch.setattr(Path, "replace", locked)
    with user.answering(tmp_path / "open.pdf"):
        user.press("Export PDF…")
    assert "another program has it open; close it there" in user.screen
    assert not list(tmp_path.glob("*.pdf")) and not list(tmp_path.glob(".*.tmp"))


def test_the_calibration_switch_shows_its_option(qtbot):
    options_form = OptionsForm(Options(sides="long-edge", calibration=True))
    qtbot.addWidget(options_form)
    (switch,) = [box for box in options_form.findChildren(QCheckBox) if box.text() == "Add a calibration sheet"]
    assert switch.isChecked()


def test_a_picture_is_added_cropped_again_and_removed(user, tmp_path):
    def from_its_menu(name):
        panel = user.window.findChild(TankPanel)
        QTest.mouseClick(panel._more, LEFT)
        user.menu(panel.findChildren(QMenu)[-1], name)
        return next((dialog for dialog in panel.findChildren(CropDialog) if dialog.isVisible()), None)

    Image.new("RGB", (60, 60), "red").save(tmp_path / "mine.png")
    user.window.open_document(document(platoon(["m10"])))
    with user.answering(tmp_path / "mine.png"):
        from_its_menu("Picture…").accept()
    added = user.design.tanks[0]
    assert added.picture.startswith("data:image/jpeg;base64,") and (added.crop.y, added.crop.zoom) == (0.5, 1)
    dialog = from_its_menu("Crop the picture…")
    QTest.mousePress(dialog.view, LEFT, pos=QPoint(200, 100))
    QTest.mouseMove(dialog.view, QPoint(200, 142))
    QTest.mouseRelease(dialog.view, LEFT, pos=QPoint(200, 142))
    dialog.accept()
    assert user.design.tanks[0].crop.y == pytest.approx(0.4)  # a tenth of the photo's 420 pixels
    from_its_menu("Remove picture")
    assert user.design.tanks[0].picture is None and user.design.tanks[0].crop is None


@pytest.mark.slow
def test_it_asks_once_what_the_user_owns_and_the_answer_can_be_changed(user):
    print_page(user, "barkmanns-corner")
    for name in ("Model tanks", "Terrain", "Markers and arrows", "The critical deck", "Done"):
        user.press(name)
    assert made(user).pages <= 3
    assert "Paper tanks" not in text_of(print_page(user, "the-mill-pond").pdf)
    assert "Tick what you own" not in user.screen
    user.press("▸ What do you already have?")
    user.press("Model tanks")
    assert "Paper tanks" in text_of(made(user).pdf)


def test_the_paper_follows_the_printer_or_the_locale_until_one_is_picked(user, monkeypatch):
    def paper_with(printers, locale):
        monkeypatch.setattr(usual_paper, "_printers_paper", lambda: QPageSize(*printers))
        monkeypatch.setenv("LC_ALL", locale)
        return PrintPage(user.page._file, user.window.preferences).options_form.options.paper

    print_page(user, platoon(["m10"]))
    user.choose(user.page.options_form.ink, "Low ink")
    assert paper_with([], "es_CL.UTF-8") == paper_with([QPageSize.PageSizeId.Letter], "es_ES") == "letter"
    assert paper_with([], "en_GB") == paper_with([QPageSize.PageSizeId.A4], "en_US") == "a4"
    user.choose(user.page.options_form.paper, "Letter")
    assert paper_with([QPageSize.PageSizeId.A4], "en_GB") == "letter"
