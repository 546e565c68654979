"""Italian."""

from trlda.lang.language import Language, TollWords, TrimmingWords
from trlda.lang.lists import words

ITALIAN = Language(
    code="it",
    name="Italian",
    trimming=TrimmingWords(dangling=words("di del della per")),
    tolls=TollWords(dead=words("morto morta morti"), injured=words("feriti"), missing=words("dispersi")),
)
