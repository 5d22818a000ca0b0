"""The catalogue of variants: searching it, and taking variants in."""

from flask import Blueprint, Response, render_template, request, url_for

from zinepress.actions.bank import accessions, holdings
from zinepress.actions.games import browsing
from zinepress.actions.games.recat import add_recat
from zinepress.actions.imports.importing import ImportSource
from zinepress.model.registry import CATEGORIES
from zinepress.workbench import sources
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.paging import asked_page
from zinepress.workbench.responses import untrusted_file_response
from zinepress.workbench.screens.imports.columns import asking_first
from zinepress.workbench.submissions import Done, noting_refusal, show_result, submission

routes = Blueprint("catalogue", __name__, url_prefix="/office/catalogue")
_FACTS = ("designer", "year", "source", "powers", "players", "centres", "sheets", "note")


@routes.get("")
def search() -> str:
    words, category, copy = (request.args.get(name, "") for name in ("q", "category", "copy"))
    found = browsing.FoundVariants(
        workspace(), words=words, category=category, copy=copy, page=asked_page()
    )
    return render_template("office/catalogue.html", found=found)


@routes.post("")
@submission
def add_recat_table() -> Done:
    return show_result("The Recat table", "office/recat.html", add_recat(workspace()))


@routes.get("/variants/<designator>")
def variant(designator: str) -> str:
    details = holdings.VariantDetails(workspace(), designator)
    return render_template("office/variant.html", details=details)


@routes.get("/variants/<designator>/<any(rules, map):role>")
def held_file(designator: str, role: str) -> Response:
    return untrusted_file_response(*holdings.held_file(workspace(), designator, role))


@routes.get("/receive")
def receive_form() -> str:
    number = request.args.get("number")
    known = holdings.VariantDetails(workspace(), number).variant if number else None
    return render_template("office/receive.html", known=known, categories=CATEGORIES)


@routes.post("/receive")
@submission
def receive() -> Done:
    form = request.form
    facts = {key: form.get(key, "") for key in _FACTS}
    facts["public"] = "true" if "public" in form else ""
    name, files = form["name"].strip(), {role: _upload(role) for role in ("rules", "map")}
    taken = accessions.receive(
        workspace(), form["number"], name, facts, files, replace="replace" in form
    )
    return show_result("Taken in", "office/received.html", taken)


@routes.get("/import")
def import_form() -> str:
    return render_template("office/import.html")


@routes.post("/import")
@submission
def try_spreadsheet() -> Done:
    source = sources.sent_source()
    address = url_for(".show_spreadsheet", key=sources.hold(source))
    return asking_first("catalogue", source, address) or Done(address, is_saved=False)


@routes.get("/import/<key>")
def show_spreadsheet(key: str) -> str:
    """Shows what a spreadsheet would add, and changes nothing."""
    source, outcome = sources.still_held(key), None
    with noting_refusal():
        outcome = accessions.import_catalogue(workspace(), source, dry_run=True)
    return render_template("office/tried.html", key=key, source=source, outcome=outcome)


@routes.post("/import/<key>")
@submission
def accept_spreadsheet(key: str) -> Done:
    added = accessions.import_catalogue(workspace(), sources.still_held(key))
    return Done(url_for(".search"), added.summary)


def _upload(field: str) -> ImportSource | None:
    upload = request.files.get(field)
    return ImportSource(upload.read(), upload.filename) if upload and upload.filename else None
