"""The self-contained HTML report of `trlda summarize --html`."""
