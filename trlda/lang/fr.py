"""French."""

from trlda.lang.grammar import Grammar
from trlda.lang.language import CueWords, Language, MarkupWords, Sense, TollWords, TrimmingWords
from trlda.lang.lists import words
from trlda.lang.wiki import Apertium, Templates, WikiConventions

FRENCH = Language(
    code="fr",
    name="French",
    abbreviations=words("mme mlle mm ste env cf ex"),
    cues=CueWords(
        personal=words("je j moi mon ma mes mdr"),
        address=words("tu toi"),
        selling=words("achetez réduction promo concours soldes abonnez gagnez"),
        sympathy=words("pensées prières condoléances courage triste tristesse solidarité sympathies"),
        pointer=words("vidéo photo photos image images direct regardez suivez ici"),
        hedge=words("pourrait possible rumeur aurait serait"),
        provisional=words("alerte vigilance record"),
        event=words(
            "arrêté arrestation accusé cause enquête évacués évacuation secours détruits dégâts alerte "
            "urgence hôpital"
        ),
        negation=words("pas jamais aucun aucune"),
        denial=words("faux fausse infox dément démenti"),
        correction=words("corrige corrigé révisé rectifie revu"),
        running=words("déjà désormais maintenant total atteint"),
        dependent=words("mais donc et puis"),
        unit=words("heures ans jours km"),
    ),
    senses=(
        Sense(words("mort morts morte mortes décès décédés tués"), words("vivant vivante")),
        Sense(words("blessé blessés blessées"), words("indemne indemnes")),
        Sense(
            words("fermé fermée fermés coupée suspendu interrompu"),
            words("ouvert ouverte rouvert rouverte rouvre reprend rétabli"),
        ),
        Sense(words("déclenchée décrété ordonnée"), words("levé levée annulé annulée")),
    ),
    markup=MarkupWords(warning_labels=words("infox")),
    trimming=TrimmingWords(dangling=words("de du des le la les un à au aux en et dans sur pour avec")),
    tolls=TollWords(
        dead=words("mort morts morte mortes décès décédés tués corps"),
        totals=words("total nombre"),
        injured=words("blessé blessés blessées"),
        missing=words("disparus disparues"),
        kills=words("tue"),
        death_toll=words("bilan"),
        reaching=words("à"),
        victims=words("victime victimes"),
        fillers=words("personne personnes victime victimes de sont portées portés"),
        approximations=words("au moins plus de"),
        estimates=words("près jusqu pourrait"),
        none=words("aucun"),
        increments=words("autres nouveaux"),
        before_year=words("en"),
        vague={"dizaines": (20, 199), "centaines": (200, 1999), "milliers": (2000, 19_999)},
    ),
    grammar=Grammar(
        negations=words(
            "ne n' pas non ni jamais aucun aucune rien sans si pourrait pourraient aurait auraient serait "
            "seraient devrait devraient présumé présumée probablement peut-être refuse refusé"
        ),
        denials=words(
            "faux fausse rumeur rumeurs canular intox dément démenti démentent nie nié prétend prétendent"
        ),
        number_words=words(
            "deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize vingt "
            "trente quarante cinquante soixante cent cents mille million millions milliard milliards dizaine "
            "dizaines centaine centaines millier milliers moitié"
        ),
        qualifiers=words("au moins plus de d' près presque environ jusqu' à seulement"),
        openers=words("qui que qu' dont où quand lorsque lorsqu'"),
        objects=words("le la les l' un une son sa ses leur"),
        reservations=words("mais sauf malgré selon toutefois"),
        conjunctions=words("et ou"),
        prepositions=words("à au en dans sur pour par avec après avant pendant depuis lors près"),
        place_words=words("à au aux en dans sur près vers chez devant"),
        additions=words("notamment avec"),
        days=words(
            "lundi mardi mercredi jeudi vendredi samedi dimanche hier aujourd'hui matin après-midi soir"
        ),
        according_to=r"(?:selon|d' après) ",
        reporting_verb=r"dit|disent|appris|"
        r"(?:indiqu|annonc|affirm|déclar|précis|rapport|confirm|assur|expliqu|ajout)"
        r"(?:e|ent|é)(?:-t-\w+)?",
        adverb_endings=("llement", "mment"),
        elisions=words("c d j l m n s t qu jusqu lorsqu puisqu"),
        auxiliaries=words("est sont a ont fait"),
        passive_auxiliaries=words("été être fut sera"),
        participle=r"(?:(?:é|u|ant|ert|mort)e?s?|[^a]i(?:e?s|e|ses?)?)$",
        infinitive_endings=("er", "ir", "re"),
        present_endings={"a": "ar", "e": "er"},
    ),
    wiki=WikiConventions(
        templates=Templates(
            disambiguation="homonymie|patronymie|toponymie",
            silent="ancre|,|msapi|api",
            fixed={"1er": "1er"},
            verbatim=r"[IVX\d]+e(?: siècle)?",
            first_argument="abréviation|citation|lien|japonais",
            last_argument="langue",
            two_arguments={"s": "{}{} siècle", "s-": "{}{} siècle"},
            dates="date-?|date de (?:naissance|décès)",
            quantities=words("unité nombre nb num"),
        ),
        namespaces=words("fichier catégorie"),
        list_title=r"^Listes? (?:(?:de|des|du)\b|d['’])",
        disambiguation_qualifiers=words("homonymie"),
        refers_to=r"peut (?:désigner|faire référence à|se référer à)\s*(?::|$)",
        editors_tags=r"réf\.|source|précision|note|pas\sclair",
        pronounced=r"prononc\w+",
        between_pronunciations=words("ou"),
        copulas=words("est"),
        name_links=words("de du"),
        elided_articles="LlDd",
        lost_apostrophe=r"^L(?=\p{Lu}\p{Ll})",
        damage=r"\b(?:le|la|les|du|des|de|au|aux|à|en|sur|environ|entre|compte|depuis)[,.;](?: |$)|\bet[.;]"
        r"|\b(?:environ|compt\w+|accueill\w+|de|dont) (?:de |d['’])\w+s\b"
        r"|\b(?:le|du|au|sur|de|à|en|entre) (?:et|à|au|en|par)\b(?!-)"
        r"|\b(?:le|du|au) (?:le|la|les|de|du|des|dans|est)\b(?!-)|\b[ld]['’] |,\p{L}",
    ),
    apertium=Apertium("fr-es", "es-fr", "apertium-fr-es"),
)
