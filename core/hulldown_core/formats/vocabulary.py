"""What other people call the fields of a tank or a card, the slots and the keywords."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, NamedTuple, TypeVar

from hulldown_core.documents.effects import Slot
from hulldown_core.formats.name_index import TYPO_LIKENESS, close_keys, name_key, name_terms, spellings
from hulldown_core.skirmish.keywords import KEYWORDS, keyword_name
from hulldown_core.skirmish.wording import SLOT_NAMES

T = TypeVar("T")

FIGURES: Final = ("initiative", "attack", "defence", "hull")
_HEADINGS: Final = {
    "kind": "kind",
    "id": "id, identifier, code, identificador, código, clave",
    "name": "name, tank, tank name, card, card name, vehicle, vehicle name, model, unit, critical, title,"
    " nombre, modelo, tanque, carro, carta, vehículo, crítico, título",
    "nation": "nation, country, faction, nationality, nación, país, facción, bando, nacionalidad",
    "points": "points, pts, cost, points cost, point cost, points value, cost pts, cost points, price,"
    " puntos, ptos, coste, coste pts, coste ptos, coste puntos, coste en puntos, costo, precio",
    "initiative": "initiative, init, ini, iniciativa",
    "attack": "attack, att, atk, firepower, ataque, potencia de fuego",
    "defence": "defence, def, survivability, defensa, supervivencia",
    "hull": "hull, hull points, damage capacity, hit points, hp,"
    " casco, capacidad de daño, vida, puntos de vida, estructura",
    "crew_slots": "crew slots, crew, slots, tripulantes, tripulación, plazas, puestos, puestos de tripulación,"
    " plazas de tripulación, huecos de tripulación",
    "keywords": "keywords, special rules, rules, traits, palabras clave, reglas especiales, reglas",
    "keyword_texts": "keyword texts",
    "from_game": "from game",
    "slot_name": "slot name",
    "slot_size": "slot size",
    "length": "length, hull length, largo, longitud",
    "width": "width, hull width, ancho, anchura",
    "turret": "turret, torreta",
    "looks_like": "looks like, aspecto, se parece a",
    "paint": "paint, camouflage, pintura, camuflaje",
    "year": "year, in service, entered service, service year, introduced, año, entrada en servicio, año de servicio",
    "aliases": "aliases, alias, other names, also known as, aka, nicknames, otros nombres, apodos",
    "slot": "slot, type, card type, role, puesto, tipo, ranura, hueco",
    "hero": "hero, unique, héroe, único",
    "only_on": "only on, only for, restriction, solo en, solo para, restricción",
    "effect": "effect, effects, ability, text, description, efecto, efectos, habilidad, texto, descripción",
    "flavour": "flavour, flavor, flavour text, flavor text, fluff, ambientación, texto de ambientación",
    "effect_data": "effect data",
    "copies": "copies, count, quantity, qty, copias, cantidad",
    "damage": "damage, dmg, daño, daños",
    "repairable": "repairable, reparable",
    "colour": "colour, color",
    "marker": "marker",
    "reads_as": "reads as",
    "call_sign": "call sign",
}
# What a title has beside its nation, as in "German Platoon" or "Tanques de Italia".
_TITLE_FILLER: Final = re.compile(
    r"(?i)\b(platoons?|forces?|army|tanks?|vehicles|cards|catalogue|company|list"
    r"|pelot[oó]n|ej[eé]rcito|tanques|carros|veh[ií]culos|cartas)\b( de\b)?"
)
_HEADING_FILLER: Final = re.compile(r"(?i)\b(hp|dice|value|rating|base|dados|valor)\b( de\b)?")
_MILLIMETRES_IN: Final = {"cm": 10.0, "in": 25.4, "inches": 25.4, "pulgadas": 25.4}
_LONGEST_HEADING: Final = 40
_HEADING_LIKENESS: Final = 0.82
_LONGEST_ABBREVIATION: Final = 4  # too short to tell a typo from another word


def _by_key(names: Iterable[tuple[T, Iterable[str]]]) -> dict[str, T]:
    """Turns each meaning with its names into the meaning for each name's key."""
    return {name_key(name): meaning for meaning, aliases in names for name in aliases}


_FIELDS: Final = _by_key((field, names.split(",")) for field, names in _HEADINGS.items())
_SLOTS: Final[dict[str, Slot]] = {
    **_by_key((slot, spellings(name)) for slot, name in SLOT_NAMES.items()),
    "ammunition": "ammo",
    "copilot": "pilot",
}
_KEYWORDS: Final = {
    **_by_key((keyword, [keyword, *spellings(keyword_name(keyword))]) for keyword in KEYWORDS),
    "heavytank": "heavy",
}


class ColumnMeaning(NamedTuple):
    """The field that a heading names, if any. A translation is a field such as `name_es`."""

    field: str | None
    scale: float = 1  # from the heading's unit to millimetres


@lru_cache(maxsize=4096)
def column_meaning(heading: str) -> ColumnMeaning:
    """A heading may end in a unit, as in "Length (cm)", or in a language, as in "name_es"."""
    *first_terms, suffix = name_terms(heading) or [""]
    field = _FIELDS.get("".join(first_terms))
    if field in ("length", "width") and suffix in _MILLIMETRES_IN:
        return ColumnMeaning(field, _MILLIMETRES_IN[suffix])
    is_language = len(suffix) == 2 and suffix.isalpha() and suffix != "id"
    if field in ("name", "effect", "flavour") and is_language:
        return ColumnMeaning(field if suffix == "en" else f"{field}_{suffix}")
    if field := _FIELDS.get(name_key(heading)):
        return ColumnMeaning(field)
    figure = _FIELDS.get(name_key(_HEADING_FILLER.sub("", heading[:_LONGEST_HEADING])))  # as in "Attack dice"
    return ColumnMeaning(figure if figure in FIGURES else None)


def field_named(heading: str) -> str | None:
    return column_meaning(heading).field


def field_misspelt(heading: str) -> str | None:
    """The field that a heading with a typo in it probably names."""
    for key in close_keys(heading, _FIELDS, _HEADING_LIKENESS):
        if len(key) > _LONGEST_ABBREVIATION:
            return _FIELDS[key]
    return None


def nation_in_title(title: str) -> str:
    """What is left of a catalogue's or a sheet's title that could be a nation."""
    return _TITLE_FILLER.sub("", title).strip(" -:")


def slot_named(name: str) -> Slot | None:
    return _SLOTS.get(name_key(name))


def slot_mentioned(text: str) -> Slot | None:
    """The slot that the text names, or that any of its words does, as in “3.1 Crew: Commander”."""
    for key in (name_key(text), *name_terms(text)):
        if key in _SLOTS:
            return _SLOTS[key]
    return None


def is_keyword(name: str) -> bool:
    return name_key(name) in _KEYWORDS


def keyword_named(name: str, typos: bool = False) -> str | None:
    """Anything in brackets after the name is ignored."""
    name = name.partition("(")[0]
    if is_keyword(name):
        return _KEYWORDS[name_key(name)]
    if typos and (close := close_keys(name, _KEYWORDS, TYPO_LIKENESS)):
        return _KEYWORDS[close[0]]
    return None
