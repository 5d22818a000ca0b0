"""Where each page stands. Readers keep these addresses, so none may ever change.

An address depends on its subject alone, and never on what else the archive holds. No name of a
zine, issue or list has a ~ in it, so that mark is free for our own use.
"""

import re
from functools import lru_cache
from hashlib import sha256
from urllib.parse import quote

from zinepress.desk.file_names import is_windows_device
from zinepress.model.names import fold, unaccented
from zinepress.model.numbers import MillerNumber
from zinepress.model.registry import Variant
from zinepress.model.sections import IssueRef

FRONT = "index.html"
FEED = "feed.xml"
REGISTER = "register/index.html"
REGISTER_CSV = "register/register.csv"
REGISTER_JSON = "register/register.json"
PLAYERS = "players/index.html"
VARIANTS = "variants/index.html"
RATINGS = "ratings/index.html"
SEARCH = "search/index.html"
ARTICLES = "articles.html"
REPORT = "report.html"
ASK = "ask.html"

_LONGEST_SLUG = 60
_PLAIN_NAME = re.compile(r"[a-z0-9]+( [a-z0-9]+)*")


def issue_folder(ref: IssueRef) -> str:
    return str(ref)


def pdf_name(ref: IssueRef) -> str:
    return f"{ref.stem}.pdf"


def issue(ref: IssueRef) -> str:
    return f"{issue_folder(ref)}/index.html"


def issue_pdf(ref: IssueRef) -> str:
    return f"{issue_folder(ref)}/{pdf_name(ref)}"


def issue_text(ref: IssueRef) -> str:
    return f"{issue_folder(ref)}/{ref.stem}.txt"


def scan_page(ref: IssueRef, page: int) -> str:
    return f"{issue_pdf(ref)}#page={page}"


def scan_cover(ref: IssueRef) -> str:
    return f"{issue_folder(ref)}/scan~cover.jpg"


def enclosure(ref: IssueRef, name: str) -> str:
    return f"{issue_folder(ref)}/enclosed~{_slug(name)}.pdf"


def zine(name: str) -> str:
    return f"{name}/index.html"


def game(game_id: str) -> str:
    return _page("games", game_id.replace("/", "-"))


def report_form(game_named: MillerNumber | str) -> str:
    """Returns the address of the form for a game's result. A number may not be on the site yet."""
    return f"{REPORT}#{quote(str(game_named))}"


def player(name: str) -> str:
    return _page("players", _slug(name))


def initial(letter: str) -> str:
    return f"players/index~{letter.lower()}.html"


def variant(of: Variant) -> str:
    return _page("variants", of.designator or f"named-{_slug(of.name)}")


def rating_list(name: str) -> str:
    return _page("ratings", name)


def year(number: int | None) -> str:
    return _page("register", str(number or "undated"))


def continued(address: str, page_number: int) -> str:
    """Returns the address of a later page of a long table. The first keeps its own."""
    return address if page_number == 1 else f"{address.removesuffix('.html')}~{page_number}.html"


@lru_cache(maxsize=1 << 16)
def _page(folder: str, stem: str) -> str:
    is_taken = stem.casefold() == "index" or is_windows_device(stem)
    return f"{folder}/{'~' if is_taken else ''}{stem}.html"


def _slug(name: str) -> str:
    """A name that plain letters cannot spell exactly carries a digest to tell it from others."""
    folded = fold(name)
    if len(folded) <= _LONGEST_SLUG and _PLAIN_NAME.fullmatch(folded):
        return folded.replace(" ", "-")
    letters = "-".join(re.findall("[a-z0-9]+", unaccented(folded).replace("'", "")))
    return f"{letters[:_LONGEST_SLUG] or 'name'}--{sha256(folded.encode()).hexdigest()[:10]}"
