"""Finding and swapping people's names in a text, however they are written."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from urllib.parse import unquote

from zinepress.model.names import SUFFIXES, fold, unaccented

WITHHELD = "[name withheld]"
_GAP = r"[\s.,*_>]{1,40}"
_END = r"(?![^\W_])"
_ANY_MIDDLE = rf"(?:(?:{_GAP}(?-i:[A-Z])){{1,2}}| (?-i:[A-Z]\w+)| [\"“(]\w+[\"”)])?"
_STROKED = dict(zip("øØłŁđĐðı’‘", "oOlLdDdi''", strict=True))
_PAIRS = "ae oe ue oe aa ae oe ss th Ae Oe Ue Oe Aa Ae Oe Th"
_SPELT_OUT = dict(zip(map(ord, "äöüøåæœßþÄÖÜØÅÆŒÞ"), _PAIRS.split(), strict=True))
_ASCII = bytes(range(128))
_SIGNS = set("‘’“”–—−…·•×½‹›«»←→↑↓▲▼†‡§©\u00a0")
_UNSEEN = "\u00ad\u200b\u200c\u200d\u2060"
_ENTITY = re.compile(r"&(?!amp;|lt;|gt;|quot;)#?\w+;")
_SHORTEST_SURNAME = 3
_LONGEST_NAME = 160


class Mask:
    """Swaps names in any case or spacing, with or without accents, middle names or initials."""

    def __init__(self, swaps: Mapping[str, str], spared: Iterable[str] = ()) -> None:
        """`spared` are other people's names, which stay whole even if they hold one of these."""
        self._swaps, self._spared = swaps, tuple(spared)
        self._surnames = {surname(form) for old in swaps for form in _forms(old)}

    def __bool__(self) -> bool:
        return bool(self._swaps)

    def __call__(self, text: str, escape: Callable[[str], str] = str) -> str:
        """Returns a text with the names swapped. `escape` makes the new ones fit its format."""
        if not self.may_find(text):
            return text
        seen, pieces, done = _as_seen(text), list[str](), 0
        for match, new in self._matches(seen):
            pieces += seen[done : match.start()], escape(new)
            done = match.end()
        return "".join([*pieces, seen[done:]]) if pieces else text

    def found(self, text: str) -> list[str]:
        if not self.may_find(text):
            return []
        seen = _as_seen(text)
        return [seen[match.start() : match.end()] for match, _ in self._matches(seen)]

    def may_find(self, text: str) -> bool:
        """A quick test that most texts fail, and none that holds a name."""
        return bool(self._swaps) and any(map(_skimmed(text).__contains__, self._surnames))

    def _matches(self, seen: str) -> Iterator[tuple[re.Match[str], str]]:
        names, news, exactly = self._compiled
        bare = _bare(seen)
        for start, end in self._near_surnames(bare.lower()):
            for match in names.finditer(bare, start, end):
                written = fold(seen[match.start() : match.end()])
                new = exactly.get(written, news[(match.lastindex or 1) - 1])
                if new is not None:
                    yield match, new

    def _near_surnames(self, lowered: str) -> list[list[int]]:
        """Returns the stretches of a text that are worth the slow search."""
        found = (m for word in self._surnames for m in re.finditer(re.escape(word), lowered))
        stretches: list[list[int]] = []
        for at in sorted(match.start() for match in found):
            if stretches and at - _LONGEST_NAME <= stretches[-1][1]:
                stretches[-1][1] = at + _LONGEST_NAME
            else:
                stretches.append([max(at - _LONGEST_NAME, 0), at + _LONGEST_NAME])
        return stretches

    @cached_property
    def _compiled(self) -> tuple[re.Pattern[str], list[str | None], dict[str, str | None]]:
        spared = dict.fromkeys(filter(self.may_find, self._spared))
        every: dict[str, str | None] = {**spared, **self._swaps}
        longest_first = sorted(every.items(), key=lambda swap: -len(swap[0]))
        patterns = (
            "|".join(_pattern(form, is_loose=new is not None) for form in _forms(old))
            for old, new in longest_first
        )
        names = re.compile(rf"(?<![^\W_])(?:({')|('.join(patterns)}))", re.IGNORECASE)
        exactly = {fold(old): new for old, new in every.items()}
        return names, [new for _, new in longest_first], exactly


