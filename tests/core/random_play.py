"""Seeded random scenarios and players, for both games."""

from random import Random

import hulldown_scenarios
from hulldown_core.documents import FlickScenario
from hulldown_core.flick import game as flick
from hulldown_core.flick import hands
from hulldown_core.flick.pointer_help import driven_towards
from hulldown_core.geometry import Pose, bearing
from hulldown_core.match import Decision, Draw, End, Flick, Roll
from hulldown_core.match.record import Record
from hulldown_core.skirmish import game as skirmish
from hulldown_core.skirmish.pointer_help import objection
from hulldown_core.terrain import TERRAIN_KINDS
from tests.samples import document, raw, slab

CATALOG = hulldown_scenarios.catalog()
FLICK_EXAMPLES = [
    e for e in map(hulldown_scenarios.example, hulldown_scenarios.example_names()) if isinstance(e, FlickScenario)
]


def random_skirmish(random):
    """Any tank with any cards, legal or not, among every kind of terrain."""
    fields = raw("skirmish")
    fields["terrain"] = [
        {
            "id": f"p{i}",
            "kind": kind,
            "x": random.uniform(200, 700),
            "y": random.uniform(250, 650),
            "outline": TERRAIN_KINDS[kind].outline,
        }
        | {"heading": random.uniform(0, 360)}
        for i, kind in enumerate(random.choices(list(TERRAIN_KINDS), k=5))
    ]
    fields["mission"] = {
        "type": random.choice(["annihilation", "king-of-the-hill", "free-for-all", "no-retreat", "custom"])
    }
    fields["rules"] = {"deployment": random.choice(["defender-first", "interleaved"])}
    for side in fields["sides"]:
        side["platoon"]["tanks"] = [
            {"id": f"{side['id']}-{n}", "type": random.choice(CATALOG.tanks).id}
            | {"cards": [card.id for card in random.choices(CATALOG.cards, k=random.randint(0, 4))]}
            for n in range(random.randint(1, 3))
        ]
        if fields["mission"]["type"] == "custom":
            fields["mission"]["zones"] = [slab("gate", 300, 400, 600, 500)]
            side["conditions"] = [{"type": random.choice(["reach", "leave"]), "zone": "gate", "points": 1}]
            side["reinforcements"] = {side["platoon"]["tanks"][0]["id"]: 2}
    if random.random() < 0.5:
        fields["sides"] = [side | {"role": None, "edge": None} for side in fields["sides"]]
    return document(fields)


def random_flick(random):
    scenario = random.choice(FLICK_EXAMPLES)
    sides = [side.changed(command_points=random.randint(0, 2)) for side in scenario.sides]
    if random.random() < 0.3 and scenario.mission.type == "last-tank":
        sides = [side.changed(tanks=()) for side in sides]
    return scenario.changed(sides=sides, rules={"called_shots": random.random() < 0.3})


def opening(scenario):
    return flick.start(scenario) if isinstance(scenario, FlickScenario) else skirmish.start(scenario, CATALOG)


def random_answer(state, random):
    prompt, position = state.prompt, state.position
    if isinstance(prompt, Decision):
        return prompt.default if prompt.topic == "target" else random.choice(prompt.options).key
    tank = None if prompt.tank is None else position.tanks[prompt.tank]
    if isinstance(prompt, Flick):
        aim = hands.HANDS["regular"].flick(hands.straight_at(position, tank, position.duel.target), random)
        return hands.play(position, tank, aim)[0]
    if prompt.decline is None or random.random() < 0.2:
        return prompt.default
    if isinstance(position.scenario, FlickScenario):
        return driven_towards(position, tank, (random.uniform(0, 700), random.uniform(0, 700)))[0]
    for _ in range(10):
        heading = bearing(tank.pose.point, (450, 450)) + random.uniform(-90, 90)
        pose = Pose(*tank.pose.facing(heading).ahead(random.uniform(0, 100) * (prompt.topic == "move")), heading)
        if objection(position, prompt, pose) is None:
            return pose
    return prompt.default


def random_game(make, seed):
    random = Random(seed)
    scenario = make(random)
    record = Record(opening(scenario), seed)
    while not isinstance(prompt := record.state.prompt, End):
        assert record.cursor < 20_000, "the game does not end"
        if isinstance(prompt, Roll | Draw):
            record.roll(prompt)
        else:
            record.answer(random_answer(record.state, random))
    return scenario, record
