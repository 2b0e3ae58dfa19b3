"""Crew and upgrade cards, and the critical deck."""

from collections.abc import Iterator

from hulldown_core.art.badges import burst, flame, slot_badge
from hulldown_core.art.markers import GOLD, national_marker, star
from hulldown_core.art.paths import Drawing, Path, darker, lighter
from hulldown_core.documents import effects as fx
from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, Critical, Nation
from hulldown_core.geometry import circle
from hulldown_core.skirmish.keywords import keyword_name
from hulldown_core.skirmish.wording import SLOT_NAMES, card_text, describe
from hulldown_core.text import Message, Text, msg
from hulldown_printables.built_tanks import BuiltTank
from hulldown_printables.cards.backs import critical_back, national_back
from hulldown_printables.cards.face import (
    MARGIN,
    CardBody,
    CardLabels,
    CardSize,
    PrintedCard,
    draw_corner_sign,
    lay_out_card,
)
from hulldown_printables.ink import CRITICAL, MUTED, WHITE
from hulldown_printables.pen import Pen

LARGER = 1.2  # than a tank card's picture and text, since these cards have no figures


def upgrade_cards(pen: Pen, card: Card, catalog: Catalog, carrier: BuiltTank | None = None) -> list[PrintedCard]:
    """`carrier` is the tank that has this copy, if one does."""
    any_nation = card.nation == ANY_NATION
    nation = Nation(id=ANY_NATION, name="Hulldown") if any_nation else catalog.nation(card.nation)
    slot = SLOT_NAMES[card.slot]
    labels = CardLabels(
        card.name,
        msg("{a} · {b}", a=slot, b=msg("Hero")) if card.hero else slot,
        nation.colour,
        card.points,
        msg("pts"),
        kind=msg("Any nation") if any_nation else nation.name,
    )
    if carrier:
        labels = labels._replace(owner=carrier.owner, source=carrier.entry.label, fault=carrier.fault)

    def art(pen: Pen, bottom: float, height: float) -> None:
        x, y = CardSize.of(pen.options).width / 2, bottom + height / 2
        radius = height / 2 - 2.5
        disc = Path(circle((0, 0), 1.45, 60), WHITE, nation.colour, 0.04)
        pen.stamp([disc, *slot_badge(card.slot, darker(nation.colour, 0.15), WHITE)], x, y, scale=radius / 1.45)
        if not any_nation:
            draw_corner_sign(pen, national_marker(nation.marker, nation.colour, WHITE), bottom + height)
        if card.hero:
            pen.stamp([Path(star(3), GOLD, darker(GOLD, 0.4), 0.2)], MARGIN + 2.8, bottom + height - 4.6)

    text = [pen.paragraph(card_text(card, catalog))]
    text += [pen.paragraph(restriction, colour=MUTED) for restriction in _restrictions(card, catalog)]
    kind = msg("Crew") if card.is_crew else msg("Upgrade")
    back = national_back(carrier.nation if carrier else nation, kind, labels.owner)
    return lay_out_card(pen, labels, CardBody(art, text, larger=LARGER), back)


def _restrictions(card: Card, catalog: Catalog) -> Iterator[Message]:
    if card.hero:
        yield msg("A platoon has each hero once.")
    if card.only_on:
        yield msg("Only on: {tanks:or}.", tanks=[_tank_name(name, catalog) for name in card.only_on])


def _tank_name(name: str, catalog: Catalog) -> Text:
    if name.startswith("keyword:"):
        return keyword_name(name.removeprefix("keyword:"))
    tank = catalog.tank(name)
    return tank.name if tank else name


def critical_cards(pen: Pen, critical: Critical, catalog: Catalog) -> list[PrintedCard]:
    """Every copy that the deck has."""
    labels = CardLabels(
        critical.name, msg("Critical"), CRITICAL, critical.damage, msg("dmg"), kind=msg("Critical deck")
    )

    def art(pen: Pen, bottom: float, height: float) -> None:
        x, y = CardSize.of(pen.options).width / 2, bottom + height / 2
        radius = height / 2 - 1.5
        pen.stamp([Path(burst(), CRITICAL)], x, y, scale=radius)
        pen.stamp([Path(circle((0, 0), 1.4, 60), WHITE), *_damaged_part_sign(critical)], x, y, scale=radius * 0.31)
        if critical.repairable:
            draw_corner_sign(pen, slot_badge("equipment", CRITICAL, lighter(CRITICAL, 0.86)), bottom + height)

    text = [pen.paragraph("", lead=msg("{n} damage.", n=critical.damage))]
    text += [pen.paragraph(describe(effect, catalog)) for effect in critical.effects]
    if critical.text:
        text.append(pen.paragraph(msg("{text} (not simulated)", text=critical.text)))
    if critical.repairable:
        text.append(pen.paragraph(msg("Repair on 4+ in Command; the damage stays."), colour=MUTED))
    return lay_out_card(pen, labels, CardBody(art, text, larger=LARGER), critical_back()) * critical.copies


def _damaged_part_sign(critical: Critical) -> Drawing:
    """A sign for the part of the tank that the card's first effect falls on."""
    match critical.effects[:1]:
        case [fx.Burn()]:
            return [Path(flame(), CRITICAL)]
        case [fx.Cannot(action="traverse" | "shoot")]:
            slot = "gunner"
        case [fx.Cannot()]:
            slot = "driver" if len(critical.effects) == 1 else "crewman"
        case [fx.Moves()]:
            slot = "engine"
        case [fx.Attack()]:
            slot = "loader"
        case [fx.SetInitiative() | fx.Initiative()]:
            slot = "commander"
        case [fx.DiscardCrew()]:
            slot = "crewman"
        case _:
            slot = "ammo" if critical.damage > 2 else "armour"
    return slot_badge(slot, CRITICAL, WHITE)
