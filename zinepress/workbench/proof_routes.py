"""The routes of the live proof.

Every answer comes from memory or from our own package, so no address can reach a desk's file.
"""

from collections.abc import Callable, Mapping, Sequence
from http import HTTPStatus
from pathlib import Path

from flask import Blueprint, Response, jsonify, request

from zinepress.actions.issues.paper_proof import MailedProof
from zinepress.actions.issues.proof_files import font_css, font_file, page_picture
from zinepress.actions.issues.proofs import LiveProof, ProofState
from zinepress.model.problems import Problem, Refusal
from zinepress.workbench.responses import file_response

_PAGE = Path(__file__).parent / "proof_page"
_LONGEST_WAIT = 20
# A desk's template may hold scripts and outside addresses. Here they do nothing.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "frame-ancestors 'self'"
)

ProblemsAsJson = Callable[[Sequence[Problem]], Mapping[str, object]]


def proof_blueprint(
    live_proof: Callable[[], LiveProof],
    problems_as_json: ProblemsAsJson,
    web_policy: str = f"{_POLICY}; script-src 'none'",
    longest_wait: float = _LONGEST_WAIT,
) -> Blueprint:
    """Returns the routes that show the request's live proof, to be mounted at any address."""
    routes = Blueprint("proof", __name__)
    routes.after_request(_with_headers)

    @routes.get("/")
    @routes.get('/<any("index.html", "proof.js", "proof.css"):name>')
    def page(name: str = "index.html") -> Response:
        return file_response(name, (_PAGE / name).read_bytes())

    @routes.get("/fonts.css")
    def fonts() -> Response:
        return file_response("fonts.css", font_css("fonts/").encode())

    @routes.get("/fonts/<name>")
    def font(name: str) -> Response:
        response = file_response(name, font_file(name))
        response.headers["Cache-Control"] = "max-age=3600"
        return response

    @routes.get("/state.json")
    def next_state() -> Response:
        state = live_proof().state_after(request.args.get("after", -1, type=int), longest_wait)
        return jsonify({**_summary(state), **problems_as_json(state.problems)})

    @routes.get("/web/<path:name>")
    def web_edition(name: str) -> Response:
        proof = live_proof().state.proof
        response = file_response(name, proof.web.get(name) if proof else None)
        response.headers["Content-Security-Policy"] = web_policy
        return response

    @routes.get("/proof.pdf")
    def pdf() -> Response:
        try:
            return file_response("proof.pdf", live_proof().pdf_to_print())
        except Refusal as refused:
            said = ["There is no PDF until this is mended."]
            for problem in refused.problems:
                place = f"{problem.file}, line {problem.line}: " if problem.file else ""
                said.append(place + problem.message)
            return Response("\n\n".join(said), HTTPStatus.CONFLICT, mimetype="text/plain")

    @routes.get("/pages/<int:number>.png")
    def picture(number: int) -> Response:
        return _page_response(page_picture(live_proof().state.proof, number))

    @routes.get("/booklet/<int:number>.png")
    def booklet_picture(number: int) -> Response:
        return _page_response(page_picture(live_proof().state.mailed, number))

    return routes


def _page_response(picture: bytes | None) -> Response:
    """A page that is asked for by a proof's tag may have gone with a save, which is no fault."""
    if picture is None and request.query_string:
        return Response(status=HTTPStatus.NO_CONTENT)
    return file_response("page.png", picture)


def _with_headers(response: Response) -> Response:
    response.headers.setdefault("Cache-Control", "no-store")
    # The policy would stop a browser's own PDF viewer.
    if response.mimetype != "application/pdf":
        response.headers.setdefault("Content-Security-Policy", _POLICY)
    return response


def _paper_copy(proof: MailedProof) -> dict[str, object]:
    forms = {"booklet": proof.booklet._asdict(), "mailed": proof.mailed._asdict()}
    return {"tag": proof.tag, "hint": proof.hint, **forms}


def _summary(state: ProofState) -> dict[str, object]:
    shown = None
    if state.proof:
        shown = {
            "name": state.proof.name,
            "tag": state.proof.tag,
            "web_tag": state.proof.web_tag,
            "pages": state.proof.pdf.pages if state.proof.pdf else 0,
            "postage": state.postage,
            "paper_copy": state.mailed and _paper_copy(state.mailed),
        }
    return {"version": state.version, "stale": state.is_stale, "proof": shown}
