"""The kinds of file that hold posts."""
