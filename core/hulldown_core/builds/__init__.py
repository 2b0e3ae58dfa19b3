"""The compiled builds of the core that a clone makes for itself. This package needs only the standard library."""
