"""Bots for the skirmish game. They reckon everything in points of damage."""
