"""build."""

import click

from zinepress.actions.press import building
from zinepress.actions.problems import tally
from zinepress.cli.arguments import Parsed, issue_arguments
from zinepress.cli.invocation import Invocation, command

_MOST_LISTED = 20


@command("zinepress build\nzinepress build alpha-omega 19 --only pdf")
@issue_arguments(required=False)
@click.option(
    "--only",
    type=Parsed("KINDS", building.parse_media),
    multiple=True,
    help="Any of pdf,html,text.",
)
@click.option("--released", is_flag=True, help="Leave the drafts out, as for posting the archive.")
@click.option("--archival", is_flag=True, help="Make the PDFs as PDF/A.")
def build(
    invocation: Invocation,
    zine: str | None,
    number: str | None,
    only: tuple[tuple[str, ...], ...],
    released: bool,
    archival: bool,
) -> None:
    """Check the desk, then write its issues and archive to out/."""
    media = tuple(medium for medium in building.MEDIA if any(medium in one for one in only))
    request = building.Request(zine, number, media or building.MEDIA, released, archival)
    outcome = building.build(invocation.workspace, request)
    invocation.report_folded(outcome.problems)
    if outcome.problems:
        click.echo(f"\n{tally(outcome.problems)}", err=True)
    unlisted = len(outcome.outputs) - _MOST_LISTED
    if unlisted > 0:
        click.echo(f"({unlisted} more)")
    for file in outcome.outputs[-_MOST_LISTED:]:
        click.echo(file)
    if not outcome.succeeded:
        click.echo("Whatever an error blocks was left as it was last built.", err=True)
        raise click.exceptions.Exit(1)
