"""Colours and the style sheet. Widgets pick a style by their `role` property."""

from pathlib import Path
from typing import Final, Literal, NamedTuple, TypeAlias

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from hulldown_core.art.colours import as_text
from hulldown_core.art.paths import lighter, mix

Theme: TypeAlias = Literal["system", "light", "dark"]

# The same in both themes: marks on the table, which is always light, and grounds for white text.
ACCENT: Final = "#566536"
NIGHT: Final = "#333b23"
MUTED: Final = "#666b5c"
GOOD: Final = "#2e7031"
WARNING: Final = "#985a00"
ERROR: Final = "#b3261e"
FOCUS: Final = "#1c6fd1"

LIFT: Final = 0.5  # how much a side's colour is lightened in the dark theme


class Shades(NamedTuple):
    """The grounds of the window, and the colours of text on them."""

    paper: str
    panel: str
    desk: str
    line: str
    tint: str
    notice: str
    ink: str
    muted: str
    heading: str
    good: str
    warning: str
    error: str
    focus: str


LIGHT: Final = Shades(
    paper="#f5f4ee",
    panel="#ffffff",
    desk="#e6e4da",
    line="#d5d3c6",
    tint="#e9eed9",
    notice="#fff3d1",
    ink="#24271f",
    muted=MUTED,
    heading=ACCENT,
    good=GOOD,
    warning=WARNING,
    error=ERROR,
    focus=FOCUS,
)
DARK: Final = Shades(
    paper="#23251f",
    panel="#2d3028",
    desk="#181a15",
    line="#474b3f",
    tint="#3a4229",
    notice="#4a3f1c",
    ink="#e8e9e0",
    muted="#adb1a1",
    heading="#b4c884",
    good="#86cc8a",
    warning="#e8b45a",
    error="#ff958c",
    focus="#7db8ff",
)


def shades() -> Shades:
    """Those of the theme in use."""
    return DARK if QApplication.palette().window().color() == QColor(DARK.paper) else LIGHT


def legible(colour: str) -> str:
    """A side's colour, for text on the window."""
    return lighter(colour, LIFT) if shades() is DARK else as_text(colour)


def _image(name: str) -> str:
    path = (Path(__file__).parent / name).as_posix().replace('"', r"\"")
    return f'url("{path}")'


def _boxes(s: Shades) -> str:
    """Fusion outlines them in a darker shade of the ground, which on a dark one cannot be seen."""

    def boxes(state: str = "") -> str:
        kinds = ("QCheckBox", "QRadioButton", "QAbstractItemView", "QGroupBox")
        return ", ".join(f"{kind}::indicator{state}" for kind in kinds)

    filled = f"background: {ACCENT}; border-color: {s.heading}"
    return f"""
QCheckBox, QRadioButton {{ padding: 2px 3px; }}
{boxes()} {{ width: 12px; height: 12px; background: {s.panel}; border: 1px solid {s.muted}; border-radius: 3px; }}
{boxes(":checked")} {{ {filled}; image: {_image("tick.png")}; }}
{boxes(":indeterminate")} {{ {filled}; image: {_image("dash.png")}; }}
{boxes(":disabled")} {{ border-color: {s.line}; }}
{boxes(":checked:disabled")} {{ background: {MUTED}; }}
QRadioButton::indicator {{ border-radius: 7px; }}
QAbstractItemView::indicator {{ margin: 1px; }}
"""


