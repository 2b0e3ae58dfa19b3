"""From a scenario to a game: set-up (section 3), then turn after turn."""

from fractions import Fraction
from typing import get_args

from hulldown_core.documents.catalog import Catalog, Critical
from hulldown_core.documents.skirmish import OPPOSITE, Edge, Placement, SkirmishScenario
from hulldown_core.match import Decision, Event, Option, Refused, State, begin, step
from hulldown_core.skirmish.abilities import expire
from hulldown_core.skirmish.causes import tell_standing_effects
from hulldown_core.skirmish.command import command_phase
from hulldown_core.skirmish.deployment import deploy
from hulldown_core.skirmish.ground import Feature, Ground
from hulldown_core.skirmish.kit import kit_of
from hulldown_core.skirmish.missions import fixed_attacker, fixed_edges, objectives_of, zones_of
from hulldown_core.skirmish.movement import free_moves, movement_phase
from hulldown_core.skirmish.position import Game, Position, Tank, change
from hulldown_core.skirmish.reserves import hold_back
from hulldown_core.skirmish.shooting import shooting_phase
from hulldown_core.skirmish.terrain_placement import PIECES, lay_terrain
from hulldown_core.skirmish.wording import EDGE_NAMES
from hulldown_core.text import Name, Text, msg


def mean_damage(criticals: tuple[Critical, ...]) -> Fraction:
    """With no deck, a critical is 1 damage (5.11)."""
    cards = sum(critical.copies for critical in criticals)
    damage = sum(critical.copies * critical.damage for critical in criticals)
    return Fraction(damage, cards) if cards else Fraction(1)


def position_of(scenario: SkirmishScenario, base: Catalog) -> Position:
    """The table as the file has it, legal or not. A tank of an unknown type has no hull, so it is left out."""
    catalog = base.under(scenario.catalog)
    deck = [critical for critical in catalog.criticals for _ in range(critical.copies)]
    tanks: list[Tank] = []
    for index, side in enumerate(scenario.sides):
        for number, entry in enumerate(side.platoon.tanks, 1):
            kit = kit_of(entry, catalog)
            if kit is None:
                continue
            tank = Tank(
                number=len(tanks),
                id=entry.id,
                label=_label(scenario, index, number, kit.type.name),
                side=index,
                points=entry.points(catalog),
                kit=kit,
                arrives=side.reinforcements.get(entry.id, 0),
                damage=side.damage.get(entry.id, 0),
            )
            placement = side.placed.get(entry.id)
            tanks.append(_placed(tank, placement, deck) if placement else tank)
    terrain = [
        Feature(piece.id, piece.label_in(catalog), piece.kind_in(catalog), piece.shape) for piece in scenario.terrain
    ]
    ground = Ground(scenario.table.width, scenario.table.depth).plus(*terrain)
    position = Position(scenario, ground, tuple(tanks), tuple(deck), mean_damage(catalog.criticals))
    for tank in position.active:
        if scenario.sides[tank.side].placed[tank.id].wrecked:
            position = position.with_wreck(tank)
    return position


def _label(scenario: SkirmishScenario, side: int, number: int, type_name: Name) -> Text:
    """With no call sign, a tank goes by its type and number, and by its side if the enemy has its double."""
    entry = scenario.platoons[side].tanks[number - 1]
    if not entry.goes_by_number:
        return entry.label
    label = msg("{type} #{n}", type=type_name, n=number)
    for enemy in scenario.platoons[1 - side].tanks[number - 1 : number]:
        if enemy.goes_by_number and enemy.type == entry.type:
            return msg("{name} ({kind})", name=label, kind=scenario.sides[side].label)
    return label


def _placed(tank: Tank, placement: Placement, deck: list[Critical]) -> Tank:
    """The criticals that it starts with are taken out of the deck."""
    kit = tank.kit
    criticals = () if placement.wrecked else placement.criticals
    for wanted in criticals:
        card = next((card for card in deck if card.id == wanted), None)
        if card:
            kit = kit.plus(card)
            deck.remove(card)
    damage = tank.damage + placement.damage
    return tank.at(placement.pose).changed(kit=kit, speed=placement.speed, moves=placement.speed, damage=damage)


