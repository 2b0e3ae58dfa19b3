"""The dice of a skirmish shot, apart from any table: what faces mean, what cancels what, and the exact odds."""
