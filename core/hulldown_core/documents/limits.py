"""How much a JSON file may hold. These are checked before anything costly is done with it."""

import math
import re
from typing import Any, Final

from hulldown_core.documents.error_messages import at_place
from hulldown_core.text import Message, UserError, msg

MAX_BYTES: Final = 100_000_000
MAX_VALUES: Final = 2_000_000
MAX_NESTING: Final = 50
MAX_CORNERS: Final = 100_000
MAX_CHARACTERS: Final = 100_000
MAX_ITEMS: Final = 5000
MAX_ANSWERS: Final = 100_000
MAX_PICTURE: Final = 5_000_000  # characters
MAX_PICTURES: Final = 60_000_000  # of a campaign together, which leaves room in its file for all else
_OUTLINES: Final = ("outline", "line", "zone", "area", "territory")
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
    """Goes through parsed JSON, and keeps track of where it is."""

    def __init__(self) -> None:
        self._steps: list[str | int] = []
        self._corners = 0

    def _fault(self, cause: Message) -> UserError:
        place = ""
        for step in self._steps:
            place += f"[{step}]" if isinstance(step, int) else f".{step[:60]}"
        return UserError(at_place(place.removeprefix("."), cause))

    def visit(self, value: Any, field: str | int | None) -> None:
        if isinstance(value, dict | list):
            self._container(value, field)
        elif isinstance(value, float) and not math.isfinite(value):
            raise self._fault(msg("must be a finite number"))
        elif isinstance(value, str):
            most = MAX_PICTURE if field == "picture" else MAX_CHARACTERS
            if len(value) > most:
                raise self._fault(msg("can have at most {n} characters", n=most))
            if not value.isascii() and _HALF_CHARACTER.search(value):
                raise self._fault(msg("the text has half of a Unicode character"))

    def _container(self, value: dict[str, Any] | list[Any], field: str | int | None) -> None:
        if len(self._steps) > MAX_NESTING:
            raise UserError(TOO_DEEP)
        most = MAX_ANSWERS if field == "answers" else MAX_ITEMS
        if len(value) > most:
            raise self._fault(msg("can have at most {n} items", n=most))
        if field in _OUTLINES:
            self._corners += len(value)
        if self._corners > MAX_CORNERS:
            raise self._fault(msg("a file's outlines can have at most {n} corners in all", n=MAX_CORNERS))
        parts = value.items() if isinstance(value, dict) else enumerate(value)
        for step, part in parts:
            if isinstance(step, str):
                self.visit(step, None)
            self._steps.append(step)
            self.visit(part, step)
            self._steps.pop()
