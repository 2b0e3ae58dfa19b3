"""Seeded skirmish missions of every type, with every kind of condition, that nobody has tuned a bot for."""

from random import Random

import hulldown_scenarios
from hulldown_core.checks import check
from hulldown_core.geometry import Pose, Shape, gap
from hulldown_core.lab.list_maker import ListMaker
from hulldown_core.terrain import TERRAIN_KINDS
from tests.samples import document, platoon, slab

CATALOG = hulldown_scenarios.catalog()
NATIONS = ("germany", "usa", "britain", "ussr")
SIDES = ("red", "blue")
TABLES = ((900, 900), (900, 900), (900, 900), (1200, 900), (900, 1200), (750, 750))
PIECES = {"building": 6, "woods": 5, "field": 2, "hill": 2, "hedge": 2, "wall": 1, "water": 1, "minefield": 1}
MOST_ON_CARDS = 0.25  # of the points
ROOM = 60  # mm between pieces


def generated(seed):
    """A mission in which `check` finds no error."""
    random = Random(f"mission {seed}")
    draw_up = MISSIONS[seed % len(MISSIONS)]
    while True:
        draft = Draft(random)
        draw_up(draft)
        scenario = document(draft.fields)
        if not any(issue.severity == "error" for issue in check(scenario, CATALOG)):
            return scenario


def kind_of(seed):
    return MISSIONS[seed % len(MISSIONS)].__name__.replace("_", " ")


class Draft:
    """A table and two platoons, which need a mission. The first side comes from the south."""

    def __init__(self, random):
        self.random = random
        self.width, self.depth = random.choice(TABLES)
        limit = random.choice((40, 50, 50, 60, 75, 100))
        self.sides = [self._side(name, round(limit * random.uniform(0.9, 1.1))) for name in SIDES]
        self.sides[0]["edge"], self.sides[1]["edge"] = "south", "north"
        if random.random() < 0.7:
            random.choice(self.sides)["role"] = "attacker"
        self.mission = {"type": "custom", "objectives": [], "zones": []}
        self.fields = {
            "format": "hulldown-scenario",
            "version": 1,
            "game": "skirmish",
            "table": {"width": self.width, "depth": self.depth},
            "terrain": self._terrain(),
            "rules": {"deployment": "interleaved", "coordinated_fire": "keyword"} if random.random() < 0.25 else {},
            "mission": self.mission,
            "sides": self.sides,
        }

    def _side(self, name, limit):
        random = self.random
        nation = random.choice(NATIONS)
        maker = ListMaker(CATALOG, nation)
        bought = document(platoon(nation=nation, limit=limit))
        while maker.spare_points(bought) > MOST_ON_CARDS * limit and (affordable := maker.tanks_for(bought)):
            bought = maker.with_tank(bought, random.choice(affordable))
        bought = maker.filled_at_random(bought, random)
        tanks = [
            {"id": f"{name}-{number}", "type": tank.type, "cards": tank.cards}
            for number, tank in enumerate(bought.tanks, 1)
        ]
        side = {"id": name, "platoon": platoon(nation=nation, limit=limit) | {"tanks": tanks}, "conditions": []}
        chance = random.random()
        if len(tanks) > 1 and chance < 0.12:
            side["reinforcements"] = {tanks[-1]["id"]: random.randint(2, 4)}
        elif len(tanks) > 1 and chance < 0.22:
            side["reserves"] = {"share": random.choice((0.25, 0.4)), "turn": random.randint(2, 3)}
        return side

    def _terrain(self):
        random = self.random
        pieces = self._river() if random.random() < 0.15 else []
        shapes = [shape_of(piece) for piece in pieces]
        wanted = len(pieces) + random.randint(3, 9)
        for _ in range(200):
            (kind,) = random.choices(list(PIECES), PIECES.values())
            x, y = random.uniform(120, self.width - 120), random.uniform(190, self.depth - 190)
            piece = {"id": f"{kind}-{len(pieces)}", "kind": kind, "x": x, "y": y, "heading": random.uniform(0, 180)}
            piece["outline"] = TERRAIN_KINDS[kind].outline
            shape = shape_of(piece)
            fits = shape.is_on(self.width, self.depth) and all(gap(shape, other) > ROOM for other in shapes)
            if fits and len(pieces) < wanted:
                pieces.append(piece)
                shapes.append(shape)
        return pieces

    def _river(self):
        y = self.depth * self.random.choice((0.35, 0.65))
        pieces = [slab("river", 0, y - 30, self.width, y + 30, kind="water")]
        for kind, share in (("bridge", self.random.uniform(0.2, 0.45)), ("ford", self.random.uniform(0.6, 0.85))):
            x = self.width * share
            pieces.append(slab(kind, x - 32, y - 50, x + 32, y + 50, kind=kind))
        return pieces

    def usual(self, kind, **fields):
        """One of the rules' own types, in which the players may have the edges to choose."""
        self.fields["mission"] = {"type": kind} | fields
        if self.random.random() < 0.3:
            for side in self.sides:
                del side["edge"]
        for side in self.sides:
            del side["conditions"]

    def objective(self, nearest, farthest):
        """So far from the south edge, as shares of the table."""
        name = "ABCD"[len(self.mission["objectives"])]
        x, y = self.width * self.random.uniform(0.2, 0.8), self.depth * self.random.uniform(nearest, farthest)
        self.mission["objectives"].append({"id": name, "x": x, "y": y})
        return name

    def zone(self, south, north):
        name = f"zone-{len(self.mission['zones'])}"
        width = self.width * self.random.choice((0.2, 0.4, 1))
        west = self.random.uniform(0, self.width - width)
        self.mission["zones"].append(slab(name, west, self.depth * south, west + width, self.depth * north))
        return name

    def tank(self, side):
        return self.sides[side]["platoon"]["tanks"][0]["id"]

    def give(self, side, kind, **fields):
        self.sides[side]["conditions"].append({"type": kind} | fields)

    def limit(self, fewest, most):
        self.mission["turn_limit"] = self.random.randint(fewest, most)
        return self.mission["turn_limit"]


