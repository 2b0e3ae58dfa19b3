"""The skirmish bot on missions whose answers are known, and in positions with one right choice."""

from math import dist
from random import Random

import pytest

import hulldown_scenarios
from hulldown_core.bots.players import BotPlayer
from hulldown_core.bots.skirmish.expert import Rollout
from hulldown_core.bots.skirmish.standard import StandardBot
from hulldown_core.bots.skirmish.standing import NOBODY, Standing
from hulldown_core.bots.style import Style
from hulldown_core.bots.tactics import plain_tactics, tactics_for
from hulldown_core.documents import effects
from hulldown_core.geometry import gap_to_point
from hulldown_core.match import Placing
from hulldown_core.simulation.games import Match, play, recorded
from hulldown_core.skirmish.pointer_help import objection
from hulldown_core.skirmish.sight import can_shoot
from tests.benchmarks.missions import MISSIONS, generated
from tests.core.skirmish.table import Table, piece, tank
from tests.samples import document, platoon, raw, slab

CATALOG = hulldown_scenarios.catalog()
STANDARD = BotPlayer()
STILL = BotPlayer(style=Style(driving="still"))


def games(mission, count, players=(STANDARD, STANDARD)):
    match = Match(mission, CATALOG, players)
    return [play(match, match.start()[0], str(seed), lambda: None) for seed in range(count)]


def case(name):
    return document(raw(name))


def wins(played, side):
    return sum(game.result == side for game in played)


def answer(table, style=None):
    return StandardBot(Random(1), style or Style()).answer(table.state)


def drive(table, tank_id):
    """Plays that tank's moves, once the others before it have stayed."""
    bot = StandardBot(Random(1), Style())
    while table.asked != ("move", tank_id):
        table.idle()
    while table.asked == ("move", tank_id):
        table.say(bot.answer(table.state))
    return table[tank_id]


@pytest.mark.parametrize(("name", "turns"), [("verdicts/stay-hidden", 8), ("verdicts/twelve-turns", 12)])
def test_a_side_that_wins_by_waiting_stays_hidden(name, turns):
    for game in games(case(name), 6):
        assert (game.result, game.turns, game.position.tanks[0].damage) == (0, turns, 0)


def test_one_tank_guards_the_flag_while_the_others_raid():
    assert wins(games(case("verdicts/two-flags"), 12), 0) == 12


def test_no_tank_leaves_once_too_few_are_left_to_win_by_leaving():
    mission = {"type": "custom", "turn_limit": 8, "zones": [slab("exit", 0, 780, 900, 900)]}
    leaving = {"conditions": [{"type": "leave", "zone": "exit", "tanks": 2}]}
    for damage, expected in ((0, "yes"), (6, "no")):
        table = Table([tank(), tank(at=(100, 600, 90), damage=damage)], mission=mission, red_side=leaving)
        while table.asked[0] != "leave":
            table.idle()
        assert answer(table) == expected


@pytest.mark.slow
def test_a_breakout_is_not_won_with_half_of_the_tanks():
    played = games(case("verdicts/half-out"), 25)
    assert wins(played, 0) < 10
    assert not any(game.result == 0 and game.ending == "withdrawal" for game in played)


@pytest.mark.slow
def test_a_run_that_can_be_made_is_not_left_too_late():
    """Three fast tanks need only touch the far edge, past three that never move."""
    played = games(generated(384), 40, (STANDARD, STILL))
    assert wins(played, 0) > 2 * wins(played, 1)


def test_a_guard_deploys_by_the_exit():
    breakthrough = generated(84)  # its exit is in the west, and 18 cm wide
    for seed in "123":
        record = recorded(Match(breakthrough, CATALOG, (STANDARD, STANDARD)), seed)
        first_turn = next(state.position for state in record.states if state.position.phase == "movement")
        guards = [tank for tank in first_turn.tanks if tank.side == 1 and tank.status == "active"]
        assert guards and all(guard.pose.x < 300 for guard in guards)


def test_the_winner_of_the_roll_off_defends_when_the_attacker_has_no_time():
    played = games(case("verdicts/roll-off"), 12)
    assert all(game.result == 1 - game.position.attacker for game in played)
    assert choice(raw("verdicts/roll-off"), "role") == "defender"


def choice(fields, topic):
    record = recorded(Match(document(fields), CATALOG, [STANDARD] * 2), "0")
    state = next(state for state in record.states if getattr(state.prompt, "topic", None) == topic)
    return STANDARD.seated("skirmish", Random(0))(state)


