"""What a check reports."""

from collections.abc import Iterable
from typing import Final, Literal, NamedTuple

from hulldown_core.text import Message

WARNINGS: Final = frozenset(
    {"terrain-too-close", "scenery-overlap", "table-too-small", "unknown-field", "cannot-be-won", "race-needs-no-shot"}
    | {"unreachable", "budget-can-run-out", "entry-set-aside", "needs-a-refit"}
    | {"arrives-too-late", "no-sample", "reinforcements-not-used", "places-not-used", "damage-not-used"}
    | {"limit-not-used", "points-not-used", "other-nation", "mixed-games"}
)


class Issue(NamedTuple):
    """One broken rule or doubtful choice, with what is to blame."""

    code: str
    message: Message
    culprits: tuple[str, ...] = ()  # the ids of things on the table, as their sprites have them
    card: str | None = None
    side: int | None = None  # for an issue of one side's platoon or rules

    @property
    def severity(self) -> Literal["error", "warning"]:
        return "warning" if self.code in WARNINGS else "error"


def is_legal(issues: Iterable[Issue]) -> bool:
    return all(issue.severity != "error" for issue in issues)
