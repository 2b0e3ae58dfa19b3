"""Labels, buttons and layouts. All of them show a user's text as typed: never as markup, or as a shortcut."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

STRETCH = None  # among the parts of a row or a column, a gap that takes the spare room
OK_CANCEL = QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel


def literal(text: str) -> str:
    """For buttons, tabs and menus, where "&" would mark a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    """As markup, so that Qt wraps it and never takes the text itself for markup."""
    return f"<qt>{escape(text)}</qt>"


def restyle(widget: QWidget, role: str) -> None:
    """Gives a widget that is already styled another role of the style sheet."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def set_style(widget: QWidget, style_sheet: str) -> None:
    """Qt styles and lays out a widget afresh even for the sheet that it already has."""
    if widget.styleSheet() != style_sheet:
        widget.setStyleSheet(style_sheet)


def set_tab_text(tabs: QTabWidget, page: QWidget, text: str) -> None:
    """Qt repaints the whole page on show even for the text that a tab already has."""
    index = tabs.indexOf(page)
    if tabs.tabText(index) != text:
        tabs.setTabText(index, text)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    if wrap:
        widget.setMinimumWidth(1)  # so that one very long word cannot widen its whole panel
    return widget


def show_text(widget: QLabel, text: str) -> None:
    """For a label that takes no room while it has nothing to say."""
    widget.setText(text)
    widget.setVisible(bool(text))


def image(pixmap: QPixmap) -> QLabel:
    widget = QLabel()
    widget.setPixmap(pixmap)
    widget.setFixedSize(pixmap.deviceIndependentSize().toSize())
    return widget


def button(text: str, action: Callable[[], object], role: str = "", tip: str = "") -> QPushButton:
    widget = QPushButton()
    widget.setProperty("role", role)
    widget.setAutoDefault(False)
    relabel(widget, text, tip)
    widget.clicked.connect(lambda: action())
    return widget


def relabel(widget: QPushButton, text: str, tip: str = "") -> None:
    """A button that shows only a symbol is named by its tip, for screen readers."""
    widget.setText(literal(text))
    widget.setAccessibleName(tip if len(text) < 3 else text)
    widget.setToolTip(tooltip(tip) if tip else "")


def dialog_buttons(dialog: QDialog, standard: QDialogButtonBox.StandardButton = OK_CANCEL) -> QDialogButtonBox:
    """These, and any added later, accept or reject the dialog by their role."""
    widget = QDialogButtonBox(standard)
    widget.accepted.connect(dialog.accept)
    widget.rejected.connect(dialog.reject)
    return widget


class TileButton(QPushButton):
    """A button whose face is a layout, so that it can hold a picture and text that wraps."""

    def __init__(self, name: str, face: QLayout, action: Callable[[], object], role: str = "tile") -> None:
        super().__init__()
        self.setProperty("role", role)
        self.setAccessibleName(name)
        self.setAutoDefault(False)
        self._face = face
        self.setLayout(face)
        for child in self.findChildren(QWidget):
            child.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(face.hasHeightForWidth())
        self.setSizePolicy(policy)
        self.clicked.connect(lambda: action())

    def sizeHint(self) -> QSize:
        return self._face.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._face.minimumSize()


def row(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 8, grow: int | None = None) -> QBoxLayout:
    """`grow` is the index of the part that takes the spare room."""
    layout = QHBoxLayout()
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    if grow is not None:
        layout.setStretch(grow, 1)
    return layout


def column(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 8, grow: int | None = None) -> QBoxLayout:
    layout = row(*parts, margin=margin, spacing=spacing, grow=grow)
    layout.setDirection(QVBoxLayout.Direction.TopToBottom)
    return layout


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    """Fields, each beside its caption."""
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in rows:
        caption = label(name, "muted")
        if isinstance(field, QLayout):
            layout.addRow(caption, field)
        else:
            field.setAccessibleName(name)
            layout.addRow(caption, field)
    return layout


def frame(layout: QLayout, role: str = "", width: int | None = None) -> QFrame:
    """A layout as a widget."""
    widget = QFrame()
    widget.setProperty("role", role)
    widget.setLayout(layout)
    if width:
        widget.setFixedWidth(width)
    return widget


def scrolling(content: QWidget, width: int | None = None) -> QScrollArea:
    """Scrolls up and down only."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    if width:
        area.setFixedWidth(width)
    return area


class Placeholder(QWidget):
    """Holds one widget at a time, for a part of a page that shows one kind of thing or another."""

    def __init__(self) -> None:
        super().__init__()
        self._layout = column()
        self.setLayout(self._layout)
        self.content: QWidget | None = None

    def hold(self, content: QWidget | QLayout | None) -> None:
        """Shows this in place of whatever it held, which is deleted."""
        old = self.content
        self.content = frame(content) if isinstance(content, QLayout) else content
        if self.content:
            self._layout.addWidget(self.content)
            self.content.show()
        if old:
            self._layout.removeWidget(old)
            old.hide()
            old.deleteLater()
