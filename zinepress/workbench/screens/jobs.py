"""The progress of long work, and the result of any."""

import threading
from http import HTTPStatus

from flask import Blueprint, Response, abort, g, jsonify, render_template, request

from zinepress.workbench.jobs import Job
from zinepress.workbench.open_desk import open_desk

routes = Blueprint("jobs", __name__, url_prefix="/jobs")
# Quick work then shows its result at once, with no flash of a progress bar.
_SECONDS_TO_WAIT = 0.25


@routes.get("/<job_id>")
def show(job_id: str) -> str:
    job = _awaited(job_id)
    g.belongs_at = job.started_at
    if not job.ended.is_set():
        return render_template("job.html", job=job)
    if job.problems:
        g.refused = job.problems
        return render_template("refused.html", back=job.back)
    return render_template(job.template, job=job, result=job.result)


@routes.get("/<job_id>/progress.json")
def progress(job_id: str) -> Response:
    return _progress(_awaited(job_id))


@routes.before_app_request
def note_page() -> None:
    if request.headers.get("Sec-Fetch-Dest") == "document":
        open_desk().jobs.pages[threading.get_ident()] = Job("", "", "", request.path)


@routes.teardown_app_request
def forget_page(_: object) -> None:
    open_desk().jobs.pages.pop(threading.get_ident(), None)


@routes.get("/awaited.json")
def awaited_page() -> Response:
    pages = list(open_desk().jobs.pages.values())
    return _progress(pages[-1]) if pages else jsonify(None)


def _progress(job: Job) -> Response:
    return jsonify(
        step=job.step, done=job.steps_done, count=job.step_count, ended=job.ended.is_set()
    )


def _awaited(job_id: str) -> Job:
    job = open_desk().jobs.get(job_id)
    if job is None:
        message = "This page told of work done before the workbench was last started."
        abort(HTTPStatus.NOT_FOUND, message)
    job.ended.wait(_SECONDS_TO_WAIT)
    return job
