"""Malformed is refused; illegal is reported. Checks return every issue at once, each pointing at its culprit."""

from collections.abc import Callable

from hulldown_core.checks.issue import Issue, is_legal
from hulldown_core.checks.layout import flick_issues, skirmish_issues
from hulldown_core.checks.platoon import platoon_issues
from hulldown_core.checks.playability import flick_playability, skirmish_playability
from hulldown_core.documents import Document, FlickScenario, PlatoonFile, SavedGame, SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.model import unknown_fields
from hulldown_core.text import msg

__all__ = ["Issue", "check", "is_legal", "quick_issues", "ranked", "slow_issues", "unknown_field_issues"]


def check(document: Document, base: Catalog) -> list[Issue]:
    """`base` is the catalog for whatever the file does not carry itself. For campaigns, see `campaign.checking`."""
    return ranked(quick_issues(document, base) + slow_issues(document, base))


def ranked(issues: list[Issue]) -> list[Issue]:
    return sorted(issues, key=lambda issue: issue.severity != "error")


def slow_issues(document: Document, base: Catalog, tick: Callable[[], object] = lambda: None) -> list[Issue]:
    """`tick` is called often, and may raise to cancel."""
    scenario = document.scenario if isinstance(document, SavedGame) else document
    if isinstance(scenario, FlickScenario):
        return flick_playability(scenario, tick)
    return skirmish_playability(scenario, base, tick) if isinstance(scenario, SkirmishScenario) else []


def quick_issues(document: Document, base: Catalog) -> list[Issue]:
    """Those that can be found at every step of a drag."""
    return _of_the_rules(document, base) + unknown_field_issues(document)


def unknown_field_issues(document: Document) -> list[Issue]:
    return [
        Issue("unknown-field", msg("This version does not know the field {place}. It is kept.", place=place))
        for place in unknown_fields(document)
    ]


def _of_the_rules(document: Document, base: Catalog) -> list[Issue]:
    if isinstance(document, SavedGame):
        return _of_the_rules(document.scenario, base)
    if isinstance(document, FlickScenario):
        return flick_issues(document)
    if isinstance(document, PlatoonFile):
        return platoon_issues(document, base.under(document.catalog))
    if isinstance(document, SkirmishScenario):
        catalog = base.under(document.catalog)
        return [
            issue._replace(message=msg("{side}: {issue}", side=side.label, issue=issue.message), side=index)
            for index, side in enumerate(document.sides)
            for issue in platoon_issues(side.platoon, catalog)
            if not (side.brings_own and issue.code == "no-tanks")
        ] + skirmish_issues(document, base)
    return []