def test_it_attacks_when_only_the_ties_of_initiative_are_at_stake():
    assert choice(raw("verdicts/roll-off") | {"mission": {"type": "annihilation"}}, "role") == "attacker"


@pytest.mark.parametrize(("x", "y", "edge"), [(450, 780, "north"), (110, 450, "west")])
def test_the_defender_takes_the_edge_by_the_objective(x, y, edge):
    fields = raw("skirmish") | {"terrain": []}
    fields["mission"] = {"type": "king-of-the-hill", "objectives": [{"id": "A", "x": x, "y": y}]}
    fields["sides"] = [side | {"edge": None} for side in fields["sides"]]
    assert choice(fields, "edge") == edge


def opening(mission):
    states = recorded(Match(mission, CATALOG, [STILL] * 2), "0").states
    return next(state.position for state in states if state.position.turn == 1)


@pytest.mark.parametrize(
    ("name", "leader", "turn"),
    [
        ("verdicts/stay-hidden", 0, 8),
        ("verdicts/twelve-turns", 0, 12),
        ("goal-cut-off", 1, 8),  # the exit is walled off
        ("late-reinforcements", 1, 4),  # a point in each of turns 2, 3 and 4
        ("verdicts/over-limit", NOBODY, 10),  # a stalemate
    ],
)
def test_who_wins_if_no_damage_is_done(name, leader, turn):
    standing = Standing(opening(case(name)))
    assert (standing.leader, standing.end_turn) == (leader, turn)


def test_with_its_exit_walled_off_a_side_fights():
    assert all(any(each.dealt for each in game.position.platoon(0)) for game in games(case("goal-cut-off"), 4))


def test_an_empty_hill_is_taken_as_soon_as_it_scores():
    assert {(game.result, game.turns) for game in games(case("late-reinforcements"), 4)} == {(1, 4)}


@pytest.mark.slow
def test_a_side_with_nearly_twice_the_points_wins_most_games():
    assert wins(games(case("verdicts/over-limit"), 20), 1) >= 15


def flag_to_guard(raider_at):
    """Red wins by holding a flag in the open. Blue is in woods, a turn's drive from it, and moves first."""
    mission = {"type": "custom", "turn_limit": 2, "objectives": [{"id": "A", "x": 450, "y": 150}]}
    table = Table(
        tank(at=raider_at, initiative=9),
        tank(at=(170, 150, 90)),
        [piece("woods", 60, 60, 230, 330)],
        mission=mission,
        red_side={"conditions": [{"type": "hold", "objective": "A"}]},
        blue_side={"conditions": [{"type": "survive", "turns": 2}]},
    )
    return gap_to_point(drive(table, "b1").hull, (450, 150)) <= 110


def test_it_denies_an_objective_only_to_an_enemy_that_can_get_there_in_time():
    assert flag_to_guard(raider_at=(450, 420, 270))
    assert not flag_to_guard(raider_at=(450, 850, 270))


def test_it_stands_and_shoots_from_cover_at_a_tank_that_has_stopped_in_the_open():
    table = Table(tank(initiative=1), tank(initiative=9), [piece("woods", 330, 300, 570, 460)], "movement")
    assert drive(table, "b1").stationary


def test_it_shoots_at_the_tank_that_the_mission_names():
    for named in ("b1", "b2"):
        conditions = {"conditions": [{"type": "destroy", "tank": named}]}
        table = Table(tank(), [tank(), tank()], mission={"type": "custom"}, red_side=conditions)
        assert answer(table) == f"tank:{named}"


@pytest.mark.parametrize(("heading", "expected"), [(90, "yes"), (270, "no")])
def test_an_assault_gun_spends_a_quick_turn_to_get_a_shot(heading, expected):
    table = Table(tank("quick-turn", at=(450, 800, heading), keywords=["assault-gun"]), phase="movement")
    while table.asked[0] != "card":
        table.idle()
    assert answer(table) == expected
    if expected == "yes":
        table.say("yes")
        table.say(answer(table))
        assert can_shoot(table.position, table["r1"], table["b1"])


@pytest.mark.slow
def test_every_card_that_waits_to_be_used_gets_used():
    unused = {card.id for card in CATALOG.cards if any(isinstance(each, effects.Usable) for each in card.effects)}
    random = Random(0)
    for seed in range(150):
        fields = raw("skirmish")
        for side in fields["sides"]:
            # A costly hero is aboard for an assassin to aim at, and for a medical kit to save.
            kinds = ("stug-g", "m10", "is-2")
            tanks = [(kind, "carius", *random.sample(sorted(unused), min(3, len(unused)))) for kind in kinds]
            entries = [entry | {"id": f"{side['id']}-{entry['id']}"} for entry in platoon(*tanks)["tanks"]]
            side["platoon"] = side["platoon"] | {"tanks": entries}
        match = Match(document(fields), CATALOG, [STANDARD] * 2)
        unused -= play(match, match.start()[0], str(seed), lambda: None).position.cards_used
        if not unused:
            break
    assert not unused


