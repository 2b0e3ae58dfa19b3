"""Home-made entries: discounts, flavour text, hiding, and how the club's entries reach a file."""

from random import Random

import pytest

import hulldown_scenarios
from hulldown_core.campaign.rosters import Roster, write_off
from hulldown_core.checks import check
from hulldown_core.documents import CatalogFile
from hulldown_core.documents.carried_entries import carrying, ids_in_use
from hulldown_core.documents.carry_over import CarryOver
from hulldown_core.documents.catalog import Card, Catalog
from hulldown_core.documents.effects import Effect
from hulldown_core.documents.field_specs import variants
from hulldown_core.documents.platoon import TankEntry
from hulldown_core.documents.reader import load
from hulldown_core.documents.run import Entrant
from hulldown_core.editing.catalog_updates import differences, updated
from hulldown_core.editing.club_entries import adopting, on_offer
from hulldown_core.editing.effect_kinds import EFFECT_GROUPS
from hulldown_core.editing.fingerprints import fingerprint
from hulldown_core.editing.home_made import copy_of, with_entry, with_own_id, without_entry
from hulldown_core.formats.importer import InputFile, import_document
from hulldown_core.formats.spreadsheet.writer import catalog_csv
from hulldown_core.formats.text_list.writer import list_text
from hulldown_core.lab.best_lists import ListPool
from hulldown_core.lab.list_maker import ListMaker
from tests.samples import DATA, document, platoon, raw

BUNDLED = hulldown_scenarios.catalog()
CLUB = load(DATA / "frozen" / "catalog-home-made.json")  # Green Crew gives 2 points back, and the Jumbo costs 27
KNOWN = BUNDLED.under(CLUB)
EMPTY = CatalogFile(format="hulldown-catalog", version=1)


def imported(name, data, catalog=BUNDLED):
    return import_document([InputFile(name, data if isinstance(data, bytes) else data.encode())], catalog)


def jumbo_with_green_crew():
    return carrying(document(platoon(["jumbo", "green-crew"])), KNOWN)


def test_a_discount_brings_a_platoon_within_its_limit():
    listed = jumbo_with_green_crew()
    assert check(listed.changed(limit=25), BUNDLED) == []
    assert [issue.severity for issue in check(listed.changed(limit=24), BUNDLED)] == ["error"]


@pytest.mark.parametrize("markdown", [False, True])
def test_a_discount_reads_back_from_a_shared_list(markdown):
    text = list_text(jumbo_with_green_crew(), KNOWN, "en", markdown)
    back = imported("list.md", text, KNOWN)
    assert "25/50" in text and back.notes == [] and back.document.tanks[0].cards == ("green-crew",)


@pytest.mark.parametrize("cost", ["[-2]", "(−2)", "-2", "(-2 pts)", "-2 pts", "−2 pts", ": -2"])
def test_a_discount_is_read_as_people_type_it(cost):
    back = imported("list.txt", f"US, 50 points\nJumbo\n  + Green Crew {cost}\nTotal: 25", KNOWN)
    assert back.notes == [] and [tank.cards for tank in back.document.tanks] == [("green-crew",)]


def test_a_total_below_nothing_reads_back():
    catalog = KNOWN.under(Catalog(cards=(KNOWN.card("green-crew").changed(points=-30),)))
    back = imported("list.txt", list_text(document(platoon(["jumbo", "green-crew"])), catalog, "en"), catalog)
    assert (back.notes, back.document.limit, back.document.points(catalog)) == ([], 500, -3)


def test_a_sheet_keeps_discounts_and_flavour():
    back = imported("club.csv", catalog_csv(CLUB, CLUB.name, BUNDLED, "en")).document
    assert [dict(entry) for entry in (*back.tanks, *back.cards)] == [dict(e) for e in (*CLUB.tanks, *CLUB.cards)]
    typed = imported("cards.csv", "name,slot,points,flavor text\nRust,armour,−2,It has seen things.\n").document
    assert (typed.cards[0].points, typed.cards[0].flavour, typed.cards[0].simulated) == (
        -2,
        "It has seen things.",
        True,
    )


