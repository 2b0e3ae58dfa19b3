"""Bots for the flick game."""
