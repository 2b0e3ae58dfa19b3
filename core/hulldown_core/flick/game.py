"""From a scenario to a game: deployment, who starts, then round after round (section 2)."""

from collections.abc import Iterator

from hulldown_core.documents.flick import FlickScenario
from hulldown_core.documents.model import fresh_id
from hulldown_core.flick.deployment import deployment_spots, objection_to_deploying
from hulldown_core.flick.flags import flags_after_move
from hulldown_core.flick.legal_moves import is_turn, objection_to_moving
from hulldown_core.flick.missions import action_limit_of
from hulldown_core.flick.modes import mode_of
from hulldown_core.flick.position import Flag, Game, Position, SceneryPiece, Tank, change, plus
from hulldown_core.flick.shooting import duel, targets
from hulldown_core.flick.victory import after_action, after_round, may_act
from hulldown_core.match import Decision, Event, Option, Placing, Refused, State, Step, begin, step
from hulldown_core.match.moves import move_news
from hulldown_core.text import Message, msg

STAY = "stay"


def move_key(tank: Tank) -> str:
    return f"move:{tank.number}"


def shot_key(tank: Tank, target: str) -> str:
    return f"shoot:{tank.number}:{target}"


def position_of(scenario: FlickScenario) -> Position:
    """The table as the file has it, legal or not."""
    mode = mode_of(scenario)
    tanks = _tanks_of(scenario)
    scenery = [SceneryPiece(piece.id, piece.label, piece.outline, piece.mass, piece.pose) for piece in scenario.scenery]
    zeros = (0,) * len(scenario.sides)
    return Position(
        scenario=scenario,
        mode=mode,
        objects=mode.objects(scenario),
        action_limit=action_limit_of(scenario),
        teams=scenario.teams,
        tanks=tanks,
        scenery=tuple(scenery),
        flags=_flags_of(scenario, tanks) if mode.has_flags else (),
        command_points=tuple(side.command_points for side in scenario.sides),
        scores=zeros,
        actions=zeros,
    )


def _tanks_of(scenario: FlickScenario) -> tuple[Tank, ...]:
    tanks: list[Tank] = []
    placed = scenario.placed_tanks
    for side, labels in enumerate(scenario.tank_labels()):
        for name, label in labels.items():
            tank = Tank(len(tanks), name, label, side)
            tanks.append(tank._replace(pose=placed[name].pose, status="active") if name in placed else tank)
    return tuple(tanks)


def _flags_of(scenario: FlickScenario, tanks: tuple[Tank, ...]) -> tuple[Flag, ...]:
    """One for each team: that of its first side to have one."""
    taken = scenario.ids + [tank.id for tank in tanks]
    flags: dict[int, Flag] = {}
    for index, (side, team) in enumerate(zip(scenario.sides, scenario.teams, strict=True)):
        if side.flag and team not in flags:
            flags[team] = Flag(fresh_id("flag", taken), index, side.flag.point)
            taken.append(flags[team].id)
    return tuple(flags.values())


def sides_without_tanks(position: Position) -> Iterator[Message]:
    for index, side in enumerate(position.scenario.sides):
        if all(tank.side != index for tank in position.tanks):
            yield msg("{side} needs at least one tank before the game can start.", side=side.label)


def start(scenario: FlickScenario) -> tuple[State[Position], list[Event]]:
    if lack := mode_of(scenario).lacks(scenario):
        raise Refused(lack)
    position = position_of(scenario)
    for lack in sides_without_tanks(position):
        raise Refused(lack)
    waiting = (step(_deploy, tank.number) for tank in position.tanks if tank.status == "waiting")
    return begin(position, step(_open), *waiting, step(_pick_starter), step(_round))


def _open(game: Game) -> None:
    game.tell("turn", msg("Set-up"))


