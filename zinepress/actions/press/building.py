"""Building, with a short cut when nothing has changed since the last build."""

from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.change_tracking import has_history, notice_outside_edits
from zinepress.model.phrases import restored, stored
from zinepress.model.problems import NOWHERE, Problem, Refusal, refusal, warning
from zinepress.publish.build.digests import desk_digest, program_digest
from zinepress.publish.build.output_folder import (
    SET_ASIDE,
    OutputFolder,
    open_output_folder,
)
from zinepress.publish.build.released_site import TO_POST, forget_site, remember_site
from zinepress.publish.build.request import MEDIA, Outcome, Request

__all__ = ["MEDIA", "Outcome", "Request", "build", "build_archive", "parse_media"]

_OF_MISSING_LIBRARIES = ("no-pango", "no-harfbuzz")


def parse_media(text: str) -> tuple[str, ...]:
    """Returns the media that a text such as "pdf,html" names, or raises ValueError."""
    asked = {medium.strip().lower() for medium in text.split(",")}
    if not asked <= set(MEDIA):
        raise ValueError(f"Choose from {', '.join(MEDIA)}, with commas between.")
    return tuple(medium for medium in MEDIA if medium in asked)


def build(workspace: Workspace, request: Request) -> Outcome:
    if not request.kinds or not set(request.kinds) <= set(MEDIA):
        raise BadRequest(f"Choose from {', '.join(MEDIA)}.")
    if request.number and not request.zine:
        raise BadRequest(f"Say which zine's issue {request.number} is meant.")
    if has_history(workspace.folder.root):
        notice_outside_edits(workspace.folder.root)
    if "pdf" in request.kinds:
        # Before all else, for WeasyPrint takes longer to load than a desk does to read.
        workspace.workers.open(1 if request.number else None)
    with open_output_folder(workspace.folder.root) as output:
        if output.memory.get("program") != program_digest():
            output.forget()
            output.memory["program"] = program_digest()
        stamp = _stamp(workspace, request)
        return _last_outcome(output, stamp) or _build_anew(workspace, request, output, stamp)


def build_archive(workspace: Workspace) -> list[Problem]:
    if not any(issue.released for issue in workspace.read().desk.issues):
        raise refusal("not-released", "No issue has been released, so there is nothing to post.")
    outcome = build(workspace, TO_POST)
    if not outcome.succeeded:
        raise Refusal(*(problem for problem in outcome.problems if problem.is_error))
    drafts = (issue for issue in workspace.read().desk.issues if issue.released is None)
    of_drafts = {file for issue in drafts for file in issue.sources}
    return [problem for problem in outcome.problems if problem.file not in of_drafts]


def _stamp(workspace: Workspace, request: Request) -> str:
    return f"{request}{desk_digest(workspace.folder)}"


def _last_outcome(output: OutputFolder, stamp: str) -> Outcome | None:
    """Returns the last build's outcome, if it was of the same stamp and its files are whole."""
    last = output.memory.get("last")
    if last and last["stamp"] == stamp and output.is_whole(("print/", "text/", "site/")):
        problems = [Problem(**p | {"message": restored(p["message"])}) for p in last["problems"]]
        return Outcome(problems, last["outputs"], True)
    return None


def _build_anew(
    workspace: Workspace, request: Request, output: OutputFolder, stamp: str
) -> Outcome:
    # Only now, for a build with nothing to do needs none of the typesetting.
    from zinepress.publish.build.build import Build
    from zinepress.publish.build.manifest_cache import read_with_cache

    output.memory.pop("last", None)
    if "html" in request.kinds:
        forget_site(output)
    project = read_with_cache(workspace.read, workspace.memory, output)
    outcome = Build(project, request, output, workspace.workers, workspace.progress).run()
    if outcome.succeeded and request._replace(archival=False) == TO_POST:
        remember_site(output, project.desk, stamp.removeprefix(str(request)))
    # A library may be installed before the next build, with no change to the desk.
    lacks_library = any(problem.code in _OF_MISSING_LIBRARIES for problem in outcome.problems)
    # A file saved in the meantime may or may not have been read.
    if outcome.succeeded and not lacks_library and stamp == _stamp(workspace, request):
        problems = [p._asdict() | {"message": stored(p.message)} for p in outcome.problems]
        output.memory["last"] = {"stamp": stamp, "problems": problems, "outputs": outcome.outputs}
    if output.set_aside:
        message = (
            "There was no record of which files in out/site/ are yours, so those that look like "
            f"old pages, such as out/{min(output.set_aside)}, were moved to out/{SET_ASIDE}. "
            "Put back any of your own, and delete the rest."
        )
        outcome = outcome._replace(
            problems=[*outcome.problems, warning("set-aside", NOWHERE, message)]
        )
    return outcome
