import csv
from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

import hulldown_scenarios
from hulldown_core.documents.reader import load
from tests.app.user import CTRL, LEFT, PLAIN, SHIFT, Key
from tests.samples import DATA, document, platoon, raw, slab, written

OVER_THE_LIMIT = platoon(("panther", "superb-commander"), ("panzer-iv",), nation="germany", limit=50)


def finished_dialog(user):
    user.qtbot.waitUntil(lambda: not user.top.job.busy, timeout=20_000)
    return user.top


def drop(user, *paths):
    data, copy = QMimeData(), Qt.DropAction.CopyAction
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    QApplication.sendEvent(user.window, QDragEnterEvent(QPointF(9, 9), copy, data, LEFT, PLAIN))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(9, 9), copy, data, LEFT, PLAIN))


@pytest.mark.slow
def test_paste_a_list_settle_a_doubt_and_copy_it_back(user):
    QApplication.clipboard().setText("Able, US, 50 pts\n2x Sherman\nLooking forward to it, see you all there!")
    user.key(Key.Key_V, CTRL)
    finished_dialog(user)
    assert "could be Sherman (75mm) or Sherman (76mm)" in user.screen and "Skipped (1)" in user.screen
    user.press("Sherman (75mm)")
    finished_dialog(user)
    user.press("Import")
    assert [tank.type for tank in user.design.tanks] == ["sherman-75"] * 2 and user.window.workspace.file.modified
    first = user.design
    user.key(Key.Key_C, CTRL | SHIFT)
    user.key(Key.Key_V, CTRL | SHIFT)
    finished_dialog(user)
    user.press("Import")
    assert user.design == first and len(user.window.workspaces) == 2


@pytest.mark.slow
def test_dropped_files_are_opened_or_previewed_and_a_fault_imports_nothing(user, tmp_path):
    drop(user, DATA / "platoon.json")
    assert user.window.workspace.file.path == DATA / "platoon.json"
    (tmp_path / "a.ros").write_text("<roster/>")
    drop(user, DATA / "tanks.csv", DATA / "cards.csv", tmp_path / "a.ros")
    finished_dialog(user)
    assert "this is a roster" in user.screen and not user.button("Import").isEnabled()
    remove_buttons = [button for button in user.visible(type(user.button("Import"))) if button.text() == "✕"]
    remove_buttons[-1].click()
    finished_dialog(user)
    assert "27 tanks, 77 cards" in user.screen
    user.press("Import")
    assert len(user.design.cards) == 77


@pytest.mark.slow
def test_share_a_table_and_a_list(user, tmp_path):
    user.window.open_document(document(raw("skirmish")))
    user.press("Share…")
    user.fill(finished_dialog(user).scale, "254")
    user.fill(user.top.scale, "127")
    finished_dialog(user)
    with user.answering(tmp_path / "table"):
        user.press("Save…")
    assert Image.open(tmp_path / "table.png").size == (4500, 4500)
    user.choose(user.top.way, "A list, as Markdown")
    finished_dialog(user)
    user.press("Copy")
    assert "- **Panther**" in QApplication.clipboard().text()


def test_import_and_export_on_the_command_line(hulldown, tmp_path):
    listed, out = tmp_path / "mi lista ñ.txt", tmp_path / "out.json"
    hulldown("export", DATA / "platoon.json", "--as", "text", "--lang", "es", "-o", listed)
    assert hulldown("import", listed, "-o", out, "--json") == {"kind": "platoon", "legal": True, "notes": []}
    assert [(t.type, list(t.cards)) for t in load(out).tanks] == [
        (t["type"], t["cards"]) for t in raw("platoon")["tanks"]
    ]
    listed.write_text("Panter")
    assert "Did you mean Panther" in hulldown("import", listed, "-o", out, status=1)
    assert load(out).tanks[0].type == "Panter"
    assert "would replace" in hulldown("import", listed, "-o", listed, status=2) and listed.read_text() == "Panter"
    assert "import it by itself" in hulldown("import", listed, DATA / "tanks.csv", "-o", out, status=2)
    hulldown("export", "--as", "csv", "-o", tmp_path / "all.csv")
    hulldown("import", tmp_path / "all.csv", "-o", out)
    assert hulldown("catalog", out, "--json") == hulldown("catalog", "--json")
    assert "only as" in hulldown("export", "breakfast-duel", "--as", "text", "-o", listed, status=2)
    assert "from 1 to" in hulldown("export", "breakfast-duel", "--as", "png", "--scale", 9999, "-o", listed, status=2)


