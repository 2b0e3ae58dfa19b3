"""How people write a list, a number, or yes and no in a cell."""

import re
from typing import Final

from hulldown_core.formats.vocabulary import is_keyword
from hulldown_core.text import UserError, folded, msg

_MAX_WORDS: Final = 100
_MAX_WORDS_IN_KEYWORD: Final = 4
_LIST_SEPARATOR: Final = re.compile(r"[,;|\n]")
_UNIT: Final = re.compile(r"(?i)\s*(mm|pts?\.?|points?|puntos?|ptos?\.?)$")
_THOUSANDS_OR_DECIMALS: Final = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_NUMBER: Final = re.compile(r"[+-]?([0-9]{1,15}[.,]?[0-9]{0,20}|[.,][0-9]{1,20})([eE][+-]?[0-9]{1,2})?")
_YES: Final = ("yes", "y", "true", "t", "1", "x", "si", "s", "verdadero", "✓", "✔")
_DITTO: Final = ('"', "''", "”", "〃", "ditto", "idem", "id", "same")
_NO: Final = ("no", "n", "false", "f", "0", "falso", "-", "")


def is_ditto(cell: str) -> bool:
    return folded(cell).rstrip(".") in _DITTO


def parse_list(cell: str) -> list[str]:
    """Splits at commas or the like, or with none, at spaces."""
    if _LIST_SEPARATOR.search(cell):
        return [part.strip() for part in _LIST_SEPARATOR.split(cell) if part.strip()]
    return _split_at_spaces(cell)


def parse_names(cell: str) -> list[str]:
    """Splits at semicolons, or with none, at commas or the like. A name may have spaces."""
    parts = cell.split(";") if ";" in cell else _LIST_SEPARATOR.split(cell)
    return [part.strip() for part in parts if part.strip()]


def _split_at_spaces(cell: str) -> list[str]:
    """Ids and known keywords stand alone. Any other word with a capital starts a name that runs to the next keyword."""
    words = cell.split()[:_MAX_WORDS]
    items: list[str] = []
    in_name = False
    while words and words != ["-"]:
        if length := _keyword_length(words):
            items.append(" ".join(words[:length]))
            del words[:length]
            in_name = False
        elif in_name:
            items[-1] += " " + words.pop(0)
        else:
            word = words.pop(0)
            items.append(word)
            in_name = word != word.lower()
    return items


def _keyword_length(words: list[str]) -> int:
    """How many of the first words make a known keyword; 0 if none do."""
    for length in range(min(_MAX_WORDS_IN_KEYWORD, len(words)), 0, -1):
        if is_keyword(" ".join(words[:length])):
            return length
    return 0


def parse_number(cell: str) -> float:
    """With a decimal point or comma, and perhaps a unit."""
    if not cell:
        raise UserError(msg("is empty"))
    digits = _UNIT.sub("", cell).replace("−", "-").lstrip("'")
    if _THOUSANDS_OR_DECIMALS.fullmatch(digits) and not digits.endswith("000"):
        raise UserError(msg("“{text}” could be thousands or decimals; write it with no separator", text=cell))
    if not _NUMBER.fullmatch(digits):
        raise UserError(msg("“{text}” is not a number", text=cell[:40]))
    return float(digits.replace(",", "."))


def parse_yes_or_no(cell: str) -> bool:
    if folded(cell) not in _YES + _NO:
        raise UserError(msg("“{text}” must be yes or no", text=cell[:40]))
    return folded(cell) in _YES
