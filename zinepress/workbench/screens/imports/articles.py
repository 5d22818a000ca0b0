"""Contributions: dropped on an issue and looked over, or pasted into a prose field.

Their action is loaded late, since its libraries would slow the workbench's start.
"""

from flask import Blueprint, flash, render_template, request, url_for

from zinepress.actions.editing.places import Titles
from zinepress.actions.imports.importing import ImportSource
from zinepress.actions.workspace import BadRequest
from zinepress.model.sections import IssueRef
from zinepress.workbench import sources
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.screens.issues.drafts import issue_address
from zinepress.workbench.submissions import Done, for_script, noting_refusal, submission

routes = Blueprint("articles", __name__)
_MOST_FILES = 20


@routes.post("/issues/<zine>/<number>")
@submission
def take(zine: str, number: str) -> Done:
    uploads = request.files.getlist("file")
    files = [ImportSource(one.read(), one.filename) for one in uploads if one.filename]
    if not 0 < len(files) <= _MOST_FILES:
        raise BadRequest(f"Choose from one to {_MOST_FILES} files.")
    keys = [sources.hold(file) for file in files]
    return Done(url_for(".show", zine=zine, number=number, key=keys), is_saved=False)


@routes.get("/issues/<zine>/<number>/articles")
def show(zine: str, number: str) -> str:
    from zinepress.actions.imports import articles

    ref, shown = IssueRef(zine, number), []
    with noting_refusal():
        arrivals = articles.arrivals(_held())
        shown = [(one.source, *articles.preview_article(workspace(), ref, one)) for one in arrivals]
    name = Titles(workspace()).of_file(ref.manifest)
    return render_template("issues/articles.html", ref=ref, name=name, articles=shown)


@routes.post("/issues/<zine>/<number>/articles")
@submission
def add(zine: str, number: str) -> Done:
    from zinepress.actions.imports import articles

    ref, form, asked = IssueRef(zine, number), request.form, []
    for n, arrival in enumerate(articles.arrivals(_held())):
        unwanted = [what for what in ("quoted", "signature") if f"{what}.{n}" in form]
        if kind := form.get(f"as.{n}"):
            title, by = (form[f"{key}.{n}"].strip() for key in ("title", "by"))
            wishes = articles.Wishes(title, by, kind == "letter", unwanted, is_unsigned=not by)
            asked.append((arrival, wishes))
    added = articles.import_articles(workspace(), ref, asked)
    for article in added.articles:
        flash(f"Added {article.title}.")
    return Done(f"{issue_address(ref)}#section-{added.first_place}")


@routes.post("/pastes/")
@for_script
def paste() -> dict[str, object]:
    from zinepress.actions.imports.articles import pasted_prose

    sent = {key: request.files[key].read().decode(errors="replace") for key in ("html", "rtf")}
    prose, left_out = pasted_prose(workspace(), **sent, beside=request.form["beside"])
    return {"prose": prose, "leftOut": left_out}


def _held() -> list[ImportSource]:
    return [sources.still_held(key) for key in request.args.getlist("key")]
