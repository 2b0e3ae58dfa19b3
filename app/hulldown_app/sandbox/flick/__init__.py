"""The sandbox of the flick game."""
