"""A box of scans: dropped on the page, confirmed in one table, and taken in."""

import secrets
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from flask import Blueprint, current_app, g, render_template, request, url_for

from zinepress.actions.workspace import require_confirmed
from zinepress.model.problems import require_no_errors
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.submissions import Done, start_job, submission

if TYPE_CHECKING:
    from zinepress.actions.imports.scans import ScansPlan

routes = Blueprint("scans", __name__, url_prefix="/scans")


def _box(zine: str) -> dict[str, Path]:
    """The files that have been dropped, by their names."""
    box: dict[str, Path] = current_app.extensions.setdefault(f"box of {zine}", {})
    return box


def _plan(zine: str) -> "ScansPlan":
    from zinepress.actions.imports.scans import plan_scans

    sent = request.form
    typed = {
        name: (sent[f"number:{name}"], sent[f"date:{name}"]) if f"take:{name}" in sent else None
        for name in sent.getlist("name")
    }
    return plan_scans(workspace(), zine, _box(zine), typed)


@routes.get("/<zine>")
def show(zine: str) -> str:
    g.belongs_at = "/issues/"
    title = workspace().read().desk.zine(zine).title
    return render_template("issues/scans.html", zine=zine, title=title, plan=_plan(zine))


@routes.post("/<zine>/files")
@submission
def hold(zine: str) -> Done:
    """A box may be far larger than the memory, so it waits on the disk until the program ends."""
    if "scans" not in current_app.extensions:
        current_app.extensions["scans"] = TemporaryDirectory(prefix="zinepress-")
    if "clear" in request.form:
        _box(zine).clear()
    for upload in request.files.getlist("file"):
        if upload.filename:
            path = Path(current_app.extensions["scans"].name, secrets.token_hex())
            upload.save(path)
            _box(zine)[upload.filename] = path
    return Done(url_for(".show", zine=zine), is_saved=False)


@routes.post("/<zine>")
@submission
def accept(zine: str) -> Done:
    from zinepress.actions.imports.scans import import_scans

    plan = _plan(zine)
    require_confirmed(request.form["version"], plan.version)
    require_no_errors(plan.faults)
    as_drafts = "release" not in request.form
    work = partial(import_scans, workspace(), zine, dict(_box(zine)), plan, as_drafts=as_drafts)
    return start_job("Bringing in the scans", "issues/scans-done.html", work)
