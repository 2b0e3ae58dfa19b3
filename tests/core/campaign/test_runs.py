"""Ana has two Shermans of 20 points, one with the 6-point hero Boggs. Bo has a Panther of 32 and a Panzer IV of 17."""

import pytest

import hulldown_scenarios
from hulldown_core.campaign import history as histories
from hulldown_core.campaign.battles import battle_of, battle_outcomes, result_of, tonight
from hulldown_core.campaign.history import history, spliced
from hulldown_core.campaign.pairings import pairings
from hulldown_core.campaign.sign_up import Recruit, enrolled, renamed, samples_for
from hulldown_core.campaign.standings import standings
from hulldown_core.campaign.wording import consequences
from hulldown_core.checks import check
from hulldown_core.documents.run import GameResult
from hulldown_core.skirmish.game import position_of
from hulldown_core.text import UserError, render
from tests.core.campaign.samples import ANA, BO, CATALOG, army, club, fields, mission, refit, result, run
from tests.core.random_play import opening, random_game

LOST = {"lost": True}


def objections(past):
    return [step.objection and render(step.objection, "en") for step in past.steps]


def limit(past, player):
    return past.now.fielded(past.now.rosters[player]).limit


def test_outcomes_choose_the_branch_and_give_campaign_points():
    assert [run(fields(), result(1, "a", outcome)).now.place.id for outcome in ("us", "them", "draw")] == list("bcc")
    now = run(fields(win=4, draw=2, loss=1), result(1, "a", "us"), result(2, "b", "draw"), result(3, "d", "us")).now
    assert (now.place.id, now.victor, dict(now.points)) == ("end", "us", {"us": 10, "them": 4})
    assert [(roster.player.id, roster.points, roster.record) for _, roster, *_ in standings(now)] == [
        ("ana", 10, (2, 1, 0)),
        ("bo", 4, (0, 1, 2)),
    ]


def test_with_nothing_carried_over_a_game_leaves_the_roster_alone():
    ana = run(fields(), result(1, "a", "them", ana={"t1": LOST, "t2": {"damage": 3, "kills": 1}}, bo={})).now.rosters[
        "ana"
    ]
    assert ([tank.cards for tank in ana.tanks], ana.budget, ana.damage, ana.experience) == (
        [("boggs",), ()],
        50,
        {},
        {},
    )


def test_the_budget_grows_and_whoever_trails_catches_up_for_one_mission():
    campaign = fields(growth=10, catch_up=5)
    campaign["missions"][1]["extra_points"] = {"us": -3}
    first = run(campaign, result(1, "a", "us"))
    level = run(campaign, result(1, "a", "us"), result(2, "b", "them"))
    assert [limit(past, player) for past in (first, level) for player in ("ana", "bo")] == [57, 65, 70, 70]


@pytest.mark.parametrize(("rules", "budget"), [({"salvage": 0}, 24), ({"salvage": 50}, 37), ({"least_budget": 45}, 45)])
def test_a_lost_tank_stays_lost_and_takes_its_points(rules, budget):
    lost = result(1, "a", "them", ana={"t1": LOST}, bo={})
    past = run(fields(tanks_stay_lost=True, **rules), lost, refit(2, "ana", army(["m10"])))
    assert ([tank.id for tank in past.now.rosters["ana"].tanks], limit(past, "ana")) == (["t2"], budget)
    assert objections(past) == [None, "Sherman (75mm) was lost for good."]


def test_a_lost_hero_never_returns_even_if_the_tank_does():
    lost = result(1, "a", "them", ana={"t1": LOST}, bo={})
    past = run(fields(heroes_stay_lost=True), lost, refit(2, "ana", army(["sherman-75"], ["sherman-75", "boggs"])))
    assert [tank.cards for tank in past.now.rosters["ana"].tanks] == [(), ()]
    assert objections(past)[1] == "Jailbird Boggs was lost for good."


HURT = result(1, "a", "us", ana={"t2": {"damage": 4}}, bo={})


