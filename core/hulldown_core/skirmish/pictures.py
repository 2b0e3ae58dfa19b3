"""Which picture a card has: its own, or that of the most similar card, made over for it."""

from collections.abc import Iterable
from random import Random
from typing import Final

from hulldown_core.art.card_picture import CardPicture
from hulldown_core.art.colours import YELLOW, pastel
from hulldown_core.art.paints import PAINTS, paint_named
from hulldown_core.art.paths import mix
from hulldown_core.art.strokes import read_strokes
from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, Critical
from hulldown_core.documents.gallery import Album, PictureFigures, Uniform
from hulldown_core.skirmish.looks import look_of, national_paint, spellings
from hulldown_core.text import Name

_STEM: Final = 5  # letters, so that "Sandbags" is like "Sandbag Armour"


def picture_of(entry: Card | Critical, catalog: Catalog) -> CardPicture:
    """The catalog is the bundled one, or any that lies over it."""
    album = catalog.gallery.album()
    nation = entry.nation if isinstance(entry, Card) else ANY_NATION
    colour = catalog.nation(nation).colour
    tint = YELLOW if isinstance(entry, Critical) else mix(pastel(colour), colour, 0.2)
    if not album.pictures:
        return CardPicture("rays", tint, (), PAINTS["olive-drab"])
    uniform = album.uniforms.get(nation) or _own_uniform(nation, catalog)
    borrowed = entry.id not in album.pictures or (isinstance(entry, Card) and entry.looks_like is not None)
    if not borrowed:
        figures = album.pictures[entry.id]
    elif isinstance(entry, Card):
        figures = _card_like(entry, uniform, catalog)
    else:
        figures = _critical_like(entry, album)

    roles = {role: f"use:{getattr(figures, role)}" for role in ("hat", "face", "pose")}
    dyes = {"coat": figures.coat or uniform.coat, "skin": figures.skin, "hair": figures.hair}
    tank = catalog.tank(figures.tank or "")
    if tank:
        tank = tank.changed(paint=figures.paint or tank.paint, nation=tank.nation if nation == ANY_NATION else nation)
    return CardPicture(
        figures.sky,
        figures.tint or tint,
        read_strokes(figures.strokes + _corner_signs(entry, figures, album, borrowed), album.parts | roles),
        paint_named(figures.paint or uniform.paint),
        tuple((material, dye) for material, dye in dyes.items() if dye),
        look_of(tank, catalog) if tank else None,
        figures.tracked,
        harmed=isinstance(entry, Critical),
    )


def similar_cards(card: Card, catalog: Catalog) -> list[Card]:
    """Those whose pictures it may borrow."""
    pictures = catalog.gallery.album().pictures
    return [other for other in catalog.cards if other.id in pictures and other.is_crew == card.is_crew]


def _own_uniform(nation: str, catalog: Catalog) -> Uniform:
    paint = national_paint(nation, catalog).colour
    coat = mix(catalog.nation(nation).colour.lower(), "#4a4a42", 0.35)
    return catalog.gallery.album().uniforms[ANY_NATION].changed(paint=paint, coat=coat)


def _critical_like(critical: Critical, album: Album) -> PictureFigures:
    luck = Random(repr(critical.name))
    words = _stems([critical.name, *(effect.type for effect in critical.effects)])
    harms = [figures for figures in album.pictures.values() if figures.harms]
    closest = max(harms, key=lambda figures: len(words & _stems(figures.harms)) + luck.random())
    return closest.changed(sky=luck.choice([sky for sky in ("rays", "rings", "streaks") if sky != closest.sky]))


def _card_like(card: Card, uniform: Uniform, catalog: Catalog) -> PictureFigures:
    """Its name decides whatever is free to vary, so that two cards of one slot differ."""
    album = catalog.gallery.album()
    luck = Random(repr(card.name))
    closest = album.pictures.get(card.looks_like or "")
    if closest is None:
        likeliest = max(similar_cards(card, catalog), key=lambda other: _likeness(card, other) + luck.random())
        closest = album.pictures[likeliest.id]

    changes: dict[str, object] = {name: luck.choice(choices) for name, choices in album.choices.items()}
    changes |= {"hat": luck.choice(uniform.hats), "coat": None, "paint": None, "tint": None}
    if card.nation == ANY_NATION:
        changes["tint"] = luck.choice([other.tint for other in album.pictures.values() if other.tint])
    own_tanks = [tank.id for tank in catalog.tanks if tank.nation == card.nation]
    if own_tanks and card.is_crew:
        changes["tank"] = luck.choice([tank for tank in own_tanks if tank in card.only_on] or own_tanks)
    return closest.changed(**changes)


def _likeness(card: Card, other: Card) -> float:
    """Crew keep to their job. For an upgrade, a word that the names share counts for more than its slot."""
    first_effects = [[effect.type for effect in each.effects[:1]] for each in (card, other)]
    score = 0.6 * (first_effects[0] == first_effects[1]) + 2 * (card.slot == other.slot)
    if card.is_crew:
        return score + (card.hero == other.hero)
    return score + 4 * len(_stems([card.name]) & _stems([other.name]))


def _stems(names: Iterable[Name]) -> set[str]:
    return {word[:_STEM] for spelling in spellings(names) for word in spelling.split() if len(word) > 3}


def _corner_signs(entry: Card | Critical, figures: PictureFigures, album: Album, borrowed: bool) -> str:
    """A hero's star, and on a borrowed picture a sign for the first effect."""
    signs = ["hero"] if isinstance(entry, Card) and entry.hero else []
    if borrowed and entry.effects:
        signs += [f"{sign}*.85" for sign, effects in album.signs.items() if entry.effects[0].type in effects]
    return "".join(f"\nuse:{sign} {figures.corner * (27.4 - 6.6 * place)},15.6" for place, sign in enumerate(signs))
