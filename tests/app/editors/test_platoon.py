from PySide6.QtWidgets import QApplication, QLabel

from tests.app.user import CTRL, Key
from tests.reading_pdfs import text_of
from tests.samples import document, platoon


def build(user, *tanks, **fields):
    user.window.open_document(document(platoon(*tanks, **fields)))
    return user.page


def on_offer(builder):
    return [item.id for item in builder.catalog_list.list.listed]


def more_for_the_first_tank(user):
    user.press("Notes, picture and free slots")
    return QApplication.activePopupWidget()


def test_a_search_for_another_nations_tank_says_whose_it_is(user):
    builder = build(user, ["m10"])
    user.fill(builder.catalog_list.search, "tiger")
    assert on_offer(builder) == [] and "Tiger I is of another nation: Germany." in user.screen


def test_what_fits_in_the_last_points(user):
    builder = build(user, ["m10", "superb-commander"], limit=32)
    user.press("Only what fits in my last 15 points")
    assert on_offer(builder) == ["m10"]
    user.fill(builder.limit, "18")
    user.menu(more_for_the_first_tank(user), "+ Driver")
    assert on_offer(builder) == ["cunning-driver"]
    user.choose(builder.catalog_list.slot, "Commander")
    assert on_offer(builder) == [] and "Nothing matches" in user.screen


def test_only_slots_that_can_be_filled_are_offered(user):
    build(user, ["m10", "superb-commander", "boggs", "oller", "tool-kit"])
    menu = more_for_the_first_tank(user)
    texts = [action.text() for action in menu.actions()]
    menu.close()
    assert [text for text in texts if text.startswith("+")] == ["+ Ammo", "+ Armour", "+ Engine", "+ Doctrine"]


def test_sorting_and_searching_without_accents(user):
    builder = build(user, ["panther"], nation="germany")
    user.choose(builder.catalog_list.order, "Hull")
    assert on_offer(builder)[0] == "tiger-i"
    user.choose(builder.catalog_list.order, "Cheapest")
    assert on_offer(builder)[:3] == ["pak-wagen", "stug-g", "puma"]
    user.press("Add crew or upgrades")
    user.fill(builder.catalog_list.search, "SCHURZ")
    assert user.design.tanks[0].cards == ("schurzen",)


def test_duplicate_reorder_and_change_the_tank(user):
    builder = build(user, ["sherman-76", "hyper-velocity-shot"], ["m10"])
    start = user.design
    user.press("Duplicate")
    assert [tank.id for tank in user.design.tanks] == ["t1", "tank-1", "t2"]
    user.press("Move down")
    user.choose(builder.tanks.cards["tank-1"].type, "M36 Jackson")
    first = user.design.tanks[0]
    assert (first.id, first.type, first.cards) == ("tank-1", "m36-jackson", ("hyper-velocity-shot",))
    assert [issue.code for issue in builder.issues.issues] == ["card-not-allowed"]
    for _ in range(3):
        user.key(Key.Key_Z, CTRL)
    assert user.design == start


def test_the_preview_is_the_printed_card_and_follows_edits(user):
    builder = build(user, ["m10", "boggs"])
    user.menu(more_for_the_first_tank(user), "Notes, for its card")
    user.fill(builder.tanks.cards["t1"].notes, "Green <turret>")
    user.qtbot.waitUntil(lambda: bool(builder.preview.pdf) and "Green <turret>" in text_of(builder.preview.pdf))
    assert "ATTACK 6 (5+1)" in text_of(builder.preview.pdf) and not builder.preview.pixmap().isNull()


def test_a_collection_filters_the_catalog_and_is_remembered(user):
    builder = build(user, ["m10"])
    user.press("Collection…")
    for tank, count in (("m10", "1"), ("pershing", "2")):
        user.fill(user.top.counts[tank], count)
    user.press("OK")
    assert on_offer(builder) == ["pershing"] and user.window.preferences.collection == {"m10": 1, "pershing": 2}


def test_comparing(user):
    build(user, ["m10"])
    user.press("Compare…")
    for choice, name in zip(user.top.choices, ("Panther", "Tiger I", "M10"), strict=True):
        user.choose(choice, name)
    marked = [label.text() for label in user.visible(QLabel) if label.text().endswith(" ▲")]
    assert sorted(marked) == ["15 ▲", "2 ▲", "2 ▲", "4 ▲", "7 ▲", "8 ▲"]


def test_a_filter_may_take_away_the_current_row_just_after_another(user):
    shelf = build(user, ["m10", "superb-commander"], limit=32).catalog_list
    shelf.list.setCurrentRow(shelf.list.count() - 1)
    shelf.list.scheduleDelayedItemsLayout()  # as any change to the list leaves it
    shelf.affordable.click()
    assert on_offer(user.page) == ["m10"] and shelf.list.count() == 1
