"""Flick scenery that overlaps: it is warned of, and a stack slides apart without jamming."""

import pytest

import hulldown_scenarios
from hulldown_core.checks import check, is_legal
from hulldown_core.documents.reader import load
from hulldown_core.geometry import Pose, rectangle
from hulldown_core.physics.flick import flick
from hulldown_core.physics.report import Body, Surface
from hulldown_core.text import render
from tests.samples import DATA, document, raw, slab


def overlaps(scenario):
    return [issue for issue in check(scenario, hulldown_scenarios.catalog()) if issue.code == "scenery-overlap"]


def row_of(*wests):
    pieces = [slab(name, west, 340, west + 40, 360, mass=5) for name, west in zip("abcd", wests, strict=False)]
    return document(raw("flick") | {"scenery": pieces})


@pytest.mark.parametrize(
    ("wests", "groups"),
    [
        ((100, 140), []),
        ((100, 139), ["ab"]),
        ((100, 160, 130), ["abc"]),
        ((100, 300, 110, 310), ["ac", "bd"]),
    ],
)
def test_each_group_that_overlaps_is_one_warning_and_touching_is_none(wests, groups):
    assert ["".join(issue.culprits) for issue in overlaps(row_of(*wests))] == groups


def test_41_pieces_on_one_spot_are_legal_with_one_warning():
    (issue,) = overlaps(load(DATA / "faults" / "stacked-scenery.json"))
    assert is_legal([issue]) and len(issue.culprits) == 41 and "and 39 more overlap" in render(issue.message, "en")


def contacts(second_x):
    """A token is flicked east at a block 40 long at x 200, with another block further on."""
    block = rectangle(40, 20)
    bodies = [
        Body("token", Pose(100, 350), 1, 7.5),
        Body("near", Pose(200, 350), 5, outline=block),
        Body("far", Pose(second_x, 350), 5, outline=block),
    ]
    report, _ = flick(Surface(700, 700, 0.3, 0.6, 0.2), bodies, "token", 0, 2000)
    return {(contact.striker, contact.struck) for contact in report.contacts}


def test_a_piece_slides_over_one_that_it_is_stacked_on_but_pushes_one_that_it_barely_overlaps():
    assert contacts(220) == {("token", "near")}
    assert contacts(239) == {("token", "near"), ("near", "far")}
