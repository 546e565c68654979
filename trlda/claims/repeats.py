"""What a timeline has said so far, so that later periods do not say it again."""

from collections import defaultdict

from msgspec import structs

from trlda.post import Post
from trlda.text.cleaning import post_sentences
from trlda.text.cues import Cue, cue_words
from trlda.text.tolls import read_tolls
from trlda.text.words import Lexicon

_REWORDING = 0.3  # The share of a sentence's words that may be added without making it news
_DENIAL = "(denial)"
_CHATTER = (Cue.PERSONAL | Cue.SELLING).value


class Told:
    """Sentences as sets of words. Hiding news is worse than repeating it, so a doubtful case is news."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._cues = cue_words(lexicon.language)
        self._with_word: defaultdict[str, list[frozenset[str]]] = defaultdict(list)

    def add(self, sentence: str) -> None:
        words = self._words(sentence)
        for word in words:
            self._with_word[word].append(words)

    def untold(self, post: Post) -> Post:
        """Return the post without the sentences that have been told."""
        sentences = post_sentences(post.text) if self._with_word else []
        left = [sentence for sentence in sentences if not self.repeats(sentence)]
        return post if left == sentences else structs.replace(post, text="\n".join(left))

    def repeats(self, sentence: str) -> bool:
        """Whether a told sentence has the same claim, in the same or nearly the same words."""
        words = self._words(sentence)
        allowed = int(_REWORDING * len(words))
        # A sentence that lacks at most `allowed` of the words has one of the rarest `allowed + 1`.
        rarest = sorted((self._with_word.get(word, []) for word in words), key=len)[: allowed + 1]
        for earlier in (earlier for sentences in rarest for earlier in sentences):
            added, dropped = words - earlier, earlier - words
            if len(added) > allowed or any(map(_is_decisive, added)) or _DENIAL in dropped:
                continue
            # A word never told that takes another's place may be the news: "closed" becomes "reopened".
            if not dropped or all(word in self._with_word for word in added):
                return True
        return False

    def is_filler(self, sentence: str) -> bool:
        """Whether a sentence is chatter, or is nearly all words that have been told, with no new figure."""
        if any(self._cues.get(word, 0) & _CHATTER for word in self._lexicon.words(sentence)):
            return True
        words = self._words(sentence)
        fresh = [word for word in words if word not in self._with_word]
        return len(fresh) <= _REWORDING * len(words) and not any(map(_is_decisive, fresh))

    def _words(self, sentence: str) -> frozenset[str]:
        words = self._lexicon.words(sentence)
        tolls = read_tolls(sentence, words, self._lexicon.language)
        found = set(self._lexicon.stems([word for word in words if not self._lexicon.is_stop_word(word)]))
        found.update(f"{toll} of kind {kind}" for kind, toll in enumerate(tolls) if toll)
        if any(self._cues.get(word, 0) & Cue.NEGATION.value for word in words):
            found.add(_DENIAL)
        return frozenset(found or words)


def _is_decisive(word: str) -> bool:
    """A figure or a denial changes what a sentence claims, however small a part of it."""
    return word == _DENIAL or word[0].isnumeric()
