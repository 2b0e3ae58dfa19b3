"""Guided first games. The rules are the real ones; only the dice and the enemy follow a script."""
