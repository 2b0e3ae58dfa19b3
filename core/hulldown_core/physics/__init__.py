"""Physics reports; rules judge. Only `flicking` and `sliding` load pymunk, so import them on first use."""
