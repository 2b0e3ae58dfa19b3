"""Malformed is refused; illegal is reported. Checks return every issue at once, each pointing at its culprit."""

from hulldown_core.checks.issue import Issue, is_legal
from hulldown_core.checks.layout import flick_issues, skirmish_issues
from hulldown_core.checks.platoon import platoon_issues
from hulldown_core.documents import Document, FlickScenario, PlatoonFile, SavedGame, SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.model import unknown_fields
from hulldown_core.text import msg

__all__ = ["Issue", "check", "is_legal"]


def check(document: Document, base: Catalog) -> list[Issue]:
    """Errors first. `base` is the catalog for whatever the file does not carry itself."""
    issues = _of_the_rules(document, base)
    for place in unknown_fields(document):
        issues.append(
            Issue("unknown-field", msg("This version does not know the field {place}. It is kept.", place=place))
        )
    return sorted(issues, key=lambda issue: issue.severity != "error")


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
        ] + skirmish_issues(document, base)
    return []
