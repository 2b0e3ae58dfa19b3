"""Designing campaigns, and deriving where a run stands from what its players have entered."""
