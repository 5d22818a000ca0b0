"""import-article."""

from typing import BinaryIO

import click

from zinepress.cli.invocation import Invocation, command, json_option
from zinepress.cli.terminal import echo
from zinepress.model.sections import IssueRef

_OFFERS = {"quoted": "the text that it quotes", "signature": "its signature"}


@command(
    "zinepress import-article openings.docx --into alpha-omega 20\n"
    "zinepress import-article reply.eml --into alpha-omega 20 --letter --leave-out quoted",
    name="import-article",
)
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.File("rb"))
@click.option("--into", nargs=2, required=True, metavar="ZINE N", help="The draft to add it to.")
@click.option("--title", default="", help="Its title, in place of the file's own.")
@click.option("--by", metavar="NAME", help='Its author, in place of the file\'s own. "" is none.')
@click.option("--letter", is_flag=True, help="Add it to the letters.")
@click.option(
    "--leave-out",
    type=click.Choice(list(_OFFERS)),
    multiple=True,
    help="Leave out a mail's quoted text or signature.",
)
@json_option
def import_article(
    invocation: Invocation,
    files: tuple[BinaryIO, ...],
    into: tuple[str, str],
    title: str,
    by: str | None,
    letter: bool,
    leave_out: tuple[str, ...],
) -> None:
    """Add a .docx, .eml, .html, .txt or .pdf file to a draft, with its pictures."""
    from zinepress.actions.imports import articles
    from zinepress.actions.imports.importing import ImportSource

    limit = articles.LARGEST_ARTICLE + 1
    sources = [ImportSource(file.read(limit), getattr(file, "name", "")) for file in files]
    arrivals = articles.arrivals(sources)
    if title and (letter or len(files) > 1):
        raise click.UsageError("--title is for one file that is not a letter.")
    wishes = articles.Wishes(title, by or "", letter, leave_out, is_unsigned=by == "")
    asked = [(arrival, wishes) for arrival in arrivals]
    added = articles.import_articles(invocation.workspace, IssueRef(*into), asked)
    invocation.show_with_warnings(added)
    for what, words in _OFFERS.items():
        if what not in leave_out and any(what in one.may_leave_out for one in added.articles):
            offer = f"This came with {words}. Delete that, or restore and add --leave-out {what}."
            echo(offer, err=True)
