"""Spanish."""

from trlda.lang.language import CueWords, Language, MarkupWords, TollWords, TrimmingWords
from trlda.lang.lists import counting, words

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
)
