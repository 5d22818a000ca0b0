"""The zines and their issues, and one issue's sections beside its pages."""

from http import HTTPStatus

from flask import Blueprint, abort, render_template, request, url_for

from zinepress.actions.desk.history import changes
from zinepress.actions.issues.drafts import discard, new_draft
from zinepress.actions.issues.outlines import OFFERS, Outline, list_issues
from zinepress.model.dates import parse_cover_date
from zinepress.model.sections import IssueRef
from zinepress.workbench.entry_forms import parsed
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.paging import asked_page
from zinepress.workbench.submissions import Done, submission

routes = Blueprint("issues", __name__, url_prefix="/issues")


@routes.app_template_global()
def issue_address(ref: IssueRef) -> str:
    return url_for("issues.show", zine=ref.zine, number=ref.number)


@routes.get("/")
def index() -> str:
    return render_template("issues/index.html", zines=list_issues(workspace()))


@routes.get("/<zine>/")
def run(zine: str) -> str:
    listed = next((one for one in list_issues(workspace()) if one.name == zine), None)
    if listed is None:
        abort(HTTPStatus.NOT_FOUND, f"There is no zine {zine}.")
    return render_template("issues/zine.html", zine=listed, page=asked_page())


@routes.post("/<zine>/")
@submission
def start(zine: str) -> Done:
    number, dated = (request.form.get(name, "").strip() for name in ("number", "date"))
    date = parsed(parse_cover_date, dated) if dated else None
    ref = new_draft(workspace(), zine, number=number, dated=date)
    return Done(issue_address(ref), "The new draft is ready.")


@routes.get("/<zine>/<number>")
def show(zine: str, number: str) -> str:
    paged_section = request.args.get("section", type=int)
    shown = Outline(workspace(), IssueRef(zine, number))
    return render_template("issues/issue.html", outline=shown, pages={paged_section: asked_page()})


@routes.post("/<zine>/<number>/discard")
@submission
def discard_draft(zine: str, number: str) -> Done:
    ref = IssueRef(zine, number)
    has_errors = any(problem.is_error for problem in discard(workspace(), ref))
    said = "The draft has been discarded."
    if has_errors:
        return Done("/problems", f"{said} Its numbers stay given. History can bring it back.")
    discarding = changes(workspace(), file=ref.manifest, page=1).items[0]
    return Done(url_for("changes.show", change_id=discarding.id), said)


@routes.get("/<zine>/<number>/add")
def offer_sections(zine: str, number: str) -> str:
    shown = Outline(workspace(), IssueRef(zine, number))
    count = len(shown.sections or ())
    place = min(max(request.args.get("before", count, type=int), 0), count)
    return render_template("issues/add.html", outline=shown, place=place, offers=OFFERS)
