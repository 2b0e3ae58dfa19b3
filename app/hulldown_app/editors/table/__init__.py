"""The editors of a scenario: its table, its sides and its rules."""
