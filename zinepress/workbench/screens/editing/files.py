"""The desk's files, and any of them as text."""

from flask import Blueprint, render_template, request, url_for

from zinepress.actions.editing.places import Titles
from zinepress.actions.editing.text_files import (
    TextFile,
    list_folder,
    new_prose,
    save_text,
    set_aside,
)
from zinepress.model.problems import Refusal
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.submissions import Done, asking, saved_message, sent_base, submission

routes = Blueprint("files", __name__, url_prefix="/files")


@routes.get("/browse")
def browse() -> str:
    folder = request.args.get("folder", "")
    listing, known = list_folder(workspace(), folder), Titles(workspace())
    return render_template("files/folder.html", folder=folder, listing=listing, titles=known)


@routes.post("/browse")
@submission
def make_prose() -> Done:
    file = new_prose(workspace(), folder=request.args.get("folder", ""), name=request.form["name"])
    return Done(url_for(".show", file=file), "The file has been made.")


@routes.get("/<path:file>")
def show(file: str) -> str:
    if request.endpoint == "files.put_away":  # Refused, and its address looks like a file's.
        return render_template("refused.html")
    base = sent_base() if request.method == "POST" else None
    file = base.file_now(workspace()) if base else file
    try:
        opened = TextFile(workspace(), file)
    except Refusal:
        if request.method == "GET":
            raise
        return render_template("files/unsaved.html", file=file)
    title = Titles(workspace()).of_file(file)
    return render_template(
        "files/text.html", file=file, title=title, opened=opened, base=base or opened.base
    )


@routes.post("/<path:file>")
@submission
def save(file: str) -> Done:
    form = request.form
    with asking() as answers:
        merged, became_utf8 = save_text(
            workspace(), sent_base(), form["text"], answers, as_utf8="utf8" in form
        )
    file = merged.file
    # A theme's warning means that something will not be printed.
    problems = TextFile(workspace(), file).problems
    faults = [p for p in problems if p.is_error or file.startswith("templates/")]
    line = next((p.line for p in faults if p.file == file), form.get("line", type=int))
    message = saved_message(merged, has_errors=bool(faults), became_utf8=became_utf8)
    return Done(url_for(".show", file=file, line=line), message)


@routes.post("/set-aside")
@submission
def put_away() -> Done:
    kept = set_aside(workspace(), request.form["file"], request.form["version"])
    return Done(url_for("home.show"), f"The file has been set aside, as {kept}.")
