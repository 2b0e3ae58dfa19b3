from fractions import Fraction
from functools import cache
from random import Random

import pytest

import hulldown_scenarios
from hulldown_core.bots.flick.firefight import chance_to_win_exchange
from hulldown_core.bots.flick.shot_estimate import USUAL_SPREAD, FlickEstimator, tank_target
from hulldown_core.bots.hints import hint
from hulldown_core.bots.players import BotPlayer
from hulldown_core.bots.seating import Seating
from hulldown_core.bots.skirmish.shot_estimate import ShotEstimator
from hulldown_core.bots.skirmish.stance import stance_of
from hulldown_core.bots.trials import best_by_trials
from hulldown_core.dice.odds import odds
from hulldown_core.flick import hands
from hulldown_core.flick.game import position_of
from hulldown_core.flick.referee import rule
from hulldown_core.games import SKIRMISH, game_of
from hulldown_core.geometry import Pose
from hulldown_core.match import Decision, Draw, End, Placing, Roll, apply
from hulldown_core.simulation.games import Match, play, recorded
from hulldown_core.simulation.workers import Workers
from hulldown_core.skirmish.legal_moves import no_room
from hulldown_core.skirmish.pools import aim
from hulldown_core.skirmish.position import Position
from hulldown_core.skirmish.sight import can_shoot
from tests.core.random_play import random_flick, random_skirmish
from tests.samples import bundled_missions, document, mirrored, raw, slab, tally_of

CATALOG = hulldown_scenarios.catalog()
HASTY = BotPlayer("expert", effort=40)


def played(scenario, players, seed):
    return play(
        Match(scenario, CATALOG, players), game_of(scenario).start(scenario, CATALOG)[0], str(seed), lambda: None
    )


def tally(scenario, players, games):
    return tally_of(Match(scenario, CATALOG, players), games, 1, Workers(0))


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled_missions())
def test_standard_plays_every_bundled_mission_to_a_proper_end(name):
    scenario = bundled_missions()[name]
    endings = tally(scenario, [BotPlayer()] * len(scenario.sides), 3).endings
    assert endings.total() == 3 and not endings["unfinished"] + endings["stalemate"]


@pytest.mark.slow
@pytest.mark.parametrize("make", [random_skirmish, random_flick])
@pytest.mark.parametrize(("player", "games"), [(BotPlayer("random"), 15), (BotPlayer(), 25), (HASTY, 3)])
def test_no_bot_ever_gives_an_answer_that_the_rules_refuse(make, player, games):
    for seed in range(games):
        scenario = make(Random(seed))
        assert played(scenario, [player] * len(scenario.sides), seed).end is not None


def test_bots_lay_terrain_choose_edges_and_fight_on_what_they_laid():
    fields = raw("skirmish") | {"terrain": [], "players_place_terrain": True}
    fields["sides"] = [side | {"role": None, "edge": None} for side in fields["sides"]]
    position = played(document(fields), [BotPlayer(), BotPlayer("random")], 1).position
    assert sum(feature.kind.id != "wreck" for feature in position.ground.features) == 6


@pytest.mark.slow
@pytest.mark.parametrize(
    "scenario", [mirrored("king-of-the-hill", 0), mirrored("annihilation", 1), document(raw("flick"))]
)
def test_standard_beats_random(scenario):
    assert tally(scenario, [BotPlayer("random"), BotPlayer()], 20).results[1] >= 17


@pytest.mark.parametrize("name", ["skirmish", "flick"])
def test_a_game_played_straight_through_is_the_game_that_its_answers_replay(name):
    scenario = document(raw(name))
    record = recorded(Match(scenario, CATALOG, [BotPlayer()] * 2), "7")
    straight = played(scenario, [BotPlayer()] * 2, 7)
    assert (record.state.position, record.state.prompt) == (straight.position, straight.end)
    assert len(record.log) > 30


@pytest.mark.slow
@pytest.mark.parametrize("name", ["skirmish", "flick"])
def test_a_bot_cannot_know_the_dice(name):
    """Until the first die is rolled, two games that differ only in their dice are the same."""
    scenario = document(raw(name))
    start = game_of(scenario).start(scenario, CATALOG)[0]
    if name == "flick":  # the roll to start comes first, so it is fixed
        for roll in (6, 1):
            start = apply(start, (roll,))[0]
    runs = []
    for dice in (1, 2):
        bots = [HASTY.seated(name, Random(side)) for side in (0, 1)]
        seating = Seating(bots, Random(dice))
        state = start
        answers = []
        while not isinstance(state.prompt, Roll | Draw | End):
            answers.append(seating.answer(state))
            state = apply(state, answers[-1])[0]
        runs.append(answers)
    assert runs[0] == runs[1] != []


