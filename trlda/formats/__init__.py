"""From messages and saved dumps to posts."""