def start(scenario: SkirmishScenario, base: Catalog) -> tuple[State[Position], list[Event]]:
    """An illegal platoon may be tried out, but both sides need tanks that the catalog knows."""
    catalog = base.under(scenario.catalog)
    for side in scenario.sides:
        if side.brings_own and not side.platoon.tanks:
            raise Refused(
                msg("{side}: players bring their own, so it needs sample tanks to be played here.", side=side.label)
            )
        if not side.platoon.tanks:
            raise Refused(msg("{side} needs at least one tank before the game can start.", side=side.label))
        for entry in side.platoon.tanks:
            if catalog.tank(entry.type) is None:
                label = side.tank_labels()[entry.id]
                raise Refused(msg("{tank}: the catalog has no tank “{type}”.", tank=label, type=entry.type))
    pieces = PIECES if scenario.players_place_terrain else ()
    return begin(position_of(scenario, base), step(_open), step(lay_terrain, pieces, 0), step(_take_sides))


def _open(game: Game) -> None:
    game.tell("turn", msg("Set-up"))
    if game.watched:
        tell_standing_effects(game)


def _take_sides(game: Game) -> None:
    scenario = game.position.scenario
    attacker = fixed_attacker(scenario)
    if attacker is None:
        attacker = _roll_off(game)
    change(game, attacker=attacker)
    defender = 1 - attacker
    edges = fixed_edges(scenario) or _pick_edges(game, defender)
    zones = zones_of(scenario, edges)
    change(game, edges=edges, zones=zones, objectives=objectives_of(scenario, edges[defender]))
    news = msg(
        "Attacker: {attacker}. Defender: {defender}.",
        attacker=scenario.sides[attacker].label,
        defender=scenario.sides[defender].label,
    )
    game.tell("action", news)
    if scenario.rules.deployment == "interleaved":
        steps = [step(hold_back, defender), step(hold_back, attacker), step(deploy, (0, 1))]
    else:
        steps = [step(hold_back, defender), step(deploy, (defender,))]
        steps += [step(hold_back, attacker), step(deploy, (attacker,))]
    if scenario.first_phase == "shooting":  # it is under way: it keeps its speeds, and has had its free moves
        steps += [step(_turn, False)]
    else:
        steps += [step(free_moves), step(_turn, True)]
    game.then(*steps)


def _roll_off(game: Game) -> int:
    """Returns the attacker."""
    faces = [0, 0]
    while faces[0] == faces[1]:
        for side in (0, 1):
            label = game.position.side_label(side)
            (faces[side],) = game.roll(side, 1, msg("{side}: roll for the choice of role.", side=label))
            game.tell("detail", msg("{side}: rolled {face}.", side=label, face=faces[side]), side)
    winner = faces.index(max(faces))
    options = (Option("attacker", msg("Be the attacker")), Option("defender", msg("Be the defender")))
    role = game.decide(Decision(winner, "role", msg("You won the roll-off. Attack or defend?"), options, "attacker"))
    return winner if role == "attacker" else 1 - winner


def _pick_edges(game: Game, defender: int) -> tuple[Edge, Edge]:
    edges: tuple[Edge, ...] = get_args(Edge)
    options = tuple(Option(edge, EDGE_NAMES[edge]) for edge in edges)
    key = game.decide(Decision(defender, "edge", msg("Which edge do you defend?"), options, "south"))
    edge = next(edge for edge in edges if edge == key)
    return (edge, OPPOSITE[edge]) if defender == 0 else (OPPOSITE[edge], edge)


def _turn(game: Game, with_movement: bool) -> None:
    if with_movement:
        game.position = game.position.with_tanks(map(_rested, game.position.tanks))
    change(game, turn=game.position.turn + 1, phase="movement")
    game.tell("turn", msg("Turn {n}", n=game.position.turn))
    movement = [step(movement_phase)] if with_movement else []
    game.then(step(deploy, (0, 1)), *movement, step(shooting_phase), step(command_phase), step(_turn, True))


def _rested(tank: Tank) -> Tank:
    used = expire(tank, "phase", "turn")
    return tank.changed(speed=0, moves=0, bogged=False, new_criticals=(), turn_initiative=0, pivoted=False, used=used)