def _deploy(game: Game, number: int) -> None:
    position = game.position
    tank = position.tanks[number]
    spot = next(deployment_spots(position, tank), None)
    if spot is None:
        game.position = position.with_tank(tank._replace(status="fallen"))
        game.tell("action", msg("{tank} has no room to deploy, and stays out of the game.", tank=tank.label), tank.side)
        return
    placing = Placing(tank.side, "deploy", msg("Deploy {tank}.", tank=tank.label), spot, tank=number)
    if pose := game.place(placing, lambda pose: objection_to_deploying(position, tank, pose)):
        game.position = position.with_tank(tank._replace(pose=pose, status="active"))
        game.tell("action", msg("{tank} deploys.", tank=tank.label), tank.side)


def _pick_starter(game: Game) -> None:
    """Each rolls a die, and those who tie for highest roll again."""
    position = game.position
    rivals = position.clockwise_from(0)
    while len(rivals) > 1:
        faces: dict[int, int] = {}
        for side in rivals:
            label = position.side_label(side)
            (faces[side],) = game.roll(side, 1, msg("{side}: roll to see who starts.", side=label))
            game.tell("detail", msg("{side}: rolled {face}.", side=label, face=faces[side]), side)
        rivals = [side for side in rivals if faces[side] == max(faces.values())]
    rotation: dict[int, list[int]] = {}
    for side in position.clockwise_from(rivals[0]):
        rotation.setdefault(position.teams[side], []).append(side)
    change(game, rotation=tuple(tuple(team) for team in rotation.values()))


def _round(game: Game) -> None:
    """The teams alternate until every player has had a turn; a smaller team's players get more than one."""
    position = game.position
    change(game, round=position.round + 1)
    game.tell("turn", msg("Round {n}", n=position.round + 1))
    laps = max(len(_able(position, team)) for team in position.rotation)
    lap = [step(_turn, seat) for seat in range(len(position.rotation))]
    game.then(*lap * laps, step(after_round), step(_round))


def _able(position: Position, team: tuple[int, ...]) -> list[int]:
    return [side for side in team if may_act(position, side)]


def _turn(game: Game, seat: int) -> None:
    """The team's next player acts, and goes to the back of its queue."""
    rotation = list(game.position.rotation)
    team = rotation[seat]
    able = _able(game.position, team)
    if not able:
        return
    side = able[0]
    after = team.index(side) + 1
    rotation[seat] = team[after:] + team[:after]
    change(game, playing=side, rotation=tuple(rotation))
    action = _choose_action(game, side)
    change(game, actions=plus(game.position.actions, side, 1), duel=None)
    game.then(action, step(after_action))


def _choose_action(game: Game, side: int) -> Step:
    position = game.position
    options: list[Option] = []
    actions: dict[str, Step] = {}
    for tank in position.tanks_of(side):
        options.append(Option(move_key(tank), msg("Move or turn {tank}.", tank=tank.label)))
        actions[move_key(tank)] = step(_move, tank.number)
        for target in targets(position, tank):
            key = shot_key(tank, target)
            options.append(
                Option(key, msg("{tank} shoots at {target}.", tank=tank.label, target=position.label(target)))
            )
            actions[key] = step(duel, tank.number, target)
    question = msg("Move, turn or shoot with one tank.")
    return actions[game.decide(Decision(side, "action", question, tuple(options), options[0].key))]


def _move(game: Game, number: int) -> None:
    position = game.position
    tank = position.tanks[number]
    question = msg("Move or turn {tank}.", tank=tank.label)
    placing = Placing(tank.side, "move", question, STAY, Option(STAY, msg("Stay here")), number)
    pose = game.place(placing, lambda pose: objection_to_moving(position, tank, pose)) or tank.pose
    moved = tank._replace(pose=pose)
    game.position = position.with_tank(moved)
    if is_turn(tank.pose, pose):
        game.tell("action", msg("{tank} turns about.", tank=tank.label), tank.side)
    else:
        game.tell("action", move_news(tank.label, tank.pose, pose), tank.side)
        flags_after_move(game, moved)
