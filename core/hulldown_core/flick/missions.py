"""A mission's limits, as given or by default, and its terms and house rules in words."""

from math import inf

from hulldown_core.documents.flick import FlickScenario
from hulldown_core.flick.modes import mode_of
from hulldown_core.flick.victory import STALEMATE_ROUNDS, measure_names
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
    """Every way in which the game can end, from the same fields that the rules read."""
    lines = mode_of(scenario).terms(scenario)
    if actions := action_limit_of(scenario):
        lines.append(msg("Each player has {n} {n:action|actions}.", n=actions))
    if rounds := scenario.mission.round_limit:
        lines.append(msg("The game ends after round {n}.", n=rounds))
    if (most_rounds(scenario) or inf) > STALEMATE_ROUNDS:
        lines.append(msg("{n} rounds with nothing felled or scored end the game.", n=STALEMATE_ROUNDS))
    return [*lines, _undecided_term(scenario)]


def _undecided_term(scenario: FlickScenario) -> Message:
    if scenario.is_solo:
        return msg("If the game ends before you have won, the mission has failed.")
    measures = measure_names(mode_of(scenario))
    return msg(
        "If the game ends undecided, compare in this order: {measures:,}. If all are level, it is a draw.",
        measures=measures,
    )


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
