"""How fast a hashtag is rising."""

from consumer.trends.score import score_at

__all__ = ["score_at"]