def test_damage_persists_into_the_next_game_and_adds_up_short_of_the_hull():
    past = run(fields(damage_persists=True), HURT)
    tanks = position_of(tonight(past.now)[0].scenario, CATALOG).tanks
    assert [(tank.id, tank.hull_left) for tank in tanks] == [("ana.t1", 6), ("ana.t2", 2), ("bo.t1", 6), ("bo.t2", 5)]
    assert run(fields(damage_persists=True), HURT, HURT | {"round": 2, "mission": "b"}).now.rosters["ana"].damage == {
        "t2": 5
    }


@pytest.mark.parametrize(
    ("price", "choice", "budget", "damage"),
    [
        (2, refit(2, "ana", ANA["platoon"], t2=1), 48, {"t2": 3}),
        (None, refit(2, "ana", ANA["platoon"], t2=4), 50, {"t2": 4}),
        (2, refit(2, "ana", army(["sherman-75"], ["m10"])), 42, {}),  # trading it in is no cheaper
        (None, refit(2, "ana", army(["sherman-75"])), 36, {}),  # 4 of 6 hull is 14 of 20 points, rounded up
    ],
)
def test_repairs_have_their_price(price, choice, budget, damage):
    past = run(fields(damage_persists=True, repair_price=price), HURT, choice)
    assert (objections(past), past.now.rosters["ana"].budget, past.now.rosters["ana"].damage) == (
        [None] * 2,
        budget,
        damage,
    )


def test_a_refit_that_cannot_be_paid_for_changes_nothing():
    past = run(fields(damage_persists=True, repair_price=2), HURT, refit(2, "ana", ANA["platoon"], t2=3))
    assert objections(past)[1] == "46 points is 2 over the limit of 44." and past.now == past.steps[0].after


def test_experience_buys_crew_cards_for_its_own_tank_and_nothing_else():
    game = result(1, "a", "us", ana={"t2": {"kills": 2}}, bo={})

    def objection(*cards):
        new = army(["sherman-75", "boggs"], ["sherman-75", *cards])
        return objections(run(fields(budget=46, survival_experience=1, kill_experience=2), game, refit(2, "ana", new)))[
            1
        ]

    # The second tank has 5, and the first has 1 towards Boggs, which frees a point.
    assert objection("sharpshooter-gunner", "tool-kit") is None
    assert objection("sharpshooter-gunner", "superb-commander") == "53 points is 1 over the limit of 52."
    assert objection("improvised-armour") == "48 points is 1 over the limit of 47."


def test_a_mission_with_its_own_forces_leaves_the_rosters_at_home():
    campaign = fields(tanks_stay_lost=True)
    campaign["missions"][0]["scenario"]["sides"][0]["brings_own"] = False
    table = tonight(run(campaign).now)[0].scenario
    assert not table.platoons[0].tanks[0].id.startswith("ana") and table.platoons[1].tanks[0].id == "bo.t1"
    assert len(run(campaign, result(1, "a", "us", ana={"t1": LOST}, bo={})).now.rosters["ana"].tanks) == 2


CLUB = [player | {"id": f"{player['id']}{n}"} for n in range(3) for player in (ANA, BO)]


def tables(*outcomes, number=1, played="a"):
    return [result(number, played, outcome, **{f"ana{n}": {}, f"bo{n}": {}}) for n, outcome in enumerate(outcomes)]


@pytest.mark.parametrize(
    ("outcomes", "branch"),
    [(("us", "them", "us"), "us"), (("us", "them", "draw"), "draw"), (("draw", "draw", "them"), "them")],
)
def test_a_clubs_tables_choose_the_branch_together(outcomes, branch):
    past = run(fields(), *tables(*outcomes), players=CLUB)
    assert [step.after.round for step in past.steps] == [1, 1, 2] and past.now.path[0].outcome == branch
    assert pairings(past.now) == [("ana0", "bo1"), ("ana1", "bo2"), ("ana2", "bo0")]


def test_nobody_plays_twice_in_a_round_and_a_round_can_close_early():
    close = {"type": "close", "round": 1}
    past = run(fields(), close, *tables("us") * 2, close, players=CLUB)
    assert objections(past) == [
        "A round needs at least one result.",
        None,
        "Ana has already played in this round.",
        None,
    ]
    assert past.now.place.id == "b"


