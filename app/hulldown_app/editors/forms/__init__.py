"""Forms and lists that every editor uses."""
