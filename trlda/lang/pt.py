"""Portuguese."""

from trlda.lang.language import CueWords, Language, MarkupWords, TollWords, TrimmingWords
from trlda.lang.lists import counting, words

PORTUGUESE = Language(
    code="pt",
    name="Portuguese",
    abbreviations=words("sr sra dr dra av exmo sto sta"),
    numerals=counting("um dois três quatro cinco seis sete oito nove dez onze doze", "uma duas"),
    cues=CueWords(
        personal=words("eu meu minha você vc kkk"),
        selling=words("compre desconto cupom oferta sorteio grátis promoção"),
        negation=words("não nunca falso desmente"),
        running=words("já agora total sobe chega"),
        dependent=words("mas além então e"),
    ),
    markup=MarkupWords(warning_labels=words("boato")),
    trimming=TrimmingWords(
        dangling=words("de do da dos das em no na nos nas com por para e a as o os um uma pelo pela")
    ),
    tolls=TollWords(
        dead=words("morto morta mortos mortas morte mortes morreram"),
        injured=words("ferido ferida feridos feridas"),
        missing=words("desaparecido desaparecida desaparecidos desaparecidas"),
        kills=words("mata matou"),
        totals=words("número mortos mortes"),
        reaching=words("a para"),
        fillers=words("pessoa pessoas número ficaram o os as de"),
        approximations=words("pelo menos"),
        units=words("horas"),
    ),
)
