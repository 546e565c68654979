"""English."""

from trlda.lang.language import CueWords, Language, MarkupWords, TollWords, TrimmingWords
from trlda.lang.lists import counting, words

ENGLISH = Language(
    code="en",
    name="English",
    content_words=words("fire help home ill million billion thousand hundred world open opened opens found"),
    # stopwordsiso's list has every country's domain, and so `de`, `la` and `es`.
    short_stop_words=words("a i am an as at be by do go he if in is it me my no of on or so to up us we"),
    abbreviations=words(
        "mr mrs ms dr prof st mt ft gov sen rep gen col lt sgt capt rev pres jr sr vs etc inc ltd co corp "
        "dept ave blvd rd hwy approx jan feb mar apr jun jul aug sep sept oct nov dec calif fla colo conn"
    ),
    numerals=counting(
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
        "seventeen eighteen nineteen twenty",
        "first second third fourth fifth sixth seventh eighth ninth tenth",
    ),
    cues=CueWords(
        personal=words("i im me my mine you your u ur lol lmao omg haha"),
        selling=words(
            "buy discount discounts coupon promo giveaway cheap sale subscribe followback followers "
            "click dm shipping order deal deals offer bonus shop whatsapp telegram casino prize code"
        ),
        negation=words("not no never t cannot false fake hoax untrue denies denied"),
        running=words("now far already total rises rose risen climbs reaches reached tops topped"),
        dependent=words("but also however and so then he she they it"),
    ),
    markup=MarkupWords(
        warning_labels=words("fake fakenews hoax satire debunked"),
        before_emoji_verb=words("I We we"),
        after_rt_as_name=words("is was has says"),
    ),
    trimming=TrimmingWords(
        dangling=words(
            "a an the of in on at to for from by with about near into after and or as is are was were than "
            "my our your their its across around during over through against between towards hit hits"
        ),
        credits=words("via Via via: cc CC cc: h/t HT rt w/"),
        bracketed_credits=words("via by from cc"),
        link_labels=words("read see learn more full details watch click link info"),
        after_subject=words("is has was will and said"),
        verb_endings=("ed", "ys", "ts", "ms"),
        headline_verb_endings=("s", "ed"),
        possessive_endings=("'s", "’s"),
    ),
    tolls=TollWords(
        dead=words("dead deaths killed died die dies fatalities bodies"),
        injured=words("injured wounded hurt injuries"),
        missing=words("missing unaccounted"),
        kills=words("kills kill killing killed"),
        injures=words("injures injuring injured wounds wounding"),
        death_toll=words("toll"),
        totals=words("number"),
        reaching=words(
            "to at least hit hits reaches reached tops topped passes passed surpasses surpassed exceeds "
            "exceeded crosses crossed above over past than nears nearing nearly now is as toll"
        ),
        fillers=words(
            "people person persons student students civilians workers residents others are is were was "
            "have has been now still confirmed reported reportedly feared found known to remain seriously "
            "critically victim victims"
        ),
        approximations=words("at least over more than nearly almost about around some up to as many"),
        units=words("magnitude year years am pm percent km hours days"),
        before_other_figure=words("no every aged age"),
        before_year=words("in"),
    ),
)
