"""How large a post and a record may be. Each limit is well above what any platform allows."""

from trlda.text.hashtags import LONGEST_TAG

MAX_TEXT_CHARACTERS = 100_000
MAX_HASHTAGS = 500
MAX_HASHTAG_CHARACTERS = LONGEST_TAG
MAX_ID_CHARACTERS = 512
"""Also bounds `source` and `repost_of`."""
MAX_AUTHOR_CHARACTERS = 512
MAX_URL_CHARACTERS = 2_048
MAX_ROW_CHARACTERS = 2_000_000
"""One row of a table, or one line of plain text."""
MAX_RECORD_CHARACTERS = 128_000_000
"""One line of JSON Lines, one element of an array, or one API page."""
MAX_RECORD_MARKS = 8_000_000
"""Its commas and opening brackets. Each stands for a parsed value, which takes about 80 bytes of memory."""
MAX_RECORD_EVENTS = 1_000_000
"""The posts, deletions and bad records in it."""
MAX_MESSAGE_BYTES = 8 << 20
"""One message of the posts topic, after Kafka's compression is undone."""
MAX_MESSAGE_EVENTS = 10_000
MAX_KEY_BYTES = 16 << 10
MAX_NESTED_ARCHIVES = 3
MAX_EMPTY_CELLS = 4_000_000
"""In the rectangle that a sheet's filled cells span, beyond ten for each of those."""
MAX_COPIED_CHARACTERS = 8_000_000
"""How much more text a page may yield than it holds, as its reposts copy their originals."""
MAX_VERSIONS = 100
"""How many earlier versions one edit on X may retract."""