def moves_of(style):
    """Each move that the first side is offered in a game: the state, and the answer."""
    players = [BotPlayer(style=style), STANDARD]
    record = recorded(Match(document(raw("skirmish")), CATALOG, players), "3")
    for state, after in zip(record.states, record.states[1:], strict=False):
        prompt = state.prompt
        if isinstance(prompt, Placing) and prompt.topic == "move" and prompt.side == 0:
            yield state.position, state.position.tanks[prompt.tank], after.position.tanks[prompt.tank]


def test_still_never_moves():
    assert {before.pose == after.pose for _, before, after in moves_of(plain_tactics("skirmish")["still"])} == {True}


@pytest.mark.parametrize(("terrain", "stays"), [([], True), ([piece("building", 350, 560, 550, 640)], False)])
def test_halt_leaves_an_objective_alone_only_while_it_has_a_shot(terrain, stays):
    mission = {"type": "king-of-the-hill", "objectives": [{"id": "A", "x": 100, "y": 700}]}
    table = Table(tank(initiative=1), tank(), terrain, "movement", mission)
    assert answer(table) != "stay"
    assert (answer(table, plain_tactics("skirmish")["halt"]) == "stay") is stays


def test_charge_drives_at_the_nearest_enemy():
    table = Table(tank(initiative=1), [tank(at=(100, 500, 90)), tank(at=(800, 100, 90), attack=9)], phase="movement")
    pose = answer(table, plain_tactics("skirmish")["charge"])
    assert objection(table.position, table.prompt, pose) is None
    assert dist(pose.point, (100, 500)) < dist((450, 800), (100, 500)) - 85


@pytest.mark.parametrize(("wrecked", "hides"), [(True, True), (False, False)])
def test_hide_keeps_out_of_sight_only_once_it_is_ahead(wrecked, hides):
    blue = [tank(initiative=1, attack=2), tank(at=(800, 100, 90), initiative=1, attack=0, damage=6 * wrecked)]
    table = Table(tank(attack=6), blue, [piece("building", 520, 700, 720, 740)])
    while table.asked != ("move", "r1"):
        table.idle()
    bot = StandardBot(Random(1), Style(hides_when_ahead=True))
    while table.asked == ("move", "r1"):
        table.say(bot.answer(table.state))
    assert can_shoot(table.position, table["b1"], table["r1"]) is not hides


def test_tactics_that_cannot_differ_are_left_out():
    def ids(mission):
        return {tactic.id for tactic in tactics_for(mission, 0, STANDARD)}

    assert ids(case("verdicts/roll-off")) - ids(case("verdicts/stay-hidden")) == {"fight", "rush", "attack", "defend"}
    assert ids(case("verdicts/two-flags")) - ids(case("verdicts/stay-hidden")) == {"fight", "rush"}


@pytest.mark.parametrize("attacker", [0, 1])
def test_the_roles_can_be_forced(attacker):
    agreed = [STANDARD._replace(style=Style(role="attacker" if side == attacker else "defender")) for side in (0, 1)]
    played = games(case("verdicts/roll-off"), 5, agreed)
    assert {game.position.attacker for game in played} == {attacker}


@pytest.mark.parametrize(("winner", "sign"), [("red_side", 1), ("blue_side", -1)])
def test_a_rollout_counts_a_game_that_ends_before_the_next_shots(winner, sign):
    survivor = {winner: {"conditions": [{"type": "survive", "turns": 1}]}}
    table = Table(tank(keywords=["cautious"]), tank(attack=0), mission={"type": "custom"}, **survivor)
    table.say("tank:b1")
    while table.asked[0] != "move":
        is_cautious_die = table.asked[0] == "roll" and table.prompt.dice == 1
        table.say((6,)) if is_cautious_die else table.idle()
    places = StandardBot(Random(0), Style()).places(table.position, table["r1"])
    assert sign * Rollout(lambda *_: "stay", 0).value_from(table.state, 0, places) > table["b1"].hull_left


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(len(MISSIONS)))
def test_every_tactic_plays_a_generated_mission_of_each_kind_to_its_end(seed):
    mission = generated(seed)
    for tactic in tactics_for(mission, 0, STANDARD):
        assert games(mission, 1, [tactic.player, STANDARD])[0].end is not None
