"""The driver of `trlda run`: events in, revisions out."""
