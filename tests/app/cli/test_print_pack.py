import os

import pytest
from PIL import Image

import hulldown_scenarios
from hulldown_printables.contents import PrintSource
from hulldown_printables.options import Options
from hulldown_printables.pack import pack
from tests.app.mock_cups import stand_in_for_cups
from tests.reading_pdfs import page_texts, text_of
from tests.samples import platoon, written


@pytest.fixture
def printed(hulldown, tmp_path):
    def run(*arguments):
        hulldown("print", *arguments, "-o", tmp_path / "out.pdf")
        return (tmp_path / "out.pdf").read_bytes()

    return run


@pytest.mark.slow
def test_every_option_of_the_window_has_its_flag(printed):
    flags = "--paper letter --lang es --ink low --card-size 50x80 --no-crop-marks --bleed 2 --sides short-edge"
    pdf = printed("baker-platoon", "four-corners", *flags.split(), "--offset", "-1.5,2", "--token", 20, "--calibration")
    sources = [PrintSource(hulldown_scenarios.example(name)) for name in ("baker-platoon", "four-corners")]
    options = Options("letter", "es", "low", (50, 80), False, 2, "short-edge", (-1.5, 2), 20, True)
    assert pdf == pack(sources, hulldown_scenarios.catalog(), options).pdf


def test_parts_single_cards_and_owners(printed):
    (cards,) = page_texts(
        printed("baker-platoon", "falke-platoon", "--parts", "tank-cards", "--owner", "Ana", "--owner", "Bo")
    )
    assert "Ana · Baker Platoon" in cards and "Bo · Falke Platoon" in cards
    (card,) = page_texts(printed("barkmanns-corner", "--only", "barkmann"))
    assert card.count("POINTS") == 1 and "Ernst Barkmann" in card
    text = text_of(printed("barkmanns-corner", "--skip", "terrain,reference,markers", "--skip", "lucky-hit"))
    assert "Engine Fire" in text and not any(gone in text for gone in ("Lucky Hit", "templates", "Quick reference"))
    assert "Measuring arrow" in text_of(printed("baker-platoon", "--parts", "all"))


def test_a_catalog_the_calibration_sheet_alone_and_a_picture(printed, tmp_path):
    club = written(
        tmp_path,
        {
            "format": "hulldown-catalog",
            "version": 1,
            "cards": [{"id": "x", "name": "Goat", "slot": "crewman", "points": 1}],
        },
    )
    assert "Goat Crewman" in text_of(printed(club))
    assert len(page_texts(printed("--calibration"))) == 2
    Image.new("RGB", (9, 9)).save(tmp_path / "p.png")
    assert b"/Subtype /Image" in printed("barkmanns-corner", "--picture", f"panther={tmp_path / 'p.png'}")


def test_what_is_owned_is_left_out_unless_it_is_named(printed):
    assert len(page_texts(printed("barkmanns-corner", "--have", "models,terrain,markers,deck"))) <= 3
    text = text_of(printed("barkmanns-corner", "--have", "all", "--parts", "arrows", "--roads"))
    assert "Measuring arrows" in text and "Roads" in text


def test_warnings_go_to_standard_error(hulldown, printed, tmp_path):
    printed(written(tmp_path, platoon(["pershing"], limit=5, name="戦")))
    assert "not legal" in hulldown.err and "28 over" in hulldown.err and "properly: 戦" in hulldown.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--parts maps", "no part “maps”"),
        ("--have dice", "and not “dice”"),
        ("--only tiger", "the id “tiger”"),
        ("--card-size big", "--card-size takes two numbers"),
        ("--card-size 300x400", "from 41 to 105 mm"),
        ("--offset 1", "--offset takes two numbers"),
        ("--owner A --owner B", "more owners than"),
        ("--picture x", "--picture takes"),
        ("--parts rod", "nothing is chosen"),
    ],
)
def test_wrong_usage_names_the_cause_and_writes_nothing(hulldown, tmp_path, flags, cause):
    assert cause in hulldown("print", "baker-platoon", "-o", tmp_path / "out.pdf", *flags.split(), status=2)
    assert not (tmp_path / "out.pdf").exists()


@pytest.mark.skipif(os.name == "nt", reason="CUPS")
def test_a_printer_without_the_packs_paper_is_sent_nothing(hulldown, tmp_path, monkeypatch):
    stand_in_for_cups(tmp_path, monkeypatch, papers="*Letter Legal")
    assert "does not take A4" in hulldown(
        "print", "baker-platoon", "-o", tmp_path / "a.pdf", "--printer", "den", status=2
    )
    assert not (tmp_path / "spool").exists()


@pytest.mark.skipif(os.name == "nt", reason="CUPS")
def test_a_printer_is_told_not_to_scale(printed, tmp_path, monkeypatch):
    stand_in_for_cups(tmp_path, monkeypatch)
    assert printed("baker-platoon", "--printer", "den", "--sides", "long-edge") == (tmp_path / "spool").read_bytes()
    assert (
        tmp_path / "asked"
    ).read_text() == "-d den -o print-scaling=none -o number-up=1 -o media=A4 -o sides=two-sided-long-edge\n"
