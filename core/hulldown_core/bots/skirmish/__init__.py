"""Bots for the skirmish game."""