def test_whoever_sat_out_plays_next_and_a_newcomer_upsets_no_earlier_round():
    odd = run(fields(), *tables("us"), players=CLUB[:3]).now
    assert pairings(odd) == [("ana1", "bo0")]
    later = history(enrolled(odd.campaign, [Recruit("Cy", "them")], joining=2), CATALOG)
    assert objections(later) == [None] and later.now.tables == 2


def test_a_lone_player_faces_the_missions_own_platoon():
    now = run(fields(), players=[ANA]).now
    (table,) = tonight(now)
    assert table.scenario.platoons[1] == now.mission.scenario.platoons[1] and battle_outcomes(now) == [
        "us",
        "them",
        "draw",
    ]
    assert run(fields(), result(1, "a", "them", ana={}), players=[ANA]).now.points == {"us": 0, "them": 3}


def test_alone_in_a_gallery_there_is_no_rival_and_one_can_fail():
    campaign = fields(mission("a", "flick", failed="end"), game="flick")
    campaign["missions"][0]["scenario"]["mission"] = {"type": "shooting-gallery"}
    now = run(campaign, players=[ANA]).now
    assert len(tonight(now)[0].scenario.sides) == 1 and battle_outcomes(now) == ["us", "failed"]
    past = run(campaign, result(1, "a", "them", ana={}), result(1, "a", "failed", ana={}), players=[ANA])
    assert objections(past) == ["This game cannot have that outcome.", None] and past.now.place.id == "end"


@pytest.mark.parametrize(("carried", "points", "brought"), [(True, [7, 1], [2, 1]), (False, [3, 0], [0, 1])])
def test_the_flick_game_carries_scores_and_command_points(carried, points, brought):
    game = result(1, "a", "us", ana={"score": 4, "command_points": 2}, bo={"score": 1})
    now = run(fields(game="flick", scores=carried, command_points=carried, catch_up=1), game).now
    assert list(now.points.values()) == points
    assert [side.command_points for side in tonight(now)[0].scenario.sides] == brought


def corrected(past, index, entry):
    future = history(spliced(past.now.campaign, slice(index, index + 1), GameResult.model_validate(entry)), CATALOG)
    return future, [render(line, "en") for line in consequences(past, future)]


def test_correcting_game_two_recomputes_the_later_ones():
    games = [result(1, "a", "us"), result(2, "b", "us"), result(3, "d", "us", ana={"t2": {"damage": 1}}, bo={})]
    past = run(fields(damage_persists=True), *games)
    future, lines = corrected(past, 1, result(2, "b", "them", ana={"t2": {"damage": 2}}, bo={}))
    assert (future.now.rosters["ana"].damage, dict(future.now.points)) == ({"t2": 3}, {"us": 6, "them": 3})
    assert lines[0] == "Round 3, d (Ana and Bo). Victory: Us: still counts, with new figures for Ana and Bo."


def test_results_on_an_abandoned_branch_are_kept_and_count_again_when_the_run_rejoins_them():
    past = run(fields(), result(1, "a", "us"), result(2, "b", "us"), result(3, "d", "us"))
    future, lines = corrected(past, 0, result(1, "a", "them"))
    assert len(future.steps) == 3 and lines[-1] == "Round 2: c."
    assert [line.split(": ", 2)[-1] for line in lines[:2]] == [
        "set aside, but kept. The mission to play then was c."
    ] * 2
    place = slice(future.open_end, future.open_end)
    rejoined = history(spliced(future.now.campaign, place, GameResult.model_validate(result(2, "c", "us"))), CATALOG)
    assert [bool(objection) for objection in objections(rejoined)] == [False, False, True, False]
    assert "counts again" in render(consequences(future, rejoined)[1], "en") and rejoined.now.place.id == "end"


