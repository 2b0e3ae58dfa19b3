"""What a designer has set for sample tanks, and so cannot hold once players bring their own."""

from collections.abc import Iterator

from hulldown_core.checks.issue import Issue
from hulldown_core.documents import SkirmishScenario
from hulldown_core.text import msg


def sample_issues(scenario: SkirmishScenario, index: int) -> Iterator[Issue]:
    side = scenario.sides[index]
    if side.brings_own and not side.platoon.tanks:
        words = msg("There are no sample tanks, to stand in for a player's own in the sandbox.")
        yield Issue("no-sample", words)

    labels = side.platoon.tank_labels()
    samples = [entry.id for entry in scenario.sample_tanks(side)]
    if due := tuple(tank for tank in samples if tank in side.reinforcements):
        words = msg(
            "Only the sample has reinforcements ({tanks}). A player's own tanks will not wait for those turns.",
            tanks=[labels[tank] for tank in due],
        )
        yield Issue("reinforcements-not-used", words, due)
    if placed := tuple(tank for tank in samples if tank in side.placed):
        words = msg(
            "Only the sample starts on the table ({tanks}). A player's own tanks will deploy in the zone.",
            tanks=[labels[tank] for tank in placed],
        )
        yield Issue("places-not-used", words, placed)
    if damaged := tuple(tank for tank in samples if side.damage.get(tank)):
        words = msg(
            "Only the sample starts damaged ({tanks}). A player's own tanks will not.",
            tanks=[labels[tank] for tank in damaged],
        )
        yield Issue("damage-not-used", words, damaged)
