"""Malformed is refused; illegal is reported. Checks return every issue at once, each pointing at its culprit."""

from hulldown_core.checks import flick, skirmish, timing
from hulldown_core.checks.issue import Issue, is_legal
from hulldown_core.checks.platoon import platoon_issues
from hulldown_core.checks.playability import Tick, of_side
from hulldown_core.documents import Document, FlickScenario, PlatoonFile, SavedGame, Scenario, SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.model import unknown_fields
from hulldown_core.text import msg

__all__ = [
    "Issue",
    "check",
    "is_legal",
    "quick_issues",
    "ranked",
    "slow_issues",
    "timing_issues",
    "unknown_field_issues",
]


def check(document: Document, base: Catalog) -> list[Issue]:
    """`base` is the catalog for whatever the file does not carry itself. For campaigns, see `campaign.checks`."""
    return ranked(quick_issues(document, base) + slow_issues(document, base))


def ranked(issues: list[Issue]) -> list[Issue]:
    return sorted(issues, key=lambda issue: issue.severity != "error")


def slow_issues(document: Document, base: Catalog, tick: Tick = lambda: None) -> list[Issue]:
    """Those that take a search of the table."""
    match document:
        case SavedGame():
            return slow_issues(document.scenario, base, tick)
        case SkirmishScenario():
            return skirmish.slow_issues(document, base, tick)
        case FlickScenario():
            return flick.slow_issues(document, tick)
    return []


def quick_issues(document: Document, base: Catalog) -> list[Issue]:
    """Those that can be found at every step of a drag."""
    return _of_the_rules(document, base) + unknown_field_issues(document)


def unknown_field_issues(document: Document) -> list[Issue]:
    return [
        Issue("unknown-field", msg("This version does not know the field {place}. It is kept.", place=place))
        for place in unknown_fields(document)
    ]


def _of_the_rules(document: Document, base: Catalog) -> list[Issue]:
    match document:
        case SavedGame():
            return _of_the_rules(document.scenario, base)
        case PlatoonFile():
            return platoon_issues(document, base.under(document.catalog))
        case SkirmishScenario():
            return skirmish.quick_issues(document, base)
        case FlickScenario():
            return flick.quick_issues(document)
    return []


def timing_issues(scenario: Scenario) -> list[Issue]:
    """What cannot happen in the turns that there are. They are among the others, and take no search."""
    if isinstance(scenario, FlickScenario):
        return list(flick.timing_issues(scenario))
    late = [of_side(scenario, side, issue) for side in (0, 1) for issue in timing.late_arrivals(scenario, side)]
    return [*late, *timing.unwinnable(scenario)]
