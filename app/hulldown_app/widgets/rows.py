"""Short lists of like widgets, which stay in place and are given new values."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QListWidget, QVBoxLayout, QWidget

from hulldown_app.widgets.controls import label
from hulldown_app.widgets.focus import keep_focus_near, order_tab_stops

W = TypeVar("W", bound=QWidget)
T = TypeVar("T")


class Rows(QWidget, Generic[W]):
    """One widget for each value. Widgets are added and taken away only at the end. For a long list, see CardList."""

    def __init__(self, make: Callable[[int], W], spacing: int = 8, layout: QLayout | None = None) -> None:
        """`make` is given the place in the list. Unless a layout is given, they go one below another."""
        super().__init__()
        self.widgets: list[W] = []
        self._make = make
        self._layout = QVBoxLayout() if layout is None else layout
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(spacing)
        self.setLayout(self._layout)
        self.hide()  # while empty, or it would leave a gap

    def paired_with(self, values: Sequence[T]) -> list[tuple[W, T]]:
        """Makes the list as long as the values, and gives each with the widget that is to show it."""
        if len(values) != len(self.widgets):
            while len(self.widgets) > len(values):
                self._remove_last()
            while len(self.widgets) < len(values):
                self._append()
            self.setVisible(bool(values))
            order_tab_stops(self, self.widgets)
        return list(zip(self.widgets, values, strict=True))

    def _append(self) -> None:
        index = len(self.widgets)
        widget = self._make(index)
        self.widgets.append(widget)
        self._place(widget, index)
        widget.show()

    def _place(self, widget: W, index: int) -> None:
        self._layout.addWidget(widget)

    def _remove_last(self) -> None:
        self._discard(self.widgets.pop())

    def _discard(self, widget: QWidget) -> None:
        keep_focus_near(widget, self)
        self._layout.removeWidget(widget)
        widget.hide()
        widget.deleteLater()


class FormRows(Rows[W]):
    """Rows of fields, each beside its caption."""

    def __init__(self, make: Callable[[int], W]) -> None:
        grid = QGridLayout()
        super().__init__(make, spacing=6, layout=grid)
        self._grid = grid
        self._captions: list[QLabel] = []
        self._grid.setColumnStretch(1, 1)

    def captioned(self, captions: Sequence[str]) -> list[W]:
        """A field for each caption."""
        for index, (field, caption) in enumerate(self.paired_with(captions)):
            self._captions[index].setText(caption)
            field.setAccessibleName(caption)
        return self.widgets

    def _place(self, widget: W, index: int) -> None:
        self._captions.append(label(role="muted"))
        self._grid.addWidget(self._captions[index], index, 0)
        self._grid.addWidget(widget, index, 1)

    def _remove_last(self) -> None:
        super()._remove_last()
        self._discard(self._captions.pop())


def show_texts(view: QListWidget, texts: Sequence[str]) -> None:
    """Rewrites the items that are there, so that the list keeps its current row and how far it is scrolled."""
    while view.count() > len(texts):
        view.takeItem(view.count() - 1)
    for row, text in enumerate(texts[: view.count()]):
        view.item(row).setText(text)
    view.addItems(texts[view.count() :])
