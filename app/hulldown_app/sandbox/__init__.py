"""The Play page, where either game is played by people and bots."""