def _style_sheet(s: Shades) -> str:
    return f"""{_boxes(s)}
QLabel[role=hero] {{ font-size: 30pt; font-weight: bold; color: white; }}
QLabel[role=tagline] {{ font-size: 11pt; color: #dfe4c8; }}
QLabel[role=title] {{ font-size: 12pt; font-weight: bold; }}
QLabel[role=heading] {{ font-weight: bold; color: {s.heading}; }}
QLabel[role=strong], QComboBox[role=strong] {{ font-weight: bold; }}
QLabel[role=figure] {{ font-size: 14pt; font-weight: bold; }}
QLabel[role=muted] {{ color: {s.muted}; }}
QLabel[role=error] {{ color: {s.error}; }}
QLabel[role=on-accent] {{ color: white; font-weight: bold; }}
QFrame[role=banner] {{ background: {NIGHT}; }}
QFrame[role=bar] {{ background: {s.panel}; border-bottom: 1px solid {s.line}; }}
QFrame[role=notice] {{ background: {s.notice}; border-bottom: 1px solid {s.line}; }}
QFrame[role=card], QFrame[role=chosen] {{ background: {s.panel}; border: 1px solid {s.line}; border-radius: 6px; }}
QFrame[role=chosen] {{ border: 1px solid {s.heading}; background: {mix(s.panel, s.tint, 0.45)}; }}
QPushButton {{ background: {s.panel}; border: 1px solid {mix(s.line, s.muted, 0.25)}; border-radius: 5px;
    padding: 5px 12px; }}
QPushButton:hover {{ background: {s.tint}; border-color: {s.heading}; }}
QPushButton:focus {{ border-color: {s.focus}; }}
QPushButton:checked {{ background: {s.tint}; border-color: {s.heading}; }}
QPushButton:disabled {{ color: {mix(s.paper, s.muted, 0.55)};
    background: {s.paper}; border-color: {s.line}; }}
QPushButton[role=primary]:enabled {{ background: {ACCENT}; border-color: {NIGHT}; color: white; font-weight: bold; }}
QPushButton[role=primary]:hover {{ background: #66783f; }}
QPushButton[role=quiet] {{ background: transparent; border-color: transparent; padding: 3px 7px; }}
QPushButton[role=quiet]:hover, QPushButton[role=quiet]:focus {{ background: {s.tint}; border-color: {s.heading}; }}
QPushButton[role=slot] {{ background: transparent; border: 1px dashed {s.line}; color: {s.muted}; padding: 2px 6px; }}
QPushButton[role=slot]:hover, QPushButton[role=slot]:focus {{ background: {s.tint}; }}
QFrame[role=chip] {{ background: {s.tint}; border: 1px solid {s.line}; border-radius: 5px; }}
QFrame[role=chip] QPushButton {{ padding: 1px 4px; }}
QPushButton[role=tile] {{ border-color: {s.line}; text-align: left; }}
QPushButton[role=acting] {{ border-color: {s.heading}; background: {s.tint}; }}
QPushButton[role=tile]:hover, QPushButton[role=tile]:focus {{ border-color: {s.heading}; }}
QPushButton[role=stage] {{ border: none; border-radius: 6px; padding: 5px 18px; font-weight: bold; color: {s.muted}; }}
QPushButton[role=stage]:checked {{ background: {ACCENT}; color: white; }}
QListWidget, QTreeWidget, QTextEdit, QPlainTextEdit {{ border: 1px solid {s.line}; border-radius: 6px;
    background: {s.panel}; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QScrollArea {{ border: none; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: {mix(s.line, s.muted, 0.5)}; border-radius: 4px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: 28px; }}
QScrollBar::handle:horizontal {{ min-width: 28px; }}
QScrollBar::handle:hover {{ background: {s.muted}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QSlider:horizontal {{ min-height: 20px; }}
QSlider::groove:horizontal {{ height: 4px; background: {mix(s.line, s.muted, 0.4)}; border-radius: 2px; }}
QSlider::handle:horizontal {{ width: 14px; margin: -5px 0; background: {s.heading}; border-radius: 7px; }}
QMenu::separator {{ height: 1px; margin: 3px 6px; background: {s.line}; }}
QTableView[role=cards] {{ background: {s.paper}; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {s.line}; }}
QTabBar::tab {{ padding: 6px 14px; color: {s.muted}; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {s.ink}; border-bottom-color: {s.heading}; }}
QTabBar::tab:hover {{ background: {s.tint}; }}
QToolTip {{ color: {s.ink}; background: {s.panel}; border: 1px solid {s.line}; padding: 4px; }}
"""


def _palette(s: Shades) -> QPalette:
    buttons = s.paper if s is LIGHT else s.panel
    fields = s.panel if s is LIGHT else mix(s.panel, s.line, 0.6)  # whose dark outline cannot be seen
    faint = mix(s.panel, s.muted, 0.85)
    palette = QPalette(QColor(buttons), QColor(s.paper))
    role = QPalette.ColorRole
    palette.setColor(role.Base, QColor(fields))
    palette.setColor(role.Highlight, QColor(ACCENT))
    palette.setColor(role.Accent, QColor(ACCENT))
    palette.setColor(role.Link, QColor(s.good))
    palette.setColor(role.HighlightedText, QColor("#ffffff"))
    palette.setColor(role.PlaceholderText, QColor(faint))
    for text in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(text, QColor(s.ink))
        palette.setColor(QPalette.ColorGroup.Disabled, text, QColor(faint))
    return palette


def dress(theme: Theme) -> None:
    """Applies a theme to the whole application."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    schemes = {"system": Qt.ColorScheme.Unknown, "light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
    hints = application.styleHints()
    hints.setColorScheme(schemes[theme])
    dark = hints.colorScheme() == Qt.ColorScheme.Dark if theme == "system" else theme == "dark"
    chosen = DARK if dark else LIGHT
    if application.styleSheet() == _style_sheet(chosen):
        return
    application.setStyle("Fusion")
    application.setPalette(_palette(chosen))
    application.setStyleSheet(_style_sheet(chosen))
