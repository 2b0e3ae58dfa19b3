"""A mission's limits, as given or by default, and its terms and house rules in words."""

from hulldown_core.documents.flick import FlickScenario
from hulldown_core.flick.modes import mode_of
from hulldown_core.text import Message, msg


def action_limit_of(scenario: FlickScenario) -> int | None:
    mode = mode_of(scenario)
    if scenario.mission.action_limit or mode.actions_an_object is None:
        return scenario.mission.action_limit
    return mode.actions_an_object * len(mode.objects(scenario))


def most_rounds(scenario: FlickScenario) -> int | None:
    """By either limit, since a round is one action each."""
    limits = [limit for limit in (scenario.mission.round_limit, action_limit_of(scenario)) if limit]
    return min(limits, default=None)


def terms(scenario: FlickScenario) -> list[Message]:
    """How the mission is won, from the same fields that the rules read."""
    lines = mode_of(scenario).terms(scenario)
    if actions := action_limit_of(scenario):
        lines.append(msg("Each player has {n} {n:action|actions}.", n=actions))
    if rounds := scenario.mission.round_limit:
        lines.append(msg("The game ends after round {n}.", n=rounds))
    return lines


def changed_rules(scenario: FlickScenario) -> list[Message]:
    """Each house rule and physical figure that differs from its default."""
    physics = scenario.physics
    lines = {
        "circle_diameter": msg("The circle on a tile is {n:length} across.", n=physics.circle_diameter),
        "token_diameter": msg("Tokens are {n:length} across.", n=physics.token_diameter),
        "token_mass": msg("Tokens weigh {n} g.", n=physics.token_mass),
        "friction": msg("The table's friction is {n}.", n=physics.friction),
        "restitution": msg("Bodies bounce with a restitution of {n}.", n=physics.restitution),
        "contact_friction": msg("Bodies rub with a friction of {n}.", n=physics.contact_friction),
    }
    given = physics.model_dump(exclude_defaults=True)
    changed = [line for name, line in lines.items() if name in given]
    if scenario.rules.called_shots:
        changed.insert(0, msg("Called shots: a flick that first touches anything but its target causes only fouls."))
    return changed
