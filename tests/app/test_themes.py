from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QStyle, QStyleOptionButton

import hulldown_scenarios
from hulldown_app.campaigns.design.chart_view import ChartView
from hulldown_app.lab.heat_maps import HeatMaps
from hulldown_app.widgets import theme
from hulldown_core.art.colours import contrast
from hulldown_core.art.markers import liveries
from hulldown_core.art.paths import GRASS
from hulldown_core.art.scene import Scene
from hulldown_core.simulation.tally import CELLS

both_themes = pytest.mark.parametrize("name", ["light", "dark"])
MARK = 3  # the contrast that WCAG 2 asks of a control's state


def colours(image):
    return Counter(image.pixelColor(x, y).name() for x in range(image.width()) for y in range(image.height()))


def edge(widget):
    """The pixels down its left side, as its window shows them."""
    strip = widget.rect()
    if hasattr(widget, "tabRect"):
        strip = widget.tabRect(widget.currentIndex())
    strip.setWidth(3)
    image = widget.window().grab(strip.translated(widget.mapTo(widget.window(), widget.rect().topLeft()))).toImage()
    return [image.pixelColor(x, y).name() for x in range(image.width()) for y in range(image.height())]


@pytest.mark.slow
@both_themes
def test_each_kind_of_control_shows_that_it_has_the_focus(user, name):
    user.window.prefer("theme", name)
    seen = set()
    for example, stage in (("breakfast-duel", "Play"), ("baker-platoon", "Edit"), ("the-kitchen-wars", "Edit")):
        user.window.open_document(hulldown_scenarios.example(example))
        user.press(stage)
        for _ in range(45):
            user.key(Qt.Key.Key_Tab)
            control = QApplication.focusWidget()
            kind = (type(control), control.property("role"))
            if kind in seen:
                continue
            seen.add(kind)
            focused = edge(control)
            control.clearFocus()
            changed = sum(contrast(*pair) >= MARK for pair in zip(focused, edge(control), strict=True))
            assert changed >= len(focused) / 5, kind
            control.setFocus()
    assert len(seen) > 12


@both_themes
def test_every_sides_colour_can_be_read_on_a_card(user, name):
    theme.dress(name)
    for livery in liveries(["red", "blue", "green", "yellow"]):
        assert contrast(theme.legible(livery.colour), theme.shades().panel) >= 4.5


@both_themes
def test_a_ticked_box_has_a_tick(user, name):
    theme.dress(name)
    box = QCheckBox("", user.window, checked=True)
    box.resize(box.sizeHint())
    option = QStyleOptionButton()
    option.initFrom(box)
    inside = box.style().subElementRect(QStyle.SubElement.SE_CheckBoxIndicator, option, box).adjusted(2, 2, -2, -2)
    found = colours(box.grab(inside).toImage())
    ((fill, _),) = found.most_common(1)
    assert sum(count for colour, count in found.items() if contrast(colour, fill) >= MARK) >= 10


def test_the_campaign_chart_is_dark_in_the_dark_theme_and_can_be_read(user):
    theme.dress("dark")
    view = ChartView(hulldown_scenarios.example("the-kitchen-wars"), editable=True)
    user.qtbot.addWidget(view)
    view.resize(300, 300)
    (ground, _), (box, _) = colours(view.grab().toImage()).most_common(2)
    assert contrast(ground, "#000000") < 2 and contrast(box, "#000000") < 2.5
    assert all(contrast(label.colour, box) >= 4.5 for label in view.chart.labels if label.room)


@both_themes
def test_sides_that_share_a_cell_each_show_on_a_heat_map(user, name):
    theme.dress(name)
    maps = HeatMaps()
    user.qtbot.addWidget(maps)
    maps.resize(600, 600)
    sides = liveries(["red", "blue", "green"])
    maps.display(Scene(700, 700, GRASS, [], []), {(side, 0, 0): 9 for side in range(3)}, "RBG", sides)
    image = maps.grab().toImage()
    for side, livery in enumerate(sides):
        place = maps.place_of(side)
        half_cell = place.width() / CELLS / 2
        spot = image.pixelColor(int(place.left() + half_cell), int(place.bottom() - half_cell))
        assert spot.name() == theme.legible(livery.colour)
