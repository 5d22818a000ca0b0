"""receive, import-catalogue and order."""

from pathlib import Path
from typing import Any

import click

from zinepress.cli.arguments import FILE, column_option
from zinepress.cli.invocation import Invocation, command, json_option
from zinepress.cli.readers import on_option


@command(
    'zinepress receive hn "Waterloo" --designer "A. Designer" --rules rules.md --map map.png\n'
    "zinepress receive hn03 --rules scan.pdf"
)
@click.argument("number")
@click.argument("name", default="")
@click.option("--rules", type=FILE, help="Its rules, as Markdown or a PDF.")
@click.option("--map", "map_file", type=FILE, help="Its map, as a picture or a PDF.")
@click.option("--designer", default="", help="Who designed it.")
@click.option("--year", default="", help="The year in which it was first published.")
@click.option("--source", default="", help="Where it was published.")
@click.option("--powers", default="", help="Its powers, with commas between; or regular.")
@click.option("--players", default="", help="How many play, if not one for each power.")
@click.option("--centres", default="", help="How many supply centres it has.")
@click.option("--sheets", default="", help="The sheets in a copy, if not those of its files.")
@click.option("--note", default="", help="A remark for its page in the archive.")
@click.option("--public", flag_value="true", default="", help="The archive may post its files.")
@click.option("--replace", is_flag=True, help="Use these files instead of those that it has.")
@click.option("--dry-run", is_flag=True, help="Show its number, and change nothing.")
@json_option
def receive(
    invocation: Invocation,
    number: str,
    name: str,
    rules: Path | None,
    map_file: Path | None,
    replace: bool,
    dry_run: bool,
    **facts: str,
) -> None:
    """Take a variant into the bank, and give it its number.

    NUMBER is a sub-category's two letters, for its next number, or else a whole number.
    """
    from zinepress.actions.bank import accessions

    files = {"rules": rules, "map": map_file}
    taken = accessions.receive(
        invocation.workspace, number, name, facts, files, replace=replace, dry_run=dry_run
    )
    invocation.show_with_warnings(taken)


@command("zinepress import-catalogue variants.xlsx --dry-run", "import-catalogue")
@click.argument("file", type=FILE)
@click.option("--dry-run", is_flag=True, help="Show what would be added, and change nothing.")
@column_option
@json_option
def import_catalogue(invocation: Invocation, file: Path, **asked: Any) -> None:
    """Add the variants of a spreadsheet to the catalogue."""
    from zinepress.actions.bank import accessions

    taken = accessions.import_catalogue(invocation.workspace, file, **asked)
    invocation.show_with_warnings(taken)


@command(
    'zinepress order "Reader One" hn03 ts19\n'
    'zinepress order "A. Buyer" hn03 --cash --address "9 Example Road, Exampletown NJ 07001"'
)
@click.argument("reader")
@click.argument("variants", metavar="DESIGNATOR...", nargs=-1, required=True)
@click.option(
    "--address", multiple=True, help="Where it goes, if the subscriber list does not say."
)
@click.option("--cash", is_flag=True, help="The money came with the order.")
@click.option("--free", is_flag=True, help="Charge nothing, as for another bank.")
@click.option("--again", is_flag=True, help="It is a new order, though he has had the same before.")
@click.option("--dry-run", is_flag=True, help="Show the price, and write nothing.")
@on_option
@json_option
def order(invocation: Invocation, reader: str, **asked: Any) -> None:
    """Make the copies that someone has ordered, and charge him once."""
    from zinepress.actions.bank import orders

    request = orders.OrderRequest(reader, **asked)
    invocation.show_with_warnings(orders.order(invocation.workspace, request))
