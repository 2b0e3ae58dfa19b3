"""Many games between bots, on several processes."""
