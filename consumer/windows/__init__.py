"""Each hashtag's recent posts: state that is handed the time, and its changelog."""
