"""A card that no tank carries, on a page of its own size."""

from hulldown_core.documents.catalog import Card, Catalog, Critical
from hulldown_core.text import Language
from hulldown_printables.cards.face import draw_alone
from hulldown_printables.cards.upgrade import critical_cards, upgrade_cards
from hulldown_printables.options import Options
from hulldown_printables.pen import PEN_LOCK, Pen


def loose_card_pdf(card: Card | Critical, catalog: Catalog, language: Language) -> bytes:
    options = Options(language=language)
    with PEN_LOCK:
        pen = Pen(options, card.name, page=options.card_size)
        if isinstance(card, Card):
            faces = upgrade_cards(pen, card, catalog)
        else:
            faces = critical_cards(pen, card.changed(copies=1), catalog)
        draw_alone(pen, faces[0])
        return pen.finish()
