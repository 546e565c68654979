"""The ways of choosing a summary's lines: one for each `--method`."""
