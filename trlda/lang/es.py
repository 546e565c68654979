"""Spanish."""

from trlda.lang.grammar import Grammar
from trlda.lang.language import CueWords, Language, MarkupWords, TollWords, TrimmingWords
from trlda.lang.lists import counting, words
from trlda.lang.wiki import Apertium, Templates, WikiConventions

SPANISH = Language(
    code="es",
    name="Spanish",
    abbreviations=words("sr sra srta dr dra av ud uds pág núm aprox"),
    numerals=counting("uno dos tres cuatro cinco seis siete ocho nueve diez once doce", "una"),
    cues=CueWords(
        personal=words("yo mi mis tu te ti jaja jajaja"),
        selling=words("compra descuento cupón oferta ofertas sorteo gratis sígueme promoción"),
        negation=words("no nunca falso desmiente"),
        running=words("ya ahora total sube suben asciende ascienden aumenta"),
        dependent=words("pero además entonces y"),
    ),
    markup=MarkupWords(warning_labels=words("bulo")),
    trimming=TrimmingWords(
        dangling=words("a de del el la los las en con por para y un una al sobre"),
        credits=words("vía Vía"),
        bracketed_credits=words("vía"),
    ),
    tolls=TollWords(
        dead=words(
            "muerto muerta muertos muertas muertes fallecido fallecida fallecidos fallecidas fallecieron "
            "murieron"
        ),
        injured=words("herido herida heridos heridas lesionados"),
        missing=words("desaparecido desaparecida desaparecidos desaparecidas"),
        kills=words("mata"),
        totals=words("número muertos fallecidos"),
        reaching=words("a"),
        fillers=words("persona personas cantidad cifra número resultaron el la los las de"),
        approximations=words("al menos"),
        units=words("grados horas"),
    ),
    grammar=Grammar(
        negations=words(
            "no ni nunca jamás nadie nada ningún ninguno ninguna sin tampoco si podría podrían habría "
            "habrían sería presunto presunta presuntamente supuesto supuesta supuestamente posible quizá "
            "quizás"
        ),
        denials=words(
            "falso falsa falsos falsas bulo rumor rumores niega niegan negó desmiente desmienten desmintió "
            "descarta asegura aseguran aseguró alega acusa acusan acusado acusada"
        ),
        number_words=words(
            "dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince veinte treinta "
            "cuarenta cincuenta cien cientos mil miles millón millones decenas docenas mitad"
        ),
        qualifiers=words("al menos más de casi unos unas cerca hasta solo sólo"),
        openers=words("que quien quienes donde cuando mientras porque"),
        objects=words("el la los las un una su sus"),
        reservations=words("pero salvo excepto aunque según dice dijo"),
        conjunctions=words("y e o u"),
        prepositions=words("en por para con durante tras desde cerca"),
        place_words=words("en cerca desde hacia junto frente"),
        additions=words("incluyendo con especialmente"),
        days=words("lunes martes miércoles jueves viernes sábado domingo ayer hoy mañana tarde noche"),
        according_to=r"(?:según|de acuerdo (?:con|a)) ",
        reporting_verb=r"di(?:cen?|jo|jeron|cho)|advi(?:erten?|rtió|rtieron)|añadi(?:ó|eron|do)|"
        r"(?:inform|report|afirm|asegur|anunci|confirm|declar|explic|indic|señal|precis)(?:an?|ó|aron|ado)",
        adverb_endings=("mente",),
        auxiliaries=words("es son era fue ha han hay está"),
        passive_auxiliaries=words("es fue será ser sido"),
        participle=r"(?:[ai]d[oa]s?|ndo|(?:ert|ch|est)[oa]s?)$",
        infinitive_endings=("ar", "er", "ir"),
        present_endings={"a": "ar", "e": "er"},
    ),
    wiki=WikiConventions(
        templates=Templates(disambiguation="desambiguaci[oó]n", silent="nota.*", dates="fecha"),
        namespaces=words("archivo imagen categoría categoria"),
        list_title=r"^(?:Listas? de\b|Anexo:)",
        disambiguation_qualifiers=words("desambiguación"),
        refers_to=r"puede (?:referirse|hacer referencia) a\s*(?::|$)|puede (?:significar|designar)\s*:"
        r"|(?:puede referirse|hacer? referencia(?: a varios artículos)?)(?:, en esta enciclopedia)?:",
        editors_tags="cita",
        pronounced=r"pronunc\w+",
        between_pronunciations=words("o"),
        copulas=words("es"),
        name_links=words("de del"),
        damage=r"\b(?:el|la|los|las|del|de|al|en|unos|entre)[,.;](?: |$)|\by[.;]"
        r"|\b(?:el|del|de|en|entre) (?:de|y|en)\b",
    ),
    apertium=Apertium(),
)
