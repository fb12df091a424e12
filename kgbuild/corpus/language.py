"""Telling English from other languages."""

import re
from functools import cache
from typing import Any

_SAMPLE = 1200  # Characters, from each of three places.
_WORD = re.compile(r"[^\W\d_]+")
_ENGLISH = frozenset(
    "the of and to are that which with for from by this it be has have was were not or such as you".split()
)
# These words are a fifth of English prose. Dutch and Polish share a few, which are under 4% of their text.
_SURELY_ENGLISH = 0.07
_FEWEST_LETTERS = 40  # Below this, English titles and names are often taken for another language.
_MOST_DOUBT = 0.005  # The probability of English below which a text is foreign.


def foreignness(text: str) -> str | None:
    """The reason to skip a text, if it is surely not in English."""
    if len(text) > 3 * _SAMPLE:
        text = " ".join(text[start : start + _SAMPLE] for start in (len(text) * n // 4 for n in (1, 2, 3)))
    words = _WORD.findall(text.lower())
    if sum(map(_ENGLISH.__contains__, words)) >= _SURELY_ENGLISH * len(words):
        return None
    letters = "".join(words)
    if len(letters.encode()) < _FEWEST_LETTERS:
        return None
    ranking = _identifier().rank(" ".join(words))
    language = ranking[0][0]
    if language == "zxx" or dict(ranking)["en"] >= _MOST_DOUBT:  # "zxx" is the code for no language.
        return None
    return f"it is not in English (the likeliest language has the code '{language}')"


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
