"""The page for phones: one HTML file that needs no server, no network and, to be read, no scripts."""
