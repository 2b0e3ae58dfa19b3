from fractions import Fraction
from functools import cache
from random import Random

import pytest

import hulldown_scenarios
from hulldown_core.bots.flick.actions import exchange
from hulldown_core.bots.flick.shot_estimate import Mark, Sights
from hulldown_core.bots.hints import hint
from hulldown_core.bots.players import BotPlayer
from hulldown_core.bots.seating import Seating
from hulldown_core.bots.skirmish.shot_estimate import ShotEstimator, stance_of
from hulldown_core.bots.trials import best_by_trials
from hulldown_core.dice.odds import odds
from hulldown_core.flick import hands
from hulldown_core.flick.game import position_of
from hulldown_core.flick.referee import rule
from hulldown_core.games import SKIRMISH, game_of
from hulldown_core.geometry import Pose
from hulldown_core.match import Draw, End, Placing, Roll, apply
from hulldown_core.simulation.games import Match, play, recorded
from hulldown_core.simulation.workers import Workers
from hulldown_core.skirmish.legal_moves import no_room
from hulldown_core.skirmish.pools import aim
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


@pytest.mark.parametrize("name", bundled_missions())
def test_standard_plays_every_bundled_mission_to_a_proper_end(name):
    scenario = bundled_missions()[name]
    endings = tally(scenario, [BotPlayer()] * len(scenario.sides), 3).endings
    assert endings.total() == 3 and not endings["unfinished"] + endings["stalemate"]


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


@pytest.mark.parametrize(
    "scenario", [mirrored("king-of-the-hill", 0), mirrored("annihilation", 1), document(raw("flick"))]
)
def test_standard_beats_random(scenario):
    assert tally(scenario, [BotPlayer("random"), BotPlayer()], 20).results[1] >= 17


@pytest.mark.parametrize("name", ["skirmish", "flick"])
def test_a_game_played_straight_through_is_the_game_that_its_answers_replay(name):
    scenario = document(raw(name))
    record, straight = (
        recorded(Match(scenario, CATALOG, [BotPlayer()] * 2), "7"),
        played(scenario, [BotPlayer()] * 2, 7),
    )
    assert (record.state.position, record.state.prompt) == (straight.position, straight.end) and len(record.log) > 30


@pytest.mark.parametrize("name", ["skirmish", "flick"])
def test_a_bot_cannot_know_the_dice(name):
    """Until the first die is rolled, two games that differ only in their dice are the same."""
    scenario = document(raw(name))
    if name == "flick":  # the roll to start comes first, so it is fixed
        start = apply(apply(game_of(scenario).start(scenario, CATALOG)[0], (6,))[0], (1,))[0]
    else:
        start = game_of(scenario).start(scenario, CATALOG)[0]
    runs = []
    for dice in (1, 2):
        bots = [HASTY.seated(name, Random(side)) for side in (0, 1)]
        seating, state, answers = Seating(bots, Random(dice)), start, []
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


def test_the_quick_estimate_of_a_shot_agrees_with_the_rules():
    random, agreed, shots = Random(1), 0, 400
    position = SKIRMISH.start(mirrored("annihilation", 1), CATALOG)[0].position._replace(critical_worth=Fraction(1))
    for _ in range(shots):
        table = position
        for tank in position.tanks:
            while no_room(
                table, tank, (placed := tank.at(Pose(*(random.uniform(0, n) for n in (900, 900, 360))))).hull
            ):
                pass
            speed = random.randint(0, 2)
            table = table.with_tanks([placed._replace(speed=speed, moves=speed)])
        shooter, target = table.tanks[0], table.tanks[2]
        exact = can_shoot(table, shooter, target) and float(
            odds(aim(table, shooter, target).pools().volley).mean_damage
        )
        agreed += ShotEstimator(table).damage(*(stance_of(t, t.speed) for t in (shooter, target))) == pytest.approx(
            float(exact)
        )
    assert agreed > 0.96 * shots


@pytest.mark.parametrize(("shooter", "target"), [(0, 5), (0, 3), (1, 4), (2, 3)])
def test_the_geometric_chance_of_a_flick_agrees_with_physics(shooter, target):
    position = position_of(document(raw("flick")))
    tank, enemy = position.tanks[shooter], position.tanks[target]
    shot = Sights(position).shot(tank.id, *tank.pose.point, Mark(enemy.id, *enemy.pose.point, 1), 0.0436)
    flicks = hands.HANDS["regular"].spread(hands.FlickAim(shot.heading, 3200))
    felled = [
        enemy in rule(position, tank, enemy.id, hands.play(position, tank, flick)[0]).casualties for flick in flicks
    ]
    assert shot.chance == pytest.approx(sum(felled) / len(felled), abs=0.06)


def test_the_chance_of_winning_an_exchange():
    @cache
    def by_turns(needed, spare, turns):
        if not needed or not spare or not turns:
            return float(not needed)
        after = [
            1.0 if not n else 0.2 * by_turns(n, spare - 1, turns - 1) + 0.8 * by_turns(n, spare, turns - 1)
            for n in (needed - 1, needed)
        ]
        return 0.3 * after[0] + 0.7 * after[1]

    for needed, spare in ((1, 1), (3, 2), (2, 3)):
        assert exchange(0.3, 0.2, needed, spare) == pytest.approx(by_turns(needed, spare, 150))


def test_trials_find_the_best_choice_within_their_budget():
    random, tries = Random(1), []
    best = best_by_trials(8, 900, lambda choice, _: random.random() + 0.3 * (choice == 5), lambda: tries.append(1))
    assert best == 5 and 800 < len(tries) <= 900


@pytest.mark.parametrize("name", ["skirmish", "flick"])
def test_expert_works_by_effort_and_can_be_cancelled(name):
    state = next(
        s
        for s in recorded(Match(document(raw(name)), CATALOG, [BotPlayer()] * 2), "1").states
        if not isinstance(s.prompt, Roll) and (name == "flick" or isinstance(s.prompt, Placing))
    )

    def work(effort):
        ticks = []
        answer = BotPlayer("expert", effort=effort).seated(name, Random(1), lambda: ticks.append(1))(state)
        return answer, len(ticks)

    assert work(200) == work(200) and work(2400)[1] > 1.5 * work(1200)[1]
    with pytest.raises(ZeroDivisionError):
        hint(state, "regular", lambda: 1 / 0)
