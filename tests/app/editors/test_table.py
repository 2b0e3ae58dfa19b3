from math import dist
from random import Random

import pytest

import hulldown_scenarios
from hulldown_core.documents.reader import load
from hulldown_core.text import render
from tests.app.user import CTRL, LEFT, SHIFT, Key
from tests.samples import document, platoon, raw, slab, written

FARMHOUSE, BARN, COTTAGE = (640, 530), (733, 735), (392, 160)


def piece(user, name):
    return next((piece for piece in user.design.terrain if piece.id == name), None)


@pytest.fixture
def table(user):
    user.press("Barkmann's Corner")
    return user.page.table


def test_several_things_move_as_one_with_snapping_in_one_undo(user, table):
    user.click(FARMHOUSE)
    user.click(BARN, SHIFT)
    user.press("Snap")
    user.drag(FARMHOUSE, (612, 512))
    assert (piece(user, "farmhouse").point, piece(user, "barn").point) == ((610, 510), (703, 715))
    assert user.window.workspace.file.history.count() == 1
    user.click((670, 718), CTRL)
    assert table.select_tool.selection == ["farmhouse"]


def test_a_box_selects_and_align_lines_up(user, table):
    user.drag((560, 470), (800, 810))
    assert sorted(table.select_tool.selection) == ["barn", "farmhouse"]
    user.menu(table.toolbar.menu, "Align", "West edges")
    assert piece(user, "barn").shape.west == pytest.approx(591.5, abs=0.06)


def test_mirror_and_lock(user, table):
    user.click(BARN)
    user.key(Key.Key_R, CTRL)
    assert piece(user, "barn-1").pose == (167, 165, 190)
    user.click(BARN)
    user.key(Key.Key_L, CTRL)
    user.drag(BARN, (600, 600))
    user.key(Key.Key_Delete)
    assert piece(user, "barn").point == BARN and "locked in place" in user.screen


@pytest.mark.slow
def test_copy_and_paste_between_files_but_not_between_games(user, table):
    user.click(COTTAGE)
    user.key(Key.Key_C, CTRL)
    cottage = piece(user, "cottage")
    for kind in ("New skirmish mission", "New flick mission"):
        user.tab(user.window.tabs.tabBar(), 0)
        user.press(kind)
        user.click((20, 300))
        user.key(Key.Key_V, CTRL)
    assert user.window.workspaces[1].file.design.terrain == (cottage,) and "no pieces for this game" in user.screen


def test_drawing_an_outline_and_reshaping_it(user):
    user.press("New skirmish mission")
    user.press("Snap")
    user.press("Draw")
    for corner in ((300, 300), (500, 300), (500, 500), (300, 300)):
        user.click(corner)
    assert user.design.terrain[0].shape.points == ((300, 300), (500, 300), (500, 500))
    user.press("Reshape")
    user.drag((400, 400), (300, 500))
    assert user.design.terrain[0].shape.points == ((300, 300), (500, 300), (500, 500), (300, 500))
    square = user.design
    user.drag((300, 500), (600, 400))  # it would cross itself
    assert user.design is square
    user.click((500, 300))
    user.key(Key.Key_Delete)
    assert user.design.terrain[0].shape.points == ((300, 300), (500, 500), (300, 500))


def test_measuring(user, table):
    user.press("Snap")
    user.press("Measure")
    user.drag((100, 100), (400, 500))
    user.view.grab()
    assert user.view.tool.reading == "50\xa0cm at 53°" and not user.window.workspace.file.modified


@pytest.mark.slow
def test_objectives_zones_and_placed_tanks(user, table):
    markers = user.page.markers.menu()
    for path, centimetres in (
        (["Objective"], "45.0"),
        (["Germans", "Deployment zone"], "20.0"),
        (["Americans", "Place Able 1"], "10.0"),
    ):
        user.menu(markers, *path)
        user.fill(table.inspector.x_field, centimetres)
    germans, americans = user.design.sides
    assert user.design.mission.objectives[0].x == 450 and americans.placed["able-1"].x == 100
    assert sorted({x for x, _ in germans.zone}) == [80, 320]
    user.view.setFocus()
    user.key(Key.Key_Delete)
    assert user.design.sides[1].placed == {}


def test_flags_and_territories_are_dragged(user):
    user.press("Flags at Teatime")
    user.drag((400, 130), (340, 130))
    user.drag((40, 140), (40, 200))
    red = user.design.sides[0]
    assert dist(red.flag.point, (340, 130)) < 3 and red.territory[0][1] == pytest.approx(60, abs=3)


def test_dealing_a_table_is_previewed_and_is_one_edit(user, table):
    user.press("Deal a table…")
    user.fill(user.top.seed, "4")
    user.qtbot.waitUntil(user.top.keep.isEnabled, timeout=8000)
    user.press("Use this table")
    assert len(user.design.terrain) == 6
    assert table.issues.issues == []
    assert user.window.workspace.file.history.count() == 1


@pytest.mark.slow
def test_overlays(user, table):
    overlay = user.page.overlay
    for name in ("Fire lanes", "Reach by turn: first side", "Sight and cover from a point"):
        user.choose(overlay.choice, name)
        user.qtbot.waitUntil(lambda: overlay.survey is not None, timeout=8000)
        user.view.grab()
    user.click((640, 440))
    user.qtbot.waitUntil(lambda: overlay.survey is not None, timeout=8000)
    assert (overlay.survey.cells[650, 630], overlay.survey.cells[650, 370]) == (2, 0)


