"""From the print dialog's choices to the job. A file stands in for the printer, so no print server is needed."""

import sys
import threading

import numpy
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QPageLayout, QPageRanges, QPageSize
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QApplication, QMessageBox

from hulldown_app import jobs
from hulldown_app.printing import page as page_module
from hulldown_app.printing import printer as printer_module
from hulldown_app.printing.choices import PrintChoices, cautions, page_order, paper_plans
from hulldown_app.printing.printer import choices_of, hand_over, paint, printer_for
from hulldown_core.text import UserError, render
from hulldown_printables.options import Options
from hulldown_printables.page_pixels import render_page
from tests.app.mock_cups import stand_in_for_cups
from tests.app.test_print_page import made, print_page
from tests.app.user import Key
from tests.printables.printing import printed
from tests.reading_pdfs import Box, inked_size, outlines, page_box, page_texts, sized
from tests.samples import platoon, written

A3, A4, A5, LETTER = (QPageSize(getattr(QPageSize.PageSizeId, name)) for name in ("A3", "A4", "A5", "Letter"))
_ = None  # a blank side
with_lp = pytest.mark.skipif(sys.platform in ("win32", "darwin"), reason="the window does not use lp")


@pytest.mark.parametrize(
    ("chosen", "has_backs", "sent"),
    [
        ({}, False, [1, 2, 3, 4, 5]),
        ({"reverse": True}, False, [5, 4, 3, 2, 1]),
        ({"ranges": "1,3-4,9"}, False, [1, 3, 4]),
        ({"ranges": "2-5", "page_set": "odd"}, False, [3, 5]),
        ({"page_set": "even", "reverse": True}, False, [4, 2]),
        ({"ranges": "1-2", "copies": 2}, False, [1, 2, 1, 2]),
        ({"ranges": "1-2", "copies": 2, "collate": False}, False, [1, 1, 2, 2]),
        ({"sides": "long-edge", "reverse": True}, True, [5, _, 3, 4, 1, 2]),
        ({"sides": "long-edge", "ranges": "2-4"}, True, [_, 2, 3, 4]),
        ({"sides": "long-edge", "ranges": "2-4", "copies": 2}, False, [2, 3, 4, _, 2, 3, 4, _]),
        ({"sides": "short-edge", "ranges": "1-2", "copies": 2, "collate": False}, True, [1, 2, 1, 2]),
    ],
)
def test_the_order_of_the_pages(chosen, has_backs, sent):
    assert page_order(PrintChoices(A4, **chosen), 5, has_backs) == [page and page - 1 for page in sent]


def test_a_range_beyond_the_pack_is_refused():
    with pytest.raises(UserError):
        page_order(PrintChoices(A4, ranges="6-9"), 5, False)


@pytest.mark.parametrize(
    ("chosen", "taken", "actions"),
    [
        (LETTER, (A4, LETTER), ["Lay it out for Letter", "Print on A4"]),
        (LETTER, (LETTER,), ["Lay it out for Letter"]),
        (A3, (A3, A4), ["Centre it on A3", "Print on A4"]),
        (A5, (A5, A4), ["Print on A4"]),
        (A5, (A5,), []),
    ],
)
def test_only_paper_that_holds_the_pack_is_offered(chosen, taken, actions):
    assert [render(plan.action, "en") for plan in paper_plans(PrintChoices(chosen, taken), "a4")] == actions


@pytest.mark.parametrize(
    ("chosen", "backs", "told"),
    [
        ({"unprintable": 4.2, "margin": 4.2}, "fold", None),
        ({"sides": "short-edge"}, "short-edge", None),
        ({"landscape": True}, "single", "upright"),
        ({"several_to_a_side": True}, "single", "true size"),
        ({"unprintable": 12.7, "margin": 12.7}, "single", "12.7 mm blank"),
        ({"margin": 20}, "single", "margins of its own"),
        ({}, "long-edge", "sheets of their own"),
        ({"sides": "short-edge"}, "long-edge", "other edge"),
        ({"sides": "long-edge"}, "single", "a page on its back"),
        ({"stopped": True}, "single", "stopped"),
    ],
)
def test_whatever_cannot_be_honoured_is_told(chosen, backs, told):
    heard = [render(caution, "en") for caution in cautions(PrintChoices(A4, **chosen), Options(sides=backs))]
    assert [told in words for words in heard] == ([True] if told else [])


