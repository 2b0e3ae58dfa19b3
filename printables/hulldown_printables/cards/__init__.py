"""Drawing a card, which knows nothing of where it goes on a page."""
