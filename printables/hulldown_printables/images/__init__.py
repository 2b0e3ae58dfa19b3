"""Tables and cards as PNG and SVG."""
