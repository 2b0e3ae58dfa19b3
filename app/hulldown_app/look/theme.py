"""Colours and the style sheet. Widgets pick a style by their `role` property."""

from typing import Final

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

PAPER: Final = "#f5f4ee"
PANEL: Final = "#ffffff"
DESK: Final = "#e6e4da"
LINE: Final = "#d5d3c6"
INK: Final = "#24271f"
MUTED: Final = "#666b5c"
ACCENT: Final = "#566536"
TINT: Final = "#e9eed9"
NIGHT: Final = "#333b23"
GOOD: Final = "#2e7031"
WARNING: Final = "#a86400"
ERROR: Final = "#b3261e"
FOCUS: Final = "#1c6fd1"

_STYLE: Final = f"""
QLabel[role=hero] {{ font-size: 30pt; font-weight: bold; color: white; }}
QLabel[role=tagline] {{ font-size: 11pt; color: #dfe4c8; }}
QLabel[role=title] {{ font-size: 12pt; font-weight: bold; }}
QLabel[role=heading] {{ font-weight: bold; color: {ACCENT}; }}
QLabel[role=strong] {{ font-weight: bold; }}
QLabel[role=figure] {{ font-size: 14pt; font-weight: bold; }}
QLabel[role=muted] {{ color: {MUTED}; }}
QLabel[role=error] {{ color: {ERROR}; }}
QLabel[role=on-accent] {{ color: white; font-weight: bold; }}
QFrame[role=banner] {{ background: {NIGHT}; }}
QFrame[role=bar] {{ background: {PANEL}; border-bottom: 1px solid {LINE}; }}
QFrame[role=notice] {{ background: #fff3d1; border-bottom: 1px solid #e5cf93; }}
QFrame[role=card], QFrame[role=chosen] {{ background: {PANEL}; border: 1px solid {LINE}; border-radius: 6px; }}
QFrame[role=chosen] {{ border: 1px solid {ACCENT}; background: #f7faee; }}
QPushButton {{ background: {PANEL}; border: 1px solid #bfbdae; border-radius: 5px; padding: 5px 12px; }}
QPushButton:hover {{ background: {TINT}; border-color: {ACCENT}; }}
QPushButton:focus {{ border-color: {FOCUS}; }}
QPushButton:checked {{ background: {TINT}; border-color: {ACCENT}; }}
QPushButton:disabled {{ color: #a3a498; background: {PAPER}; border-color: {LINE}; }}
QPushButton[role=primary]:enabled {{ background: {ACCENT}; border-color: {NIGHT}; color: white; font-weight: bold; }}
QPushButton[role=primary]:hover {{ background: #66783f; }}
QPushButton[role=quiet] {{ background: transparent; border-color: transparent; padding: 3px 7px; }}
QPushButton[role=quiet]:hover, QPushButton[role=quiet]:focus {{ background: {TINT}; border-color: {ACCENT}; }}
QPushButton[role=slot] {{ background: transparent; border: 1px dashed {LINE}; color: {MUTED}; padding: 2px 6px; }}
QPushButton[role=slot]:hover, QPushButton[role=slot]:focus {{ background: {TINT}; border-color: {ACCENT}; }}
QPushButton[role=tile] {{ border-color: {LINE}; text-align: left; }}
QPushButton[role=tile]:hover, QPushButton[role=tile]:focus {{ border-color: {ACCENT}; }}
QPushButton[role=stage] {{ border: none; border-radius: 6px; padding: 5px 18px; font-weight: bold; color: {MUTED}; }}
QPushButton[role=stage]:checked {{ background: {ACCENT}; color: white; }}
QListWidget, QTextEdit, QPlainTextEdit {{ border: 1px solid {LINE}; border-radius: 6px; background: {PANEL}; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QScrollArea {{ border: none; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {LINE}; }}
QTabBar::tab {{ padding: 6px 14px; color: {MUTED}; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {INK}; border-bottom-color: {ACCENT}; }}
QTabBar::tab:hover {{ background: {TINT}; }}
QToolTip {{ color: {INK}; background: #fffdf2; border: 1px solid {LINE}; padding: 4px; }}
"""


def dress(application: QApplication) -> None:
    application.setStyle("Fusion")
    application.styleHints().setColorScheme(Qt.ColorScheme.Light)
    palette = QPalette(QColor(PAPER), QColor(PAPER))
    role = QPalette.ColorRole
    for part, colour in (
        (role.Base, PANEL),
        (role.Highlight, ACCENT),
        (role.Accent, ACCENT),
        (role.HighlightedText, PANEL),
        (role.PlaceholderText, "#8d9082"),
    ):
        palette.setColor(part, QColor(colour))
    application.setPalette(palette)
    application.setStyleSheet(_STYLE)
