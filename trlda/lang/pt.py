"""Portuguese."""

from trlda.lang.grammar import Grammar
from trlda.lang.language import CueWords, Language, MarkupWords, Sense, TollWords, TrimmingWords
from trlda.lang.lists import words
from trlda.lang.wiki import Apertium, Templates, WikiConventions

PORTUGUESE = Language(
    code="pt",
    name="Portuguese",
    abbreviations=words("sr sra dr dra av exmo sto sta"),
    cues=CueWords(
        personal=words("eu meu minha kkk"),
        address=words("você vc"),
        selling=words("compre desconto cupom oferta sorteio grátis promoção"),
        sympathy=words(
            "deus luto orações oração orar sentimentos força solidariedade triste tristeza pêsames"
        ),
        pointer=words("vídeo foto fotos imagem imagens vivo veja confira acompanhe aqui"),
        hedge=words("pode possível boato suposto teria"),
        provisional=words("alerta aviso recorde"),
        event=words(
            "preso presos prisão detido acusado causa investigação justiça resgate danos alerta emergência "
            "hospital internados"
        ),
        negation=words("não nunca"),
        denial=words("falso falsa desmente nega"),
        correction=words("corrige corrigido revisa revisado recontagem reduz cai"),
        running=words("já agora total sobe chega"),
        dependent=words("mas além então e"),
        unit=words("horas anos dias km"),
    ),
    senses=(
        Sense(words("morto morta mortos mortas morte mortes morreram morre"), words("sobrevive")),
        Sense(words("ferido feridos feridas"), words("ileso ilesos")),
        Sense(
            words("fechado fechada fecha interditado interditada suspenso suspensa"),
            words("aberto aberta reabre reaberto liberado liberada retoma"),
        ),
        Sense(words("emite decreta"), words("suspende cancela cancelado revoga")),
    ),
    markup=MarkupWords(warning_labels=words("boato")),
    trimming=TrimmingWords(
        dangling=words("de do da dos das em no na nos nas com por para e a as o os um uma pelo pela")
    ),
    tolls=TollWords(
        dead=words("morto morta mortos mortas morte mortes morreram"),
        injured=words("ferido ferida feridos feridas"),
        missing=words("desaparecido desaparecida desaparecidos desaparecidas"),
        kills=words("mata matou morre morrem"),
        totals=words("número mortos mortes"),
        reaching=words("a para de"),
        victims=words("vítima vítimas vidas"),
        fillers=words("pessoa pessoas vítima vítimas número ficaram o os as de"),
        approximations=words("pelo ao menos mais de a"),
        estimates=words("quase até pode"),
        none=words("sem"),
        increments=words("outros outras"),
        before_year=words("em"),
        vague={"dezenas": (20, 199), "centenas": (200, 1999), "milhares": (2000, 19_999)},
    ),
    grammar=Grammar(
        negations=words(
            "não nao nem nunca jamais ninguém nada nenhum nenhuma sem caso poderia poderiam teria teriam "
            "seria suposto suposta supostamente possível talvez"
        ),
        denials=words(
            "falso falsa falsos falsas boato boatos rumor rumores nega negam negou desmente desmentiu "
            "descarta alega alegam alegou acusa acusam acusado acusada"
        ),
        number_words=words(
            "dois duas três quatro cinco seis sete oito nove dez onze doze treze catorze quinze vinte trinta "
            "quarenta cinquenta cem centenas mil milhares milhão milhões dezenas metade"
        ),
        qualifiers=words("pelo ao menos mais de quase cerca até apenas"),
        openers=words("que quem onde quando enquanto porque"),
        objects=words("o os um uma seu sua"),
        reservations=words("mas porém exceto embora segundo diz disse"),
        conjunctions=words("e ou"),
        prepositions=words("em no na por pelo pela para com durante após desde perto"),
        place_words=words("em no na nos nas perto desde junto"),
        additions=words("incluindo com especialmente"),
        days=words(
            "segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo ontem hoje manhã "
            "tarde noite"
        ),
        according_to=r"(?:segundo|conforme|de acordo com) ",
        reporting_verb=r"diz(?:em)?|disse(?:ram)?|"
        r"(?:inform|afirm|anunci|confirm|declar|explic|relat|apont|alert|aleg|divulg)(?:am?|ou|aram)",
        adverb_endings=("mente",),
        auxiliaries=words("é são era foi há tem está"),
        passive_auxiliaries=words("é foi será ser sido"),
        participle=r"(?:[ai]d[oa]s?|ndo|(?:rt|eit)[oa]s?)$",
        infinitive_endings=("ar", "er", "ir"),
        present_endings={"a": "ar", "e": "er"},
    ),
    wiki=WikiConventions(
        templates=Templates(
            disambiguation="desambig|desambiguação", silent="nota.*|carece de fontes|sem fontes"
        ),
        namespaces=words("ficheiro arquivo imagem categoria"),
        list_title=r"^Listas? d[aeo]s?\b",
        disambiguation_qualifiers=words("desambiguação"),
        refers_to=r"pode(?:-se| se)? referir(?:-se)? a\s*(?::|$)|pode (?:significar|designar)\s*:",
        pronounced=r"pronunc\w+",
        between_pronunciations=words("ou"),
        copulas=words("é"),
        name_links=words("de do da"),
        damage=r"\b(?:do|da|dos|das|de|em|no|na|entre)[,.;](?: |$)|\be[.;](?: |$)"
        r"|\b(?:do|de|em|entre) (?:de|e|em)\b",
    ),
    apertium=Apertium("pt-es", "es-pt", "apertium-es-pt"),
)
