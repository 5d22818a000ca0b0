"""import-scans."""

import sys
from pathlib import Path

import click

from zinepress.actions.json_answers import picked
from zinepress.actions.workspace import BadRequest
from zinepress.cli.arguments import zines
from zinepress.cli.invocation import Invocation, command, exit_if_errors, json_option
from zinepress.cli.terminal import echo, says_yes


@command(
    "zinepress import-scans ~/scans --zine my-zine\n"
    'zinepress import-scans ~/scans --zine my-zine --set last.pdf 40 "May 1991"',
    "import-scans",
)
@click.argument(
    "folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--zine", required=True, shell_complete=zines, help="Whose issues they are.")
@click.option(
    "--set", "given", nargs=3, multiple=True, metavar="FILE N DATE", help="Number and date a file."
)
@click.option("--date", default="", help="The date of each file whose name has none.")
@click.option("--skip", multiple=True, metavar="FILE", help="Leave a file out.")
@click.option("--drafts", is_flag=True, help="Do not release them yet.")
@click.option("--dry-run", is_flag=True, help="Only show the table.")
@click.option("--yes", is_flag=True, help="Do not ask whether the table is right.")
@json_option
def import_scans(
    invocation: Invocation,
    folder: Path | None,
    zine: str,
    given: tuple[tuple[str, str, str], ...],
    date: str,
    skip: tuple[str, ...],
    drafts: bool,
    dry_run: bool,
    yes: bool,
) -> None:
    """Make a back issue of each PDF or TIFF, read its words, and release them together.

    Numbers and dates come from the files' names. With no FOLDER, it takes only what is in the
    zine's own. If it is stopped, run it again.
    """
    from zinepress.actions.imports import scans

    box = scans.files_in(folder) if folder else {}
    typed = {name: (number, day) for name, number, day in given} | dict.fromkeys(skip)
    plan = scans.plan_scans(invocation.workspace, zine, box, typed, date)
    for name in typed.keys() - {scan.name for scan in plan.scans}:
        raise BadRequest(f"There is no scan {name}. Name it as the table of --dry-run does.")
    if not invocation.wants_json:
        for scan in plan.scans:
            echo(f"{scan.number or '?':>6}  {scan.date or '?':20} {scan.state:9} {scan.name}")
        for name in plan.passed_over:
            echo(f"Neither PDF nor TIFF: {name}")
        if plan.faults:
            echo("To mend the table, use --set, --date or --skip, or rename the files.")
    result = scans.ScansResult([], [], [], plan.faults)
    if not (dry_run or plan.faults):
        if plan.scans and not yes and sys.stdin.isatty():
            says_yes("Is this right?")
        result = scans.import_scans(invocation.workspace, zine, box, plan, as_drafts=drafts)
        echo(result.summary, err=invocation.wants_json)
    if invocation.wants_json:
        rows = [picked(scan, "name", "number", "date", "state") for scan in plan.scans]
        answer = {"scans": rows, **picked(result, "added", "read", "released")}
        invocation.answer_with(result.problems, answer)
    else:
        invocation.report_folded(result.problems)
    exit_if_errors(result.problems)
