"""The readers: their list, who is running out, and changing one row of it."""

from urllib.parse import unquote

from flask import Blueprint, render_template, request, url_for

from zinepress.actions.imports.importing import ImportSource
from zinepress.actions.paging import page_of
from zinepress.actions.readers.reader_edits import (
    save_reader,
    stop_reader,
    take_in_list,
)
from zinepress.actions.readers.readership import Prices, ReaderForm, Readership
from zinepress.model.countries import all_countries
from zinepress.workbench import sources
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.paging import asked_page
from zinepress.workbench.screens.imports.columns import held_grids
from zinepress.workbench.submissions import Done, asking, opened_fields, submission

routes = Blueprint("readers", __name__, url_prefix="/readers")
_CELL = "cell."
"""A field's name is this and then its column's head, quoted as in an address."""


@routes.get("/")
def index() -> str:
    readers = Readership(workspace())
    page = page_of(readers.matching(request.args.get("q", "")), asked_page())
    return render_template("readers/index.html", readers=readers, page=page)


@routes.get("/list/<key>")
def show_list(key: str) -> str:
    return render_template("columns.html", kind="readers", key=key, takes_in=True, back=None)


@routes.post("/", defaults={"key": ""})
@routes.post("/list/<key>")
@submission
def take_in(key: str) -> Done:
    """Takes in the list that the editor has kept until now, once it is sure of its columns."""
    source = (
        sources.still_held(key) if key else ImportSource(request.files["list"].read(), "your list")
    )
    if not key and any(grid.unsure for grid in held_grids("readers", sources.hold(source))):
        return Done(url_for(".show_list", key=sources.hold(source)), is_saved=False)
    take_in_list(workspace(), source.data)
    return Done(
        url_for(".index"), "Your list has been copied to the desk. Keep that copy from now on."
    )


@routes.get("/running-out")
def running_out() -> str:
    readers = Readership(workspace())
    page = page_of(readers.running_out(), asked_page())
    return render_template("readers/running-out.html", readers=readers, page=page)


@routes.get("/new", defaults={"line": 0})
@routes.get("/line/<int:line>")
def edit(line: int) -> str:
    form = ReaderForm(workspace(), line)
    return render_template(
        "readers/reader.html", form=form, line=line, prefix=_CELL, countries=all_countries()
    )


@routes.post("/new", defaults={"line": 0})
@routes.post("/line/<int:line>")
@submission
def save(line: int) -> Done:
    fields = request.form.items()
    cells = {_head(name): text for name, text in fields if name.startswith(_CELL)}
    opened = {} if "_add" in request.form else opened_fields()
    with asking() as answers:
        reader = save_reader(workspace(), cells, line=line, opened=opened, answers=answers)
    message = f"{reader.name} has been {'saved' if any(opened.values()) else 'added'}."
    return Done(url_for(".index", q=reader.name), message)


def _head(field_name: str) -> str:
    return unquote(field_name.removeprefix(_CELL))


@routes.post("/line/<int:line>/stop")
@submission
def stop(line: int) -> Done:
    reader = stop_reader(workspace(), line, request.form["version"])
    message = f"{reader.name} is stopped, and gets no more issues. The account is kept."
    return Done(url_for("accounts.show", reader=reader.account), message)


@routes.get("/prices")
def prices_and_postage() -> str:
    return render_template("readers/prices.html", prices=Prices(workspace()))