def shape_of(piece):
    return Shape(Pose(piece["x"], piece["y"], piece["heading"]).place(tuple(map(tuple, piece["outline"]))))


def annihilation(draft):
    draft.usual("annihilation", turn_limit=draft.random.choice((None, None, 5, 7, 10)))


def king_of_the_hill(draft):
    random = draft.random
    draft.usual("king-of-the-hill", target=random.choice((2, 3, 3, 4)), turn_limit=random.choice((None, None, 6)))


def free_for_all(draft):
    random = draft.random
    draft.usual("free-for-all", target=random.choice((3, 5, 5, 7)), turn_limit=random.choice((None, None, 7)))


def no_retreat(draft):
    draft.usual("no-retreat", turn_limit=draft.random.choice((6, 8, 8, 10)))


def breakthrough(draft):
    tanks = draft.random.randint(1, min(2, len(draft.sides[0]["platoon"]["tanks"])))
    draft.give(0, draft.random.choice(("reach", "leave")), zone=draft.zone(0.95, 1), tanks=tanks)
    draft.give(1, "survive", turns=draft.limit(6, 10))


def escort(draft):
    draft.give(0, "leave", zone=draft.zone(0.93, 1), tank=draft.tank(0))
    draft.give(1, "destroy", tank=draft.tank(0))
    draft.give(1, "survive", turns=draft.limit(7, 11))


def manhunt(draft):
    draft.give(0, "destroy", tank=draft.tank(1))
    draft.give(1, "protect", tank=draft.tank(1), turns=draft.limit(4, 8))


def last_stand(draft):
    draft.give(1, "survive", turns=draft.random.randint(4, 9))


def two_flags(draft):
    draft.give(0, "hold", objective=draft.objective(0.7, 0.85))
    draft.give(1, "hold", objective=draft.objective(0.15, 0.3))
    if draft.random.random() < 0.5:
        draft.limit(7, 10)


def points_race(draft):
    """Several ways to score, to a target or a turn limit."""
    random = draft.random
    for _ in range(random.randint(1, 3)):
        objective = draft.objective(0.3, 0.7)
        for side in random.choice(((0, 1), (0, 1), (0,), (1,))):
            draft.give(side, "hold", objective=objective, points=random.randint(1, 2))
    for side, far_end in enumerate(((0.8, 1), (0, 0.2))):
        match random.choice(("destroy", "reach", "leave", "protect")):
            case "destroy":
                draft.give(side, "destroy", tank=draft.tank(1 - side), points=random.randint(2, 3))
            case "protect":
                draft.give(side, "protect", tank=draft.tank(side), turns=random.randint(3, 5), points=2)
            case kind:
                draft.give(side, kind, zone=draft.zone(*far_end), points=random.randint(2, 3))
    draft.limit(5, 9)
    draft.mission["target"] = random.choice((None, 4, 6))


MISSIONS = (
    annihilation,
    king_of_the_hill,
    free_for_all,
    no_retreat,
    breakthrough,
    escort,
    manhunt,
    last_stand,
    two_flags,
    points_race,
)
