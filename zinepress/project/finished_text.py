"""A finished file as the passages that a reader takes in together."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from html import escape
from urllib.parse import unquote

from zinepress.register.masks import Mask

MARKUP = (".html", ".svg", ".xml")
PLAIN = (".txt", ".css")
DATA = (".csv", ".json", ".js")
_TAG = re.compile(r"(<[^<>]*>)")
_VALUE = re.compile(r'(?<!href=)(?<!src=)(?<! d=)(?<==)"(?!data:)[^"]*"')
_WITHIN_A_LINE = re.compile(r"</?(?:a|b|i|u|s|em|strong|span|sup|sub|code|q|small)\b[^<>]*>")
_ADDRESS = re.compile(r"""(?:href=|src=|url\()["']?(?!["']|data:)([^"'<>)]*)""")
_LINK = re.compile(r"<a .*?</a>", re.DOTALL)
_ROW = re.compile(r"<tr\b.*?</tr>", re.DOTALL)
_SPAN = re.compile(r"</?tspan\b[^<>]*>")
_OPENS_WITH_A_NUMBER = re.compile(r"\s*(?:[0-9]{2}){1,2} ?[A-Z]")
_LINES_TOGETHER = 4
_SHAPES = re.compile(r"""\sd=["'][^"']*|;base64,[^"')]*""")
_JOINT = re.compile(r"_x[0-9A-Fa-f]{2,4}_|_")
_HUMP = re.compile(r"(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ0-9])|(?<=[0-9][A-Z])(?=[A-Z][a-z])")


def swapped(name: str, text: str, mask: Mask) -> str:
    """Returns a file's text with names swapped, if its format lets that be done safely."""
    if name.endswith(DATA):
        return text
    if not name.endswith(MARKUP):
        return mask(text)
    pieces = _TAG.split(text)
    pieces[::2] = (mask(words, escape) for words in pieces[::2])
    pieces[1::2] = (_VALUE.sub(lambda value: mask(value[0], escape), tag) for tag in pieces[1::2])
    return "".join(pieces)


def readable(name: str, text: str) -> str:
    """Returns a file's text with nothing left that may stand unseen in the middle of a name."""
    if name.endswith(MARKUP):
        return _WITHIN_A_LINE.sub("", _SPAN.sub(" ", text))
    if name.endswith((".json", ".js")):
        return re.sub(r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), text)
    return text


def passages(name: str, text: str, matters: Callable[[str], object]) -> Iterator[str]:
    """Yields a text's paragraphs, links and cells, passing over those that do not matter."""
    if name.endswith(".svg"):  # A drawing is taken in at a glance.
        yield text
        return
    yield from map(spelt_out, filter(matters, _LINK.findall(text)))
    text = readable(name, text)
    if name.endswith(MARKUP):
        if name.endswith(".html"):  # A title ends in the site's name, which may have a player's.
            text = re.sub("<title>[^<]*</title>", "", text, count=1)
        if 'class="typed' in text:  # On paper a table's rows are typewriter lines.
            text = text.replace("\n", "<br>")
        for row in filter(matters, _ROW.findall(text)):
            yield from _beside_the_first(_TAG.split(row)[::2])
        yield from _TAG.split(text)[::2]
    elif name.endswith(".csv"):
        for cells in csv.reader(io.StringIO(text, newline="")):
            yield from _beside_the_first(cells) if matters(" ".join(cells)) else ()
    elif name.endswith(".json"):
        for line in filter(matters, text.splitlines()):
            yield from _beside_the_first(line.split(', "'))
    elif name.endswith(PLAIN):
        yield from text.splitlines()
    elif not name.endswith(".js"):  # The search's index has each issue as one line.
        yield from _runs_of_lines(text)


def with_unseen_words(name: str, text: str) -> str:
    """Adds to a drawing the words in its tags, such as the `id` that a layer's name becomes."""
    if not name.endswith(".svg"):
        return text
    tags = "|".join(tag[1:-1] for tag in _TAG.findall(_SHAPES.sub("", text)))
    words = _JOINT.sub(" ", spelt_out(tags))
    return "|".join((words_of(name, readable(name, text)), words, _HUMP.sub(" ", words)))


def words_of(name: str, text: str) -> str:
    return _TAG.sub("|", text) if name.endswith(MARKUP) else text


def addresses(name: str, text: str) -> set[str]:
    return set(_ADDRESS.findall(text)) if name.endswith((*MARKUP, ".css")) else set()


def spelt_out(address: str) -> str:
    """Returns an address with spaces for what stands for them there."""
    return re.sub("[-+]", " ", unquote(address))


def _beside_the_first(cells: Iterable[str]) -> Iterator[str]:
    """A row is about the game in its first cell, whatever other game a later cell speaks of."""
    first, *rest = [cell for cell in cells if cell.strip()] or [""]
    return (f"{first} | {cell}" for cell in rest)


def _runs_of_lines(text: str) -> Iterator[str]:
    """A page's text has lost its paragraphs, so each line is read with the few before it."""
    run: list[str] = []
    for line in text.splitlines():
        starts_anew = not line.strip() or _OPENS_WITH_A_NUMBER.match(line)
        run = [line] if starts_anew else [*run[1 - _LINES_TOGETHER :], line]
        yield " ".join(run)
