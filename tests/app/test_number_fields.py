import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from hulldown_app.widgets.fields import NumberField, length_field
from hulldown_app.widgets.language import speak
from tests.app.user import CTRL, Key

REFUSED = None
FIELDS = {
    "cm": lambda edited: length_field(-100_000, 100_000, edited),  # reports millimetres
    "whole": lambda edited: NumberField(0, 100_000, edited),
    "small": lambda edited: NumberField(0, 99, edited),
    "degrees": lambda edited: NumberField(-360, 720, edited, 1, "°"),
    "grams": lambda edited: NumberField(0, 1_000_000, edited, 1, " g"),
    "share": lambda edited: NumberField(0, 100, edited, suffix=" %"),
    "friction": lambda edited: NumberField(0, 3, edited, 3),
}
IN_EITHER_LANGUAGE = {
    "cm": {
        "1.5": 15,
        "1,5": 15,
        " 1.5 cm ": 15,
        "1,5cm": 15,
        "1,5\N{NO-BREAK SPACE}CM": 15,
        ",5": 5,
        "2.": 20,
        "−2,5": -25,
        "+2": 20,
        "15 mm": 15,
        "1,2 m": 1200,
        '5"': 127,
        "5 pulgadas": 127,
        "1 234,5": 12345,
        "1,234.5": 12345,
        "1.234,5": 12345,
        "1.5.2": REFUSED,
        "1,23,4": REFUSED,
        "1 5": REFUSED,
        "1 1/2": REFUSED,
        "1e3": REFUSED,
        "3 kg": REFUSED,
        "90 x 60": REFUSED,
        "nan": REFUSED,
    },
    "whole": {"1 500": 1500, "2,0": 2, "50 pts": 50, "50 puntos": 50, "1.5": REFUSED, "1,5": REFUSED, "2k": REFUSED},
    "small": {"150": REFUSED, "-3": REFUSED, "07": 7},
    "degrees": {"22.5°": 22.5, "22,5º": 22.5, "-45 deg": -45},
    "grams": {"0,25 kg": 250, "1.000.000": 1_000_000},
    "share": {"25%": 25, "25 %": 25},
    "friction": {"0.125": 0.125, "0,125": 0.125, "1.125": 1.125, "1,125": 1.125},
}
CASES = [
    *(
        (language, kind, text, number)
        for language in ("en", "es")
        for kind, texts in IN_EITHER_LANGUAGE.items()
        for text, number in texts.items()
    ),
    ("en", "cm", "1.500", 15),
    ("es", "cm", "1,500", 15),
    ("en", "cm", "1,500", REFUSED),
    ("es", "cm", "1.500", REFUSED),
    ("en", "whole", "1,500", 1500),
    ("es", "whole", "1.500", 1500),
    ("en", "whole", "1.500", REFUSED),
    ("es", "small", "1.000", REFUSED),
]


@pytest.fixture
def field_in(qtbot):
    def make(language, kind):
        speak(language, "cm")
        edits = []
        field = FIELDS[kind](edits.append)
        qtbot.addWidget(field)
        field.display(1)
        field.selectAll()
        return field, edits

    yield make
    speak("en", "cm")


def paste(field, text):
    QApplication.clipboard().setText(text)
    QTest.keyClick(field, Key.Key_V, CTRL)


def type_in(field, text):
    for character in text:
        QTest.sendKeyEvent(QTest.KeyAction.Click, field, Key.Key_unknown, character, Qt.KeyboardModifier.NoModifier)


@pytest.mark.parametrize("enter", [paste, type_in])
@pytest.mark.parametrize(("language", "kind", "text", "number"), CASES)
def test_a_number_is_read_as_it_was_meant_or_not_at_all(field_in, enter, language, kind, text, number):
    field, edits = field_in(language, kind)
    before = field.text()
    enter(field, text)
    QTest.keyClick(field, Key.Key_Return)
    if number is REFUSED:
        assert not edits and field.text() == before
    else:
        assert edits == [number]


def test_a_refusal_says_why(field_in, qtbot):
    field, _ = field_in("es", "cm")
    with qtbot.waitActive(field):
        field.show()
    paste(field, "1.500")
    QTest.keyClick(field, Key.Key_Return)
    qtbot.waitUntil(lambda: "«1.500» puede ser 1,5 o 1500." in QToolTip.text())
    QToolTip.hideText()


def test_a_field_with_words_before_its_number_and_for_none(field_in):
    field, edits = field_in("en", "small")
    field.setPrefix("Arrives on turn ")
    field.setSpecialValueText("At the start")
    field.selectAll()
    for text in ("0", "3"):  # the first over the number, and the second after the words for none
        if edits:
            QTest.keyClick(field, Key.Key_End)
        type_in(field, text)
        QTest.keyClick(field, Key.Key_Return)
    assert edits == [0, 3] and field.text() == "Arrives on turn 3"
