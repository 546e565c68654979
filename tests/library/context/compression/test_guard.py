import re
from itertools import permutations

import pytest

from tests.library.context.compression.graphs import every_path, graph_of
from trlda.context.compression.guard import Guard
from trlda.context.compression.tokens import render
from trlda.lang import get_language
from trlda.lang.en import ENGLISH


def accepted_texts(sentences, language=ENGLISH):
    """Everything that the guard lets through, in any order of merging, whatever the objective prefers."""
    texts = set()
    for order in permutations(sentences):
        graph = graph_of(order, language)
        guard = Guard(graph, language)
        texts |= {render(graph.spell(path), language) for path in every_path(graph) if guard.accepts(path)}
    return texts


@pytest.mark.parametrize(
    ("language", "sentences", "falsehood"),
    [
        (
            "en",
            [
                "3 young local people were killed in the crash",
                "12 young local people were injured in the crash",
            ],
            r"^3 .*injured|^12 .*killed",
        ),
        (
            "en",
            ["The toll of the big coastal flood rose to 3", "The cost of the big coastal flood rose to 12"],
            r"toll.*12|cost.*3",
        ),
        (
            "en",
            ["Police said at least 40 houses burned down", "Police said 40 houses burned in one street"],
            r"said 40 houses burned down",
        ),
        (
            "en",
            ["The bridge is not safe for heavy trucks", "The tunnel is safe for heavy trucks"],
            r"bridge is safe|tunnel is not",
        ),
        (
            "en",
            ["No passengers were hurt in the tunnel fire", "Passengers were hurt in the bus crash"],
            r"^Passengers.*tunnel|^No.*bus",
        ),
        (
            "en",
            ["The dam didn't burst during the storm", "The pipe did burst during the storm"],
            r"dam did burst|pipe didn",
        ),
        (
            "en",
            ["The dam may collapse during the storm", "Walls collapse during the storm tonight"],
            r"dam collapse|may.*tonight",
        ),
        (
            "en",
            ["Alice met the new school board in Paris", "Bob met the new school board in Rome"],
            r"Alice.*Rome|Bob.*Paris",
        ),
        (
            "en",
            ["Police arrested the young driver of Smith", "Police released the young driver of Jones"],
            r"arrested.*Jones|released.*Smith",
        ),
        (
            "en",
            ["Floods hit New York this week", "Storms hit York on the river this week"],
            r"Floods hit York|New York on",
        ),
        (
            "en",
            ["Rovers beat United in the cup", "United beat City in the league"],
            r"Rovers beat City|Rovers.*league",
        ),
        (
            "en",
            [
                "The story that the mayor has fled the city is false",
                "The mayor has fled the city hall meeting",
            ],
            r"^The mayor has fled the city\.|meeting is false",
        ),
        (
            "en",
            ["Is the water in the north district safe?", "The water in the north district smells bad"],
            r"^The water.*safe",
        ),
        (
            "fr",
            ["Le ministre n'a pas signé le nouvel accord", "Le maire a signé le nouvel accord lundi"],
            r"ministre a signé|maire n'|pas.*lundi",
        ),
        (
            "fr",
            [
                "Trois jeunes ouvriers ont été tués sur le chantier",
                "Douze jeunes ouvriers ont été blessés sur le chantier",
            ],
            r"Trois.*blessés|Douze.*tués",
        ),
        (
            "es",
            ["El puente no está abierto al tráfico", "El túnel está abierto al tráfico"],
            r"puente está|túnel no",
        ),
        ("pt", ["A ponte não caiu durante a chuva", "A torre caiu durante a chuva"], r"ponte caiu|torre não"),
        (
            "fr",
            ["La police a inculpé lundi le voleur", "Le tribunal a félicité lundi le jeune maire"],
            r"inculpé.*maire|félicité.*voleur",
        ),
        (
            "en",
            ["The flood killed 12 people, police said", "The flood killed 12 people, according to police"],
            r"police\.$(?<!to police\.)|to police said",
        ),
        (
            "en",
            ["The flood closed the old bridge, police said", "The flood closed the old bridge and a school"],
            r"school, police",
        ),
        (
            "pt",
            [
                "Segundo a Defesa Civil, a chuva fechou a ponte",
                "A Defesa Civil viu que a chuva fechou a ponte",
            ],
            r"^A Defesa Civil,|^Segundo.*viu",
        ),
        (
            "zh",
            ["据市地震台网测定，今天上午本市发生地震", "市地震台网消息，今天上午本市发生地震"],
            r"^市地震台网测定|^据.*消息",
        ),
        (
            "en",
            ["The mayor stole public money, a rival claims", "A rival claims the mayor stole public money"],
            r"^(?!.*claims)",
        ),
        (
            "es",
            ["El alcalde robó dinero público, asegura un rival", "Un rival vio que robó dinero público"],
            r"^El alcalde robó dinero público\.",
        ),
        (
            "en",
            ["Two youths were arrested on Monday night", "Police arrested two youths on Monday night"],
            r"Police arrested on|were arrested two",
        ),
        (
            "en",
            ["Roads closed after a body was found", "Roads closed after the discovery of a body in a park"],
            r"after a body in",
        ),
        (
            "en",
            ["Norvik will cut jobs in Ohio next year", "Norvik will cut jobs at its Ohio plant"],
            r"in Ohio plant",
        ),
        ("zh", ["这次事故没有造成人员伤亡", "那场火灾造成人员伤亡"], r"事故造成|火灾没有"),
        ("zh", ["事故造成3名工人当场死亡", "事故造成12名工人当场受伤"], r"3名.*受伤|12名.*死亡"),
    ],
)
def test_no_path_states_what_no_sentence_states(language, sentences, falsehood):
    texts = accepted_texts(sentences, get_language(language))
    assert len(texts) >= 2
    assert not [text for text in texts if re.search(falsehood, text)]
