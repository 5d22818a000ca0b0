"""Going to press: an issue's checklist, and each step's plan and outcome."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, get_args
from urllib.parse import urlsplit

from flask import (
    Blueprint,
    Response,
    flash,
    get_flashed_messages,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from zinepress.actions.paging import page_of
from zinepress.actions.press import email, paper, releases
from zinepress.actions.press.checklist import (
    Checklist,
    ReleasePlan,
    is_set,
    keep_paper_copies,
    press_lines,
)
from zinepress.actions.readers import accounts
from zinepress.actions.workspace import Workspace
from zinepress.model.post import CopyForm
from zinepress.model.problems import Problem, Refusal
from zinepress.model.sections import IssueRef
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.paging import asked_page
from zinepress.workbench.responses import file_response
from zinepress.workbench.submissions import Done, start_job, submission

routes = Blueprint("press", __name__, url_prefix="/press")
_ISSUES_ON_A_PAGE = 20
_Work = Callable[[Workspace], object]


class StepPage(NamedTuple):
    """What the page of a step shows: the plan, with why it was not carried out; or the outcome."""

    checklist: Checklist
    plan: object = None
    refused: Sequence[Problem] = ()
    outcome: object = None
    ticked: Sequence[tuple[str, str]] = ()
    """The boxes of the form that was sent, by field and value."""


@routes.app_template_global()
def press_address(ref: IssueRef, page: str = "show", **more: Any) -> str:
    return url_for(f"press.{page}", zine=ref.zine, number=ref.number, **more)


@routes.before_request
def _show_progress_first() -> str | None:
    """A browser is given a page to look at, which then asks for the one that takes time."""
    is_slow = request.endpoint in ("press.show", "press.release", "press.printing")
    is_arriving = request.headers.get("Sec-Fetch-Mode") == "navigate" and (
        urlsplit(request.referrer or "").path != urlsplit(request.url).path
    )
    if not (is_slow and is_arriving) or is_set(workspace(), IssueRef(**request.view_args or {})):
        return None
    for message in get_flashed_messages(category_filter=["message"]):
        flash(str(message))  # It belongs on the page that follows.
    return render_template("press/setting.html")


@routes.get("/")
def index() -> str:
    issues = page_of(press_lines(workspace()), asked_page(), _ISSUES_ON_A_PAGE)
    return render_template("press/index.html", issues=issues)


@routes.get("/<zine>/<number>")
def show(zine: str, number: str) -> str:
    steps = Checklist(workspace(), IssueRef(zine, number))
    return render_template("press/checklist.html", steps=steps)


@routes.get("/<zine>/<number>/release")
def release(zine: str, number: str) -> str:
    plan = ReleasePlan(workspace(), IssueRef(zine, number))
    return render_template("press/release.html", result=StepPage(plan.checklist, plan))


@routes.post("/<zine>/<number>/release")
@submission
def do_release(zine: str, number: str) -> Done:
    ref, version = IssueRef(zine, number), request.form["version"]
    if "reopen" in request.form:
        releases.reopen(workspace(), ref, confirmed=version)
        return Done(press_address(ref), "The issue is a draft again.")
    work = partial(
        releases.release, ref=ref, with_earlier="with_earlier" in request.form, confirmed=version
    )
    plan = partial(ReleasePlan, ref=ref)
    return _start("Releasing the issue", "release", ref, plan, work)


@routes.get("/<zine>/<number>/print")
def printing(zine: str, number: str) -> str:
    steps = Checklist(workspace(), IssueRef(zine, number))
    return render_template("press/print.html", result=StepPage(steps))


@routes.post("/<zine>/<number>/print")
@submission
def do_printing(zine: str, number: str) -> Done:
    ref = IssueRef(zine, number)
    asked = paper.MailRequest(
        ref,
        form=next((form for form in get_args(CopyForm) if form == request.form["form"]), None),
        start=request.form.get("start", 0, type=int),
        envelopes="envelopes" in request.form,
    )
    work = partial(paper.mail, request=asked)
    return _start("Making the files to print", "print", ref, lambda _: asked, work)


@routes.post("/<zine>/<number>/print/keep")
@submission
def keep_copies(zine: str, number: str) -> Done:
    keep_paper_copies(workspace(), IssueRef(zine, number))
    return Done(press_address(IssueRef(zine, number)))


@routes.get("/<zine>/<number>/print/<name>")
def pdf(zine: str, number: str, name: str) -> Response:
    return file_response(name, paper.mailing_pdf(workspace(), IssueRef(zine, number), name))


@routes.get("/<zine>/<number>/charge")
def charge(zine: str, number: str) -> ResponseReturnValue:
    ref = IssueRef(zine, number)
    plan = partial(accounts.charge, ref=ref, only=request.args.getlist("reader"), dry_run=True)
    return redirect(_start("Working out the charges", "charge", ref, plan).address)


@routes.post("/<zine>/<number>/charge")
@submission
def do_charge(zine: str, number: str) -> Done:
    ref = IssueRef(zine, number)
    charging = partial(accounts.charge, ref=ref, only=request.form.getlist("reader"))
    work = partial(charging, confirmed=request.form["version"])
    return _start("Charging the readers", "charge", ref, partial(charging, dry_run=True), work)


@routes.post("/<zine>/<number>/charge/reverse")
@submission
def reverse_charges(zine: str, number: str) -> Done:
    accounts.reverse(workspace(), request.form.getlist("entry", type=int))
    return Done(press_address(IssueRef(zine, number)), "The charges have been reversed.")


@routes.get("/<zine>/<number>/send")
def send(zine: str, number: str) -> ResponseReturnValue:
    ref = IssueRef(zine, number)
    plan = partial(email.SendPlan, ref=ref)
    return redirect(_start("Getting the e-mail ready", "send", ref, plan).address)


@routes.post("/<zine>/<number>/send")
@submission
def do_send(zine: str, number: str) -> Done:
    """Sends the issue to those who were shown. The password lasts only as long as the job."""
    ref, password = IssueRef(zine, number), request.form.get("password")
    fields = ("again", "received", "leave_out")  # One box may hold several addresses.
    ticks = {name: " ".join(request.form.getlist(name)).split() for name in fields}
    work = partial(
        email.send,
        ref=ref,
        corrected="corrected" in request.form,
        again=ticks["again"],
        received=ticks["received"],
        leave_out=ticks["leave_out"],
        ask_password=lambda: password,
        confirmed=request.form["version"],
    )
    ticked = [(name, address) for name, addresses in ticks.items() for address in addresses]
    plan = partial(email.SendPlan, ref=ref)
    return _start("Sending the issue", "send", ref, plan, work, ticked)


def _start(
    title: str,
    step: str,
    ref: IssueRef,
    plan: _Work,
    work: _Work | None = None,
    ticked: Sequence[tuple[str, str]] = (),
) -> Done:
    """Starts a job that does the work, or else, with none or a refusal, makes the plan afresh."""
    at_work = workspace()

    def attempt() -> StepPage:
        refused: Sequence[Problem] = ()
        if work:
            try:
                outcome = work(at_work)
            except Refusal as refusal:
                refused = refusal.problems
            else:
                return StepPage(Checklist(at_work, ref), outcome=outcome, ticked=ticked)
        return StepPage(Checklist(at_work, ref), plan(at_work), refused, ticked=ticked)

    return start_job(title, f"press/{step}.html", attempt)
