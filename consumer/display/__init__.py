"""Summaries for people to read: in the terminal, and as an HTML report."""
