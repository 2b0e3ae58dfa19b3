"""Sight and odds against answers that were worked out some other way: worked cases, shapely and icepool."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import sqrt
from random import Random

import icepool
import pytest
import shapely

import hulldown_scenarios
from hulldown_core.dice.odds import odds
from hulldown_core.dice.volley import RerollRight, Volley
from hulldown_core.match import Draw, End, Roll, apply, by_chance
from hulldown_core.skirmish.forecast import forecast
from hulldown_core.skirmish.game import position_of, start
from hulldown_core.skirmish.order import tank_key
from hulldown_core.skirmish.pools import aim
from hulldown_core.skirmish.sight import can_shoot, sight_line
from hulldown_core.text import render
from tests.core.skirmish.battlefields import placed, polygon_of, star_shaped
from tests.core.skirmish.table import NEAR, Table, scenario, tank

# From the table of rule 1.4: whether each blocks sight, gives cover and is passable.
KINDS = {
    "building": (True, True, False),
    "woods": (True, True, True),
    "field": (False, True, True),
    "water": (False, False, False),
    "wreck": (True, True, False),
    "hill": (True, True, True),
    "hedge": (False, True, True),
    "wall": (False, True, False),
    "bridge": (False, False, True),
}
SWITCHES = ("blocks_sight", "gives_cover", "passable")
MEAN = Fraction(9, 8)


def random_table(seed):
    random = Random(seed)

    def anywhere():
        return random.uniform(50, 850), random.uniform(50, 850), random.uniform(0, 360)

    own = [
        {"id": f"own-{i}", "name": "Own", "like": random.choice(list(KINDS))}
        | {switch: random.random() < 0.5 for switch in SWITCHES}
        for i in range(4)
    ]
    kinds = [*KINDS, "hill", "hedge", *(kind["id"] for kind in own)]
    terrain = [
        dict(zip(("x", "y", "heading"), anywhere(), strict=True), id=f"p{i}", kind=random.choice(kinds))
        | {"outline": star_shaped(random, 170)}
        for i in range(12)
    ]
    sides = [[tank(at=anywhere(), keywords=["assault-gun"] * (i == 0)) for i in range(3)] for _ in range(2)]
    return scenario(*sides, terrain, carried={"terrain": own})


def shadow(gun, blocker):
    """All that lies behind any of its edges, as seen from the gun."""

    def far(point):
        scale = 1e6 / gun.distance(shapely.Point(point))
        return gun.x + (point[0] - gun.x) * scale, gun.y + (point[1] - gun.y) * scale

    corners = list(blocker.exterior.coords)
    quads = [shapely.MultiPoint([a, b, far(b), far(a)]).convex_hull for a, b in pairwise(corners)]
    return shapely.union_all([blocker, *quads])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(60))
def test_sight_cover_range_and_side_shots_agree_with_shapely(seed):
    table = random_table(seed)
    position = position_of(table, hulldown_scenarios.catalog())
    kinds = {kind: (kind, *switches) for kind, switches in KINDS.items()}
    kinds |= {own.id: (own.like, own.blocks_sight, own.gives_cover, own.passable) for own in table.catalog.terrain}
    terrain = [(polygon_of(piece), *kinds[piece.kind]) for piece in table.terrain]
    poses = {name: pose for side in table.sides for name, pose in side.placed.items()}
    hulls = {name: placed(shapely.box(-30, -15, 30, 15), pose) for name, pose in poses.items()}
    for shooter in position.active:
        assault = shooter.id.endswith("1")
        gun = placed(shapely.Point(30 * assault, 0), poses[shooter.id])
        on_a_hill = any(like == "hill" and shape.covers(gun) for shape, like, *_ in terrain)
        for target in position.enemies(shooter):
            hull = hulls[target.id]
            tanks = [other for name, other in hulls.items() if name not in (shooter.id, target.id)]
            blockers = tanks + [
                shape
                for shape, _, blocks_sight, _, passable in terrain
                if blocks_sight and not (passable and (shape.covers(gun) or shape.intersects(hull)))
            ]
            lit = hull & placed(shapely.box(30, -5e3, 5e3, 5e3), poses[shooter.id]) if assault else hull
            for blocker in blockers:
                lit = shapely.Polygon() if blocker.contains(gun) else lit - shadow(gun, blocker)
            screens = tanks + [
                shape
                for shape, like, _, gives_cover, passable in terrain
                if gives_cover
                and not (passable and shape.covers(gun))
                and not (like in ("hedge", "wall") and shape.distance(hulls[shooter.id]) <= 25)
                and not (like in ("hedge", "wall", "field") and on_a_hill)
            ]
            rays = [shapely.LineString([gun, corner]) for corner in hull.exterior.coords[:4]]
            clear = sum(not any(ray.intersects(screen) for screen in screens) for ray in rays)
            behind = placed(shapely.box(-5e3, -5e3, 30, 5e3), poses[target.id])

            assert can_shoot(position, shooter, target) is (lit.area > 1e-9)
            expected = (clear < 3, hulls[shooter.id].distance(hull) <= 110, hulls[shooter.id].intersects(behind))
            assert aim(position, shooter, target).circumstances[:3] == expected


@pytest.mark.parametrize("seed", range(20))
def test_the_evidence_the_target_list_and_the_resolver_agree(seed):
    state, _ = start(random_table(seed), hulldown_scenarios.catalog())
    position, offered = state.position, set()
    while state.position.turn == 1 and not isinstance(state.prompt, End):
        if state.prompt.topic == "target":
            offered |= {(state.prompt.tank, option.key) for option in state.prompt.options[:-1]}
            for key in [option.key for option in state.prompt.options[:-1]]:
                assert isinstance(apply(state, key)[0].prompt, Roll)
        state, _ = apply(state, "hold-fire" if state.prompt.topic == "target" else state.prompt.default)
    rays = {(a.number, tank_key(b)): sight_line(position, a, b) for a in position.active for b in position.enemies(a)}
    assert offered == {pair for pair, ray in rays.items() if ray and ray.blocker is None}


def by_icepool(attack, defence, stationary):
    def cancelled(rolled, saves):
        (hits, criticals), (blocks, sixes) = rolled, saves
        for _ in range(sixes):
            hits, criticals = (hits, criticals - 1) if criticals else (max(0, hits - 1), 0)
        for _ in range(blocks):
            hits, criticals = (hits - 1, criticals) if hits else (0, max(0, criticals - 1))
        return hits, criticals

    def pool(dice):
        one = icepool.d6.map(lambda face: icepool.Vector((int(face in (4, 5)), int(face == 6))))
        return dice @ one if dice else icepool.Die([icepool.Vector((0, 0))])

    @cache
    def worth(rolled):
        return (
            pool(defence).map(lambda saves: (left := cancelled(rolled, saves))[0] + left[1] * MEAN, star=False).mean()
        )

    first = final = pool(attack)
    if stationary:
        fresh = first.map(worth, star=False).mean()
        final = first.map(lambda rolled: first if worth(rolled) < fresh else rolled, star=False)
    result = icepool.map(cancelled, final, pool(defence), star=False)
    return {tuple(outcome): result.probability(outcome) for outcome in result.outcomes()}


@pytest.mark.slow
@pytest.mark.parametrize("stationary", [False, True])
@pytest.mark.parametrize("attack", range(9))
def test_odds_equal_icepools_exactly(attack, stationary):
    for defence in range(7):
        solved = odds(Volley(attack, defence, MEAN, attack_rerolls=(RerollRight(0, all_but=True),) * stationary))
        expected = by_icepool(attack, defence, stationary)
        assert solved.outcomes() == expected
        assert solved.mean_damage == sum(p * (hits + criticals * MEAN) for (hits, criticals), p in expected.items())


def test_a_cards_reroll_of_one_miss_equals_icepool():
    def with_reroll(faces):
        return sum(face >= 4 for face in faces) + (icepool.d6 >= 4 if min(faces) < 4 else 0)

    expected = icepool.d6.pool(4).expand().map(with_reroll, star=False)
    scored = Counter()
    for (hits, criticals), p in odds(Volley(4, 0, MEAN, attack_rerolls=(RerollRight(1),))).outcomes().items():
        scored[hits + criticals] += p
    assert scored == {n: expected.probability(n) for n in expected.outcomes()}


def test_two_criticals_are_drawn_without_replacement():
    t = Table(tank(attack=2, speed=1, keywords=["gung-ho"]), tank(defence=0))
    damage = forecast(aim(t.position, t["r1"], t["b1"])).damage
    # Both sixes, and both Ammo Explosions out of 32 cards.
    assert damage[6] == Fraction(1, 36) * Fraction(2, 32) * Fraction(1, 31)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shooter", "target"),
    [
        (tank(), tank(speed=1)),
        (tank("knispel", "tungsten-shot", "sharpshooter-gunner"), tank("schurzen", "defensive-driver", speed=1)),
        (
            tank("ekins", "super-velocity-shot", "deadly-gunner", at=NEAR, keywords=["semi-indirect-fire", "big-gun"]),
            tank("concrete-armour", "extra-ammunition", "krysov", speed=2, initiative=0),
        ),
        (tank("extra-ammunition", "oskin", speed=0), tank("sandbag-armour", defence=3)),
    ],
    ids=["plain", "german", "british", "spent"],
)
def test_the_forecast_matches_the_engines_own_sampled_shots(shooter, target):
    t = Table(shooter, target).until("target", "r1")
    expected = forecast(aim(t.position, t["r1"], t["b1"])).damage
    t.pick("Shoot")
    random, shots, seen = Random(1), 1500, Counter()
    for _ in range(shots):
        state = t.state
        while not isinstance(state.prompt, End) and getattr(state.prompt, "topic", "") != "target":
            prompt = state.prompt
            state, _ = apply(state, by_chance(prompt, random) if isinstance(prompt, Roll | Draw) else prompt.default)
        seen[state.position.tanks[1].damage] += 1
    assert sum(expected.values()) == 1 and set(seen) <= set(expected)
    for damage, p in expected.items():
        assert abs(seen[damage] - shots * p) <= 4 * sqrt(shots * p * (1 - p)) + 1


def test_the_forecast_says_when_to_reroll_and_names_what_it_leaves_out():
    homemade = {
        "cards": [{"id": "luck", "name": "Lucky Charm", "slot": "equipment", "points": 1, "text": "Who knows?"}]
    }
    t = Table(tank("barkmann", attack=1), tank("luck", defence=0), carried=homemade)
    assert [render(note, "en") for note in forecast(aim(t.position, t["r1"], t["b1"])).notes] == [
        "Stationary: re-roll if 0 or fewer dice score.",
        "Ernst Barkmann: a miss (25%) earns a second shot, which is counted here.",
        "Not counted in this shot: Lucky Charm.",
    ]
