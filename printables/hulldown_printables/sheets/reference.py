"""One page of rules for each game."""

from reportlab.platypus import Flowable

from hulldown_core.art.paths import Path, rounded
from hulldown_core.documents import FlickScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.flick import missions as flick_missions
from hulldown_core.flick import reference as flick
from hulldown_core.games import FLICK, SKIRMISH
from hulldown_core.skirmish import reference as skirmish
from hulldown_core.skirmish import wording
from hulldown_core.skirmish.keywords import KEYWORDS, keyword_name, keyword_rule
from hulldown_core.terrain import TERRAIN_KINDS
from hulldown_core.text import Message, msg
from hulldown_printables.ink import OLIVE, PALE
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.diagrams import Diagram, flick_diagrams, skirmish_diagrams
from hulldown_printables.sheets.sheet import MARGIN, Sheet, on_one_page

DIAGRAMS_HEIGHT = 33.0


def skirmish_reference(pen: Pen, rules: HouseRules, catalog: Catalog) -> None:
    def compose(pen: Pen, squeeze: float) -> None:
        sheet = _sheet(pen, SKIRMISH.name, SKIRMISH.credit, squeeze * 1.06)
        turn = [
            *sheet.section(msg("Set-up"), skirmish.set_up(rules)),
            *sheet.section(msg("1. Movement"), skirmish.movement(rules)),
            *sheet.section(msg("2. Shooting"), skirmish.aiming(rules)),
            *sheet.steps(msg("The dice of a shot"), skirmish.dice(rules)),
            *sheet.steps(msg("3. Command"), skirmish.command()),
        ]
        keywords = [(keyword_name(name), keyword_rule(name, rules)) for name in KEYWORDS]
        terrain = [(kind.name, kind.rules) for kind in TERRAIN_KINDS.values()]
        deck = [
            (msg("{name} ×{n}", name=card.name, n=card.copies), wording.critical_text(card, catalog))
            for card in catalog.criticals
        ]
        lists = [
            *sheet.section(msg("House rules"), wording.changed_rules(rules)),
            *sheet.glossary(msg("Terrain"), terrain),
            *sheet.glossary(msg("Keywords"), keywords),
            *sheet.glossary(msg("Critical deck"), deck),
        ]
        _lay_out(sheet, skirmish_diagrams(rules), turn, lists)

    on_one_page(pen, compose)


def flick_reference(pen: Pen, scenario: FlickScenario) -> None:
    def compose(pen: Pen, squeeze: float) -> None:
        sheet = _sheet(pen, FLICK.name, FLICK.credit, squeeze * 1.4)
        turn = [
            *sheet.section(msg("Set-up"), flick.set_up()),
            *sheet.section(msg("Your turn"), flick.actions()),
            *sheet.steps(msg("Shooting"), flick.shooting(scenario.rules)),
        ]
        lists = [
            *sheet.section(msg("Casualties"), flick.casualties(scenario.physics)),
            *sheet.section(msg("Command points"), flick.command_points()),
            *sheet.glossary(msg("Victory"), flick.modes()),
            *sheet.section(msg("House rules"), flick_missions.changed_rules(scenario)),
        ]
        _lay_out(sheet, flick_diagrams(scenario.physics), turn, lists)

    on_one_page(pen, compose)


def _sheet(pen: Pen, game: Message, credit: Message, squeeze: float) -> Sheet:
    title = msg("Quick reference")
    return Sheet(pen, title, game, credit, [], squeeze, bookmark=msg("{a} · {b}", a=title, b=game))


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
        pen.write(caption, middle, bottom + 2.2, 8, OLIVE, bold=True, align="centre", within=width - 4)
