"""Spanish."""

from trlda.lang.grammar import Grammar
from trlda.lang.language import CueWords, Language, MarkupWords, Sense, TollWords, TrimmingWords
from trlda.lang.lists import words
from trlda.lang.wiki import Apertium, Templates, WikiConventions

SPANISH = Language(
    code="es",
    name="Spanish",
    abbreviations=words("sr sra srta dr dra av ud uds pág núm aprox"),
    cues=CueWords(
        personal=words("yo mi mis jaja jajaja"),
        address=words("tu te ti"),
        selling=words("compra descuento cupón oferta ofertas sorteo gratis sígueme promoción"),
        sympathy=words(
            "oraciones oración oremos dios condolencias pésame ánimo fuerza triste tristeza solidaridad "
            "dep abrazo"
        ),
        pointer=words("vídeo video foto fotos imagen imágenes directo vivo galería mira sigue aquí"),
        hedge=words("podría posible rumor presunto habría preliminar"),
        provisional=words("alerta aviso récord"),
        event=words(
            "detenido detenidos imputado acusado causa causas investigación evacuados evacuación rescate "
            "atrapados daños destruidas alerta emergencia hospital decreta declara"
        ),
        negation=words("no nunca"),
        denial=words("falso falsa bulo desmiente desmienten niega"),
        correction=words("corrige rectifica reduce reducen rebaja rebajan baja"),
        running=words("ya ahora total sube suben asciende ascienden aumenta eleva"),
        dependent=words("pero además entonces y"),
        unit=words("grados horas años días km"),
    ),
    senses=(
        Sense(
            words(
                "muerto muerta muertos muertas muerte muertes fallecido fallecidos fallecidas murieron muere"
            ),
            words("sobrevive"),
        ),
        Sense(words("herido heridos heridas lesionados"), words("ileso ilesos")),
        Sense(
            words("cerrado cerrada cierra cierran cortada suspendido suspendida"),
            words("abierto abierta reabre reabierto reanuda restablecido"),
        ),
        Sense(words("emite emiten decreta activa"), words("levanta levantan cancela cancelada desactiva")),
        Sense(words("terremoto sismo temblor seísmo")),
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
            "murieron mortales"
        ),
        injured=words("herido herida heridos heridas lesionados"),
        missing=words("desaparecido desaparecida desaparecidos desaparecidas"),
        kills=words("mata mueren murieron fallecieron"),
        totals=words("número cifra muertos fallecidos"),
        reaching=words("a"),
        victims=words("víctima víctimas muerte vida vidas"),
        fillers=words(
            "persona personas víctima víctimas cantidad cifra número total el la los las de son han "
            "resultaron"
        ),
        approximations=words("al menos más de unos"),
        estimates=words("casi cerca hasta podría"),
        none=words("sin"),
        increments=words("otros otras"),
        before_year=words("en"),
        vague={"decenas": (20, 199), "cientos": (200, 1999), "miles": (2000, 19_999)},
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
