"""How much a JSON file may hold. These are checked before anything costly is done with it."""

import math
import re
from typing import Any, Final

from hulldown_core.text import Message, UserError, msg

MAX_BYTES: Final = 100_000_000
MAX_VALUES: Final = 2_000_000
MAX_NESTING: Final = 50
MAX_CORNERS: Final = 100_000
MAX_CHARACTERS: Final = 100_000
MAX_ITEMS: Final = 5000
_LONGER: Final = {"answers": 100_000, "picture": 5_000_000}
_OUTLINES: Final = ("outline", "zone", "area", "territory")
_HALF_CHARACTER: Final = re.compile("[\ud800-\udfff]")

TOO_DEEP: Final[Message] = msg("the JSON is nested more than {depth} deep", depth=MAX_NESTING)


def require_few_values(text: str) -> None:
    """Before parsing, since two bytes of JSON can take sixty of memory."""
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise UserError(msg("the file has more than {n} values", n=MAX_VALUES))


def require_within_limits(value: Any) -> None:
    """Unknown fields are saved again unread, so they too must be something that JSON in UTF-8 can hold."""
    _Walk().visit(value, None)


class _Walk:
    def __init__(self) -> None:
        self._steps: list[str | int] = []
        self._corners = 0

    def _fault(self, cause: Message) -> UserError:
        place = "".join(f"[{s}]" if isinstance(s, int) else f".{s[:60]}" for s in self._steps).removeprefix(".")
        return UserError(msg("{place}: {cause}", place=place, cause=cause) if place else cause)

    def visit(self, value: Any, field: str | int | None) -> None:
        if isinstance(value, dict | list):
            self._container(value, field)
        elif isinstance(value, float) and not math.isfinite(value):
            raise self._fault(msg("must be a finite number"))
        elif isinstance(value, str):
            if len(value) > (most := _LONGER["picture"] if field == "picture" else MAX_CHARACTERS):
                raise self._fault(msg("can have at most {n} characters", n=most))
            if not value.isascii() and _HALF_CHARACTER.search(value):
                raise self._fault(msg("the text has half of a Unicode character"))

    def _container(self, value: dict[str, Any] | list[Any], field: str | int | None) -> None:
        if len(self._steps) > MAX_NESTING:
            raise UserError(TOO_DEEP)
        if len(value) > (most := _LONGER["answers"] if field == "answers" else MAX_ITEMS):
            raise self._fault(msg("can have at most {n} items", n=most))
        self._corners += len(value) * (field in _OUTLINES)
        if self._corners > MAX_CORNERS:
            raise self._fault(msg("a file's outlines can have at most {n} corners in all", n=MAX_CORNERS))
        for step, part in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(step, str):
                self.visit(step, None)
            self._steps.append(step)
            self.visit(part, step)
            self._steps.pop()
