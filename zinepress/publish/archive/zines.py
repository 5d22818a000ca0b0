"""The front page, each zine's run, and what stands round an issue."""

from collections.abc import Iterable, Iterator
from heapq import nlargest
from itertools import islice

from zinepress.issues.edition.blocks import Edition, Note, Phrase, Prose, Row, Table, columns
from zinepress.issues.edition.words import counted, game_link, short_name
from zinepress.model.sections import UNPLACED, IssueRef
from zinepress.publish.archive import addresses
from zinepress.publish.archive.page_writer import PageWriter
from zinepress.publish.archive.published import Published
from zinepress.publish.archive.scans import covers, own_cover
from zinepress.publish.archive.site_contents import FROM_DRAFTS
from zinepress.publish.archive.site_pages import Frame, PageSection, SitePage
from zinepress.publish.archive.years import year_links
from zinepress.publish.typeset.renderer import Surround
from zinepress.publish.typeset.web import Html

IS_A_DRAFT = "This issue is not yet released, and may change."
NEVER_PUBLISHED = "These games come from a history that names no issue for them."
_GAMES_ONLY = "This is not the issue as it was printed. It has only its games, from a history."
_LATEST = 8


def front_page(writer: PageWriter) -> SitePage:
    site_contents, site = writer.site_contents, writer.site_contents.site
    counts = (
        (addresses.REGISTER, len(site_contents.games), "game"),
        (addresses.PLAYERS, len(site_contents.players), "player"),
        (addresses.VARIANTS, len(site_contents.variants), "variant"),
        (addresses.RATINGS, len(site_contents.lists), "rating list"),
        (addresses.ARTICLES, len(site_contents.articles), "article"),
    )
    totals = writer.choices(
        "Holdings", (writer.to(to, counted(n, noun)) for to, n, noun in counts if n)
    )
    ended = (game for game in site_contents.games if game.ending and not game.void)
    finishes = nlargest(_LATEST, ended, key=lambda game: game.ending.order if game.ending else ())
    zines = sorted(site_contents.runs.keys() - {UNPLACED})
    cards = [_card(writer, name, site_contents.runs[name]) for name in zines]
    latest = islice(reversed(site_contents.readable), _LATEST)
    return SitePage(
        addresses.FRONT,
        site.title,
        site.description or f"{site.title}: the issues, games, players and variants on record.",
        [
            PageSection("", [writer.search_form(), totals], "welcome"),
            PageSection("The zines", [writer.tag("div", "cards", *cards)] if cards else []),
            PageSection("Latest issues", [_issues(writer, latest)]),
            PageSection("Latest finishes", [writer.games(finishes)]),
            PageSection("Games by year", [year_links(writer)]),
        ],
        below=site.description,
    )


def _card(writer: PageWriter, name: str, run: list[Published]) -> Html:
    edition = run[-1].edition
    title = writer.tag("h3", "title", writer.to(addresses.zine(name), edition.zine_title))
    editor = writer.tag("p", "editor", f"Edited by {_editor(edition)}") if _editor(edition) else ""
    return writer.tag("div", "card", title, editor, writer.tag("p", "run", run_summary(run)))


def _editor(edition: Edition) -> str:
    """Returns the zine's own editor, even if a guest edited this issue."""
    return edition.zine_editor or edition.editor


def run_summary(run: list[Published]) -> str:
    dates = dict.fromkeys((run[0].edition.date, run[-1].edition.date))
    return f"{counted(len(run), 'issue')}, {' to '.join(dates)}."


def zine_pages(writer: PageWriter) -> Iterator[SitePage]:
    for name, run in writer.site_contents.runs.items():
        if name == UNPLACED:
            yield _records_index(writer, run)
            continue
        edition, summary = run[-1].edition, run_summary(run)
        # The masthead's pictures are published with the issues, and not here.
        masthead = [Prose(edition.masthead)] if "![" not in edition.masthead else []
        editor = f"Edited by {_editor(edition)}." if _editor(edition) else ""
        shown = PageSection("The covers", [covers(writer, run)])
        listed = PageSection("The issues", [_issues(writer, reversed(run))])
        yield SitePage(
            addresses.zine(name),
            edition.zine_title,
            f"{edition.zine_title}. {summary}",
            # The current issue of a living zine must not lie under all its old covers.
            [PageSection("", masthead), *((shown, listed) if run[-1].is_scan else (listed, shown))],
            above=writer.to(addresses.FRONT, "Zines"),
            below=writer.join([editor, summary]),
        )