def test_a_custom_mission_is_built_from_parts_and_worded_from_them(user, table):
    editor = user.page
    user.choose(editor.mission, "Custom mission")
    user.menu(editor.markers.menu(), "Goal zone")
    user.tab(editor.tabBar(), 3)
    germans, americans = editor.rules.sides
    user.menu(americans.conditions.add.menu(), "Leave by a zone")
    user.fill(americans.conditions.forms[0].fields["tanks"], "2")
    user.menu(germans.conditions.add.menu(), "Destroy a tank")
    user.choose(germans.conditions.forms[0].fields["tank"], "Able 2")
    user.fill(germans.conditions.forms[0].fields["points"], "3")
    user.fill(americans.arrivals.widgets[1], "2")
    user.fill(editor.rules.house_rules.fields["arrow_length"], "12")
    for words in (
        "Americans: win by leaving by Zone 1 with 2 tanks.",
        "3 victory points, once, for destroying Able 2",
        "12\xa0cm",
    ):
        assert words in editor.rules.wording.text()
    assert user.design.sides[1].reinforcements == {"able-2": 2}


def test_players_join_teams(user):
    user.press("Four Corners")
    user.tab(user.page.tabBar(), 1)
    for index in (0, 2):
        user.fill(user.page.rules.sides[index].player.fields["team"], "us")
    assert [side.team for side in user.design.sides] == ["us", None, "us", None]


def test_a_platoon_follows_its_file_or_is_left_to_the_players(user, tmp_path):
    user.window.open_path(written(tmp_path, raw("skirmish")))
    user.tab(user.page.tabBar(), 2)
    side = user.page.currentWidget()
    with user.answering(written(tmp_path, platoon(["m10"]), "mine.json")):
        user.menu(side.ready_made.menu(), "From a file…")
    written(tmp_path, platoon(), "mine.json")
    user.menu(side.ready_made.menu(), "Update from its file")
    user.tab(user.page.tabBar(), 0)
    assert user.design.sides[1].platoon_file == "mine.json" and "1 step to go" in user.screen
    user.tab(user.page.tabBar(), 2)
    user.press("Players bring their own")
    user.tab(user.page.tabBar(), 0)
    assert "✓ Legal" in user.screen


@pytest.mark.slow
def test_a_random_sequence_of_edits_undoes_to_the_start_and_redoes_to_the_end(user, table, tmp_path):
    random = Random(8)
    start = user.design
    file = user.window.workspace.file

    def somewhere():
        return random.uniform(50, 850), random.uniform(50, 850)

    def keys(*pressed):
        user.click(random.choice(user.design.terrain).point)
        user.key(*pressed)

    edits = [
        lambda: user.drag(random.choice(user.design.terrain).point, somewhere()),
        lambda: user.press(random.choice(["Building", "Woods", "Water"])),
        lambda: keys(random.choice([Key.Key_Q, Key.Key_Up, Key.Key_Delete])),
        lambda: keys(random.choice([Key.Key_D, Key.Key_R, Key.Key_L]), CTRL),
        lambda: user.menu(user.page.markers.menu(), random.choice(["Objective", "Goal zone"])),
    ]
    for _ in range(40):
        random.choice(edits)()
    end = user.design
    steps = file.history.count()
    assert steps > 25 and file.modified
    for _ in range(steps):
        user.press("Undo")
    assert user.design == start and not file.modified
    for _ in range(steps):
        user.press("Redo")
    file.save(tmp_path / "end.json")
    assert user.design == end == load(tmp_path / "end.json").changed(catalog=None)


def test_clicking_an_issue_goes_to_its_cause(user):
    fields = raw("skirmish") | {"terrain": [slab("lake", 250, 250, 650, 650, kind="water")]}
    fields["sides"][1]["platoon"]["tanks"][1]["cards"] = ["schurzen"]
    user.window.open_document(document(fields))
    editor = user.page
    issues = editor.table.issues

    def click(code):
        user.qtbot.waitUntil(lambda: code in [issue.code for issue in issues.issues], timeout=8000)
        item = issues.list.item([issue.code for issue in issues.issues].index(code))
        issues.list.scrollToItem(item)
        user.qtbot.mouseClick(issues.list.viewport(), LEFT, pos=issues.list.visualItemRect(item).center())

    click("objective-unreachable")
    assert editor.table.select_tool.selection == ["objective:A"]
    click("wrong-nation")
    assert [panel.property("role") for panel in editor.currentWidget().builder.tanks.cards.values()] == [
        "card",
        "chosen",
    ]


def test_a_team_mates_tank_is_not_offered_for_destroying(user):
    corners = hulldown_scenarios.example("four-corners")
    sides = [side.changed(team=team) for side, team in zip(corners.sides, "abab", strict=True)]
    user.window.open_document(corners.changed(sides=sides, mission=corners.mission.changed(type="custom")))
    user.tab(user.page.tabBar(), user.page.count() - 1)
    conditions = user.page.rules.sides[0].conditions
    user.menu(conditions.add.menu(), "Destroy a tank")
    field = conditions.forms[0].fields["tank"]
    labels = user.design.tank_labels()
    enemies = [render(label, "en", "cm") for side in (1, 3) for label in labels[side].values()]
    assert [field.itemText(index) for index in range(field.count())] == enemies
