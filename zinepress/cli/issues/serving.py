"""open and serve."""

import threading
import time
from contextlib import suppress

import click

from zinepress.cli.arguments import issue_arguments
from zinepress.cli.invocation import Invocation, command
from zinepress.cli.report import problems_json, tally

_PROOF_PORT = 8019
_WORKBENCH_PORT = 8020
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
    from zinepress.actions.issues.proofs import ProofRequest, start_proofs
    from zinepress.workbench.proof_routes import proof_blueprint
    from zinepress.workbench.server import create_app, start_server

    live_proof = start_proofs(workspace, ProofRequest(zine, number))
    routes = proof_blueprint(
        lambda: live_proof, lambda problems: problems_json(problems, invocation.root)
    )
    url = start_server(port, _PROOF_PORT, lambda port: create_app(port, routes))
    try:
        click.echo(f"Proofs are at {url} (Ctrl-C stops)")
        if opens:
            click.launch(url)
        for state in live_proof.watch(threading.Event()):
            name = f"{state.proof.name}: " if state.proof and not state.is_stale else ""
            invocation.report([problem for problem in state.problems if not problem.file])
            click.echo(name + tally(state.problems), err=True)
    except KeyboardInterrupt:
        # Or out/print/ could be left a save behind the proof that he last saw.
        live_proof.finish()
