"""The sandbox of the skirmish game."""
