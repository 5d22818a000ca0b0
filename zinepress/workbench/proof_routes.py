"""The routes of the proof page, which change nothing of the desk's. `serve` has only these.

Every answer comes from memory or from our own package, so no address can reach a desk's file.
"""

from collections.abc import Callable, Mapping, Sequence
from http import HTTPStatus
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, jsonify, request

from zinepress.actions.issues.proof_making import (
    MailedProof,
    Proof,
    font_css,
    font_file,
    page_picture,
)
from zinepress.actions.issues.proofs import ProofRequest, ProofState
from zinepress.model.problems import Problem, Refusal
from zinepress.workbench.access import with_safe_headers
from zinepress.workbench.open_desk import open_desk
from zinepress.workbench.responses import file_response, untrusted_file_response

_PAGE = Path(__file__).parent / "proof_page"
# The page asks again at once, and each asking looks for a save.
_SECONDS_TO_WAIT = 0.25

ProblemsAsJson = Callable[[Sequence[Problem]], Mapping[str, Any]]


def proof_blueprint(
    asked: Callable[[], ProofRequest],
    problems_as_json: ProblemsAsJson,
    worded: Callable[[str], str] = str,
) -> Blueprint:
    """Returns the routes that show the proof that is asked for, to be mounted at any address."""
    routes = Blueprint("proof", __name__)
    routes.after_request(with_safe_headers)

    def shown() -> ProofState:
        return open_desk().proofs.of(asked()).state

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
        proof = open_desk().proofs.renewed(asked())
        state = proof.state_after(request.args.get("after", -1, type=int), _SECONDS_TO_WAIT)
        return jsonify({**_summary(state, worded), **problems_as_json(state.problems)})

    @routes.get("/web/<path:name>")
    def web_edition(name: str) -> Response:
        proof = shown().proof
        return untrusted_file_response(name, proof.web.get(name) if proof else None)

    @routes.get("/proof.pdf")
    def pdf() -> Response:
        try:
            return file_response("proof.pdf", open_desk().proofs.of(asked()).pdf_to_print())
        except Refusal as refused:
            said = ["There is no PDF until this is mended."]
            said += (_in_words(**one) for one in problems_as_json(refused.problems)["problems"])
            return Response("\n\n".join(said), HTTPStatus.CONFLICT, mimetype="text/plain")

    @routes.get("/pages/<int:number>.png")
    def picture(number: int) -> Response:
        return _page_response(shown().proof, number)

    @routes.get("/booklet/<int:number>.png")
    def booklet_picture(number: int) -> Response:
        return _page_response(shown().mailed, number)

    return routes


def _in_words(message: str, file: str = "", line: int = 0, place: str = "", **_: object) -> str:
    where = f"{file}, line {line}" if file else place
    return f"{where}: {message}" if where else message


def _page_response(proof: Proof | MailedProof | None, number: int) -> Response:
    """A page that is asked for by a proof's tag may have gone with a save, which is no fault."""
    picture = page_picture(proof.pdf if proof else None, number)
    if picture is None and request.query_string:
        return Response(status=HTTPStatus.NO_CONTENT)
    return file_response("page.png", picture)


def _paper_copy(proof: MailedProof, worded: Callable[[str], str]) -> dict[str, object]:
    forms = {"booklet": proof.booklet._asdict(), "mailed": proof.mailed._asdict()}
    return {"tag": proof.pdf.recipe, "areas": proof.pdf.areas, "hint": worded(proof.hint), **forms}


def _summary(state: ProofState, worded: Callable[[str], str]) -> dict[str, object]:
    shown = None
    if state.proof:
        shown = {
            "name": state.proof.name,
            "tag": state.proof.tag,
            "web_tag": state.proof.web_tag,
            "pages": state.proof.pdf.pages if state.proof.pdf else 0,
            "areas": state.proof.pdf.areas if state.proof.pdf else (),
            "paper_copy": state.mailed and _paper_copy(state.mailed, worded),
        }
    setting = open_desk().proofs.is_setting
    return {"version": state.version, "stale": state.is_stale, "setting": setting, "proof": shown}
