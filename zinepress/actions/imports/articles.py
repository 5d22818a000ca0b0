"""Bringing a contribution into a draft, or a rich paste into a prose field."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from zinepress.actions.editing.attachments import put_pdf, put_picture
from zinepress.actions.imports.importing import ImportSource
from zinepress.actions.issues.drafts import draft
from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.entry_edits import EntryEdits
from zinepress.desk.picture_lookup import picture_suffix
from zinepress.files.media.finished_pages import page_words
from zinepress.importers.articles import contribution
from zinepress.importers.articles.reading import Article as Article
from zinepress.importers.articles.reading import Wishes as Wishes
from zinepress.importers.articles.reading import (
    attached_articles,
    read_article,
    read_paste,
    title_from_name,
)
from zinepress.issues.edition.blocks import Block, Note
from zinepress.model.phrases import Phrase
from zinepress.model.problems import REAL_NAME, SECRET_PLAYER, Place, Problem, Refusal, refusal
from zinepress.model.sections import IssueRef

LARGEST_ARTICLE = contribution.LARGEST_ARTICLE


class Arrival(NamedTuple):
    """A file to bring in. `sender` is of the mail that it was attached to."""

    source: ImportSource
    sender: contribution.Sender | None = None
    faults: Sequence[Problem] = ()
    """Why it is known already that it cannot be read."""


class AddedArticles(NamedTuple):
    articles: list[Article]
    warnings: list[Problem]
    first_place: int
    """Of the section that has the first of them."""

    def as_json(self) -> dict[str, object]:
        keys = ("title", "by", "left_out", "may_leave_out")
        return {"articles": [{key: getattr(one, key) for key in keys} for one in self.articles]}

    def blocks(self) -> Iterator[Block]:
        for one in self.articles:
            yield Note(f"Added {one.title}{one.by and ', by '}{one.by}.")
            yield from (Note(f"Left out: {what}.") for what in one.left_out)


def arrivals(sources: Sequence[ImportSource]) -> list[Arrival]:
    """Returns the files, and after each mail its attached articles, or those alone."""
    found = []
    for source in sources:
        attached = []
        try:
            attached = attached_articles(*source)
            if not attached or read_article(*source, Wishes(), lambda _: "picture").prose:
                found.append(Arrival(source))
        except Refusal as refused:
            found.append(Arrival(source, faults=refused.problems))
        found += [Arrival(ImportSource(data, name), sender) for name, data, sender in attached]
    return found


def preview_article(
    workspace: Workspace, ref: IssueRef, arrival: Arrival
) -> tuple[Article | None, Sequence[Problem]]:
    """Returns the article, or why it cannot be had. That is no bar to those that came with it."""
    edit = workspace.trying()
    try:
        return _read(edit, ref, arrival, Wishes()), ()
    except Refusal as refused:
        return None, [problem.without_place() for problem in refused.problems]


def import_articles(
    workspace: Workspace, ref: IssueRef, asked: Sequence[tuple[Arrival, Wishes]]
) -> AddedArticles:
    """Adds all the files to the end of a draft, or none. The gate's errors can be mended there."""
    if not asked:
        raise BadRequest("Choose something to add.")
    with workspace.editing("", may_add_errors=(REAL_NAME, SECRET_PLAYER)) as edit:
        draft(edit.project.desk, ref)
        manifest, articles = EntryEdits(edit.read(ref.manifest), ref.manifest), []
        sections = list(manifest.sections())
        known = [
            one.get("text") or one.get("pages") for one in (*sections, *manifest.entries("letters"))
        ]
        texts = {getattr(text, "text", "").strip() for text in known}
        for arrival, wishes in asked:
            article, place = _read(edit, ref, arrival, wishes), Place(arrival.source.name)
            if (article.pages or article.prose.strip()) in texts:
                message = Phrase("This is in {} already. Edit it there.").format(ref)
                raise refusal("exists", message, place)
            texts.add(article.pages or article.prose.strip())
            if article.pages or not wishes.is_letter:
                by = {"by": article.by} if article.by else {}
                body = {"pages": article.pages} if article.pages else {"text": f"{article.prose}\n"}
                manifest.add_section({"title": article.title, **by, **body})
            elif article.by:
                manifest.add("letters", [{"from": article.by, "text": f"{article.prose}\n"}])
                article = article._replace(title="a letter")
            else:
                raise refusal("missing-key", "This does not say who wrote it. Give a name.", place)
            articles.append(article)
        edit.summary = Phrase("Add {} to {}").format(" and ".join(a.title for a in articles), ref)
        edit.write(ref.manifest, manifest.encode())
        warnings = [warning for one in articles for warning in one.warnings]
        letters = [
            n for n, one in enumerate(sections) if one.get("letters") and asked[0][1].is_letter
        ]
        first_place = max(letters, default=len(sections))
        return AddedArticles(articles, warnings + edit.added_problems(), first_place)


def pasted_prose(
    workspace: Workspace, *, html: str, rtf: str, beside: str
) -> tuple[str, list[str]]:
    """Returns a paste as prose, and what was left out. Its notes follow those `beside` it."""
    last_note = max(map(int, re.findall(r"\[\^([0-9]{1,4})\]", beside)), default=0)
    with workspace.editing("Add the pictures of a paste", may_add_errors=True) as edit:
        return read_paste(html, rtf, partial(_keep, edit, "pasted"), last_note + 1)


def _read(edit: Edit, ref: IssueRef, arrival: Arrival, wishes: Wishes) -> Article:
    if arrival.faults:
        raise Refusal(*arrival.faults)
    data, file = arrival.source
    if data.startswith(b"%PDF-") or file.lower().endswith(".pdf"):
        name, title = put_pdf(edit, ref.manifest, file, data), wishes.title or title_from_name(file)
        words = "\n\n".join(page_words(file, data, Place(file)))
        return Article(title, wishes.by, words, [], [], (), name)
    # A picture's name is published, and a saved mail's often has the sender's address in it.
    keep = partial(_keep, edit, f"{ref.zine}-{ref.number}-picture")
    article = read_article(*arrival.source, wishes, keep, arrival.sender)
    if not article.prose.strip():
        message = "This has no words or pictures that can be brought in. Ask for it again."
        raise refusal("unreadable", message, Place(arrival.source.name))
    return article


def _keep(edit: Edit, stem: str, picture: bytes) -> str:
    return put_picture(edit, stem + picture_suffix(picture), picture)
