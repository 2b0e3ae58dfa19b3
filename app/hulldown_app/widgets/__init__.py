"""How the window looks and speaks: its language, its theme, and the small widgets that every page is made of."""