def _records_index(writer: PageWriter, run: list[Published]) -> SitePage:
    years = writer.choices("Years", (writer.issue(issue.edition.ref) for issue in run))
    return SitePage(
        addresses.zine(UNPLACED),
        writer.site_contents.zine_titles[UNPLACED],
        NEVER_PUBLISHED,
        [PageSection("", [years])],
        above=writer.to(addresses.REGISTER, "Games"),
        below=NEVER_PUBLISHED,
    )


def issue_summary(issue: Published) -> str:
    if issue.is_games_only:
        return "Its games only"
    parts = (part for part in issue.edition.parts if part.kind != "contents")
    titles = dict.fromkeys(part.title for part in parts if part.title)
    said = issue.edition.title or "; ".join(titles)
    return said or (f"A scan of {counted(issue.scan_pages, 'page')}" if issue.is_scan else "")


def _issues(writer: PageWriter, issues: Iterable[Published]) -> Table:
    rows = (
        Row(
            (
                writer.issue(i.edition.ref),
                i.edition.date,
                issue_summary(i),
                writer.join(_copies(writer, i)),
            )
        )
        for i in issues
    )
    return Table("flowing issues", columns("Issue", "Date", "Contents", "Copies"), tuple(rows))


def _copies(writer: PageWriter, issue: Published) -> Iterator[Phrase]:
    ref = issue.edition.ref
    if writer.site_contents.pdf_sizes[ref]:
        yield writer.to(addresses.issue_pdf(ref), "Scan" if issue.is_scan else "PDF")
    if issue.is_typeset:
        yield writer.to(addresses.issue_text(ref), "Text")


def _enclosures(writer: PageWriter, issue: Published) -> Iterator[Html]:
    for name in issue.enclosures:
        yield writer.to(addresses.enclosure(issue.edition.ref, name), f"Enclosed: {name} (PDF)")


def neighbours(writer: PageWriter, ref: IssueRef) -> Html:
    before, after = writer.site_contents.neighbours[ref]
    return writer.neighbours(before and writer.issue(before), after and writer.issue(after))


def surround(frame: Frame, issue: Published, neighbour_links: Html) -> Surround:
    ref, writer = issue.edition.ref, frame.writers[2]
    run = writer.to(addresses.zine(ref.zine), "All issues")
    copies = writer.choices("Copies", [run, *_copies(writer, issue), *_enclosures(writer, issue)])
    notice = IS_A_DRAFT if issue.is_draft else ""
    said = writer.tag("p", "games-only", _GAMES_ONLY) if issue.is_games_only else ""
    above = Html(copies + said + own_cover(writer, issue) + _corrections(writer, issue))
    return frame.surround(addresses.issue(ref), notice, above, neighbour_links)


def _corrections(writer: PageWriter, issue: Published) -> Html:
    corrections = [
        writer.join([game_link(game, short_name(game)), "in", writer.issue(ref)])
        for game, ref in writer.site_contents.later_corrections[issue.edition.ref]
    ]
    if not corrections:
        return Html("")
    return writer.tag("p", "corrected", "Corrected since:", writer.join(corrections, "; "))


def records_page(writer: PageWriter, issue: Published, neighbour_links: Html) -> SitePage:
    said = f"{NEVER_PUBLISHED} No such issue was published."
    return SitePage(
        addresses.issue(issue.edition.ref),
        issue.name,
        f"{issue.name}. {said}",
        [
            PageSection("", [_corrections(writer, issue)]),
            *(PageSection(part.title, part.blocks) for part in issue.edition.parts),
            PageSection("", [neighbour_links]),
        ],
        above=writer.to(addresses.zine(UNPLACED), writer.site_contents.zine_titles[UNPLACED]),
        below=said,
        draft_notice=FROM_DRAFTS if issue.is_draft else "",
    )


def scan_page(writer: PageWriter, issue: Published, neighbour_links: Html) -> SitePage:
    edition = issue.edition
    said = "This issue exists only as a scan of the printed copy."
    pdf = Html(own_cover(writer, issue) + writer.choices("Copies", _enclosures(writer, issue)))
    return SitePage(
        addresses.issue(edition.ref),
        f"{edition.name}, {edition.date}",
        f"{edition.name}, {edition.date}. {said}",
        [
            PageSection("", [Note(edition.notice), Note(said), pdf, _corrections(writer, issue)]),
            PageSection("", [neighbour_links]),
        ],
        above=writer.to(addresses.zine(edition.zine), edition.zine_title),
        heading=edition.name,
        below=writer.join([edition.title, edition.date], ", "),
        draft_notice=IS_A_DRAFT if issue.is_draft else "",
    )