def test_a_result_applies_wholly_or_not_at_all(monkeypatch):
    rules = fields(tanks_stay_lost=True)
    past = run(rules, result(1, "a", "us", ana={"t1": LOST}, bo={"ghost": LOST}))
    assert objections(past) == ["Bo no longer had ghost by then."] and past.now == past.steps[0].before
    assert len(past.now.rosters["ana"].tanks) == 2 and past.now.points == {"us": 0, "them": 0}

    before = run(rules).now
    monkeypatch.setattr(histories, "_next_round", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        histories.applied(before, GameResult.model_validate(result(1, "a", "us", ana={"t1": LOST}, bo={})))
    assert before == run(rules).now


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("name", ["the-road-to-vaudrey", "the-kitchen-wars"])
@pytest.mark.slow
def test_each_bundled_campaign_is_played_to_an_ending(name, players, seed):
    campaign = hulldown_scenarios.example(name)
    recruits = [Recruit(f, f, next(iter(samples_for(campaign, f)), None)) for f in campaign.faction_ids[:players]]
    past = history(enrolled(campaign, recruits), CATALOG)
    while now := past.now.mission and past.now:
        entries = [
            refit(
                now.round,
                name,
                army([{"americans": "m10", "germans": "puma"}[r.player.faction]], nation=r.platoon.nation),
            )
            for name, r in now.rosters.items()
            if now.faults(r)
        ]
        for entry in entries:
            entry["platoon"]["tanks"][0]["id"] = f"new-{now.round}"
        now = history(spliced(now.campaign, slice(99, 99), *entries), CATALOG).now
        (table,) = tonight(now)
        assert check(table.scenario, CATALOG) == []
        state = random_game(lambda _, table=table: table.scenario, seed + now.round)[1].state
        past = history(spliced(now.campaign, slice(99, 99), result_of(now, table, state)), CATALOG)
        assert not any(objections(past))
    assert past.now.victor and len(past.now.path) >= 3


@pytest.mark.slow
def test_a_result_from_a_game_has_its_winner_losses_and_kills():
    now = run(fields(), players=(ANA, BO)).now
    table = battle_of(now, ("ana", "bo"))
    for seed in range(6):
        state = random_game(lambda _: table.scenario, seed)[1].state
        taken, tanks = result_of(now, table, state), state.position.tanks
        lost = {f"{seat.player}.{tank}" for seat in taken.seats for tank, fate in seat.tanks.items() if fate.lost}
        assert lost == {tank.id for tank in tanks if tank.status == "wrecked"}
        assert taken.outcome == {(0,): "us", (1,): "them", (): "draw"}[state.prompt.winners]
        assert sum(fate.kills for seat in taken.seats for fate in seat.tanks.values()) <= len(lost)
    with pytest.raises(UserError, match="not over"):
        result_of(now, table, opening(table.scenario)[0])
    with pytest.raises(UserError, match="not played on this mission"):
        result_of(now, table, opening(hulldown_scenarios.example("the-sawmill"))[0])


EDITS = {
    "one more": lambda c: spliced(c, slice(99, 99), GameResult.validated(result(4, "a", "us", p0={}, p1={}))),
    "one fewer": lambda c: spliced(c, slice(-1, None)),
    "one taken from the middle": lambda c: spliced(c, slice(3, 4)),
    "the first corrected": lambda c: spliced(c, slice(0, 1), c.run.entries[0].changed(outcome="us")),
    "other rules": lambda c: c.changed(carry_over=c.carry_over.changed(win=10)),
    "a new name": lambda c: renamed(c, "p0", "Zoe"),
    "no run": lambda c: c.changed(run=None),
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_a_history_carried_on_from_a_known_one_is_the_one_replayed_from_the_start(edit):
    def told(past):
        states = [(step.before, step.after) for step in past.steps]
        return objections(past), [state._replace(campaign=None) for pair in states for state in pair], past.now

    campaign = club(4, 4)
    edited = edit(campaign)
    assert told(history(edited, CATALOG, history(campaign, CATALOG))) == told(history(edited, CATALOG))


def test_only_the_entries_from_the_first_that_differs_are_replayed():
    campaign = club(4, 4)
    known = history(campaign, CATALOG)
    edited = history(spliced(campaign, slice(3, 4)), CATALOG, known)
    assert [new is old for new, old in zip(edited.steps, known.steps, strict=False)] == [True] * 3 + [False] * 2
