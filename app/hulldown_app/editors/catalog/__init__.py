"""The catalog editor, and updating a file's own entries from a catalog."""
