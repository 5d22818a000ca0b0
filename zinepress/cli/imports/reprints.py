"""The import-reprint command."""

from pathlib import Path
from typing import Any, BinaryIO

import click

from zinepress.cli.arguments import Parsed, lists
from zinepress.cli.invocation import Invocation, command, json_option
from zinepress.model.rating_lists import parse_through


@command(
    'zinepress import-reprint - top-fifty --source "Theme and Variations 1" --preview\n'
    'zinepress import-reprint table.xlsx old-list --source "My Zine 12" --continue vprs',
    name="import-reprint",
)
@click.argument("file", type=click.File("rb"))
@click.argument("name")
@click.option("--source", required=True, help="Where the table was first printed.")
@click.option("--like", metavar="LIST", shell_complete=lists, help="Use this list's boards.")
@click.option(
    "--continue",
    "continued_by",
    metavar="LIST",
    shell_complete=lists,
    help="Start this list from it.",
)
@click.option(
    "--through",
    type=Parsed("ZINE/N", parse_through),
    help="The last issue whose games it holds, or none.",
)
@click.option("--replace", is_flag=True, help="Overwrite a different reprint of that name.")
@click.option("--preview", is_flag=True, help="Show it, and write nothing.")
@json_option
def import_reprint(invocation: Invocation, file: BinaryIO, **asked: Any) -> None:
    """Keep a printed rating list, to reprint or continue it.

    FILE is a spreadsheet or a text, or - for a paste. It becomes ratings/reprints/NAME.yaml.
    """
    from zinepress.actions.imports.importing import LARGEST_IMPORT, ImportSource
    from zinepress.actions.imports.reprints import ImportReprintRequest, import_reprint

    path = Path(getattr(file, "name", ""))
    called = str(path.absolute()) if path.is_file() else "(paste)"
    table = ImportSource(file.read(LARGEST_IMPORT + 1), called)
    result = import_reprint(invocation.workspace, ImportReprintRequest(table, **asked))
    invocation.show(result)
    if not invocation.wants_json:
        invocation.report(result.warnings)
