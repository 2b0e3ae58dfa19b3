"""Reading a number as people type or paste it: with either decimal mark, with spaces, and with a unit."""

import re
from collections.abc import Mapping
from typing import Final, NamedTuple

from hulldown_core.text import UserError, folded, msg

# For each thing that is measured, the size of its units, by their names in both languages.
_MEASURES: Final[tuple[Mapping[str, float], ...]] = (
    {
        "mm millimetre millimeter milimetro": 1,
        "cm centimetre centimeter centimetro": 10,
        "m metre meter metro": 1000,
        "in inch inches pulg pulgada \" '' ” \N{PRIME}\N{PRIME}": 25.4,
        "ft foot feet pie": 304.8,
    },
    {"g gr gram gramo": 1, "kg kilo": 1000, "oz ounce onza": 28.349523125},
    {"s sec second seg segundo": 1, "ms": 0.001, "min minute minuto": 60},
    {"° o deg degree grado": 1},  # "º", on a Spanish keyboard, folds to "o"
    {"mm/s": 1, "cm/s": 10, "m/s": 1000, "in/s": 25.4},
)
# What a field with no unit may be counting.
_COUNTED: Final = "pt point pto punto turn turno round ronda game partida tank carro tanque min minute minuto"

_NUMBER: Final = re.compile(r"(?P<sign>[-+−–]?) ?(?P<digits>[0-9.,]*[0-9][0-9., ]*)(?P<unit>[^0-9]*)")
_PLAIN: Final = re.compile(r"[0-9]*[.,]?[0-9]*")
_IN_THOUSANDS: Final = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<gap>[., ])[0-9]{3}(?:(?P=gap)[0-9]{3})*)(?:(?!(?P=gap))[.,](?P<fraction>[0-9]*))?"
)


class NumberFormat(NamedTuple):
    """What a field expects, which settles most doubts about what was meant."""

    decimal_mark: str  # the language's
    whole: bool
    most: float
    unit: str = ""


def read_number(text: str, expected: NumberFormat) -> float:
    """In the expected unit. Raises UserError for what is not a number, or could be either of two."""
    found = _NUMBER.fullmatch(" ".join(text.split()))
    if found is None:
        raise _not_a_number(text)
    number = _magnitude(found["digits"].strip(), expected) * _unit_size(found["unit"], expected.unit)
    if expected.whole and round(number, 6) % 1:
        raise UserError(msg("“{text}” is not a whole number.", text=text))
    return number if found["sign"] in ("", "+") else -number


def _magnitude(digits: str, expected: NumberFormat) -> float:
    plain = float(digits.replace(",", ".")) if _PLAIN.fullmatch(digits) else None
    grouped = _in_thousands(digits)
    if grouped is None:
        if plain is None:
            raise _not_a_number(digits)
        return plain
    if plain is None:
        return grouped
    # One mark, before three digits: 1.500 is one and a half to some, and fifteen hundred to others.
    if expected.decimal_mark in digits:
        return plain
    if expected.whole:
        return grouped
    if expected.most < 1000:
        return plain
    raise UserError(msg("“{text}” could be {small} or {large}.", text=digits, small=plain, large=int(grouped)))


def _in_thousands(digits: str) -> float | None:
    """Such as 1 500, 1,500.25 or 1.500,25."""
    found = _IN_THOUSANDS.fullmatch(digits)
    if found is None:
        return None
    whole = found["whole"].replace(found["gap"], "")
    return float(f"{whole}.{found['fraction'] or 0}")


def _unit_size(written: str, expected: str) -> float:
    """How many of the expected unit make one of the written."""
    name = folded(written).strip(" .")
    if name in ("", expected) or (not expected and _is_among(name, _COUNTED)):
        return 1
    for measure in _MEASURES:
        size = _size_in(measure, name)
        expected_size = _size_in(measure, expected)
        if size and expected_size:
            return size / expected_size
    raise UserError(msg("“{unit}” is not a unit for this field.", unit=written.strip()))


def _size_in(measure: Mapping[str, float], unit: str) -> float | None:
    return next((size for names, size in measure.items() if _is_among(unit, names)), None)


def _is_among(unit: str, names: str) -> bool:
    """A plural counts too, but "ms" is not one."""
    singular = unit.removesuffix("s") if len(unit) > 2 else unit
    return unit in names.split() or singular in names.split()


def _not_a_number(text: str) -> UserError:
    return UserError(msg("“{text}” is not a number.", text=text))
