"""What can be wrong with a table of either game."""

from collections.abc import Iterator, Sequence
from math import floor
from typing import NamedTuple

from hulldown_core.checks.issue import Issue
from hulldown_core.documents.scenario import Table
from hulldown_core.geometry import EPSILON, Shape, gap, overlap
from hulldown_core.text import Text, msg


class Footprint(NamedTuple):
    """Anything on the table, as the checks see it. Its id is that of its sprite."""

    id: str
    label: Text
    shape: Shape


def off_table(things: Sequence[Footprint], table: Table) -> Iterator[Issue]:
    for thing in things:
        if not thing.shape.is_on(table.width, table.depth):
            yield Issue("off-table", msg("{name:cap}: past the edge of the table.", name=thing.label), (thing.id,))


def overlaps(tanks: Sequence[Footprint], obstacles: Sequence[Footprint]) -> Iterator[Issue]:
    """Each pair once, although water that has a bridge is several obstacles with one id."""
    things = [*tanks, *obstacles]
    reported: set[tuple[str, str]] = set()
    for first, second in _neighbours(things, 0):
        a, b = things[first], things[second]
        if first < len(tanks) and (a.id, b.id) not in reported and overlap(a.shape, b.shape):
            reported.add((a.id, b.id))
            yield Issue("tank-overlap", msg("{a} overlaps {b}.", a=a.label, b=b.label), (a.id, b.id))


def heaps(scenery: Sequence[Footprint]) -> Iterator[Issue]:
    """One warning for each group of pieces that overlap one another."""
    heap_of = [[index] for index in range(len(scenery))]
    for first, second in _neighbours(scenery, 0):
        if heap_of[first] is not heap_of[second] and overlap(scenery[first].shape, scenery[second].shape):
            joined = sorted(heap_of[first] + heap_of[second])
            for index in joined:
                heap_of[index] = joined
    for index, heap in enumerate(heap_of):
        if len(heap) > 1 and heap[0] == index:
            a, b = scenery[heap[0]], scenery[heap[1]]
            words = msg("{a} overlaps {b}.", a=a.label, b=b.label)
            if len(heap) > 2:
                words = msg("{a}, {b} and {n} more overlap.", a=a.label, b=b.label, n=len(heap) - 2)
            yield Issue("scenery-overlap", words, tuple(scenery[member].id for member in heap))


def too_close(pieces: Sequence[Footprint], table: Table, least: float) -> Iterator[Issue]:
    for piece in pieces:
        margin = max(0.0, piece.shape.margin_on(table.width, table.depth))
        if margin < least - EPSILON:
            words = msg(
                "{name}: only {gap:length} from the edge, and the rule is {least:length}.",
                name=piece.label,
                gap=floor(margin + EPSILON),
                least=least,
            )
            yield Issue("terrain-too-close", words, (piece.id,))
    for first, second in _neighbours(pieces, least):
        a, b = pieces[first], pieces[second]
        apart = gap(a.shape, b.shape)
        if apart < least - EPSILON:
            words = msg(
                "{a} and {b} are only {gap:length} apart, and the rule is {least:length}.",
                a=a.label,
                b=b.label,
                gap=floor(apart + EPSILON),
                least=least,
            )
            yield Issue("terrain-too-close", words, (a.id, b.id))


def _neighbours(things: Sequence[Footprint], margin: float) -> list[tuple[int, int]]:
    """The indices, in order, of each pair whose bounds are within the margin. A sweep from the west finds them."""
    eastwards = sorted(range(len(things)), key=lambda index: things[index].shape.west)
    pairs: list[tuple[int, int]] = []
    within_reach: list[int] = []
    for index in eastwards:
        shape = things[index].shape
        within_reach = [other for other in within_reach if things[other].shape.east + margin >= shape.west]
        for other in within_reach:
            if shape.near(things[other].shape, margin):
                pairs.append((min(index, other), max(index, other)))
        within_reach.append(index)
    return sorted(pairs)
