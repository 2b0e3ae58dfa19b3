"""Crew and upgrade cards, and the critical deck."""

from hulldown_core.art.badges import burst, flame, slot_badge
from hulldown_core.art.markers import GOLD, national_marker, star
from hulldown_core.art.paths import Drawing, Path, darker, lighter
from hulldown_core.documents import effects as fx
from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, Critical, Nation
from hulldown_core.geometry import circle
from hulldown_core.skirmish.keywords import keyword_name
from hulldown_core.skirmish.wording import SLOT_NAMES, card_text, describe
from hulldown_core.text import Text, msg
from hulldown_printables.built_tanks import BuiltTank
from hulldown_printables.cards.backs import CRITICAL, critical_back, national_back
from hulldown_printables.cards.face import MARGIN, CardBody, CardSize, Face, Labels, corner_sign, faces
from hulldown_printables.ink import MUTED, WHITE
from hulldown_printables.pen import Pen

LARGER = 1.2


def upgrade_faces(pen: Pen, card: Card, catalog: Catalog, on: BuiltTank | None = None) -> list[Face]:
    """`on` is the tank that carries this copy, if one does."""
    generic = card.nation == ANY_NATION
    nation = Nation(id=ANY_NATION, name="Hulldown") if generic else catalog.nation(card.nation)
    slot = SLOT_NAMES[card.slot]
    labels = Labels(
        card.name,
        msg("{a} · {b}", a=slot, b=msg("Hero")) if card.hero else slot,
        nation.colour,
        card.points,
        msg("pts"),
        kind=msg("Any nation") if generic else nation.name,
    )
    if on:
        labels = labels._replace(owner=on.owner, source=on.entry.label, fault=on.fault)

    def art(pen: Pen, bottom: float, height: float) -> None:
        x, y, radius = CardSize.of(pen.options).width / 2, bottom + height / 2, height / 2 - 2.5
        disc = Path(circle((0, 0), 1.45, 60), WHITE, nation.colour, 0.04)
        pen.stamp([disc, *slot_badge(card.slot, darker(nation.colour, 0.15), WHITE)], x, y, scale=radius / 1.45)
        if not generic:
            corner_sign(pen, national_marker(nation.marker, nation.colour, WHITE), bottom + height)
        if card.hero:
            pen.stamp([Path(star(3), GOLD, darker(GOLD, 0.4), 0.2)], MARGIN + 2.8, bottom + height - 4.6)

    notes: list[Text] = [msg("A platoon has each hero once.")] * card.hero
    if card.only_on:
        notes.append(msg("Only on: {tanks:or}.", tanks=[_tank_name(name, catalog) for name in card.only_on]))
    text = [pen.paragraph(card_text(card, catalog)), *(pen.paragraph(note, colour=MUTED) for note in notes)]
    back = national_back(on.nation if on else nation, msg("Crew") if card.is_crew else msg("Upgrade"), labels.owner)
    return faces(pen, labels, CardBody(art, text, larger=LARGER), back)


def _tank_name(name: str, catalog: Catalog) -> Text:
    if name.startswith("keyword:"):
        return keyword_name(name.removeprefix("keyword:"))
    return tank.name if (tank := catalog.tank(name)) else name


def critical_faces(pen: Pen, critical: Critical, catalog: Catalog) -> list[Face]:
    """Every copy that the deck has."""
    labels = Labels(critical.name, msg("Critical"), CRITICAL, critical.damage, msg("dmg"), kind=msg("Critical deck"))

    def art(pen: Pen, bottom: float, height: float) -> None:
        x, y, radius = CardSize.of(pen.options).width / 2, bottom + height / 2, height / 2 - 1.5
        pen.stamp([Path(burst(), CRITICAL)], x, y, scale=radius)
        pen.stamp([Path(circle((0, 0), 1.4, 60), WHITE), *_stricken(critical)], x, y, scale=radius * 0.31)
        if critical.repairable:
            corner_sign(pen, slot_badge("equipment", CRITICAL, lighter(CRITICAL, 0.86)), bottom + height)

    text = [pen.paragraph("", lead=msg("{n} damage.", n=critical.damage))]
    text += [pen.paragraph(describe(effect, catalog)) for effect in critical.effects]
    if critical.text:
        text.append(pen.paragraph(msg("{text} (not simulated)", text=critical.text)))
    if critical.repairable:
        text.append(pen.paragraph(msg("Repair on 4+ in Command; the damage stays."), colour=MUTED))
    return faces(pen, labels, CardBody(art, text, larger=LARGER), critical_back()) * critical.copies


def _stricken(critical: Critical) -> Drawing:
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
