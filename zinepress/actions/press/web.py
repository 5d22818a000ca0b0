"""The archive that is to be posted on the web: what would go in it, its files, and its zip."""

import io
import zipfile
from pathlib import Path
from typing import NamedTuple

from zinepress.actions.workspace import Workspace, plan_version
from zinepress.model.problems import Problem
from zinepress.model.sections import IssueRef
from zinepress.project.earlier_drafts import site_warnings
from zinepress.publish.build.digests import desk_digest
from zinepress.publish.build.old_secrets import has_new_secrets
from zinepress.publish.build.output_folder import OutputFolder, open_output_folder
from zinepress.publish.build.released_site import site_to_post
from zinepress.publish.build.site_files import site_files

_SITE = "site/"


class ArchivePlan(NamedTuple):
    released: dict[IssueRef, str]
    missing: dict[IssueRef, str]
    """Those of them that are not in the archive as it was last built."""
    drafts: dict[IssueRef, str]
    """Those that are left out."""
    problems: list[Problem]
    is_built: bool
    """It was built from just the issues that are released now."""
    is_current: bool
    folder: Path
    version: str


def plan_archive(workspace: Workspace) -> ArchivePlan:
    project, root = workspace.read(), workspace.folder.root
    output = OutputFolder(root)
    site = None if has_new_secrets(output, project.gate) else site_to_post(output)
    released, missing, drafts = {}, {}, {}
    for issue in project.desk.issues:
        title = project.desk.issue_title(issue.ref)
        if issue.released is None:
            drafts[issue.ref] = title
            continue
        released[issue.ref] = title
        if not (site and site.holds(issue)):
            missing[issue.ref] = title
    errors = project.errors_through(next(reversed(released), None))
    if not errors:
        posted = (issue for issue in project.desk.issues if issue.ref in released)
        errors = list(project.gate.problems(posted))
    return ArchivePlan(
        released=released,
        missing=missing,
        drafts=drafts,
        problems=errors or site_warnings(project),
        is_built=site is not None and not missing and len(site.editions) == len(released),
        is_current=site is not None and site.desk_digest == desk_digest(workspace.folder),
        folder=root / "out" / _SITE,
        version=plan_version(list(released)),
    )


def archive_file(workspace: Workspace, path: str) -> bytes | None:
    output = OutputFolder(workspace.folder.root)
    is_ours = _SITE + path in output.made_under(_SITE)
    is_safe = is_ours and not has_new_secrets(output, workspace.read().gate)
    return output.read(_SITE + path) if is_safe else None


def archive_zip(workspace: Workspace) -> bytes:
    """Returns the archive as a zip file. Refuses one that may hold a draft or a secret."""
    with open_output_folder(workspace.folder.root) as output:
        files = site_files(output, workspace.read().gate)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as pack:
        for name, file in files.items():
            entry = zipfile.ZipInfo.from_file(file.path, name, strict_timestamps=False)
            pack.writestr(entry, file.read(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()
