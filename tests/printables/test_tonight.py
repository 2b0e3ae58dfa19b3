"""A club's pack for one round. Ana and Bo are at table 1, and Cy and Di at table 2."""

import pytest

from hulldown_core.campaign.history import history, spliced
from hulldown_core.campaign.round_plans import stored
from hulldown_printables.belongings import BELONGINGS, with_belongings
from hulldown_printables.contents import PrintSource, for_tonight
from hulldown_printables.options import Options
from hulldown_printables.pack import pack
from tests.core.campaign.samples import ANA, BO, army, fields, mission, refit, result, run
from tests.printables.printing import CATALOG, printed
from tests.reading_pdfs import page_texts, text_of
from tests.samples import document

pytestmark = pytest.mark.slow

CY, DI = ANA | {"id": "cy", "name": "Cy"}, BO | {"id": "di", "name": "Di"}
LADDER = fields(mission("a", us="a", draw="a", them="end"), damage_persists=True, tanks_stay_lost=True)
FIRST_ROUND = [
    result(1, "a", "us", ana={"t1": {"kills": 1}, "t2": {"damage": 2}}, bo={"t2": {"lost": True}}),
    result(1, "a", "draw", cy={}, di={}),
]


def club(*entries, players=(ANA, BO, CY, DI)):
    return run(LADDER, *entries, players=players).now.campaign


def by_table(campaign, *parts, owned=(), **choices):
    """The text of each table's pages, which start with its own sheet."""
    source = PrintSource(
        campaign, parts=frozenset({"result-slips", *parts} if parts else for_tonight(campaign)), **choices
    )
    tables = []
    for page in page_texts(pack([with_belongings(source, owned, CATALOG)], CATALOG, Options()).pdf):
        if page.startswith(f"Table {len(tables) + 1}: "):
            tables.append("")
        if tables:
            tables[-1] += page + " "
    return tables


def test_each_table_has_its_players_and_whatever_the_club_has_too_few_of():
    first, second = by_table(club(), owned=["deck=1", "terrain", "models"])
    assert first.startswith("Table 1: Ana against Bo") and "Cy" not in first
    assert second.startswith("Table 2: Cy against Di") and "Ana" not in second
    lucky_hits = next(card.copies for card in CATALOG.criticals if card.id == "lucky-hit")
    assert second.count("Lucky Hit") - first.count("Lucky Hit") == lucky_hits
    assert [table.count("· Close range") for table in (first, second)] == [2, 2]  # an arrow for each player


def test_a_table_that_has_been_played_is_left_out_and_the_others_keep_their_numbers():
    text = text_of(printed(club(FIRST_ROUND[0]), "result-slips", "mission-sheet"))
    assert "Table 2: Cy against Di" in text and "Ana" not in text


def test_only_the_player_whose_list_is_not_legal_has_cards_that_say_so():
    greedy = BO | {"platoon": army(["panther"], ["panther"], ["panther"], nation="germany")}
    first, second = by_table(club(players=(ANA, greedy, CY, DI)), "tank-cards", "arrows")
    assert first.count("NOT LEGAL") == 3 and "NOT LEGAL" not in second


def test_only_cards_that_changed_are_those_of_damaged_rearmed_and_new_tanks():
    rearmed = refit(2, "cy", army(["sherman-75", "boggs"], ["sherman-75", "tool-kit"]))
    campaign = club(*FIRST_ROUND, rearmed, players=(ANA, BO, CY, DI))
    tables = by_table(campaign, "tank-cards", "reference", only_changes=True)
    assert [table.count("INITIATIVE") for table in tables] == [1, 1] and "Tool Kit" in tables[1]
    assert "Quick reference" not in "".join(tables)
    assert [table.count("INITIATIVE") for table in by_table(campaign, "tank-cards")] == [4, 3]
    assert [table.count("INITIATIVE") for table in by_table(club(), "tank-cards", only_changes=True)] == [4, 4]


def test_a_change_of_house_rules_is_announced_at_each_table_and_on_each_roster():
    past = history(club(), CATALOG)
    campaign = stored(past, spliced(past.now.campaign, slice(0, 0), *club(*FIRST_ROUND).run.entries), CATALOG)
    assert "The rules have changed" not in text_of(printed(campaign, "roster-sheets"))
    edited = campaign.model_dump(mode="json", exclude_unset=True)
    edited["missions"][0]["scenario"]["rules"] = {"arrow_length": 150}
    tables = by_table(document(edited), owned=BELONGINGS, only_changes=True)
    assert [table.count("New this round") for table in tables] == [2, 2] and "Quick reference" in tables[0]
    assert all("New this round" in page for page in page_texts(printed(document(edited), "roster-sheets")))


def test_a_roster_sheet_has_each_tanks_service_and_the_games_so_far():
    ed = ANA | {"id": "ed", "name": "Ed"}
    ana, bo, _, _, ed = page_texts(printed(club(*FIRST_ROUND, players=(ANA, BO, CY, DI, ed)), "roster-sheets"))
    assert "Sherman (75mm) 1 1 In service" in ana and "Sherman (75mm) 1 0 In service, 2 damage" in ana
    assert "1 a Bo Victory 3 50" in ana and "1 a Bye" in ed
    half_its_points = -(-CATALOG.tank("panzer-iv").points // 2)
    assert "Panzer IV 1 0 Lost in round 1" in bo and f"1 a Ana Defeat 0 {50 - half_its_points}" in bo
