"""Who says what, and what overtook it."""
