"""The proof of any issue, for a frame beside its sections and forms."""

from collections.abc import Sequence
from typing import Any

from flask import g

from zinepress.actions.editing.places import key_labels
from zinepress.actions.issues.proofs import ProofRequest
from zinepress.model.problems import Problem
from zinepress.model.sections import IssueRef
from zinepress.workbench.proof_routes import proof_blueprint
from zinepress.workbench.screens.editing.forms import form_address
from zinepress.workbench.screens.editing.problems import shown_problem, worded
from zinepress.workbench.screens.issues.drafts import issue_address


def _worded(message: str) -> str:
    return worded(message, key_labels(g.proof_of.manifest)).striptags()


def _as_json(problems: Sequence[Problem]) -> dict[str, object]:
    listed = []
    for problem in problems:
        bears_on_it = problem.file in ("", g.proof_of.manifest) or "templates/" in problem.file
        if problem.is_error or bears_on_it:
            message, place, address = shown_problem(problem)
            said = {"message": message.striptags(), "place": place, "address": address}
            listed.append({"severity": problem.severity, **said})
    form = form_address(g.proof_of.manifest, back=issue_address(g.proof_of))
    return {"problems": listed, "form": form}


routes = proof_blueprint(lambda: ProofRequest(*g.proof_of), _as_json, _worded)
routes.url_prefix = "/proofs/<zine>/<issue>"


@routes.url_value_preprocessor
def _note_issue(endpoint: str | None, values: dict[str, Any] | None) -> None:
    if values:
        g.proof_of = IssueRef(values.pop("zine"), values.pop("issue"))
