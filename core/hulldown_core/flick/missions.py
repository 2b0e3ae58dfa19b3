"""What each mode sets up and needs, and its terms in words (section 5)."""

from typing import Final

from hulldown_core.documents.conditions import Hit
from hulldown_core.documents.flick import Condition, FlickScenario, ModeId, Physics
from hulldown_core.geometry import Polygon, box
from hulldown_core.match.briefing import deed_words, term_words
from hulldown_core.text import Message, msg

STALEMATE_ROUNDS: Final = 30
ACTIONS_AN_OBJECT: Final = 3
AREA_DEPTH: Final = 100
AREA_WIDTH: Final = 400
CREDIT: Final = msg("Compact Tanks is a free game by Cecília Pardo and Sergio Martínez (Sheep-O-Matic).")
MODE_NAMES: Final[dict[ModeId, Message]] = {
    "last-tank": msg("Last Tank"),
    "shooting-gallery": msg("Shooting Gallery"),
    "obstacle-race": msg("Obstacle Race"),
    "capture-the-flag": msg("Capture the Flag"),
    "custom": msg("Custom mission"),
}


def teams_of(scenario: FlickScenario) -> tuple[int, ...]:
    """For each side, the first side of its team. A side with no team is one by itself."""
    names = [side.team for side in scenario.sides]
    return tuple(names.index(name) if name else index for index, name in enumerate(names))


def area_of(scenario: FlickScenario, side: int) -> Polygon:
    """By default the sides sit clockwise from the south, and two sit opposite (2.1)."""
    if drawn := scenario.sides[side].area:
        return drawn
    width, depth = scenario.table.width, scenario.table.depth
    west, east = max(0, (width - AREA_WIDTH) / 2), min(width, (width + AREA_WIDTH) / 2)
    south, north = max(0, (depth - AREA_WIDTH) / 2), min(depth, (depth + AREA_WIDTH) / 2)
    clockwise = [
        box(west, 0, east, AREA_DEPTH),
        box(0, south, AREA_DEPTH, north),
        box(west, depth - AREA_DEPTH, east, depth),
        box(width - AREA_DEPTH, south, width, north),
    ]
    return clockwise[side * 2 if len(scenario.sides) == 2 else side]


def objects_of(scenario: FlickScenario) -> tuple[str, ...]:
    """The scenery that counts for something when hit."""
    mission = scenario.mission
    if mission.type == "shooting-gallery":
        everything = (piece.id for piece in scenario.scenery)
        return tuple(dict.fromkeys(everything if mission.objects is None else mission.objects))
    conditions = (condition for side in scenario.sides for condition in side.conditions)
    named = (name for condition in conditions if isinstance(condition, Hit) for name in condition.objects)
    return tuple(dict.fromkeys(named)) if mission.type == "custom" else ()


def action_limit_of(scenario: FlickScenario) -> int | None:
    if scenario.mission.type == "shooting-gallery":
        return scenario.mission.action_limit or ACTIONS_AN_OBJECT * len(objects_of(scenario))
    return scenario.mission.action_limit


def has_casualties(mode: ModeId) -> bool:
    return mode not in ("shooting-gallery", "obstacle-race")


def what_is_missing(scenario: FlickScenario) -> list[Message]:
    """Why the mode cannot be played as the scenario stands."""
    mode, teams = scenario.mission.type, teams_of(scenario)
    missing: list[Message] = []
    if mode == "last-tank" and len(set(teams)) < 2:
        missing.append(msg("Last Tank needs at least two opposing sides."))
    if mode == "shooting-gallery" and not objects_of(scenario):
        missing.append(msg("A shooting gallery needs at least one object to hit."))
    if mode == "obstacle-race" and not scenario.mission.zones:
        missing.append(msg("A race needs a goal zone."))
    if mode == "capture-the-flag":
        members = [[side for side, team in zip(scenario.sides, teams, strict=True) if team == t] for t in set(teams)]
        equipped = all(any(s.flag for s in team) and any(s.territory for s in team) for team in members)
        if len(members) != 2 or not equipped:
            missing.append(msg("Capture the Flag needs two teams, each with a territory and a flag."))
    return missing


def terms(scenario: FlickScenario) -> list[Message]:
    """How the mission is won, from the same fields that the rules read."""
    mission, alone = scenario.mission, len(set(teams_of(scenario))) == 1
    lines: list[Message] = []
    if mission.type == "shooting-gallery":
        labels = [piece.label for piece in scenario.scenery if piece.id in objects_of(scenario)]
        lines.append(msg("The objects to hit: {objects}. There are no casualties.", objects=labels))
        most = msg("The most objects win; each goes to whoever hit it first.")
        lines.append(msg("You win by hitting them all.") if alone else most)
    elif mission.type == "obstacle-race":
        lines.append(msg("The first tank whose centre is in the goal wins. There are no casualties."))
        lines.append(msg("The round is finished, and arrivals in the same round draw."))
    elif mission.type == "capture-the-flag":
        lines.append(
            msg("Hit the enemy flag from outside your territory to pick it up. A carrier only shoots to pass.")
        )
        lines.append(msg("Win by ending a move in your territory with the enemy flag, or by felling every enemy tank."))
    elif mission.type == "custom":
        for side in scenario.sides:
            lines += [term_words(side.label, c, condition_words(scenario, c)) for c in side.conditions]
        if mission.target:
            lines.append(msg("The first side to reach {n} victory {n:point|points} wins.", n=mission.target))
    if mission.type in ("last-tank", "custom") and not alone:
        lines.append(msg("The last player or team with a tank wins."))
    if limit := action_limit_of(scenario):
        lines.append(msg("Each player has {n} {n:action|actions}.", n=limit))
    if mission.round_limit:
        lines.append(msg("The game ends after round {n}.", n=mission.round_limit))
    return lines


def condition_words(scenario: FlickScenario, condition: Condition) -> Message:
    names = {piece.id: piece.label for piece in (*scenario.scenery, *scenario.mission.zones)}
    return deed_words(condition, names, msg("round"))


def changed_rules(scenario: FlickScenario) -> list[Message]:
    """Each house rule and physical figure that differs from its default."""
    physics, usual = scenario.physics, Physics()
    lines = {
        "circle_diameter": msg("The circle on a tile is {n:length} across.", n=physics.circle_diameter),
        "token_diameter": msg("Tokens are {n:length} across.", n=physics.token_diameter),
        "token_mass": msg("Tokens weigh {n} g.", n=physics.token_mass),
        "friction": msg("The table's friction is {n}.", n=physics.friction),
        "restitution": msg("Bodies bounce with a restitution of {n}.", n=physics.restitution),
        "contact_friction": msg("Bodies rub with a friction of {n}.", n=physics.contact_friction),
    }
    changed = [line for name, line in lines.items() if getattr(physics, name) != getattr(usual, name)]
    if scenario.rules.called_shots:
        changed.insert(0, msg("Called shots: a flick that first touches anything but its target causes only fouls."))
    return changed
