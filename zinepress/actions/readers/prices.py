"""What the desk charges for its zines, and what it pays to post them."""

from typing import NamedTuple

from zinepress.actions.workspace import Workspace
from zinepress.model.issues import Zine
from zinepress.model.post import POST_FILE, LabelSheet, Post
from zinepress.model.problems import Problem, Refusal
from zinepress.model.sections import UNPLACED
from zinepress.office.accounts.bookkeeping import currency_of


class Prices(NamedTuple):
    zines: dict[str, Zine]
    post: Post
    labels: LabelSheet
    problems: list[Problem]
    currency: str


def prices(workspace: Workspace) -> Prices:
    project = workspace.read()
    desk = project.desk
    zines = {name: zine for name, zine in desk.zines.items() if name != UNPLACED}
    problems = [problem for problem in project.problems if problem.file == POST_FILE]
    try:
        currency = currency_of(desk)
    except Refusal as refused:  # This is where it is mended, so it must not shut the page.
        currency, problems = "", [*problems, *refused.problems]
    return Prices(zines, desk.post, desk.post.label_sheet(desk.settings.paper), problems, currency)
