import pytest

from tests.printables.printing import printed
from tests.reading_pdfs import text_of
from tests.samples import platoon, raw


@pytest.mark.slow
def test_a_discount_and_flavour_text_are_printed():
    club = raw("frozen/catalog-home-made")
    listed = platoon(["jumbo", "green-crew"], catalog={"tanks": club["tanks"], "cards": club["cards"]})
    card = text_of(printed(listed, "upgrade-cards"))
    assert "Six weeks of training." in card and "−2 points" in card.lower() and "simulated" not in card
    assert "It always led the column." in text_of(printed(listed, "tank-cards"))
    assert "25 of 500 points" in text_of(printed(listed, "platoon-sheet"))
