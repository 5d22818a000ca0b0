"""The search page and its index, which assets/search.js reads.

A page opened from file:// may fetch nothing, but it may load scripts. So the index is scripts,
each of bounded size, and a search loads only those that it needs. There are three shelves of them,
for the register, the typeset issues and the scans, so that a new issue leaves the scans' as it was:

    contents.js    the first term of each words-N.js
    words-N.js     sorted terms, each with the entries that have it
    entries-N.js   what a result shows, with the text for its excerpt
"""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import sub
from typing import NamedTuple
from urllib.parse import quote

from msgspec import Struct

from zinepress.issues.edition.blocks import Edition
from zinepress.model.sections import UNPLACED
from zinepress.publish.archive import addresses
from zinepress.publish.archive.games import game_summary, game_title
from zinepress.publish.archive.page_writer import PageWriter
from zinepress.publish.archive.players import person_summary
from zinepress.publish.archive.published import Published
from zinepress.publish.archive.ratings import list_summary
from zinepress.publish.archive.site_contents import SiteContents
from zinepress.publish.archive.site_pages import PageSection, SitePage
from zinepress.publish.archive.variants import variant_summary, variant_title
from zinepress.publish.archive.zines import NEVER_PUBLISHED, issue_summary, run_summary
from zinepress.publish.typeset.text import blocks_text, set_text
from zinepress.publish.typeset.web import Html
from zinepress.register.games import Game

ENTRIES_A_SCRIPT = 50
"""Of the register's. One that has a text has a script to itself."""
POSTINGS_A_SCRIPT = 4_000
# What taking off accents leaves undone. The browser is handed the same table.
_SPELT = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th"}
_SPELT |= {"ı": "i", "ς": "σ", "'": "", "’": ""}
_PLAIN = str.maketrans(_SPELT) | dict.fromkeys(range(0x300, 0x370))
_WORD = re.compile(r"[^\W_]+")
_RULE = re.compile(r"---+|===+|_")


class SearchEntry(NamedTuple):
    kind: str
    address: str
    title: str
    summary: str
    names: Sequence[str]
    """What it is called. A match in one of these ranks high, and a whole one highest."""
    words: Sequence[str] = ()
    text: str = ""


class IndexedEntry(NamedTuple):
    shown: tuple[str, str, str, str, str]
    """What a result shows: its kind, URL, title, summary and text."""
    name_terms: list[str]
    other_terms: list[str]


class IndexNotes(Struct):
    """What the sitemap, the search and the style sheet need to know of some files."""

    page_addresses: list[str] = []
    entries: list[IndexedEntry] = []
    scan_entries: list[SearchEntry] = []
    font_families: list[str] = []


def terms(text: str) -> list[str]:
    """Returns a text's words as the index holds them, with no capitals or accents."""
    return _WORD.findall(unicodedata.normalize("NFKD", text).lower().translate(_PLAIN))


_name_terms = lru_cache(maxsize=1 << 16)(terms)


def search_page(writer: PageWriter) -> SitePage:
    ways = (addresses.REGISTER, "games"), (addresses.PLAYERS, "players")
    lists = writer.join(
        [*(writer.to(*way) for way in ways), writer.to(addresses.VARIANTS, "variants")], ", "
    )
    scans = " data-scans" * any(i.is_scan for i in writer.site_contents.issues.values())
    found = Html(
        f"<noscript><p>Searching needs JavaScript. These lists do not: {lists}.</p></noscript>"
        '<p id="status" role="status"></p><ol id="results"></ol>'
        '<button id="more" type="button" hidden>More</button>'
        f'<script src="{writer.url("assets/search.js")}" defer{scans}></script>'
    )
    said = "Find a game by its number or nickname, a player, a variant, or words in an issue."
    sections = [PageSection("", [writer.search_form(), found], "finder")]
    return SitePage(addresses.SEARCH, "Search", said, sections, below=said)


def issue_entries(issue: Published, edition: Edition) -> Iterator[SearchEntry]:
    """Yields the issue, with what stands outside its sections, and then each of those."""
    address = addresses.issue(edition.ref)
    if issue.is_unplaced:
        yield SearchEntry("Records", address, issue.name, NEVER_PUBLISHED, (issue.name,))
        return
    summary = ". ".join(filter(None, (edition.date, issue_summary(issue))))
    first = issue.sections[0].start if issue.sections else None
    rest = set_text(edition._replace(parts=edition.parts[:first])) if issue.is_typeset else ""
    kind, names = "Draft issue" if issue.is_draft else "Issue", (edition.name, edition.title)
    yield SearchEntry(kind, address, edition.name, summary, names, (edition.date,), _prose(rest))
    for section in issue.sections:
        parts = edition.parts[section.start : section.end]
        if parts[0].kind != "contents":
            said = f"By {section.by}. " * bool(section.by) + f"{edition.name}, {edition.date}."
            blocks = (block for part in parts for block in part.blocks[bool(part.by) :])
            kind = "Draft" if issue.is_draft else "Article" if section.is_article else "Section"
            words = section.title, section.by, edition.name, edition.date
            text = _prose(blocks_text(blocks))
            yield SearchEntry(kind, section.address, section.title, said, (), words, text)


