from random import Random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from hulldown_app.widgets.card_list import CardList
from hulldown_app.widgets.controls import label

SPACING = 6


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_whatever_happens_the_view_is_filled_with_the_right_cards_at_their_full_height(qtbot, seed):
    random = Random(seed)
    texts = {}
    view = CardList(lambda _: label(wrap=True), lambda key, card: card.setText(texts[key]), 40, SPACING)
    qtbot.addWidget(view)
    view.show()
    bar = view.verticalScrollBar()

    def change():
        keys = [key for key in view.keys if random.random() > random.choice([0.05, 0.3])]
        for key in set(random.sample(range(60), 8)) - set(keys):
            keys.insert(random.randint(0, len(keys)), key)
        if random.random() < 0.2:
            random.shuffle(keys)
        texts.update({key: f"{key} " * random.randint(1, 60) for key in keys})
        before = view.cards
        view.display(keys)
        assert view.keys == keys and all(before.get(key, card) is card for key, card in view.cards.items())

    def empty_and_change():
        view.display([])
        change()

    moves = [
        change,
        change,
        empty_and_change,
        lambda: bar.setValue(random.randint(0, bar.maximum())),
        lambda: view.resize(random.randint(150, 400), random.randint(100, 400)),
        lambda: view.reveal(random.choice(view.keys)),
    ]
    change()
    for _ in range(80):
        random.choice(moves)()
        for _ in range(3):
            QApplication.processEvents()
        cards = view.cards
        first = view.keys.index(next(iter(cards)))
        assert list(cards) == view.keys[first : first + len(cards)]
        y = cards[view.keys[first]].mapTo(view.viewport(), QPoint(0, 0)).y()
        assert y <= 0
        for key, card in cards.items():
            assert card.text() == texts[key] and card.mapTo(view.viewport(), QPoint(0, 0)).y() == y
            assert card.height() == card.heightForWidth(card.width())
            y += card.height() + SPACING
        assert y >= view.viewport().height() or key == view.keys[-1]