def test_battlescribe_may_price_a_card_below_nothing():
    figures = "".join(
        f'<characteristic name="{name}">3</characteristic>' for name in ("Initiative", "Attack", "Defence", "Hull")
    )
    entry = '<selectionEntry id="{0}" name="{0}">{1}<costs><cost name="pts" value="{2}"/></costs></selectionEntry>'
    tank = entry.format(
        "Toldi", f"<profiles><profile><characteristics>{figures}</characteristics></profile></profiles>", 9
    )
    card = entry.format("Rust", "", -2.0)
    xml = f'<catalogue name="Hungary"><selectionEntries>{tank}{card}</selectionEntries></catalogue>'
    assert imported("hungary.cat", xml).document.card("rust").points == -2


def test_a_discount_never_takes_experience_nor_makes_a_loss_pay():
    entry = TankEntry(id="a", type="jumbo", cards=("green-crew",))
    roster = Roster(Entrant(id="p", name="Pat", faction="red"), None, 50, {}, {"a": 3})
    assert roster.earned(entry, KNOWN) == 0
    assert write_off(-6, CarryOver(tanks_stay_lost=True)) == 0


def test_list_makers_stay_within_the_limit_when_a_discount_is_given_up():
    bargain = Card(id="bargain", name="Bargain", slot="doctrine", points=-9, effects=[{"type": "attack", "by": -1}])
    catalog = BUNDLED.changed(cards=[bargain, BUNDLED.card("boggs"), BUNDLED.card("improvised-armour")])
    scenario = document(raw("skirmish"))
    pool, random = ListPool(scenario, 0, catalog), Random(1)
    lists = [pool.at_random(random)]
    for _ in range(60):
        lists.append(pool.varied(lists[-1], random))
    assert any("bargain" in tank.cards for each in lists for tank in each.tanks)
    assert all(each.points(catalog) <= each.limit for each in lists)
    plain = ListMaker(catalog, "usa").filled_plainly(document(platoon()))
    assert plain.tanks and not any("bargain" in tank.cards for tank in plain.tanks)


def test_flavour_text_changes_no_game():
    scenario = document(raw("skirmish"))
    flavoured = BUNDLED.changed(tanks=[tank.changed(flavour="Old.") for tank in BUNDLED.tanks])
    assert fingerprint(scenario, flavoured) == fingerprint(scenario, BUNDLED)
    assert KNOWN.card("green-crew").flavour and KNOWN.card("green-crew").simulated


def test_every_type_of_effect_is_in_a_group():
    assert {kind.example.type for group in EFFECT_GROUPS for kind in group.kinds} == set(variants(Effect))


def test_a_file_takes_in_only_the_clubs_entries_that_it_comes_to_use():
    before = document(platoon(["m10"]))
    club = CLUB.changed(tanks=[*CLUB.tanks, BUNDLED.tank("m10").changed(points=99)])
    offered = on_offer(before, BUNDLED, club)
    assert (offered.tank("jumbo").points, offered.tank("m10")) == (27, BUNDLED.tank("m10"))
    after = adopting(document(platoon(["m10"], ["jumbo"], ["m10"])), before, club)
    assert ([tank.id for tank in after.catalog.tanks], after.catalog.cards) == (["jumbo"], ())


def test_a_file_is_offered_a_new_paint_and_an_entry_that_it_lacks():
    listed = carrying(document(platoon(["jumbo", "green-crew"])), BUNDLED.under(Catalog(tanks=CLUB.tanks)))
    current = KNOWN.changed(tanks=[CLUB.tanks[0].changed(paint=None, year=1944)])
    found = differences(listed.catalog, current, BUNDLED, ids_in_use(listed))
    assert [each.changes(current) for each in found] == [[("paint", "winter", None), ("year", None, 1944)], []]
    taken = updated(listed.catalog, found)
    assert (taken.tank("jumbo").paint, taken.tank("jumbo").year, taken.card("green-crew").points) == (None, 1944, -2)


def test_a_copy_has_an_id_of_its_own_and_the_looks_of_its_original():
    copy = with_own_id(copy_of(BUNDLED.tank("m10"), "Pánther", BUNDLED), [BUNDLED])
    assert (copy.id, copy.looks_like, copy.aliases) == ("panther-1", "m10", ())


def test_changing_one_critical_keeps_the_rest_of_the_deck():
    changed = with_entry(EMPTY, "criticals", BUNDLED.criticals[0].changed(copies=9), BUNDLED)
    assert changed.criticals[0].copies == 9 and changed.criticals[1:] == BUNDLED.criticals[1:]
    assert without_entry(EMPTY, "criticals", BUNDLED.criticals[0].id, BUNDLED).criticals == BUNDLED.criticals[1:]
