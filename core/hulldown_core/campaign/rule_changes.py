"""How this round's rules differ from the last's: because its mission has others, or the organiser changed them."""

from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.wording import carry_over_terms
from hulldown_core.checks.restrictions import restriction_terms
from hulldown_core.documents import Campaign, Scenario
from hulldown_core.documents.campaign import Chapter
from hulldown_core.documents.run import RoundRules
from hulldown_core.games import game_of
from hulldown_core.text import Message, msg

# Each field of a scenario that holds house rules, by the field of `RoundRules` that keeps it
_SKIRMISH_FIELDS = {"house_rules": "rules"}
_FLICK_FIELDS = {"flick_rules": "rules", "physics": "physics"}


def _fields(mission: Chapter) -> dict[str, str]:
    return _SKIRMISH_FIELDS if mission.skirmish else _FLICK_FIELDS


def rules_of(campaign: Campaign, mission: Chapter) -> RoundRules:
    given = dict(mission.scenario)
    house = {kept: given[name] for kept, name in _fields(mission).items()}
    return RoundRules(carry_over=campaign.carry_over).changed(restrictions=campaign.restrictions, **house)


def shares_house_rules(campaign: Campaign, mission: Chapter) -> bool:
    """With every other mission."""
    own = rules_of(campaign, mission)
    return all(rules_of(campaign, other) == own for other in campaign.missions)


def with_house_rules_of(campaign: Campaign, mission: Chapter) -> Campaign:
    """In every mission."""
    given = dict(mission.scenario)
    house = {name: given[name] for name in _fields(mission).values()}
    missions = [other.changed(scenario=other.scenario.changed(**house)) for other in campaign.missions]
    return campaign.changed(missions=missions)


def rule_changes(run: RunState) -> list[Message]:
    if not (run.path and run.mission):
        return []
    plan = run.campaign.run.plan(run.round - 1) if run.campaign.run else None
    last = run.path[-1].mission
    before = _in_words(run, last, plan.rules if plan and plan.rules else rules_of(run.campaign, last))
    now = _in_words(run, run.mission, rules_of(run.campaign, run.mission))
    lines = [msg("New this round: {rule}", rule=rule) for rule in now if rule not in before]
    restated = {rule.template for rule in now if rule not in before and "term" not in rule.values}
    dropped = [rule for rule in before if rule not in now and rule.template not in restated]
    return lines + [msg("No longer in force: {rule}", rule=rule) for rule in dropped]


def as_played(run: RunState, scenario: Scenario) -> Scenario:
    """A table of the run's round, under the house rules that were stored for that round."""
    plan = run.campaign.run.plan(run.round) if run.campaign.run else None
    return _under(scenario, run.mission, plan.rules) if plan and plan.rules and run.mission else scenario


def _under(scenario: Scenario, mission: Chapter, rules: RoundRules) -> Scenario:
    kept = dict(rules)
    house = {name: kept[field] for field, name in _fields(mission).items() if kept[field] is not None}
    return scenario.model_copy(update=house)


def _in_words(run: RunState, mission: Chapter, rules: RoundRules) -> list[Message]:
    lines = game_of(run.campaign).changed_rules(_under(mission.scenario, mission, rules))
    lines += carry_over_terms(run.campaign.model_copy(update={"carry_over": rules.carry_over}))
    terms = restriction_terms(rules.restrictions, run.catalog)
    return lines + [msg("The restrictions say: {term}.", term=term) for term in terms]