@pytest.fixture
def job(tmp_path):
    return tmp_path / "job.pdf"


@pytest.fixture
def printer(qapp, job):
    """As the dialog leaves it, with A4 paper."""
    printer = printer_for("Game night", Options())
    printer.setOutputFileName(str(job))
    printer.setPageSize(A4)
    return printer


@pytest.fixture
def page(user, printer, monkeypatch):
    """The Print page of a sheet and a page of cards, on A4."""
    monkeypatch.setattr(page_module, "ask_for_printer", lambda *_: printer)
    user.window.preferences.paper = "a4"
    print_page(user, platoon(["m10"]))
    return user.page


def press_print(user, answer):
    """Returns the question that was asked."""
    asked = []

    def reply():
        if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
            timer.stop()
            asked.append(box.text())
            next(button for button in box.buttons() if button.text().replace("&", "") == answer).click()

    timer = QTimer(interval=10)
    timer.timeout.connect(reply)
    timer.start()
    user.button("Print…").click()
    return asked[0]


def finished(user, job):
    user.sees("Wrote")
    return job.read_bytes()


def assert_card_is_true(pdf, number, card):
    around = Box(card.west - 0.6, card.south - 0.6, card.east + 0.6, card.north + 0.6)
    assert inked_size(pdf, number, around) == pytest.approx((63.2, 88.2), abs=0.15)


def test_order_and_copies_reach_the_job(user, page, printer, job):
    printer.setPageOrder(QPrinter.PageOrder.LastPageFirst)
    printer.setCopyCount(2)
    user.button("Print…").click()
    sheet, cards = page_texts(page.pack.pdf)
    assert page_texts(finished(user, job)) == [cards, sheet, cards, sheet]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("paper", "answer", "layout", "size"),
    [
        (LETTER, "Lay it out for Letter", "letter", (215.9, 279.4)),
        (LETTER, "Print on A4", "a4", (210, 297)),
        (A3, "Centre it on A3", "a4", (297, 420)),
    ],
)
def test_other_paper_is_asked_about_and_nothing_is_cropped_or_scaled(
    user, page, printer, job, paper, answer, layout, size
):
    printer.setPageSize(paper)
    assert "the pack is laid out for A4" in press_print(user, answer)
    pdf = finished(user, job)
    assert page_box(pdf, 1).size == pytest.approx(size, abs=0.01)
    assert all(page_box(pdf, 1).holds(box, 4.4) for box in outlines(pdf, 1))
    assert page.options_form.options.paper == layout
    preview = made(user).pdf
    (card,), (shown,) = sized(outlines(pdf, 1), 63, 88), sized(outlines(preview, 1), 63, 88)
    from_middle = numpy.subtract(shown.centre, page_box(preview).centre)
    assert card.centre == pytest.approx(page_box(pdf).centre + from_middle, abs=0.01)
    assert_card_is_true(pdf, 1, card)


@pytest.mark.slow
def test_a_range_is_not_carried_over_to_pages_that_have_moved(user, page, printer, job):
    user.window.preferences.printing = Options(card_size=(63, 90))  # three rows fit A4, and not Letter
    user.window.preferences.paper = "a4"
    print_page(user, platoon(*[["m10"]] * 9))
    printer.setPageSize(LETTER)
    printer.setPageRanges(QPageRanges.fromString("2"))
    press_print(user, "Lay it out for Letter")
    user.sees("choose them again")
    assert not job.exists()


def test_cancelling_the_question_sends_nothing(user, page, printer, job):
    printer.setPageOrientation(QPageLayout.Orientation.Landscape)
    assert "upright" in press_print(user, "Cancel")
    assert user.top is user.window and not job.exists()


@pytest.mark.slow
def test_grey_is_grey_and_true_to_size(user, page, printer, job):
    printer.setColorMode(QPrinter.ColorMode.GrayScale)
    printer.setFromTo(2, 2)
    user.button("Print…").click()
    pdf = finished(user, job)
    width, height, stride, rgb = render_page(pdf, 0, 30)
    pixels = numpy.frombuffer(rgb, numpy.uint8).reshape(height, stride)[:, : 3 * width].reshape(-1, 3)
    assert numpy.ptp(pixels, axis=1).max() == 0
    assert_card_is_true(pdf, 0, *sized(outlines(page.pack.pdf, 1), 63, 88))