def test_an_escort_drives_round_a_wall_and_leaves_by_its_zone():
    fields = raw("skirmish") | {"terrain": [slab("wall", 0, 400, 760, 440, kind="building")]}
    fields["mission"] = {"type": "custom", "zones": [slab("gate", 0, 480, 200, 600)]}
    fields["sides"][1]["conditions"] = [{"type": "leave", "zone": "gate"}]
    fields["sides"][0]["reinforcements"] = {"g1": 30, "g2": 30}
    games = [played(document(fields), [BotPlayer()] * 2, seed) for seed in range(5)]
    assert all(game.end.winners == (1,) and game.turns <= 9 for game in games)


def test_standard_keeps_out_of_a_minefield_that_it_can_go_round():
    fields = raw("skirmish") | {"terrain": [slab("mines", 300, 200, 600, 300, kind="minefield")]}
    fields["sides"][0]["reinforcements"] = {"g1": 30, "g2": 30}
    games = [played(document(fields), [BotPlayer()] * 2, seed) for seed in range(10)]
    assert all(game.end.winners == (1,) and not any(tank.damage for tank in game.position.tanks) for game in games)


def scattered(position, random):
    """With every tank anywhere that has room, at any speed."""
    for tank in position.tanks:
        while True:
            placed = tank.at(Pose(random.uniform(0, 900), random.uniform(0, 900), random.uniform(0, 360)))
            if not no_room(position, tank, placed.hull):
                break
        speed = random.randint(0, 2)
        position = position.with_tanks([placed.changed(speed=speed, moves=speed)])
    return position


def exact_mean_damage(position, shooter, target):
    if not can_shoot(position, shooter, target):
        return 0.0
    return float(odds(aim(position, shooter, target).pools().volley).mean_damage)


def test_the_quick_estimate_of_a_shot_agrees_with_the_rules():
    random = Random(1)
    start = SKIRMISH.start(mirrored("annihilation", 1), CATALOG)[0].position
    start = Position(**start.fields() | {"critical_worth": Fraction(1)})
    shots = 400
    agreed = 0
    for _ in range(shots):
        position = scattered(start, random)
        shooter, target = position.tanks[0], position.tanks[2]
        estimate = ShotEstimator(position).damage(stance_of(shooter, shooter.speed), stance_of(target, target.speed))
        agreed += estimate == pytest.approx(exact_mean_damage(position, shooter, target))
    assert agreed > 0.96 * shots


@pytest.mark.parametrize(("shooter", "target"), [(0, 5), (0, 3), (1, 4), (2, 3)])
def test_the_geometric_chance_of_a_flick_agrees_with_physics(shooter, target):
    position = position_of(document(raw("flick")))
    tank, enemy = position.tanks[shooter], position.tanks[target]
    shot = FlickEstimator(position).shot(tank, tank.pose, tank_target(enemy, enemy.pose), USUAL_SPREAD)
    flicks = hands.HANDS["regular"].spread(hands.FlickAim(shot.heading, 3200))
    reports = [hands.play(position, tank, flick)[0] for flick in flicks]
    kills = sum(enemy in rule(position, tank, enemy.id, report).casualties for report in reports)
    assert shot.chance == pytest.approx(kills / len(reports), abs=0.06)


def test_the_chance_of_winning_an_exchange():
    @cache
    def on_our_turn(needed, spare, turns):
        if not needed or not spare or not turns:
            return float(not needed)
        return 0.3 * on_their_turn(needed - 1, spare, turns) + 0.7 * on_their_turn(needed, spare, turns)

    def on_their_turn(needed, spare, turns):
        if not needed:
            return 1.0
        return 0.2 * on_our_turn(needed, spare - 1, turns - 1) + 0.8 * on_our_turn(needed, spare, turns - 1)

    for needed, spare in ((1, 1), (3, 2), (2, 3)):
        assert chance_to_win_exchange(0.3, 0.2, needed, spare) == pytest.approx(on_our_turn(needed, spare, 150))


def test_trials_find_the_best_choice_within_their_budget():
    random, tries = Random(1), []
    best = best_by_trials(8, 900, lambda choice, _: random.random() + 0.3 * (choice == 5), lambda: tries.append(1))
    assert best == 5 and 800 < len(tries) <= 900


@pytest.mark.slow
@pytest.mark.parametrize(("name", "needs_thought"), [("skirmish", Placing), ("flick", Decision)])
def test_expert_works_by_effort_and_can_be_cancelled(name, needs_thought):
    states = recorded(Match(document(raw(name)), CATALOG, [BotPlayer()] * 2), "1").states
    state = next(state for state in states if isinstance(state.prompt, needs_thought))

    def work(effort):
        ticks = []
        answer = BotPlayer("expert", effort=effort).seated(name, Random(1), lambda: ticks.append(1))(state)
        return answer, len(ticks)

    assert work(200) == work(200)
    assert work(2400)[1] > 1.5 * work(1200)[1]
    with pytest.raises(ZeroDivisionError):
        hint(state, "regular", lambda: 1 / 0)
