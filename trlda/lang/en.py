"""English."""

from trlda.lang.grammar import Grammar
from trlda.lang.language import CueWords, Language, MarkupWords, Sense, TollWords, TrimmingWords
from trlda.lang.lists import words
from trlda.lang.wiki import Apertium, Templates, WikiConventions


def _participles_of(word: str, lemma: str) -> tuple[str, ...]:
    """`floods` may be a verb, because the dictionary has `flooding` or `flooded`."""
    if word.endswith("ing"):
        return ()
    return lemma + "ing", lemma[:-1] + "ing", lemma + lemma[-1:] + "ing", lemma + "ed", lemma + "d"


ENGLISH = Language(
    code="en",
    name="English",
    content_words=words(
        "fire help home ill million billion thousand hundred world open opened opens found line"
    ),
    # stopwordsiso's list has every country's domain, and so `de`, `la` and `es`.
    short_stop_words=words("a i am an as at be by do go he if in is it me my no of on or so to up us we"),
    abbreviations=words(
        "mr mrs ms dr prof st mt ft gov sen rep gen col lt sgt capt rev pres jr sr vs etc inc ltd co corp "
        "dept ave blvd rd hwy approx jan feb mar apr jun jul aug sep sept oct nov dec calif fla colo conn"
    ),
    cues=CueWords(
        personal=words("i im me my mine lol lmao omg haha wtf smh fuck fucking shit damn"),
        address=words("you your u ur we our please"),
        selling=words(
            "buy discount discounts coupon promo giveaway cheap sale subscribe followback click dm shop "
            "casino prize"
        ),
        sympathy=words(
            "thinking wishes "
            "pray prayers praying prayer thoughts condolences rip heartbreaking heartbroken hearts heart "
            "sad saddened bless god horrible terrible awful sympathy sympathies hope solidarity"
        ),
        pointer=words(
            "watch video videos photo photos pic pics picture pictures image images footage live "
            "livestream streaming gallery coverage updates follow tune tuned listen read click link "
            "details map blog here"
        ),
        label=words("breaking news update updated latest urgent"),
        hedge=words(
            "reports reported unconfirmed possible possibly may might rumor rumors rumour rumours feared "
            "apparently could developing expected"
        ),
        provisional=words("warning warnings alert forecast record highest"),
        event=words(
            "unsafe banned fined lawsuit protest protests strike apologises apologizes compensation victims "
            "arrested arrest arrests custody detained charged charges sentenced suspect identified named "
            "cause caused blamed investigation investigators evacuate evacuated evacuation evacuations "
            "shelter delayed emergency rescued rescue trapped destroyed damaged damage collapsed outage "
            "hospital warning alert resigns resigned"
        ),
        negation=words("not no never t cannot"),
        denial=words(
            "false fake fakenews hoax untrue debunked debunks denies denied deny baseless unfounded"
        ),
        correction=words("correction corrects corrected revised revises lowered lowers recount"),
        running=words("now far already total rises rose risen climbs reaches reached tops topped"),
        dependent=words("but also however and so then he she they it"),
        unit=words("magnitude year years am pm percent km miles minutes hours days weeks months"),
    ),
    senses=(
        Sense(
            words("dead death deaths killed kill kills killing died die dies fatalities toll slain"),
            words("alive survived"),
        ),
        Sense(
            words("injured injures injuring injury injuries wounded wounds wounding hurt"),
            words("unhurt uninjured unharmed"),
        ),
        Sense(
            words("closed closes close closure shut shuts blocked suspended suspends halted halts grounded"),
            words("open opened opens reopen reopened reopens reopening resume resumed resumes restored"),
        ),
        Sense(
            words("issued issues ordered orders declared declares imposed"),
            words("lifted lifts cancelled canceled cancels rescinded withdrawn expired"),
        ),
        Sense(words("guilty convicted"), words("acquitted")),
        Sense(
            words("support supports agree agrees"), words("oppose opposes opposed disagree"), is_stance=True
        ),
        Sense(words("gunman shooter attacker")),
        Sense(words("earthquake quake")),
        Sense(words("children child kids")),
    ),
    markup=MarkupWords(
        warning_labels=words("fake fakenews hoax satire debunked"),
        before_emoji_verb=words("I We we"),
    ),
    trimming=TrimmingWords(
        dangling=words(
            "a an the of in on at to for from by with about near into after and or as is are was were than "
            "my our your their its across around during over through against between towards hit hits"
        ),
        credits=words("via Via via: cc CC cc: h/t HT rt w/"),
        bracketed_credits=words("via by from cc"),
        link_labels=words("read see learn more full details watch click link info"),
        headline_verb_endings=("s", "ed"),
        possessive_endings=("'s", "’s"),
    ),
    tolls=TollWords(
        dead=words("dead death deaths killed died die dies fatalities bodies"),
        injured=words("injured wounded hurt injuries"),
        missing=words("missing unaccounted"),
        kills=words("kills kill killing killed"),
        injures=words("injures injuring injured wounds wounding hurts hurting"),
        death_toll=words("toll"),
        totals=words("number count deaths fatalities"),
        reaching=words(
            "of near towards approaches touches surpass "
            "to at least hit hits reaches reached tops topped passes passed surpasses surpassed exceeds "
            "exceeded crosses crossed above over past than nears nearing nearly now is as toll"
        ),
        victims=words("victim victims lives"),
        fillers=words(
            "and plus that who "
            "people ppl person persons men women victim victims others "
            "are is were was have has been now still "
            "confirmed reported reportedly feared found known to be remain shot"
        ),
        approximations=words("at least over more than nearly almost about around some up to as many a"),
        estimates=words("nearly almost nears nearing up feared could may might"),
        none=words("no"),
        increments=words("more another additional"),
        articles=words("a an the his her their"),
        before_other_figure=words("no every aged age from not"),
        before_year=words("in"),
        vague={"dozen": (12, 12), "dozens": (24, 199), "hundreds": (200, 1999), "thousands": (2000, 19_999)},
    ),
    grammar=Grammar(
        negations=words(
            "no not never none nobody nothing neither nor without cannot cant dont doesnt didnt isnt wasnt "
            "arent werent wont hardly if unless whether may might could would should allegedly reportedly "
            "possibly possible probably perhaps suspected alleged feared unlikely fails failed refuses "
            "refused"
        ),
        denials=words(
            "false fake hoax untrue rumor rumors rumour rumours deny denies denied unconfirmed debunked myth "
            "claim claims claimed allege alleges accuse accuses accused"
        ),
        number_words=words(
            "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
            "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety "
            "hundred hundreds thousand thousands million millions billion billions dozen dozens half second "
            "third fourth fifth"
        ),
        qualifiers=words(
            "at least most more less fewer than over under nearly almost about around up to only"
        ),
        openers=words("who which that where when while because"),
        objects=words("the a an its his her their into"),
        reservations=words(
            "but except although though however despite according says said claims claimed until"
        ),
        conjunctions=words("and or &"),
        prepositions=words("in on at by for from with during after before near across since via"),
        place_words=words("in at on near across from outside inside around along off throughout"),
        additions=words("including with especially particularly notably such"),
        days=words(
            "monday tuesday wednesday thursday friday saturday sunday yesterday today tonight morning "
            "afternoon evening night"
        ),
        according_to=r"according to ",
        reporting_verb=r"sa(?:ys?|id)|tells?|told|wrote|found|finds|"
        r"(?:report|confirm|warn|add|claim|suggest|show|explain|insist)(?:s|ed)?|(?:announc|alleg|stat)e[sd]?",
        negated_verb_endings=("n't",),
        subordinators=words("after before since until as"),
        adverb_endings=("lly",),
        auxiliaries=words("is are was were has have had do will would can could may must"),
        passive_auxiliaries=words("is are was were be been being"),
        participle=r"(?:ing|[^e]en|own)$",
        participles_of=_participles_of,
        verbs_like_nouns=True,
        noun_compounds=True,
    ),
    wiki=WikiConventions(
        templates=Templates(
            disambiguation=r"(?:[\w ]+ )?disambiguation(?: cleanup)?|disambig|disamb|dab|hndis|geodis"
            r"|set index(?: article)?|surname|given name",
            silent=r"sfn\w*|efn.*|refn|r|rp|harv\w*|cit[ae].*|cn|fact|clarify|when|by whom|which|dubious"
            r"|update.*|ref.*|page needed|dead link|better source.*|anchor|note.*|ipa.*|respell|audio"
            r"|pron[ou]n.*|coord|pp-.*",
            fixed={
                "nbsp": " ",
                "ndash": "–",
                "mdash": "—",
                "snd": " – ",
                "spaced ndash": " – ",
                "'": "'",
                "'s": "'s",
            },
            first_argument="small|abbr|ill|nihongo",
            last_argument="lang|transl|transliteration",
            all_arguments=words("nowrap nobr"),
            conversions=words("convert cvt"),
            range_words=words("to and or by - – x"),
        ),
        namespaces=words("file image category"),
        list_title=r"^(?:Lists? of|Index of \w+.* articles|Outline of|Glossary of)\b",
        disambiguation_qualifiers=words("disambiguation"),
        refers_to=r"(?:(?:may|can|might)(?: also)? refer to|refers to)\s*(?::|$)",
        editors_tags="citation|source|note",
        pronounced=r"prono?unc\w+",
        between_pronunciations=words("or"),
        copulas=words("is"),
        name_links=words("of"),
        name_endings=("s", "an"),
        damage=r"\b(?:the|an|of|at|about|approximately|around|some|than|between|from)[,.;](?: |$)"
        r"|\b(?:and|is|are)[.;](?: |$)|\b(?:is|are), (?:and|with)\b"
        r"|\b(?:about|approximately|around|covers|covering) (?:of|long|wide|high|tall)\b|\bis long and"
        r"|\b(?:from to|between and|of (?:to|from|with|above|at|per)|the (?:of|and|in|is|was))\b"
        r"|\b(?:area|height|length|population|depth|elevation) of (?:and|in) |^(?:As of|In|On|By),",
    ),
    apertium=Apertium("eng-spa", "spa-eng", "apertium-eng-spa"),
)
