"""Catalogues built as those of TANKS: The Modern Age and World of Tanks are, with entries made up here."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hulldown_core.documents.reader import parse
from hulldown_core.formats.abilities import read_ability
from hulldown_core.formats.spreadsheet.writer import catalog_csv
from hulldown_core.text import UserError, render
from tests.core.formats.importing import CATALOG, IMPORTS, imported, issues_of, said, tank_rows
from tests.samples import DATA

SYSTEM = '<gameSystem id="g" name="Tanks: Far Future"/>'
FIGURES = {"Initiative": 5, "Attack": 4, "Defence": 1, "Damage Capacity": 6}


def profile(cells):
    listed = "".join(f'<characteristic name="{name}">{value}</characteristic>' for name, value in cells.items())
    return f"<profiles><profile name='p'><characteristics>{listed}</characteristics></profile></profiles>"


def cost(points):
    return f'<costs><cost name="pts" typeId="pts" value="{points}"/></costs>'


def entry(name, *parts):
    return f'<selectionEntry id="{name}" name="{name}">{"".join(parts)}</selectionEntry>'


def entries(*listed):
    return f"<selectionEntries>{''.join(listed)}</selectionEntries>"


def tank(name, *parts, cells=FIGURES, points=20):
    return entry(name, profile(cells), cost(points), *parts)


def card(name, ability, *parts):
    return entry(name, profile({"Ability": ability}), cost(2), *parts)


def group(name, *parts, most=None):
    limit = f'<constraints><constraint type="max" field="selections" scope="parent" value="{most}"/></constraints>'
    inside = "".join(parts) + (limit if most else "")
    return f'<selectionEntryGroup id="{name}" name="{name}">{inside}</selectionEntryGroup>'


def links(*targets, inside=""):
    listed = "".join(f'<entryLink name="{name}" targetId="{name}">{inside}</entryLink>' for name in targets)
    return f"<entryLinks>{listed}</entryLinks>"


def shared(*groups):
    return f"<sharedSelectionEntryGroups>{''.join(groups)}</sharedSelectionEntryGroups>"


def catalogue(*parts, name="French"):
    return f'<catalogue id="{name}" name="{name}" gameSystemId="g">{"".join(parts)}</catalogue>'


def read(*parts):
    return imported(SYSTEM, catalogue(*parts))


@pytest.mark.parametrize(
    ("prose", "effects", "printed"),
    [
        ("+1 Defence", [{"type": "defence", "by": 1}], ""),
        ("+2 Initiative. -1 Attack.", [{"type": "initiative", "by": 2}, {"type": "attack", "by": -1}], ""),
        ("This Tank gains +1 Firepower.", [{"type": "attack", "by": 1}], ""),
        ("+1 Hit Points", [{"type": "hull", "by": 1}], ""),
        ("+1 Initiative during the Shooting Phase.", [{"type": "initiative", "by": 1, "phase": "shooting"}], ""),
        ("+1 Attack if target Model is at Close Range", [{"type": "attack", "by": 1, "when": ("close-range",)}], ""),
        ("+1 Attack when taking a Side Shot.", [], "+1 Attack when taking a Side Shot."),
        (
            "This Tank may re-roll up to two Attack dice while within Close Range of its target.",
            [{"type": "reroll", "pool": "attack", "dice": 2, "when": ("close-range",)}],
            "",
        ),
        ("Re-roll a Defence die against missiles.", [], "Re-roll a Defence die against missiles."),
        ("It may upgrade a Hit to a Critical.", [{"type": "upgrade-hits"}], ""),
        ("Defensa +1", [{"type": "defence", "by": 1}], ""),
        ("+1 Attack.\nIt may hover.", [{"type": "attack", "by": 1}], "It may hover."),
        ("+1 Defence against missiles.", [], "+1 Defence against missiles."),
        ("+2 Attack. Once per game.", [], "+2 Attack. Once per game."),
        ("Reveal this card. +1 Attack.", [], "Reveal this card. +1 Attack."),
    ],
)
def test_what_the_effects_can_say_is_played_and_the_rest_is_printed(prose, effects, printed):
    ability = read_ability(prose)
    assert ([effect.model_dump(exclude_defaults=True) for effect in ability.effects], ability.text) == (
        effects,
        printed,
    )


def test_a_card_is_only_on_the_tanks_that_are_offered_it_or_that_it_names():
    hide = """<modifiers><modifier type="set" field="hidden" value="true"><conditions>
        <condition type="instanceOf" scope="ancestor" childId="Wasp"/></conditions></modifier></modifiers>"""
    cards = entries(card("Plough", "It digs.", hide), card("Rotor", "Wasp only. It hums."), card("Flag", "It waves."))
    found = read(
        entries(tank("Boar", links("Equipment")), tank("Wasp", links("Equipment"))),
        shared(group("Equipment", cards, most=1)),
    )
    assert [(card.only_on, card.text) for card in found.document.cards] == [
        (("boar",), "It digs."),
        (("wasp",), "It hums."),
        ((), "It waves."),
    ]


def test_seats_modules_and_a_nation_among_the_figures():
    cells = {"Firepower": 5, "Survivability": 2, "Mobility": 1, "Initiative": 4, "Hit Points": 8}
    cells |= {"Tier": "VII", "Nationality": "U.S.S.R."}
    seats = entries(entry("Driver", links("Drivers")), entry("Commander/Gunner", links("Gunners")))
    groups = f"<selectionEntryGroups>{group('Crew', seats)}</selectionEntryGroups>"
    parts = shared(
        group("Drivers", entries(card("Off-road", "It bumps."))),
        group("Gunners", entries(card("Snipe", "+1 Firepower"))),
        group("Turret", entries(card("Dome", "Round."), card("Box", "Square.")), most=1),
        group("Consumables", entries(card("Tea", "Warm."), card("Soup", "Hot.")), most=2),
    )
    tanks = entries(tank("IS-2", groups, links("Turret", "Consumables"), cells=cells, points=70))
    found = imported(SYSTEM, catalogue(tanks, parts, name="Platoon"))
    (heavy,) = found.document.tanks
    assert tank_rows(found) == [["IS-2", "ussr", 70, 4, 5, 2, 8]] and heavy.id != "is-2"
    assert (heavy.crew_slots, heavy.keywords, heavy.flavour) == (2, ("Mobility (1)",), "Tier: VII")
    assert issues_of(f"x {{{heavy.id}}}\n+ Off-road, Snipe, Dome, Tea, Soup", found) == []
    assert issues_of(f"x {{{heavy.id}}}\n+ Dome, Box", found) == ["slot-taken"]


def test_a_keyword_with_a_bundled_name_and_another_rule_is_printed():
    rules = "<rules><rule name='Fast'><description>{}</description></rule></rules>"
    found = read(entries(tank("Hare", rules.format("It makes three moves.")), tank("Eel", rules.format("It swims."))))
    hare, eel = found.document.tanks
    assert (hare.keywords, eel.keywords, eel.keyword_texts) == (("fast",), ("Fast",), {"Fast": "It swims."})


def test_a_rule_for_the_whole_platoon_is_not_dropped_in_silence():
    rules = "<rules><rule name='Hussars'><description>All charge.</description></rule></rules>"
    assert "“Hussars” is a rule for a whole platoon, and is not kept: “All charge.”" in said(
        read(entries(tank("A")), rules)
    )


def test_notes_on_one_topic_are_grouped():
    cards = entries(*(card(f"Gadget {n}", "It whirs.") for n in range(40)))
    found = read(entries(tank("A", links("Equipment"))), shared(group("Equipment", cards)))
    (flagged,) = found.groups_of("flagged")
    assert render(flagged.message(2), "en").endswith("but not simulated (40): Gadget 0; Gadget 1; …")


def test_another_games_figures_are_named():
    with pytest.raises(UserError, match="has the figures Move and Wounds"):
        read(entries(tank("Ogre", cells={"Move": 6, "Wounds": 3})))


def test_links_in_a_circle_or_that_double_at_each_step_come_to_an_end():
    doubling = [group(f"g{n}", links(f"g{n + 1}", f"g{n + 1}")) for n in range(60)]
    last = group("g60", links("g0"), entries(card("Flag", "It waves.")))
    assert [card.name for card in read(entries(tank("A", links("g0"))), shared(*doubling, last)).document.cards] == [
        "Flag"
    ]


def test_a_saved_sister_game_goes_out_as_csv_and_comes_back_whole():
    catalog = parse((DATA / "frozen" / "catalog-sister-game.json").read_bytes(), "")
    back = imported(catalog_csv(catalog, catalog.name, CATALOG, "en")).document
    for kind in ("tanks", "cards"):
        assert [each.model_dump() for each in getattr(back, kind)] == [
            each.model_dump() for each in getattr(catalog, kind)
        ]


@pytest.mark.slow
@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 99), st.none() | st.integers(0, 99), st.booleans()), min_size=1, max_size=5))
def test_a_links_cost_replaces_its_targets_and_only_linked_tanks_are_read(offers):
    tanks = "".join(tank(f"Mark {n}", points=own) for n, (own, _, _) in enumerate(offers))
    offered, expected = "", {}
    for n, (own, on_link, is_linked) in enumerate(offers):
        if is_linked or not n:
            offered += links(f"Mark {n}", inside="" if on_link is None else cost(on_link))
            expected[f"Mark {n}"] = own if on_link is None else on_link
    found = read(offered, f"<sharedSelectionEntries>{tanks}</sharedSelectionEntries>")
    assert {tank.name: tank.points for tank in found.document.tanks} == expected
    assert said(found, "skipped").count("is not offered") == len(offers) - len(expected)


MODERN = (IMPORTS / "d1-modern.cat").read_text("utf-8").split('"')  # so that every other part is an attribute's value
ODD_VALUES = ["", "0", "-1", "1e9", "9" * 30, "true", "group-0", "cat-heli", "rule", "set", "hidden", "x" * 500]


@pytest.mark.slow
@settings(max_examples=120)
@given(st.dictionaries(st.integers(3, len(MODERN) // 2 - 1), st.sampled_from(ODD_VALUES), min_size=3, max_size=30))
def test_a_catalogue_with_odd_values_gives_a_catalog_or_a_cause(changes):
    parts = [changes.get(at // 2, part) if at % 2 else part for at, part in enumerate(MODERN)]
    try:
        found = imported('"'.join(parts), (IMPORTS / "d1-modern.gst").read_bytes())
    except UserError as error:
        assert render(error.message, "es")
    else:
        assert parse(found.document.model_dump_json(exclude_unset=True).encode(), "").tanks == found.document.tanks
