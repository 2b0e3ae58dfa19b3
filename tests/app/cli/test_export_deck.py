"""Sheets for a virtual tabletop."""

import pytest
from PIL import Image

from hulldown_printables.images.deck import deck_sheets
from tests.samples import platoon, written


@pytest.mark.parametrize("count", [1, 3, 4, 69, 70, 138, 139, 500])
def test_sheets_keep_to_the_limits_and_leave_the_last_place_free(count):
    sheets = list(deck_sheets(range(count), count, (63, 88)))
    assert [card for sheet in sheets for card in sheet.cards] == list(range(count))
    for sheet in sheets:
        assert 2 <= sheet.columns <= 10 and 2 <= sheet.rows <= 7 and len(sheet.cards) < sheet.columns * sheet.rows
        dots = sheet.finest_scale((63, 88)) / 25.4
        assert 3900 < max(sheet.columns * round(63 * dots), sheet.rows * round(88 * dots)) <= 4096


def test_a_deck_is_named_after_out_and_ends_in_its_back(hulldown, tmp_path):
    hulldown("export", "barkmanns-corner", "--as", "png", "--deck", "--scale", 30, "-o", tmp_path / "d.png")
    assert {path.stem for path in tmp_path.glob("*.png")} == {"d-1", "d-back", "d-criticals-1", "d-criticals-back"}
    for pile in ("d", "d-criticals"):
        with Image.open(tmp_path / f"{pile}-1.png") as sheet, Image.open(tmp_path / f"{pile}-back.png") as back:
            last = sheet.crop((sheet.width - back.width, sheet.height - back.height, *sheet.size))
            assert last.tobytes() == back.tobytes()


def test_a_deck_never_replaces_its_input_or_passes_the_size_limit(hulldown, tmp_path):
    source = written(tmp_path, platoon(["m10"])).rename(tmp_path / "d-back.png")
    before = source.read_bytes()
    command = ("export", source, "--as", "png", "--deck", "-o", tmp_path / "d.png", "--scale")
    hulldown(*command, 20, status=2)
    assert "from 1 to 591" in hulldown(*command, 900, status=2)
    assert source.read_bytes() == before and not (tmp_path / "d-1.png").exists()
