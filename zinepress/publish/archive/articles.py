"""The index of articles, and the list of what one person wrote."""

from collections.abc import Iterable

from zinepress.issues.edition.blocks import Row, Table, columns, joined
from zinepress.issues.edition.words import counted
from zinepress.model.names import fold, unaccented
from zinepress.publish.archive import addresses
from zinepress.publish.archive.bylines import Headed, linked
from zinepress.publish.archive.page_writer import PageWriter
from zinepress.publish.archive.site_pages import PageSection, SitePage


def articles_page(writer: PageWriter) -> SitePage:
    contents = writer.site_contents
    articles = sorted(contents.articles, key=_by_title)
    authors = (
        writer.to(addresses.player(name), name)
        for name, person in contents.people.items()
        if person.articles
    )
    said = f"{counted(len(articles), 'article')} in the typeset issues."
    return SitePage(
        addresses.ARTICLES,
        "Articles",
        said,
        [
            PageSection("By author", [writer.choices("Authors", authors)]),
            PageSection("By title", [writings(writer, articles)]),
        ],
        below=said,
        draft_notice=contents.draft_notice((), (one.issue for one in articles)),
    )


def _by_title(article: Headed) -> list[str]:
    words = unaccented(fold(article.title)).lstrip("\"“'([").split()
    return words[1:] if words[1:] and words[0] in ("a", "an", "the") else words


def writings(writer: PageWriter, sections: Iterable[Headed], *, has_authors: bool = True) -> Table:
    contents, rows = writer.site_contents, []
    for one in sections:
        title = writer.to(one.address, one.title)
        by = [joined(linked(one.by, contents.view))] if has_authors else []
        date = contents.issues[one.issue].edition.date
        rows.append(Row((title, *by, writer.issue(one.issue), date)))
    heads = columns("Title", *(["Author"] if has_authors else []), "Issue", "Date")
    return Table("flowing articles", heads, tuple(rows))
