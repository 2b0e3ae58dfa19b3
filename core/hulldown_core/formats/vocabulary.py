"""What other people call the fields of a tank or a card, and how they write the values."""

import re
from typing import Final

from hulldown_core.documents.effects import Slot
from hulldown_core.formats.name_index import key, nearest, spellings, terms
from hulldown_core.skirmish.keywords import KEYWORDS, keyword_name
from hulldown_core.skirmish.wording import SLOT_NAMES
from hulldown_core.text import UserError, folded, msg

FIGURES: Final = ("initiative", "attack", "defence", "hull")
_HEADINGS: Final = {
    "kind": "kind",
    "id": "id, identifier, code, identificador, código, clave",
    "name": "name, tank, tank name, card, card name, vehicle, unit, critical, title,"
    " nombre, tanque, carro, carta, vehículo, crítico, título",
    "nation": "nation, country, faction, nationality, nación, país, facción, bando, nacionalidad",
    "points": "points, pts, cost, points cost, price, puntos, ptos, coste, costo, precio",
    "initiative": "initiative, init, ini, iniciativa",
    "attack": "attack, att, atk, ataque",
    "defence": "defence, def, defensa",
    "hull": "hull, hull points, damage capacity, hit points, hp, casco, capacidad de daño, vida, estructura",
    "crew_slots": "crew slots, crew, slots, tripulantes, tripulación, plazas, puestos, puestos de tripulación,"
    " plazas de tripulación, huecos de tripulación",
    "keywords": "keywords, special rules, rules, traits, palabras clave, reglas especiales, reglas",
    "length": "length, hull length, largo, longitud",
    "width": "width, hull width, ancho, anchura",
    "turret": "turret, torreta",
    "slot": "slot, type, card type, role, puesto, tipo, ranura, hueco",
    "hero": "hero, unique, héroe, único",
    "only_on": "only on, only for, restriction, solo en, solo para, restricción",
    "effect": "effect, effects, ability, text, description, efecto, efectos, habilidad, texto, descripción",
    "effect_data": "effect data",
    "copies": "copies, count, quantity, qty, copias, cantidad",
    "damage": "damage, dmg, daño, daños",
    "repairable": "repairable, reparable",
    "colour": "colour, color",
    "marker": "marker",
    "reads_as": "reads as",
    "call_sign": "call sign",
}
FIELDS: Final = {key(name): field for field, names in _HEADINGS.items() for name in names.split(",")}
_UNITS: Final = {"cm": 10.0, "in": 25.4, "inches": 25.4, "pulgadas": 25.4}
_SLOTS: Final[dict[str, Slot]] = {
    **{key(word): slot for slot, name in SLOT_NAMES.items() for word in spellings(name)},
    "ammunition": "ammo",
}
_KEYWORDS: Final = {
    **{key(name): word for word in KEYWORDS for name in (word, *spellings(keyword_name(word)))},
    "heavytank": "heavy",
}
_YES: Final = ("yes", "y", "true", "t", "1", "x", "si", "s", "verdadero", "✓", "✔")
_NO: Final = ("no", "n", "false", "f", "0", "falso", "-", "")


def field_named(heading: str) -> tuple[str | None, float]:
    """With the millimetres in the unit that the heading gives. A translation is a field such as `name_es`."""
    *most, last = terms(heading) or [""]
    stem = FIELDS.get("".join(most))
    if stem in ("length", "width") and last in _UNITS:
        return stem, _UNITS[last]
    if stem in ("name", "effect") and len(last) == 2 and last.isalpha() and last != "id":
        return (stem if last == "en" else f"{stem}_{last}"), 1
    return FIELDS.get(key(heading)), 1


def field_like(heading: str) -> str | None:
    return next((FIELDS[found] for found in nearest(heading, FIELDS, 0.82) if len(found) > 4), None)


def slot_named(name: str, loosely: bool = True) -> Slot | None:
    """Loosely, from any of its words, as in “3.1 Crew: Commander”."""
    found = (_SLOTS[word] for word in (key(name), *(terms(name) if loosely else ())) if word in _SLOTS)
    return next(found, None)


def keyword_named(name: str, typos: bool = False) -> str | None:
    bare = name.partition("(")[0]
    like = nearest(bare, _KEYWORDS, 0.86) if typos else []
    return _KEYWORDS.get(key(bare)) or next((_KEYWORDS[found] for found in like), None)


def listed(cell: str) -> list[str]:
    """Split at commas or the like. With none, ids and known keywords are told apart at spaces."""
    if re.search(r"[,;|\n]", cell):
        return [part.strip() for part in re.split(r"[,;|\n]", cell) if part.strip()]
    words, parts, loose = cell.split()[:100], list[str](), False
    while words and words != ["-"]:
        length = next((n for n in (4, 3, 2, 1) if n <= len(words) and key(" ".join(words[:n])) in _KEYWORDS), 0)
        part, words = " ".join(words[: length or 1]), words[length or 1 :]
        if loose and not length:
            parts[-1] += f" {part}"
        else:
            parts.append(part)
            loose = not length and part != part.lower()
    return parts


def number_in(cell: str) -> float:
    plain = re.sub(r"(?i)\s*(mm|pts?\.?|points?|puntos?|ptos?\.?)$", "", cell).replace("−", "-").lstrip("'")
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", plain) and not plain.endswith("000"):
        raise UserError(msg("“{text}” could be thousands or decimals; write it with no separator", text=cell))
    if not re.fullmatch(r"[+-]?([0-9]{1,15}[.,]?[0-9]{0,20}|[.,][0-9]{1,20})([eE][+-]?[0-9]{1,2})?", plain):
        raise UserError(msg("“{text}” is not a number", text=cell[:40]) if cell else msg("is empty"))
    return float(plain.replace(",", "."))


def is_yes(cell: str) -> bool:
    if folded(cell) not in _YES + _NO:
        raise UserError(msg("“{text}” must be yes or no", text=cell[:40]))
    return folded(cell) in _YES
