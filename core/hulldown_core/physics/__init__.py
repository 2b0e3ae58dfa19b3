"""Physics reports; rules judge. All but `report` load pymunk, so import them on first use."""
