"""check."""

import click

from zinepress.actions.problems import problems_json, tally
from zinepress.cli.invocation import Invocation, command, json_option


@command("zinepress check\nzinepress check --code near-name")
@click.option("--all", "list_all", is_flag=True, help="List every warning.")
@click.option("--code", metavar="CODE", help="List every warning of this code, and no others.")
@json_option
def check(invocation: Invocation, list_all: bool, code: str | None) -> None:
    """List every mistake in the desk, and how to mend it.

    Many warnings of one kind are folded into a count with a few examples.
    """
    from zinepress.actions.issues.checking import check, of_code

    found = check(invocation.workspace)
    problems = of_code(found, code) if code else found
    has_warnings = not all(problem.is_error for problem in found)
    if invocation.wants_json:
        invocation.answer(problems_json(problems, invocation.root))
    else:
        if problems:
            report = invocation.report if list_all or code else invocation.report_folded
            report(problems, err=False)
            click.echo()
        click.echo(tally(found))
        if code and has_warnings:
            click.echo(f"Of the code {code}: {sum(not p.is_error for p in problems)}.")
        if has_warnings:
            click.echo("To let a warning pass, add waive: [its code] to the entry.")
    if any(problem.is_error for problem in found):
        raise click.exceptions.Exit(1)
