"""What was new in each period of post time."""
