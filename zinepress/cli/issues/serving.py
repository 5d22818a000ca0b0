"""open and serve."""

import time
from contextlib import suppress

import click

from zinepress.actions.problems import problems_json, tally
from zinepress.cli.arguments import issue_arguments
from zinepress.cli.invocation import Invocation, command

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
    with OpenDesk(invocation.named) as desk, suppress(KeyboardInterrupt):
        url = start_server(port, _WORKBENCH_PORT, lambda port: workbench_app(port, desk, key))
        address = keyed_address(url, key)
        click.echo(f"The workbench is at {address}")
        click.echo("Leave this window open while you work. Ctrl-C stops it.")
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
        suppress(KeyboardInterrupt),
    ):
        proofs = desk.proofs
        url = start_server(port, _PROOF_PORT, lambda port: create_app(port, desk, routes))
        click.echo(f"Proofs are at {url} (Ctrl-C stops)")
        if opens:
            click.launch(url)
        # With no page open, out/print/ is renewed all the same.
        while True:
            state = proofs.renewed(asked).state
            if state.version != told and not proofs.is_setting:
                told = state.version
                name = f"{state.proof.name}: " if state.proof and not state.is_stale else ""
                invocation.report([problem for problem in state.problems if not problem.file])
                click.echo(name + tally(state.problems), err=True)
            time.sleep(_SECONDS_BETWEEN_LOOKS)
