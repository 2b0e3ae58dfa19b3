"""Crew and upgrade cards, and the critical deck. Each leads with its effects, as headlines."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from hulldown_core.art.colours import BLUE, INK, RED, STEEL, STONE, TEAL, YELLOW
from hulldown_core.art.paths import rounded
from hulldown_core.documents import effects as fx
from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, Critical, Nation
from hulldown_core.skirmish.headlines import Headline, Subject, headline
from hulldown_core.skirmish.keywords import keyword_name
from hulldown_core.skirmish.wording import card_text, describe, few_of, slot_title
from hulldown_core.text import Message, Text, msg
from hulldown_printables.built_tanks import BuiltTank
from hulldown_printables.cards.backs import critical_back, national_back
from hulldown_printables.cards.face import CardBody, PrintedCard, lay_out_card
from hulldown_printables.cards.frame import CardLabels, SideTab, ink_on, plate, points_unit
from hulldown_printables.cards.grid import GAP, MARGIN, CardGrid, grid_for
from hulldown_printables.cards.pictures import draw_picture
from hulldown_printables.pen import Pen
from hulldown_printables.prose import FIGURE_HEIGHT, SMALLEST_TEXT, Prose

SUBJECT_COLOURS: Final[dict[Subject, str]] = {
    "initiative": YELLOW,
    "attack": RED,
    "defence": BLUE,
    "hull": STONE,
    "movement": TEAL,
    "upkeep": STEEL,
}
LEAST_HEADLINE: Final = 7.5  # the height that two lines need
HEADLINE_GAP: Final = 0.8
_SPECIAL_RULE: Final = Headline("hull", msg("Special rule"), (msg("see below"),))


def upgrade_cards(pen: Pen, card: Card, catalog: Catalog, carrier: BuiltTank | None = None) -> list[PrintedCard]:
    """`carrier` is the tank that has this copy, if one does."""
    grid = grid_for(pen.options)
    any_nation = card.nation == ANY_NATION
    nation = (
        Nation(id=ANY_NATION, name=pen.words(msg("Any nation")), colour=STONE)
        if any_nation
        else catalog.nation(card.nation)
    )
    slot = msg("{a} · {b}", a=slot_title(card), b=msg("Hero")) if card.hero else slot_title(card)
    kind = msg("Crew") if card.is_crew else msg("Upgrade")
    labels = CardLabels(
        card.name,
        slot if grid.is_small else msg("{a} · {b}", a=slot, b=nation.name),
        nation.colour,
        card.points,
        points_unit(card.points, grid),
        foot=nation.name if grid.is_small else kind,
        foot_note=msg("Takes 1 crew slot") if card.is_crew and not grid.is_small else "",
    )
    owner: Text = ""
    if carrier:
        owner = carrier.owner
        tab = SideTab(carrier.identity, carrier.colour)
        labels = labels._replace(tab=tab, foot=carrier.label, foot_note=owner, fault=carrier.fault)
    text = [pen.paragraph(card_text(card, catalog))] if card.effects or card.text else []
    if card.only_on:
        tanks = msg("{tanks:or}.", tanks=few_of([_tank_name(name, catalog) for name in card.only_on]))
        text.append(pen.paragraph(tanks, lead=pen.words(msg("Only on")).upper()))
    headlines = [headline(effect) for effect in card.effects] + [_SPECIAL_RULE] * bool(card.text)
    body = _body(pen, card, headlines or [Headline("hull", slot_title(card))], text, catalog)
    body = body._replace(asides=[pen.paragraph(aside, colour=STEEL) for aside in _asides(card)])
    back = national_back(carrier.nation if carrier else None if any_nation else nation, kind, owner)
    return lay_out_card(pen, labels, body, back)


def _tank_name(name: str, catalog: Catalog) -> Text:
    if name.startswith("keyword:"):
        return keyword_name(name.removeprefix("keyword:"))
    tank = catalog.tank(name)
    return tank.name if tank else name


def _asides(card: Card) -> list[Message]:
    asides: list[Message] = []
    if any(isinstance(effect, fx.Usable) and effect.spend for effect in card.effects):
        asides.append(msg("To spend a card, discard it."))
    if any(isinstance(effect, fx.Initiative) for effect in card.effects):
        asides.append(msg("Higher initiative moves later, and shoots sooner."))
    if card.hero:
        asides.append(msg("A platoon has each hero once."))
    return asides


def critical_cards(pen: Pen, critical: Critical, catalog: Catalog) -> list[PrintedCard]:
    """Every copy that the deck has."""
    unit = msg("dmg") if grid_for(pen.options).is_small else msg("Damage")
    labels = CardLabels(critical.name, msg("Critical"), INK, critical.damage, unit, hazard=True)
    damage = msg("{n} damage", n=critical.damage)
    lasting = (msg("until repaired"),) if critical.repairable else ()
    headlines = [headline(effect) for effect in critical.effects] + [_SPECIAL_RULE] * bool(critical.text)
    headlines = [line._replace(when=line.when + lasting) for line in headlines]
    sentences = [describe(effect, catalog) for effect in critical.effects]
    if critical.text:
        sentences.append(msg("{text} (not simulated)", text=critical.text))
    lead = msg("{n} damage.", n=critical.damage) if critical.damage else ""
    text = [pen.paragraph(msg("{sentences: }", sentences=sentences or [msg("No other effect.")]), lead=lead)]
    if critical.repairable:
        repair = msg("In Command, roll 4+ to discard this card. Its damage stays.")
        text.append(pen.paragraph(repair, lead=pen.words(msg("Repair")).upper()))
    body = _body(pen, critical, headlines or [Headline("hull", damage)], text, catalog)
    return lay_out_card(pen, labels, body, critical_back()) * critical.copies


def _body(
    pen: Pen, entry: Card | Critical, headlines: Sequence[Headline], text: list[Prose], catalog: Catalog
) -> CardBody:
    def art(pen: Pen, grid: CardGrid) -> None:
        draw_picture(pen, entry, catalog, grid)
        _draw_headlines(pen, headlines, grid, INK if isinstance(entry, Critical) else None)

    grid = grid_for(pen.options)
    if entry.flavour:
        text = [*text, pen.paragraph(entry.flavour, colour=STEEL)]
    return CardBody(art, grid.picture_bottom - 2 * GAP - grid.rows.headlines, text, grid.rows.rule_size)


def _draw_headlines(pen: Pen, headlines: Sequence[Headline], grid: CardGrid, one_colour: str | None) -> None:
    """As many as have room, one under another. The text below has them all."""
    room = grid.rows.headlines + HEADLINE_GAP
    shown = headlines[: int(room / (LEAST_HEADLINE + HEADLINE_GAP))]
    pitch = room / len(shown)
    for index, line in enumerate(shown):
        top = grid.picture_bottom - GAP - index * pitch
        _draw_headline(pen, line, one_colour or SUBJECT_COLOURS[line.subject], top, pitch - HEADLINE_GAP, grid)


def _draw_headline(pen: Pen, line: Headline, colour: str, top: float, height: float, grid: CardGrid) -> None:
    pen.draw_as_given([plate(pen, rounded(MARGIN, top - height, grid.width - MARGIN, top, 1.1), colour)])
    room = grid.inner - 4
    words = pen.words(line.words).upper()
    size = min(28, 1.4 * height, room / pen.measure(words, 1, bold=True))
    when = pen.words(msg("{words:cap}", words=msg("{parts:,}", parts=line.when)))
    if pen.measure(when, SMALLEST_TEXT, bold=True) > room:
        when = pen.words(msg("{words:cap}", words=msg("see below")))
    when_size = max(SMALLEST_TEXT, min(12, 0.6 * height))
    drop = 0.1 * height + when_size * FIGURE_HEIGHT if when else 0  # from one baseline to the other
    baseline = top - (height + size * FIGURE_HEIGHT - drop) / 2
    write = partial(pen.write, x=grid.width / 2, colour=ink_on(pen, colour), bold=True, align="centre", within=room)
    write(words, y=baseline, size=size)
    write(when, y=baseline - drop, size=when_size)
