"""What makes two spellings one name."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})
_JUNIOR_OR_SENIOR = re.compile(r" ?[, ] ?([js])r\.?$", re.IGNORECASE)
_PUNCTUATION = str.maketrans({",": " ", ".": " ", "’": "'", "‘": "'", "\u200b": None})


@lru_cache(maxsize=1 << 16)
def fold(name: str) -> str:
    """Returns one key for all spellings that differ in case, spacing, stops or encoding."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().translate(_PUNCTUATION).split())


def tidy(name: str) -> str:
    """Returns a name as we print it: `Lee  Kendter, JR` becomes `Lee Kendter Jr.`."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    return _JUNIOR_OR_SENIOR.sub(lambda match: f" {match[1].upper()}r.", name)


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def holds_words(words: str, texts: Iterable[str]) -> bool:
    """Returns whether each of the words is in some text, whatever its case, stops or accents."""
    wanted = unaccented(fold(words)).split()
    searched = unaccented(" ".join(map(fold, texts))) if wanted else ""
    return all(word in searched for word in wanted)


def parts(name: str) -> tuple[list[str], str, str]:
    """Returns the given names, surname and suffix, folded and without accents."""
    words = unaccented(fold(name)).split() or [""]
    suffix = words.pop() if len(words) > 1 and words[-1] in SUFFIXES else ""
    return words[:-1], words[-1], suffix


@lru_cache(maxsize=1 << 16)
def by_surname(name: str) -> tuple[str, ...]:
    given, surname, suffix = parts(name)
    return surname, " ".join(given), suffix, name
