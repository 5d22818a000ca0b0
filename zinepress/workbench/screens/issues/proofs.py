"""The proof of any issue, for a frame beside its sections and forms."""

from collections.abc import Sequence
from typing import Any

from flask import g, request

from zinepress.model.problems import Problem
from zinepress.model.sections import IssueRef
from zinepress.workbench.access import UNTRUSTED_POLICY
from zinepress.workbench.open_desk import open_desk
from zinepress.workbench.proof_routes import proof_blueprint
from zinepress.workbench.wording import worded

# The page asks again at once, and each asking looks for a save.
_SECONDS_TO_WAIT = 0.5


def _as_json(problems: Sequence[Problem]) -> dict[str, object]:
    """Returns the problems that bear on the issue on show, and whether more is being set."""
    shown = (p for p in problems if p.is_error or p.file in ("", g.proof_of.manifest))
    listed = [{"severity": p.severity, "message": worded(p.message).striptags()} for p in shown]
    return {"problems": listed, "setting": open_desk().proofs.is_setting}


routes = proof_blueprint(
    lambda: open_desk().proofs.of(g.proof_of), _as_json, UNTRUSTED_POLICY, _SECONDS_TO_WAIT
)
routes.url_prefix = "/proofs/<zine>/<issue>"


@routes.url_value_preprocessor
def _note_issue(endpoint: str | None, values: dict[str, Any] | None) -> None:
    if values:
        g.proof_of = IssueRef(values.pop("zine"), values.pop("issue"))


@routes.before_request
def _look_for_a_save() -> None:
    if request.endpoint == "proof.next_state":
        open_desk().proofs.renew(g.proof_of)