def held(monkeypatch, name):
    """Makes that step of a job wait for the event that is returned."""
    step, go_on = getattr(page_module, name), threading.Event()

    def waiting(*arguments):
        assert go_on.wait(20)
        return step(*arguments)

    monkeypatch.setattr(page_module, name, waiting)
    return go_on


def test_a_cancelled_job_sends_nothing(user, page, job, monkeypatch):
    go_on = held(monkeypatch, "arranged")
    user.button("Print…").click()
    user.press("Cancel")
    go_on.set()
    user.qtbot.waitUntil(lambda: not jobs._UNFINISHED)
    assert "Nothing was sent" in user.screen and not job.exists()


@pytest.mark.slow
def test_nothing_cuts_short_a_job_that_is_being_sent(user, page, job, monkeypatch):
    go_on = held(monkeypatch, "hand_over")
    user.button("Print…").click()
    user.sees("Printing…")
    user.key(Key.Key_Escape)
    assert not user.top.close() and user.top.isModal()
    page.options_form.set_paper("letter")
    go_on.set()
    assert len(page_texts(finished(user, job))) == 2


@pytest.mark.slow
def test_printing_to_a_file_spares_the_file_that_is_printed(user, page, printer, tmp_path):
    path = written(tmp_path, platoon(["m10"]))
    before = path.read_bytes()
    user.window.open_path(path)
    user.press("Print")
    made(user)
    printer.setOutputFileName(str(path))
    printer.setOutputFormat(QPrinter.OutputFormat.PdfFormat)
    user.button("Print…").click()
    user.sees("choose another name")
    assert path.read_bytes() == before


def test_a_job_that_fails_says_why_and_lets_go_of_the_window(user, page, printer, tmp_path):
    printer.setOutputFileName(str(tmp_path / "missing" / "job.pdf"))
    user.button("Print…").click()
    user.sees("The pack was not printed")
    user.key(Key.Key_Return)
    assert user.top is user.window


@pytest.mark.parametrize(("first", "qt_says", "meant"), [(0, "odd", "odd"), (3, "even", "even"), (4, "even", "odd")])
def test_the_choices_that_qt_keeps_for_cups_are_read(printer, monkeypatch, first, qt_says, meant):
    kept = {"page-set": qt_says, "number-up": "2", "ColorModel": "Gray"}
    monkeypatch.setattr(printer_module, "_cups_options", lambda _: kept)
    printer.setFromTo(first, first and 9)
    choices = choices_of(printer, Options())
    assert (choices.page_set, choices.several_to_a_side, choices.grey) == (meant, True, True)


@with_lp
def test_cups_gets_the_pdf_and_the_drivers_options_and_is_told_not_to_scale(printer, tmp_path, monkeypatch):
    stand_in_for_cups(tmp_path, monkeypatch)
    kept = {"page-ranges": "3", "number-up": "4", "InputSlot": "Manual"}
    monkeypatch.setattr(printer_module, "_cups_options", lambda _: kept)
    monkeypatch.setattr(printer_module, "_is_file", lambda _: False)
    printer.setCopyCount(3)
    hand_over(b"%PDF", printer, LETTER)
    asked = (tmp_path / "asked").read_text()
    assert (tmp_path / "spool").read_bytes() == b"%PDF" and "page-ranges" not in asked
    for option in ("InputSlot=Manual", "copies=3", "collate=true", "print-scaling=none", "number-up=1", "media=Letter"):
        assert f"-o {option} " in asked


@with_lp
def test_a_refusal_by_cups_is_passed_on(printer, tmp_path, monkeypatch):
    stand_in_for_cups(tmp_path, monkeypatch, refusal="lp: not accepting jobs")
    monkeypatch.setattr(printer_module, "_is_file", lambda _: False)
    with pytest.raises(UserError) as refused:
        hand_over(b"%PDF", printer, A4)
    assert "not accepting jobs" in render(refused.value.message, "en")


@pytest.mark.slow
def test_painted_pages_are_upright_on_the_agreed_paper_and_true_to_size(printer, job):
    pdf = printed(platoon(["m10"]), "tank-cards")
    printer.setPageSize(LETTER)
    printer.setPageOrientation(QPageLayout.Orientation.Landscape)
    paint(pdf, printer, A4)
    assert page_box(job.read_bytes()).size == pytest.approx((210, 297), abs=0.2)
    assert_card_is_true(job.read_bytes(), 0, *sized(outlines(pdf, 0), 63, 88))
