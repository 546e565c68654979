"""The driver of `trlda summarize`: a whole dump in, one summary for each topic out."""
