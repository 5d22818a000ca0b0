"""init, new, discard, check, release, reopen, open and serve."""

import time
from contextlib import suppress
from pathlib import Path

import click

from zinepress.actions.problems import problems_json, tally
from zinepress.cli.arguments import Parsed, issue_arguments, zines
from zinepress.cli.invocation import Invocation, command, exit_if_errors, json_option
from zinepress.cli.terminal import echo, no_status
from zinepress.model.dates import IssueDate, parse_cover_date
from zinepress.model.sections import IssueRef


@command("zinepress init my-desk")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def init(invocation: Invocation, folder: Path) -> None:
    """Make a small working desk."""
    from zinepress.actions.desk.setting_up import init

    init(folder)
    echo(f"Made a desk in {folder}. Go there, and run: zinepress build")


@command('zinepress new alpha-omega\nzinepress new alpha-omega 20 --date "October 1989"')
@click.argument("zine", shell_complete=zines)
@click.argument("number", metavar="[N]", required=False)
@click.option("--date", type=Parsed("DATE", parse_cover_date), help="By default this month.")
def new(invocation: Invocation, zine: str, number: str | None, date: IssueDate | None) -> None:
    """Start the draft of a zine's next issue."""
    from zinepress.actions.issues.drafts import new_draft

    echo(new_draft(invocation.workspace, zine, number=number, dated=date).manifest)


@command("zinepress discard alpha-omega 20")
@issue_arguments()
def discard(invocation: Invocation, zine: str, number: str) -> None:
    """Take a draft out of the desk. It can be restored.

    Its Markdown and pictures stay, and the numbers that it gave are never given again.
    """
    from zinepress.actions.issues.drafts import discard

    ref = IssueRef(zine, number)
    invocation.report(discard(invocation.workspace, ref))
    echo(f"Discarded {ref}. To restore it, find it with: zinepress history {ref.manifest}")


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
        echo(f"Released {one}. Its edition is stored in {one.edition_file}.")
    if released.was_released:
        echo(f"{ref} was released already.")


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
    echo(f"{ref} is a draft again. The edition as it was released is kept in {kept}.")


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
        invocation.answer_with(problems)
    else:
        if problems:
            report = invocation.report if list_all or code else invocation.report_folded
            report(problems, err=False)
            echo()
        echo(tally(found))
        if code and has_warnings:
            echo(f"Of the code {code}: {sum(not p.is_error for p in problems)}.")
        if has_warnings:
            echo("To let a warning pass, add waive: [its code] to the entry.")
    exit_if_errors(found)


_PROOF_PORT = 8019
_WORKBENCH_PORT = 8020
_SECONDS_BETWEEN_LOOKS = 0.1
_PORT = click.IntRange(0, 65535)


@command("zinepress open\nzinepress -C my-desk open", name="open")
@click.option("--port", type=_PORT, help=f"By default {_WORKBENCH_PORT}, if free.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def open_(invocation: Invocation, port: int | None, no_browser: bool) -> None:
    """Do the whole job in your browser.

    In a folder with no desk, it offers to make one.
    """
    from zinepress.workbench.access import keyed_address, new_key
    from zinepress.workbench.app import workbench_app
    from zinepress.workbench.open_desk import OpenDesk
    from zinepress.workbench.server import start_server

    key = new_key()
    with OpenDesk(invocation.named) as desk, no_status(), suppress(KeyboardInterrupt):
        url = start_server(port, _WORKBENCH_PORT, lambda port: workbench_app(port, desk, key))
        desk.read_ahead()
        address = keyed_address(url, key)
        echo(f"The workbench is at {address}")
        echo("Leave this window open while you work. Ctrl-C stops it.")
        if not no_browser:
            click.launch(address)
        # Windows cannot interrupt a wait that has no end.
        while True:
            time.sleep(1)


@command("zinepress serve\nzinepress serve alpha-omega 20 --open")
@issue_arguments(required=False)
@click.option("--port", type=_PORT, help=f"By default {_PROOF_PORT}, if free.")
@click.option("--open", "opens", is_flag=True, help="Open the proof in your browser.")
def serve(
    invocation: Invocation, zine: str | None, number: str | None, port: int | None, opens: bool
) -> None:
    """Show a live proof in the browser, renewed at every save.

    With no issue named, it follows whichever you saved last.
    """
    workspace = invocation.workspace
    workspace.workers.open(1)
    from zinepress.actions.issues.proofs import ProofRequest
    from zinepress.workbench.open_desk import OpenDesk
    from zinepress.workbench.proof_routes import proof_blueprint
    from zinepress.workbench.server import create_app, start_server

    asked, told = ProofRequest(zine, number), 0
    routes = proof_blueprint(lambda: asked, lambda found: problems_json(found, invocation.root))
    with (
        OpenDesk(invocation.named, lambda *_, **__: workspace) as desk,
        no_status(),
        suppress(KeyboardInterrupt),
    ):
        proofs = desk.proofs
        url = start_server(port, _PROOF_PORT, lambda port: create_app(port, desk, routes))
        echo(f"Proofs are at {url} (Ctrl-C stops)")
        if opens:
            click.launch(url)
        # With no page open, out/print/ is renewed all the same.
        while True:
            state = proofs.renewed(asked).state
            if state.version != told and not proofs.is_setting:
                told = state.version
                name = f"{state.proof.name}: " if state.proof and not state.is_stale else ""
                invocation.report([problem for problem in state.problems if not problem.file])
                echo(name + tally(state.problems), err=True)
            time.sleep(_SECONDS_BETWEEN_LOOKS)