def _prose(text: str) -> str:
    """Rules and underlining are no words."""
    return " ".join(_RULE.sub(" ", text).split())


def scan_entries(issue: Published, texts: Sequence[str]) -> Iterator[SearchEntry]:
    edition, kind = issue.edition, "Draft scan" if issue.is_draft else "Scan"
    for page, text in enumerate(texts, 1):
        if text:
            address, title = addresses.scan_page(edition.ref, page), f"{issue.name}, page {page}"
            numbers = [number for number, pages in issue.scan_numbers.items() if page in pages]
            words = edition.name, edition.date
            yield SearchEntry(kind, address, title, edition.date, numbers, words, text)


def register_entries(site_contents: SiteContents) -> Iterator[SearchEntry]:
    """Yields every entry but the issues', in the order that equal matches are shown in."""
    for name, run in site_contents.runs.items():
        title = site_contents.zine_titles[name]
        if name != UNPLACED:
            yield SearchEntry("Zine", addresses.zine(name), title, run_summary(run), [title])
    for name, standings in site_contents.lists.items():
        title, summary = standings.computed_list.title, list_summary(standings)
        yield SearchEntry("Ratings", addresses.rating_list(name), title, summary, [title, name])
    for name, person in site_contents.people.items():
        summary = person_summary(person)
        kind = "Player" if name in site_contents.players else "Author"
        yield SearchEntry(kind, addresses.player(name), name, summary, [name, *person.aliases])
    for address, (variant, games) in site_contents.variants.items():
        olds = (row.old for row in site_contents.old_designators[variant.designator])
        names, summary = [variant.name, variant.designator, *olds], variant_summary(variant, games)
        yield SearchEntry(
            "Variant", address, variant_title(variant), summary, names, [variant.designer]
        )
    for game in site_contents.games:
        people = [site_contents.people[name] for name in (*game.players, game.gm) if name]
        words = [
            game.variant_name,
            game.variant.designator,
            game.zine,
            *_numbers(game, site_contents),
        ]
        words += (name for person in people for name in (person.name, *person.aliases))
        address = addresses.game(game.id)
        names = [game.id, game.key, game.nickname, *site_contents.former_nicknames[game.key]]
        yield SearchEntry("Game", address, game_title(game), game_summary(game), names, words)


def _numbers(game: Game, site_contents: SiteContents) -> Iterator[str]:
    """The number under each designator that it has had, with its year in full and short."""
    number = game.number
    if number:
        olds = (row.old for row in site_contents.old_designators[game.variant.designator])
        for designator in {number.designator, game.variant.designator, *olds}:
            yield f"{number.id}{designator} {number.short}{designator}"


def indexed(entry: SearchEntry) -> IndexedEntry:
    names = [name for name in map(_name_terms, entry.names) if name]
    named = {term for name in names for term in (*name, f"={''.join(name)}")}
    others = {term for words in entry.words for term in _name_terms(words)}
    if entry.text:
        others.update(terms(" ".join(set(entry.text.split()))))
    shown = entry.kind, quote(entry.address, "/#="), entry.title, entry.summary, entry.text
    return IndexedEntry(shown, sorted(named), sorted(others - named))


def index_scripts(shelf: str, entries: Iterable[IndexedEntry]) -> Iterator[tuple[str, bytes]]:
    """Yields the scripts of the index, each after its address.

    A posting is twice an entry's number, and one more if the term is not of its name.
    """
    postings: dict[str, list[int]] = defaultdict(list)
    shown = []
    for n, entry in enumerate(entries):
        for term in entry.name_terms:
            postings[term].append(2 * n)
        for term in entry.other_terms:
            postings[term].append(2 * n + 1)
        shown.append(entry.shown)
    each = ENTRIES_A_SCRIPT if shelf == "register" else 1
    for n, start in enumerate(range(0, len(shown), each)):
        yield _script(f"{shelf}/entries-{n}", shown[start : start + each])
    firsts = []
    for n, rows in enumerate(_word_scripts(postings)):
        firsts.append(rows[0][0])
        yield _script(f"{shelf}/words-{n}", rows)
    yield _script(f"{shelf}/contents", {"firsts": firsts, "entriesEach": each, "spelt": _SPELT})


def _word_scripts(postings: dict[str, list[int]]) -> Iterator[list[tuple[str, list[int]]]]:
    """Yields the rows of each words-N.js.

    A posting is written as its step from the last. A common term runs on to the next script.
    """
    rows: list[tuple[str, list[int]]] = []
    size = 0
    for term in sorted(postings):
        for start in range(0, len(postings[term]), POSTINGS_A_SCRIPT):
            some = postings[term][start : start + POSTINGS_A_SCRIPT]
            rows.append((term, list(map(sub, some, [0, *some]))))
            size += len(some) + len(term) // 2
            if size >= POSTINGS_A_SCRIPT:
                yield rows
                rows, size = [], 0
    if rows:
        yield rows


def _script(name: str, data: object) -> tuple[str, bytes]:
    """All in ASCII, whatever a host says of its encoding, and with no tag that could close it."""
    literal = json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")
    return f"search/{name}.js", f'shelve("{name}",{literal});\n'.encode()
