"""From the Home page to the printed pack, in one sitting."""

from math import dist

import pytest
from PySide6.QtGui import QColor

from hulldown_app.canvas.grip import handle
from hulldown_app.widgets import theme
from hulldown_core.documents.reader import load
from tests.app.user import CTRL, Key
from tests.reading_pdfs import page_texts


@pytest.mark.slow
def test_build_lay_out_play_flick_and_print(user, tmp_path):
    def home():
        user.tab(user.window.tabs.tabBar(), 0)

    def barn():
        return next(piece for piece in user.design.terrain if piece.id == "barn")

    # 1. The Home page.
    assert all(words in user.screen for words in ("New platoon", "Recent files", "Barkmann's Corner"))
    assert user.button("Open a file…").isEnabled()

    # 2. A platoon, checked as it is built.
    user.press("New platoon")
    builder = user.page
    assert "Build your platoon" in user.screen and "Not legal" not in user.screen
    user.fill(builder.name, "Dog <Platoon> & Co")
    user.pick(builder.catalog_list, "Sherman (76mm)")
    user.pick(builder.catalog_list, "Sherman (76mm)")
    user.sees("50 of 50 points: 0 left")
    user.press("Add crew or upgrades")
    user.fill(builder.catalog_list.search, "tool kit")
    user.sees("51 of 50 points: 1 over")
    assert builder.issues.verdict.text() == "✗ Not legal: 1 error"
    bar = builder.bar.grab().toImage()
    assert bar.pixelColor(bar.width() - bar.height(), bar.height() // 2) == QColor(theme.shades().error)  # to its end
    user.press("Remove Tool Kit")
    assert builder.issues.verdict.text() == "✓ Legal"

    # 3. The table: zoom, drag with live issues, rotate, undo, save and reopen.
    home()
    user.press("Barkmann's Corner")
    issues, scale = user.page.table.issues, user.view.scale
    user.wheel((733, 735), 2)
    assert user.view.scale == pytest.approx(scale * 1.25**2)
    with user.dragging((733, 735), (660, 640)):
        assert "Farmhouse and Barn are only" in issues.list.item(0).text()
    assert dist(barn().point, (660, 640)) < 3
    user.key(Key.Key_Z, CTRL)
    assert barn().point == (733, 735) and issues.verdict.text() == "✓ Legal"
    user.drag(handle(user.view, barn().pose, barn().outline), (733, 830))
    assert barn().heading == 90
    with user.answering(tmp_path / "corner"):
        user.key(Key.Key_S, CTRL)
    user.key(Key.Key_W, CTRL)
    home()
    user.press("corner.json")
    assert barn().heading == 90 and user.design == load(tmp_path / "corner.json")

    # 4. A whole turn: deploy, move, shoot with seeded dice, Command.
    user.press("Play")
    table = user.sandbox
    user.fill(table.controls.seed, "5")
    for spot in ((500, 60), (560, 60), (500, 840)):
        user.click(spot)
        user.press("Place it here")
    user.sees("Able 1: move 1 of 2.")
    user.drag((500, 60), (500, 400))
    user.sees("The arrow does not reach that far.")
    user.key(Key.Key_Return)
    assert dist(table.position.tanks[1].pose.point, (500, 157)) < 3
    for choice in ("Stop here", "Stay here", "Stay here"):
        user.press(choice)
    user.sees("Choose a target for Panther 424.")
    user.point_at((500, 157))
    user.sees("Panther 424 at Able 1")
    user.sees("Mean damage")
    assert "5 attack dice" in user.screen and "2 defence dice" in user.screen
    user.click((500, 157))
    user.take_defaults_until(lambda: table.position.turn == 2)
    log = table.log.toPlainText()
    assert all(words in log for words in ("Panther 424 shoots at Able 1.", "Attack dice", "Command", "Turn 2"))
    assert not user.window.workspace.file.modified

    # 5. A flick: pull back, release, watch, and read the ruling.
    home()
    user.press("Breakfast Duel")
    user.press("Play")
    user.seat(hands=["Perfect"])
    user.press("Practice shots")
    user.drag((180, 70), (30, 70))
    user.sees("Red 2 is a casualty, knocked out by a direct hit from Red 1.")

    # 6. One PDF, with the mission sheet and the cards.
    user.tab(user.window.tabs.tabBar(), 2)
    user.press("Print")
    user.sees("pages, on")
    with user.answering(tmp_path / "pack"):
        user.press("Export PDF…")
    sheet, _, cards, *_ = page_texts(tmp_path / "pack.pdf")
    assert all(words in sheet for words in ("Barkmann's Corner", "Scale 1:8", "Barn (Building)", "Coutances"))
    assert cards.startswith("Panther Germany · 4 crew slots 40 POINTS")
    assert all(words in cards for words in ("Panther 424", "Ernst Barkmann", "Able 1", "Able 2"))
