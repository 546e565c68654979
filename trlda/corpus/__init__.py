"""Posts, analysed once each and joined into arrays."""
