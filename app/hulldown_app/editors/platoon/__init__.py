"""The platoon builder."""
