"""From a snapshot of a window to its summary record, and the workers that do it."""
