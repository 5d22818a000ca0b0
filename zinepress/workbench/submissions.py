"""What happens when a form is sent: it is carried out once, or shown again as it was typed."""

import hashlib
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from http import HTTPStatus
from typing import Any, NamedTuple, ParamSpec

import msgspec
from flask import abort, current_app, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from werkzeug.exceptions import MethodNotAllowed

from zinepress.actions.editing.typed_over import Base, Merged, Unanswered
from zinepress.actions.problems import problems_from
from zinepress.model.problems import Problem, Refusal
from zinepress.workbench.jobs import Job
from zinepress.workbench.open_desk import open_desk

_ANSWER = "_answer."


def sent_base() -> Base:
    return Base.unpacked(request.form.get("_base", ""))


def opened_fields() -> dict[str, Any]:
    """Returns what a form's fields had in them when it was opened."""
    try:
        return msgspec.json.decode(request.form.get("_opened") or "{}", type=dict[str, Any])
    except msgspec.DecodeError:
        abort(HTTPStatus.BAD_REQUEST)


@contextmanager
def asking() -> Iterator[dict[str, str]]:
    """Yields the answers that were sent, and has the page ask if they are not enough."""
    fields = request.form.items()
    try:
        yield {name.removeprefix(_ANSWER): one for name, one in fields if name.startswith(_ANSWER)}
    except Unanswered as unanswered:
        g.questions = unanswered.questions
        raise


def saved_message(merged: Merged, *, has_errors: bool, became_utf8: bool = False) -> str:
    said = "Saved, but there is something to mend." if has_errors else "Saved."
    if merged.broke_another:
        said = Markup('Saved, but that leaves <a href="/problems">something to mend elsewhere</a>.')
    if became_utf8:
        said += " It is now UTF-8, which has every letter."
    if merged.has_other_changes:
        said += " What was changed elsewhere has been kept too."
    return said


P = ParamSpec("P")

SHOW_AGAIN = "_show"
"""A form sent with this field, as by a button that adds a row, is shown again and not saved."""


class Done(NamedTuple):
    address: str
    message: str = ""
    is_saved: bool = True
    """Whether what was typed is now on the desk, so that the browser need keep it no longer."""


class Submissions:
    def __init__(self) -> None:
        self._done: dict[str, Done] = {}
        self._one_at_a_time = threading.Lock()

    def once(self, carry_out: Callable[[], Done]) -> Done:
        """Carries out the request in hand, unless the same page has sent the same form before."""
        digest = _form_digest()
        with self._one_at_a_time:
            if digest not in self._done:
                self._done[digest] = carry_out()
            return self._done[digest]


def submission(view: Callable[P, Done]) -> Callable[P, ResponseReturnValue]:
    """Decorates a view that changes something. If it is refused, the form is shown again."""

    @wraps(view)
    def answer(*arguments: P.args, **named: P.kwargs) -> ResponseReturnValue:
        if SHOW_AGAIN in request.form:
            return _form_again([])
        submissions: Submissions = current_app.extensions["submissions"]
        try:
            done = submissions.once(lambda: view(*arguments, **named))
        except (Refusal, OSError) as fault:
            return _form_again(problems_from(fault))
        if done.is_saved:
            flash(request.form.get("_keep", ""), "saved")
        if done.message:
            flash(done.message)
        return redirect(done.address, 303)

    return answer


@contextmanager
def noting_refusal() -> Iterator[None]:
    """Lets a page be drawn though its preview is refused. It says why, or why its form was."""
    try:
        yield
    except Refusal as refused:
        g.refused = g.get("refused") or refused.problems


def for_script(view: Callable[[], dict[str, object]]) -> Callable[[], dict[str, object]]:
    """Decorates a view that a page's script calls, and that tells it of a refusal."""

    @wraps(view)
    def answer() -> dict[str, object]:
        try:
            return view()
        except (Refusal, OSError) as fault:
            return {"refusal": "\n".join(problem.full_text for problem in problems_from(fault))}

    return answer


def show_result(title: str, template: str, result: object) -> Done:
    return start_job(title, template, lambda: result)


def start_job(title: str, template: str, work: Callable[[], object]) -> Done:
    """Starts long work, and returns the way to a page of its progress and then its `result`.

    The work runs outside the request, so it must be handed its workspace and its values.
    """
    job = Job(title, template, back=request.referrer or "/", started_at=request.path)
    open_desk().jobs.start(job, work)
    return Done(url_for("jobs.show", job_id=job.id))


def _form_digest() -> str:
    """Returns a hash of the address and the form, which has a field that is new on each page."""
    digest = hashlib.sha256(repr((request.full_path, list(request.form.lists()))).encode())
    for _, upload in request.files.items(multi=True):
        digest.update(repr((upload.filename, upload.read())).encode())
        upload.seek(0)
    return digest.hexdigest()


def _form_again(problems: Sequence[Problem]) -> ResponseReturnValue:
    """Returns the page at the form's own address, whose fields then take what was sent."""
    g.refused = problems
    routes = current_app.url_map.bind(request.host)
    try:
        endpoint, arguments = routes.match(request.path, "GET")
    except MethodNotAllowed:
        return render_template("refused.html")
    page: ResponseReturnValue = current_app.ensure_sync(current_app.view_functions[endpoint])(
        **arguments
    )
    return page
