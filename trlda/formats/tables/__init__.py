"""Posts from rows and columns."""