@lru_cache(maxsize=1 << 16)
def surname(name: str) -> str:
    """Returns the last word of a name before any Jr., in small letters without accents."""
    return re.split("[-']", _words(name)[0][-1])[-1].lower()


def without_middle(name: str) -> str:
    """Returns one key for the spellings that differ only in accents and middle names."""
    (first, *rest), suffix = _words(name)
    return fold(" ".join([first, *rest[-1:], suffix]))


def _words(name: str) -> tuple[list[str], str]:
    """Returns a name's words without their accents, and apart from them its suffix."""
    words = re.findall(r"[^\s.,]+", _bare(_as_seen(name))) or [name]
    suffix = words.pop() if len(words) > 1 and words[-1].lower() in SUFFIXES else ""
    return words, suffix


def _forms(name: str) -> tuple[str, ...]:
    """Müller is also typed as Mueller."""
    if name.isascii():
        return (name,)
    return name, _as_seen(name).translate(_SPELT_OUT)


def _pattern(name: str, *, is_loose: bool) -> str:
    plain, suffix = _words(name)
    words = [re.escape(word).replace("'", "'?").replace(r"\-", r"[-\s]") for word in plain]
    first, middle, last = words[0], words[1:-1], words[-1]
    if len(words) == 1 and not suffix:
        # A bare surname may be a common word too.
        return rf"(?-i:{first}|{re.escape(plain[0].upper())}){_END}"
    forms = [_GAP.join(words)]
    if is_loose and len(words) > 1:
        either = (
            rf"{word}\w*" if len(word) == 1 else f"{word}|{re.escape(bare[0])}"
            for word, bare in zip(middle, plain[1:-1], strict=True)
        )
        between = "".join(f"(?:{_GAP}(?:{word}))?" for word in either) or _ANY_MIDDLE
        forms = [f"{first}{between}{_GAP}{last}"]
        if len(last) >= _SHORTEST_SURNAME:
            forms.append(rf"(?-i:{re.escape(plain[0][0])})\.(?: ?(?-i:[A-Z])\.)?\s?{last}")
            forms.append(rf"{last}, {first}(?! (?-i:[A-Z][a-z]|\d))")
    stop = r"\.?" if name.endswith(".") else ""
    # Lee Kendter is not the first half of Lee Kendter Jr.
    ending = f"{_GAP}{suffix}{_END}{stop}" if suffix else rf"{_END}{stop}(?!,? [js]r\b)"
    return f"(?:{'|'.join(forms)}){ending}"


def _as_seen(text: str) -> str:
    """Returns a text as a reader sees it, with each letter one character."""
    if "&" in text:
        text = _ENTITY.sub(lambda entity: _letter(entity[0]), text)
    for unseen in _UNSEEN:
        text = text.replace(unseen, "")
    return unicodedata.normalize("NFC", text)


@cache
def _letter(entity: str) -> str:
    """What may be markup stays escaped."""
    letter = html.unescape(entity)
    if letter == "'":
        return "’"
    return letter if letter.isalpha() or not letter.isascii() else entity


def _bare(seen: str) -> str:
    """Returns a text of the same length without accents."""
    if seen.isascii():
        return seen
    for letter in _beyond_ascii(seen.encode(errors="ignore")):
        bare = _STROKED.get(letter) or unaccented(letter)
        if len(bare) == 1:
            seen = seen.replace(letter, bare)
    return seen


@lru_cache(maxsize=4)
def _skimmed(text: str) -> str:
    """Returns a text, and the addresses in it, in small letters without accents."""
    text = _ENTITY.sub(lambda entity: _letter(entity[0]), unquote(text))
    data = text.encode(errors="ignore")
    if _beyond_ascii(data) <= _SIGNS:  # As on most pages. Plain bytes are much quicker.
        return data.lower().decode("latin-1")
    return _bare(_as_seen(text)).lower()


def _beyond_ascii(data: bytes) -> set[str]:
    """A page has few such letters, and this finds them faster than a pattern does."""
    return set(data.translate(None, _ASCII).decode())
