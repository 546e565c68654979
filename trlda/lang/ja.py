"""Japanese."""

from trlda.lang.language import JAPANESE_SCRIPT, CueWords, Language, TrimmingWords
from trlda.lang.lists import words

JAPANESE = Language(
    code="ja",
    name="Japanese",
    script=JAPANESE_SCRIPT,
    stop_word_pattern="[ぁ-ゖ]+",  # A run of hiragana is mostly particles and endings.
    cues=CueWords(selling=words("抽選 応募 当選 リプ フォロー プレゼント キャンペーン クーポン 割引")),
    trimming=TrimmingWords(after_tag="[がはの]|さん", question_characters="かの"),
)
