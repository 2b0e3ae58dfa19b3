"""A game in which a person can try a platoon out: a dealt table, and an enemy of the same points."""

from collections.abc import Sequence
from random import Random

from hulldown_core.documents import PlatoonFile, SkirmishScenario
from hulldown_core.documents.blank import blank_skirmish
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.labels import in_every_language
from hulldown_core.documents.platoon import Platoon
from hulldown_core.editing.hands import Recipe
from hulldown_core.editing.random_table import random_table
from hulldown_core.lab.list_maker import pick
from hulldown_core.lab.proving_ground import MISSIONS
from hulldown_core.lab.rivals import LARGEST_PLATOON, rivalries_at
from hulldown_core.text import Message, UserError, msg

CLOSE_MATCH = 0.04  # of the platoon's points
TANKS_ON_A_SMALL_TABLE = 6  # a side


def trial(file: PlatoonFile, lists: Sequence[Platoon], base: Catalog, seed: int) -> SkirmishScenario:
    """The platoon is the first side, and the two roll for roles and edges. Raises UserError if it cannot play."""
    catalog = base.under(file.catalog)
    require_tanks(file, catalog)
    random = Random(seed)
    enemy = _enemy(file, lists, catalog, base, random)
    blank = blank_skirmish()
    sides = []
    for side, platoon in zip(blank.sides, (file.bare(), enemy), strict=True):
        tanks = [entry.changed(id=f"{side.id}-{number}") for number, entry in enumerate(platoon.tanks, 1)]
        fielded = platoon.changed(tanks=tanks)
        sides.append(side.changed(name=platoon.name or side.name, role=None, edge=None, platoon=fielded))
    width = 900 if max(len(file.tanks), len(enemy.tanks)) <= TANKS_ON_A_SMALL_TABLE else 1200
    bare = blank.changed(
        name=in_every_language(msg("Trial game")),
        briefing=in_every_language(_briefing(file, enemy, catalog)),
        table={"width": width, "depth": 900},
        mission={"type": pick(MISSIONS, random)},
        sides=sides,
        catalog=file.catalog,
    )
    dealt = random_table(bare, base, seed, symmetric=True, progress=lambda _: None, recipe=Recipe("country"))
    return bare.with_pieces(dealt.pieces)


def require_tanks(file: PlatoonFile, catalog: Catalog) -> None:
    if not file.tanks:
        raise UserError(msg("The platoon needs at least one tank."))
    if len(file.tanks) > LARGEST_PLATOON:
        raise UserError(msg("A trial takes up to {n} tanks.", n=LARGEST_PLATOON))
    for entry in file.tanks:
        if catalog.tank(entry.type) is None:
            label = file.tank_labels()[entry.id]
            raise UserError(msg("{tank}: the catalog has no tank “{type}”.", tank=label, type=entry.type))


def _enemy(file: PlatoonFile, lists: Sequence[Platoon], catalog: Catalog, base: Catalog, random: Random) -> Platoon:
    """It matches the points spent, and not the limit, so that a half-built list gets a fair game too."""
    points = max(1, file.points(catalog))
    foreign = [platoon for platoon in lists if platoon.nation != file.nation] or lists
    rivals = [rivalry.rival for rivalry in rivalries_at(points, foreign, catalog, base)]

    def mismatch(rival: Platoon) -> float:
        return max(CLOSE_MATCH * points, abs(rival.points(catalog) - points))

    closest = min(map(mismatch, rivals))
    enemy = pick([rival for rival in rivals if mismatch(rival) == closest], random)
    return enemy.changed(limit=max(enemy.limit, enemy.points(catalog)))


def _briefing(file: PlatoonFile, enemy: Platoon, catalog: Catalog) -> Message:
    return msg(
        "Your {ours} points meet {theirs} of {enemy} ({nation}), on a table that is the same from both ends."
        " Try the list again for another table and another enemy.",
        ours=file.points(catalog),
        theirs=enemy.points(catalog),
        enemy=enemy.name,
        nation=catalog.nation(enemy.nation).name,
    )
