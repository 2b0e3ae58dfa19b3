"""Pages to read: missions, platoons and quick references."""
