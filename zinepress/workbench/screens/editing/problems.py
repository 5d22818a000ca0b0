"""The page of all problems, and the way from a problem to where it is mended."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlsplit

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from zinepress.actions.desk.overview import Overview
from zinepress.actions.editing.places import Titles, form_at, is_mended_as_text, key_labels
from zinepress.actions.editing.secret_players import secret_players
from zinepress.actions.editing.text_files import is_text_file
from zinepress.actions.paging import page_of
from zinepress.actions.readers.readership import reader_names
from zinepress.model.phrases import Phrase, pieces_of
from zinepress.model.problems import WARNINGS, Place, Problem, Refusal
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.paging import asked_page
from zinepress.workbench.phrases import in_html
from zinepress.workbench.screens.editing.forms import form_address

routes = Blueprint("problems", __name__)
_WITHHELD = Markup(
    "This names a secret player, so its words are not shown. "
    '<a href="{}" rel="nofollow">Show them</a>.'
)
_OF_ONE_READER = (
    *("bad-row", "doubtful-row", "same-reader", "renamed-reader"),
    *("old-balance", "two-balances", "not-sent", "address-too-long", "glyph"),
)


class ShownProblem(NamedTuple):
    message: Markup
    place: str = ""
    address: str = ""


@routes.app_template_global()
def shown_problem(problem: Problem) -> ShownProblem:
    file = problem.file
    is_open = file == (request.view_args or {}).get("file")
    is_beside_text = is_open and request.blueprint == "files"
    as_text = is_beside_text or is_mended_as_text(problem)
    labels = key_labels(file) | (g.get("labels", {}) if is_open or not file else {})
    known = _titles()
    message = worded(problem.message, labels, beside_text=as_text)
    if problem.excerpt:
        message += Markup("<pre>{}</pre>").format(problem.excerpt)
    place, address = _place(problem, as_text=as_text, is_open=is_open)
    if known and "private" not in request.args and g.secrets.gives_away(problem):
        shown_at = url_for("problems.show", code=problem.code, private="yes")
        if problem.code == "near-name":
            place, address = "Show the players", url_for("names.near", private="yes")
        message = _WITHHELD.format(shown_at)
        for piece in pieces_of(problem.message) if problem.may_be_waived else ():
            if isinstance(piece, Place):
                message += worded(Phrase(" It can be waived in its section at {}").format(piece))
    return ShownProblem(message, place, address)


@routes.app_template_global("in_html")
def worded(message: str, labels: Mapping[str, str] = {}, *, beside_text: bool = False) -> Markup:
    """The one way from a message to a screen."""
    known = _titles() if isinstance(message, Phrase) else None
    return in_html(message, labels, known.by_file if known else {}, beside_text=beside_text)


def _place(problem: Problem, *, as_text: bool, is_open: bool) -> tuple[str, str]:
    """Returns what to call a problem's place, and the address at which to mend it."""
    file, line, known = problem.file, problem.line, _titles()
    if not file or (is_open and not as_text):
        return "", ""
    if file.startswith("private/"):
        return _in_private(problem)
    if problem.code == "number-lost":
        return problem.subject, url_for("numbers.void_form", void=problem.subject)
    if problem.code == "released-edited":  # Its form is read-only, and the edit is to be undone.
        return known.of_file(file) if known else file, url_for("changes.listing", file=file)
    if not is_text_file(file):
        return f"{file}, line {line}" if line > 1 else file, ""
    if known and not (known.has(file) or problem.code == "missing-file"):
        return f"{file}, line {line}", ""
    if as_text or not known:
        place = f"{known.of_file(file) if known else file}, line {line}"
        is_beside_text = is_open and request.blueprint == "files"
        address = url_for("files.show", file=file, line=line)
        return f"Line {line}" if is_beside_text else place, address
    address = url_for("problems.mend", file=file, line=line, key=problem.key or None)
    label = key_labels(file).get(problem.key, problem.key.replace("_", " "))
    return ", ".join(filter(None, (known.of_line(Place(file, line)), label))), address


def _in_private(problem: Problem) -> tuple[str, str]:
    name = problem.file.removeprefix("private/")
    if name in ("host.yaml", "known_hosts"):
        return "The web host", url_for("uploading.host")
    if name == "smtp.yaml":
        return "Mail server", url_for("press_settings.mail_server")
    if name in ("subscribers.csv", "subscribers.tsv") and problem.code in _OF_ONE_READER:
        address = url_for("readers.edit", line=problem.line)
        return _reader_name(problem.line), address
    return f"{name}, line {problem.line}", url_for("readers.index")


def _reader_name(line: int) -> str:
    """Reads the list once for a whole page."""
    if "reader_names" not in g:
        g.reader_names = reader_names(workspace())
    name: str = g.reader_names.get(line, f"The reader on line {line} of your list")
    return name


def _titles() -> Titles | None:
    """Reads the desk once for a whole page. A desk that cannot be read has no titles."""
    if "titles" not in g:
        try:
            g.titles, g.secrets = Titles(workspace()), secret_players(workspace())
        except (Refusal, OSError):
            g.titles = None
    known: Titles | None = g.titles
    return known


@routes.get("/mend/<path:file>")
def mend(file: str) -> ResponseReturnValue:
    line = request.args.get("line", 1, type=int)
    form = form_at(workspace(), Place(file, line))
    if form is None:
        return redirect(url_for("files.show", file=file, line=line))
    came_from = urlsplit(request.referrer or "/")._replace(scheme="", netloc="").geturl()
    sought = Place(file, line, key=request.args.get("key", ""))
    return redirect(form_address(form, back=request.args.get("back", came_from), sought=sought))


@routes.get("/problems")
def show() -> str:
    problems = Overview(workspace()).problems
    code = request.args.get("code")
    chosen = [problem for problem in problems if not code or problem.code == code]
    counts = Counter(p.code for p in problems if not p.is_error and p.code in WARNINGS)
    page = page_of(chosen, asked_page())
    return render_template(
        "home/problems.html", problems=problems, page=page, code=code, counts=counts
    )
