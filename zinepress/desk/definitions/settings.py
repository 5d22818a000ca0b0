"""desk.yaml and zine.yaml."""

import re

from zinepress.desk import values
from zinepress.desk.definitions.terms import TERMS
from zinepress.desk.values import ADDRESS, FLAG, LINE, WORD
from zinepress.files.shapes import WAIVE, Key, RecordShape, Value, choice
from zinepress.files.typed_prose import MARKDOWN
from zinepress.model.desk import Settings, Site
from zinepress.model.issues import Zine


def _url(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s<>\"?#]+", text):
        raise ValueError(f"{text} is not a web address. Write it as https://example.org/zines/.")
    return text.rstrip("/") + "/"


_SITE = RecordShape(
    Site,
    {
        "title": Key(LINE, "The archive's name."),
        "url": Key(
            Value(_url),
            "Where the archive is posted, for its feed and sitemap.",
            label="Web address",
        ),
        "description": Key(LINE, "A sentence for the front page."),
        "id": Key(
            LINE,
            "Sets this desk's feed apart from all others. Never change it.",
            label="Feed id",
            rare=True,
        ),
    },
)
SETTINGS = RecordShape(
    Settings,
    {
        "format": Key(
            values.whole(1, 999),
            "The format of the desk's files, which is 1.",
            required=True,
            rare=True,
        ),
        "paper": Key(choice("letter", "a4"), "The paper that you print on."),
        "archival": Key(FLAG, "Makes every issue's PDF as PDF/A.", label="Archival PDFs"),
        "site": Key(_SITE, "The web archive.", label="Web archive"),
        "publish_anyway": Key(
            values.LINES,
            "Files that may go out though they seem to give away a real name or a secret player.",
            rare=True,
        ),
    },
)
ZINE = RecordShape(
    Zine,
    {
        "title": Key(LINE, "Give the zine's name.", required=True),
        "style": Key(
            values.STYLE, "Its look: alpha-omega, theme-and-variations, arda or your own."
        ),
        "logo": Key(
            values.PICTURE, "A picture for the head of each issue, in place of its banner."
        ),
        "editor": Key(LINE, "Who edits it."),
        "masthead": Key(MARKDOWN, "The standing statement at the head of each issue."),
        "address": Key(ADDRESS, "A postal address to print in every edition, the web's included."),
        "paper_address": Key(
            ADDRESS, "A postal address to print on paper only.", label="Address, on paper only"
        ),
        "email": Key(
            WORD, "The editor's e-mail address, printed in every edition.", label="E-mail"
        ),
        "page_columns": Key(
            values.PAGE_COLUMNS, "1 or 2: the columns of its pages on paper.", label="Columns"
        ),
        "posted_enclosures": Key(
            values.LINES,
            "Enclosed PDFs that anyone may read, on the web with the issues that enclose them.",
            label="Enclosures to put on the web",
            rare=True,
        ),
        "terms": Key(TERMS, "What the zine costs."),
        "waive": WAIVE,
    },
)
