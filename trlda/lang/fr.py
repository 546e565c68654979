"""French."""

from trlda.lang.language import CueWords, Language, MarkupWords, TollWords, TrimmingWords
from trlda.lang.lists import counting, words

FRENCH = Language(
    code="fr",
    name="French",
    abbreviations=words("mme mlle mm ste env cf ex"),
    numerals=counting(
        "un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze", "une"
    ),
    cues=CueWords(
        personal=words("je j moi mon ma mes tu toi mdr"),
        selling=words("achetez réduction promo concours soldes abonnez gagnez"),
        negation=words("pas jamais aucun faux dément"),
        running=words("déjà désormais maintenant total atteint"),
        dependent=words("mais donc et puis"),
    ),
    markup=MarkupWords(warning_labels=words("infox")),
    trimming=TrimmingWords(dangling=words("de du des le la les un à au aux en et dans sur pour avec")),
    tolls=TollWords(
        dead=words("mort morts morte mortes décès décédés tués"),
        injured=words("blessé blessés blessées"),
        missing=words("disparus disparues"),
        kills=words("tue"),
        death_toll=words("bilan"),
        reaching=words("à"),
        fillers=words("personne personnes de"),
        approximations=words("au moins"),
    ),
)
