"""One module for each platform, and the table through which the readers find them."""

from trlda.formats.platforms import bluesky, mastodon, weibo, x

PLATFORMS = {each.source: each for each in (weibo.PLATFORM, x.PLATFORM, mastodon.PLATFORM, bluesky.PLATFORM)}
"""The first that recognizes a record reads it. Weibo's statuses share keys with X's, so Weibo is before X."""