@pytest.mark.parametrize("form", ["text", "markdown", "csv", "svg"])
def test_every_export_of_a_list_over_its_limit_says_so(hulldown, tmp_path, form):
    scenario = raw("skirmish")
    scenario["sides"][0]["platoon"] = {key: OVER_THE_LIMIT[key] for key in ("nation", "limit", "tanks")}
    hulldown(
        "export",
        written(tmp_path, scenario if form == "svg" else OVER_THE_LIMIT),
        "--as",
        form,
        "--bare",
        "-o",
        tmp_path / "out",
    )
    text = (tmp_path / "out").read_text("utf-8-sig")
    assert "NOT LEGAL" in text and "51 points is 1 over the limit of 50" in text
    if form == "csv":
        assert sum(int(row["points"] or 0) for row in csv.DictReader(text.splitlines())) == 51


def test_a_tables_picture_is_to_scale_and_keeps_names_as_text(hulldown, tmp_path):
    scenario = raw("skirmish") | {"name": "<b>A & B\x01", "table": {"width": 1200, "depth": 900}}
    file = written(tmp_path, scenario | {"terrain": [slab("barn", 800, 600, 1000, 700, kind="building")]})
    assert "2400 × 1800" in hulldown("export", file, "--as", "png", "--scale", 50.8, "--bare", "-o", tmp_path / "t.png")
    image = Image.open(tmp_path / "t.png")
    across = [x / 2 for x in range(1400, 2400) if image.getpixel((x, 500)) != image.getpixel((1, 1))]
    assert (across[0], across[-1]) == pytest.approx((800, 1000), abs=1.5) and round(image.info["dpi"][0]) == 51
    hulldown("export", file, "--as", "svg", "-o", tmp_path / "t.svg")
    root = ElementTree.parse(tmp_path / "t.svg").getroot()
    assert (root.get("width"), root.get("viewBox")) == ("1200mm", "0 0 1200 900")
    assert any(text.text.endswith("· <b>A & B") for text in root.findall("{*}text"))
    assert any("800.00,300.00" in shape.get("points") for shape in root.findall("*/{*}polygon"))


def test_a_tables_scale_is_a_round_figure_in_the_chosen_unit(hulldown, tmp_path):
    file = written(tmp_path, raw("skirmish") | {"table": {"width": 1219.2, "depth": 914.4}})
    hulldown("export", file, "--as", "svg", "--unit", "in", "-o", tmp_path / "t.svg")
    assert ">4 in · Table 48 in × 36 in" in (tmp_path / "t.svg").read_text("utf-8")


@pytest.mark.slow
def test_cards_as_one_sheet_or_singly_marked_if_illegal(hulldown, tmp_path):
    hulldown(
        "export", written(tmp_path, OVER_THE_LIMIT), "--as", "png", "--singly", "--scale", 254, "-o", tmp_path / "c.png"
    )
    hulldown("export", written(tmp_path, OVER_THE_LIMIT), "--as", "png", "--scale", 254, "-o", tmp_path / "sheet.png")
    cards, sheet = [Image.open(tmp_path / f"c-{n}.png") for n in (1, 2, 3)], Image.open(tmp_path / "sheet.png")
    assert cards[0].size == (630, 880) and sheet.size == (1890, 880)
    assert sheet.crop((630, 0, 1260, 880)).tobytes() == cards[1].tobytes()
    alarm = (0xB3, 0x26, 0x1E)
    assert all(alarm in {colour for _, colour in card.getcolors(10**6)} for card in cards)
    hulldown("export", written(tmp_path, OVER_THE_LIMIT | {"limit": 51}), "--as", "png", "-o", tmp_path / "legal.png")
    assert alarm not in {colour for _, colour in Image.open(tmp_path / "legal.png").getcolors(10**6)}


@pytest.mark.slow
def test_a_campaigns_open_mission_can_be_shared(user):
    user.window.open_document(campaign := hulldown_scenarios.example("the-kitchen-wars"))
    user.press("Share…")
    assert finished_dialog(user).exported.files[0].startswith(b"<!doctype html>")
    assert "The story so far" in user.top.text.toPlainText()
    user.press("Close")
    user.page.open_mission(campaign.missions[0].id)
    user.press("Share…")
    assert finished_dialog(user).exported.files[0].startswith(b"\x89PNG")
