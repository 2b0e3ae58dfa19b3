"""What an editor does to a scenario, apart from any window."""
