"""The front page, each zine's run, and what stands round an issue."""

from collections.abc import Iterable, Iterator
from heapq import nlargest
from itertools import islice

from zinepress.archive import addresses
from zinepress.archive.holdings import Published
from zinepress.archive.pages import Frame, Page, Section, draft_notice, search_form
from zinepress.archive.pen import Pen
from zinepress.archive.years import year_links
from zinepress.edition.blocks import Note, Phrase, Prose, Row, Table, columns
from zinepress.edition.words import counted
from zinepress.typeset.setter import Surround
from zinepress.typeset.web import Html

IS_A_DRAFT = "This issue is not yet released, and may change."
_LATEST = 8


def front_page(pen: Pen) -> Page:
    holdings, site = pen.holdings, pen.holdings.site
    counts = (
        (addresses.REGISTER, len(holdings.games), "game"),
        (addresses.PLAYERS, len(holdings.people), "player"),
        (addresses.VARIANTS, len(holdings.variants), "variant"),
        (addresses.RATINGS, len(holdings.lists), "rating list"),
    )
    tally = pen.choices("Holdings", (pen.to(to, counted(n, noun)) for to, n, noun in counts if n))
    ended = (game for game in holdings.games if game.ending and not game.void)
    finishes = nlargest(_LATEST, ended, key=lambda game: game.ending.order if game.ending else ())
    cards = [_card(pen, name, run) for name, run in sorted(holdings.runs.items())]
    latest = islice(reversed(holdings.issues.values()), _LATEST)
    return Page(
        addresses.FRONT,
        site.title,
        site.description or f"{site.title}: the issues, games, players and variants on record.",
        [
            Section("", [search_form(pen), tally], "welcome"),
            Section("The zines", [pen.tag("div", "cards", *cards)] * bool(cards)),
            Section("Latest issues", [_issues(pen, latest)]),
            Section("Latest finishes", [pen.games(finishes)]),
            Section("Games by year", [year_links(pen)]),
        ],
        below=site.description,
    )


def _card(pen: Pen, name: str, run: list[Published]) -> Html:
    edition = run[-1].edition
    title = pen.tag("h3", "title", pen.to(addresses.zine(name), edition.zine_title))
    editor = edition.editor and pen.tag("p", "editor", f"Edited by {edition.editor}")
    return pen.tag("div", "card", title, editor, pen.tag("p", "run", run_summary(run)))


def run_summary(run: list[Published]) -> str:
    dates = dict.fromkeys((run[0].edition.date, run[-1].edition.date))
    return f"{counted(len(run), 'issue')}, {' to '.join(dates)}."


def zine_pages(pen: Pen) -> Iterator[Page]:
    for name, run in pen.holdings.runs.items():
        edition, summary = run[-1].edition, run_summary(run)
        # The masthead's pictures are published with the issues, and not here.
        masthead = [Prose(edition.masthead)] if "![" not in edition.masthead else []
        yield Page(
            addresses.zine(name),
            edition.zine_title,
            f"{edition.zine_title}. {summary}",
            [Section("", masthead), Section("The issues", [_issues(pen, reversed(run))])],
            above=pen.to(addresses.FRONT, "Zines"),
            below=pen.join([edition.editor and f"Edited by {edition.editor}.", summary]),
        )


def contents(issue: Published) -> str:
    titles = dict.fromkeys(part.title for part in issue.edition.parts if part.title)
    said = issue.edition.title or "; ".join(titles)
    return said or ("A scan of the printed issue" if issue.is_scan else "")


def _issues(pen: Pen, issues: Iterable[Published]) -> Table:
    rows = (
        Row((pen.issue(i.edition.ref), i.edition.date, contents(i), pen.join(_copies(pen, i))))
        for i in issues
    )
    return Table("flowing issues", columns("Issue", "Date", "Contents", "Copies"), tuple(rows))


def _copies(pen: Pen, issue: Published) -> Iterator[Phrase]:
    ref = issue.edition.ref
    if issue.pdf:
        yield pen.to(addresses.issue_pdf(ref), "Scan" if issue.is_scan else "PDF")
    if issue.is_typeset:
        yield pen.to(addresses.issue_text(ref), "Text")


def neighbours(pen: Pen, run: list[Published], n: int) -> Html:
    before, after = (
        pen.issue(run[m].edition.ref) if 0 <= m < len(run) else None for m in (n - 1, n + 1)
    )
    return pen.turns(before, after)


def surround(frame: Frame, issue: Published, turns: Html) -> Surround:
    ref, pen = issue.edition.ref, frame.pens[2]
    run = pen.to(addresses.zine(ref.zine), "All issues")
    strip = draft_notice(IS_A_DRAFT * issue.is_draft) + pen.choices(
        "Copies", [run, *_copies(pen, issue)]
    )
    return Surround(
        pen.href,
        frame.head(addresses.issue(ref)),
        f'{frame.top(2)}<aside class="strip" aria-label="This issue">{strip}</aside>\n',
        (turns and f'<div class="strip">{turns}</div>') + frame.bottom(2),
    )


def scan_page(pen: Pen, issue: Published, turns: Html) -> Page:
    edition = issue.edition
    said = "This issue exists only as a scan of the printed copy."
    pdf = pen.choices("Copies", [pen.to(addresses.issue_pdf(edition.ref), "Read the scan (PDF)")])
    return Page(
        addresses.issue(edition.ref),
        f"{edition.name}, {edition.date}",
        f"{edition.name}, {edition.date}. {said}",
        [Section("", [Note(edition.notice), Note(said), pdf]), Section("", [turns])],
        above=pen.to(addresses.zine(edition.zine), edition.zine_title),
        heading=edition.name,
        below=pen.join([edition.title, edition.date], ", "),
        draft_notice=IS_A_DRAFT * issue.is_draft,
    )
