"""A change that might balance a mission."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from hulldown_core.checks import Issue
from hulldown_core.documents import Scenario
from hulldown_core.text import Message


class Change(NamedTuple):
    """A scenario with one thing changed, and that change in words."""

    words: Message
    scenario: Scenario


Ladder: TypeAlias = list[Change]  # one kind of change, with its rungs from the smallest up


def has_new_issues(after: Iterable[Issue], before: Iterable[Issue]) -> bool:
    return bool(Counter(issue.code for issue in after) - Counter(issue.code for issue in before))
