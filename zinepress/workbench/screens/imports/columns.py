"""A table with a chooser over each column, on a page of its own or above what was read of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, render_template, request, url_for

from zinepress.actions.imports.columns import Grid, grids_in, list_of_readers, name_columns
from zinepress.actions.imports.importing import ImportSource
from zinepress.actions.workspace import BadRequest
from zinepress.model.problems import Refusal
from zinepress.workbench import sources
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.screens.editing.forms import back_address
from zinepress.workbench.submissions import Done, submission

routes = Blueprint("columns", __name__)
_ADDRESS = "/columns/<any(games, ratings, catalogue, readers):kind>/<key>"


@routes.app_template_global()
def held_grids(kind: str, key: str) -> list[Grid]:
    source = sources.held(key)
    return grids_in(workspace(), source, kind=kind) if source else []


def asking_first(kind: str, source: ImportSource, then: str) -> Done | None:
    """Returns the way to the choosers, if a source cannot be read until its columns are named."""
    key = sources.hold(source)
    if all(grid.is_enough for grid in held_grids(kind, key)):
        return None
    return Done(url_for("columns.show", kind=kind, key=key, back=then), is_saved=False)


@contextmanager
def refusing_later(kind: str, *tables: ImportSource) -> Iterator[None]:
    """Leaves a table's faults to the page that has its choosers, which may mend them."""
    try:
        yield
    except BadRequest:
        raise
    except Refusal:
        if not any(grids_in(workspace(), table, kind=kind) for table in tables):
            raise


@routes.get(_ADDRESS)
def show(kind: str, key: str) -> str:
    sources.still_held(key)
    return render_template("columns.html", kind=kind, key=key, back=back_address())


@routes.get("/readers/columns")
def of_readers() -> str:
    key = sources.hold(list_of_readers(workspace()))
    return render_template("columns.html", kind="readers", key=key, back="/readers/")


@routes.post(_ADDRESS)
@submission
def choose(kind: str, key: str) -> Done:
    """Remembers the choices, and goes on if they are enough."""
    source, form = sources.still_held(key), request.form
    roles = {n: form.getlist(f"roles.{n}") for n in form.getlist("grid", type=int)}
    name_columns(workspace(), source, kind=kind, roles=roles)
    return asking_first(kind, source, back_address()) or Done(back_address(), is_saved=False)
