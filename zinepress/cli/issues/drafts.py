"""init, new, discard, release and reopen."""

from pathlib import Path

import click

from zinepress.cli.arguments import Parsed, issue_arguments, zines
from zinepress.cli.invocation import Invocation, command
from zinepress.model.dates import IssueDate, parse_cover_date
from zinepress.model.sections import IssueRef


@command("zinepress init my-desk")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def init(invocation: Invocation, folder: Path) -> None:
    """Make a small working desk."""
    from zinepress.actions.desk.new_desk import init

    init(folder)
    click.echo(f"Made a desk in {folder}. Go there, and run: zinepress build")


@command('zinepress new alpha-omega\nzinepress new alpha-omega 20 --date "October 1989"')
@click.argument("zine", shell_complete=zines)
@click.argument("number", metavar="[N]", required=False)
@click.option("--date", type=Parsed("DATE", parse_cover_date), help="By default this month.")
def new(invocation: Invocation, zine: str, number: str | None, date: IssueDate | None) -> None:
    """Start the draft of a zine's next issue."""
    from zinepress.actions.issues.drafts import new_draft

    click.echo(new_draft(invocation.workspace, zine, number=number, dated=date).manifest)


@command("zinepress discard alpha-omega 20")
@issue_arguments()
def discard(invocation: Invocation, zine: str, number: str) -> None:
    """Take a draft out of the desk. It can be restored.

    Its Markdown and pictures stay, and the numbers that it gave are never given again.
    """
    from zinepress.actions.issues.drafts import discard

    ref = IssueRef(zine, number)
    invocation.report(discard(invocation.workspace, ref))
    click.echo(f"Discarded {ref}. To restore it, find it with: zinepress history {ref.manifest}")


@command("zinepress release alpha-omega 19\nzinepress release alpha-omega 19 --with-earlier")
@issue_arguments()
@click.option("--with-earlier", is_flag=True, help="Release every zine's earlier drafts too.")
def release(invocation: Invocation, zine: str, number: str, with_earlier: bool) -> None:
    """Freeze an issue as published.

    From then on it rebuilds as it was printed, and a mistake in it is mended by a correction
    in a later issue.
    """
    from zinepress.actions.press.releases import release

    ref = IssueRef(zine, number)
    released = release(invocation.workspace, ref, with_earlier=with_earlier)
    invocation.report(released.warnings)
    for one in released.issues:
        click.echo(f"Released {one}. Its edition is stored in {one.edition_file}.")
    if released.was_released:
        click.echo(f"{ref} was released already.")


@command("zinepress reopen alpha-omega 19")
@issue_arguments()
def reopen(invocation: Invocation, zine: str, number: str) -> None:
    """Make a released issue a draft again.

    If readers already have it, print a correction instead.
    """
    from zinepress.actions.press.releases import reopen

    ref = IssueRef(zine, number)
    kept, warnings = reopen(invocation.workspace, ref)
    invocation.report(warnings)
    click.echo(f"{ref} is a draft again. The edition as it was released is kept in {kept}.")
