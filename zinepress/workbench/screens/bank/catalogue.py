"""The catalogue of variants: searching it, and taking variants in."""

from typing import NamedTuple

from flask import Blueprint, Response, render_template, request, url_for

from zinepress.actions.bank import accessions, holdings
from zinepress.actions.games import browsing
from zinepress.actions.games.recat import add_recat
from zinepress.actions.imports.importing import ImportSource
from zinepress.actions.workspace import BadRequest
from zinepress.model.registry import CATEGORIES
from zinepress.workbench.open_desk import open_desk, workspace
from zinepress.workbench.paging import asked_page
from zinepress.workbench.responses import untrusted_file_response
from zinepress.workbench.submissions import Done, show_result, submission

routes = Blueprint("catalogue", __name__, url_prefix="/office/catalogue")
_FACTS = ("designer", "year", "source", "powers", "players", "centres", "sheets", "note")


@routes.get("")
def search() -> str:
    """Lists the catalogue's variants."""
    words, category, copy = (request.args.get(name, "") for name in ("q", "category", "copy"))
    found = browsing.search_catalogue(
        workspace(), words=words, category=category, copy=copy, page=asked_page()
    )
    return render_template("office/catalogue.html", found=found)


@routes.post("")
@submission
def add_recat_table() -> Done:
    """Adds the usual table of old designators."""
    return show_result("The Recat table", "office/recat.html", add_recat(workspace()))


@routes.get("/variants/<designator>")
def variant(designator: str) -> str:
    """Shows all that is known of a variant."""
    details = holdings.variant_details(workspace(), designator)
    return render_template("office/variant.html", details=details)


@routes.get("/variants/<designator>/<any(rules, map):role>")
def held_file(designator: str, role: str) -> Response:
    """Shows a variant's rules or map."""
    return untrusted_file_response(*holdings.held_file(workspace(), designator, role))


@routes.get("/receive")
def receive_form() -> str:
    """Asks what has come in: a new variant, or more of one that is listed."""
    number = request.args.get("number")
    known = holdings.variant_details(workspace(), number).variant if number else None
    return render_template("office/receive.html", known=known, categories=CATEGORIES)


@routes.post("/receive")
@submission
def receive() -> Done:
    """Takes a variant into the catalogue, and its files into the bank."""
    form = request.form
    facts = {key: form.get(key, "") for key in _FACTS}
    facts["public"] = "true" if "public" in form else ""
    name, files = form["name"].strip(), {role: _upload(role) for role in ("rules", "map")}
    taken = accessions.receive(
        workspace(), form["number"], name, facts, files, replace="replace" in form
    )
    return show_result("Taken in", "office/received.html", taken)


class TriedSpreadsheet(NamedTuple):
    """An upload, which is kept until the editor accepts it, and what it would add."""

    source: ImportSource
    outcome: accessions.AccessionsResult


@routes.get("/import")
def import_form() -> str:
    """Asks for a spreadsheet of variants."""
    return render_template("office/import.html")


@routes.post("/import")
@submission
def try_spreadsheet() -> Done:
    """Shows what a spreadsheet would add, and changes nothing."""
    source = _upload("file")
    if source is None:
        raise BadRequest("Choose the spreadsheet first.")
    tried = TriedSpreadsheet(source, accessions.import_catalogue(workspace(), source, dry_run=True))
    return show_result(source.file_name, "office/tried.html", tried)


@routes.post("/import/<job_id>")
@submission
def accept_spreadsheet(job_id: str) -> Done:
    """Adds the variants of the spreadsheet that was tried."""
    tried = open_desk().jobs.result(job_id, TriedSpreadsheet)
    added = accessions.import_catalogue(workspace(), tried.source)
    return Done(url_for(".search"), added.summary)


def _upload(field: str) -> ImportSource | None:
    upload = request.files.get(field)
    return ImportSource(upload.read(), upload.filename) if upload and upload.filename else None
