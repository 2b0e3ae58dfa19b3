"""The palette, lines, bridges and a club's own terrain, by mouse and keys."""

from math import dist

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from hulldown_core.documents.catalog import OwnTerrain
from hulldown_core.documents.reader import load
from tests.app.user import CTRL, LEFT, Key


@pytest.fixture
def table(user):
    user.press("New skirmish mission")
    user.press("Snap")
    return user.page.table


def draw(user, kind, *points):
    user.press(kind)
    for point in (*points, points[-1]):
        user.point_at(point)
        user.click(point)


def carry(user, name, point, on_the_way=lambda: None):
    tile = user.button(name)
    end = tile.mapFromGlobal(user.view.mapToGlobal(user.at(point)))
    QTest.mousePress(tile, LEFT)
    QTest.mouseMove(tile, end)
    user.view.grab()
    on_the_way()
    QTest.mouseRelease(tile, LEFT, pos=end)


@pytest.mark.parametrize(("mission", "name"), [("New skirmish mission", "Hill"), ("New flick mission", "Book")])
def test_a_piece_is_dragged_from_the_palette_and_cut_and_pasted(user, mission, name):
    user.press(mission)
    carry(user, name, (-15, 300))
    carry(user, name, (250, 300), on_the_way=lambda: user.key(Key.Key_Escape))
    assert user.design.pieces == ()
    carry(user, name, (250, 300))
    (piece,) = user.design.pieces
    assert dist(piece.point, (250, 300)) < 3
    user.key(Key.Key_X, CTRL)
    assert user.design.pieces == ()
    user.key(Key.Key_V, CTRL)
    assert user.design.pieces == (piece,)


def test_a_line_stays_a_line(user, table):
    def points():
        (wall,) = user.design.terrain
        return wall.pose.place(wall.line)

    draw(user, "Wall", (200, 300), (600, 300))
    user.fill(table.inspector.own_fields.line_width, "2")
    assert (user.design.terrain[0].shape.south, user.design.terrain[0].shape.north) == (290, 310)
    user.press("Edit its points")
    user.drag((400, 300), (400, 500))
    user.drag((600, 300), (700, 500))
    assert points() == ((200, 300), (400, 500), (700, 500))
    user.click((200, 300))
    user.key(Key.Key_Delete)
    assert points() == ((400, 500), (700, 500))
    user.press("Undo")
    user.view.grab()
    assert len(points()) == 3


def test_a_road_over_a_river_offers_a_bridge_whichever_comes_last(user, table):
    draw(user, "Road", (300, 0), (300, 900))
    draw(user, "River", (-10, 450), (910, 450))
    user.press("Add a bridge")
    draw(user, "Road", (700, 0), (700, 900))
    user.press("Add a ford")
    crossings = [(piece.kind, piece.point) for piece in user.design.terrain if not piece.line]
    assert crossings == [("bridge", pytest.approx((300, 450), abs=4)), ("ford", pytest.approx((700, 450), abs=4))]
    user.click((100, 450))
    assert "cannot cross" not in user.screen
    user.drag((100, 450), (100, 700))
    assert "cannot cross" in user.screen and user.button("Add bridges")


def test_an_accepted_spacing_is_quiet_until_it_is_taken_back(user, table):
    def warned():
        return "terrain-too-close" in [issue.code for issue in table.issues.issues]

    carry(user, "Building", (400, 400))
    carry(user, "Building", (520, 400))
    assert warned()
    user.press("Accept the spacing")
    assert not warned()
    user.menu(user.page.spacing.accepted.menu(), "Warn again about Building 1")
    assert warned()


@pytest.mark.slow
def test_own_terrain_is_on_the_palette_of_later_files_until_it_is_removed(user, table):
    carry(user, "Building", (400, 400))
    user.press("Save to my terrain")
    user.top.form.name.setFocus()
    user.type("Mill")
    user.press("Blocks sight")
    user.press("Save")
    user.tab(user.window.tabs.tabBar(), 0)
    user.press("New skirmish mission")
    user.press("Mill")
    kind = user.design.terrain[0].kind_in(user.design.catalog)
    assert (kind.blocks_sight, kind.gives_cover, kind.passable) == (False, True, False)
    user.press("Change or remove Mill")
    user.fill(user.top.form.name, "Old mill")
    assert user.design.catalog.terrain[0].name == "Old mill"
    user.tab(user.window.tabs.tabBar(), 1)
    user.press("Change or remove Old mill")
    with user.answering(QMessageBox.StandardButton.Ok):
        user.press("Remove")
    assert "Old mill" not in user.screen and not user.window.preferences.club_catalog.read().terrain


def test_half_a_river_drawn_to_the_centre_meets_its_mirror_image(user):
    user.press("New skirmish mission")
    draw(user, "River", (0, 300), (250, 350), (456, 445))
    user.key(Key.Key_R, CTRL)
    assert [river.pose.place(river.line)[-1] for river in user.design.terrain] == [
        pytest.approx((450, 450), abs=0.1)
    ] * 2


@pytest.mark.slow
def test_a_new_kind_is_made_and_changed_from_a_campaigns_mission(user, tmp_path):
    user.press("New skirmish campaign")
    user.menu(user.page.menu, "A blank table")
    user.press("Open its table")
    user.press("New kind…")
    user.fill(user.top.form.name, "Smoke")
    user.press("Smoke")
    user.press("Change or remove Smoke")
    user.press("Gives cover")
    user.press("Save")
    assert "from the catalog" not in user.screen
    user.window.workspace.file.save(tmp_path / "kursk.json")
    campaign = load(tmp_path / "kursk.json")
    (smoke,) = campaign.missions[0].scenario.terrain
    kind = smoke.kind_in(campaign.catalog)
    assert (kind.name, kind.blocks_sight, kind.gives_cover) == ("Smoke", True, False)


@pytest.mark.slow
def test_a_table_is_dealt_from_as_many_pieces_as_one_says_one_owns(user, table):
    club = user.window.preferences.club_catalog
    club.add("terrain", OwnTerrain(id="barn", name="Barn", like="building"))
    user.press("Deal a table…")
    user.choose(user.top.options.source, "My terrain")
    user.sees("needs pairs")
    user.fill(user.top.options.counts["barn"], "4")
    user.qtbot.waitUntil(user.top.keep.isEnabled, timeout=8000)
    user.press("Use this table")
    assert [piece.kind for piece in user.design.terrain] == ["barn"] * 4 and club.read().terrain[0].owned == 4
