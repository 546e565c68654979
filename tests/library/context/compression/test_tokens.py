import re

import pytest

from trlda.context.compression.tokens import Role, tokenize
from trlda.lang import get_language


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "The bridge is shut[, officials say]"),
        ("en", "The bridge[, police said,] was shut"),
        ("en", "The mayor, who is ill, said the bridge was shut"),
        ("es", "[Según la policía,] el puente está cerrado"),
        ("fr", "Le pont est fermé[, a indiqué la mairie]"),
        ("pt", "A ponte fechou[, de acordo com a polícia]"),
        ("pt", "Com dois gols no segundo tempo, o time venceu"),
        ("zh", "[警方表示，]大桥已经关闭"),
    ],
)
def test_an_attribution_is_one_token(language, marked):
    (tokens,) = tokenize([re.sub(r"[][]", "", marked)], get_language(language))
    assert [t.text for t in tokens if t.role is Role.ATTRIBUTION] == re.findall(r"\[(.*?)\]", marked)
