"""One page of rules for each game."""

from functools import partial

from reportlab.platypus import Flowable

from hulldown_core.art.paths import Path, rounded
from hulldown_core.documents import FlickScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.text import msg
from hulldown_printables.ink import INK, PALE
from hulldown_printables.pen import Pen
from hulldown_printables.quick_reference import QuickReference, RuleTopic, flick_rules, skirmish_rules
from hulldown_printables.sheets.diagrams import Diagram
from hulldown_printables.sheets.page_frame import MARGIN
from hulldown_printables.sheets.sheet import Sheet, on_one_page

DIAGRAMS_HEIGHT = 33.0


def skirmish_reference(pen: Pen, rules: HouseRules, catalog: Catalog) -> None:
    on_one_page(pen, partial(_compose, skirmish_rules(rules, catalog), 1.06))


def flick_reference(pen: Pen, scenario: FlickScenario) -> None:
    on_one_page(pen, partial(_compose, flick_rules(scenario), 1.4))


def _compose(rules: QuickReference, enlargement: float, pen: Pen, squeeze: float) -> None:
    title, game = msg("Quick reference"), rules.game
    bookmark = msg("{a} · {b}", a=title, b=game.name)
    sheet = Sheet(pen, title, game.name, game.credit, [], squeeze * enlargement, bookmark=bookmark)
    _lay_out(sheet, rules.diagrams, _flowing(sheet, rules.turn), _flowing(sheet, rules.lists))


def _flowing(sheet: Sheet, topics: list[RuleTopic]) -> list[Flowable]:
    story: list[Flowable] = []
    for topic in topics:
        if topic.terms:
            story += sheet.glossary(topic.title, topic.terms)
        elif topic.numbered:
            story += sheet.steps(topic.title, topic.lines)
        else:
            story += sheet.section(topic.title, topic.lines)
    return story


def _lay_out(sheet: Sheet, diagrams: list[Diagram], turn: list[Flowable], lists: list[Flowable]) -> None:
    """The diagrams across the top, the turn down the left, and the lists down the right."""
    bottom = sheet.top - DIAGRAMS_HEIGHT
    _draw_diagrams(sheet, diagrams, bottom)
    left, right = sheet.columns(bottom - 3)
    rest = sheet.flow(turn, [left])
    if rest and sheet.pen.dry:  # the turn reads best in one column, so this counts as not fitting
        sheet.pen.turn_page()
    sheet.finish([*rest, *lists], [right], columns_overleaf=2)


def _draw_diagrams(sheet: Sheet, diagrams: list[Diagram], bottom: float) -> None:
    pen = sheet.pen
    gap = 3
    width = (sheet.width - gap * (len(diagrams) - 1)) / len(diagrams)
    for index, (caption, drawing) in enumerate(diagrams):
        x = MARGIN + index * (width + gap)
        middle = x + width / 2
        pen.draw([Path(rounded(x, bottom, x + width, sheet.top, 1.5), PALE)])
        pen.stamp_within(drawing, (middle, bottom + DIAGRAMS_HEIGHT / 2 + 2.5), width - 6, DIAGRAMS_HEIGHT - 10)
        pen.write(caption, middle, bottom + 2.2, 8, INK, bold=True, align="centre", within=width - 4)
