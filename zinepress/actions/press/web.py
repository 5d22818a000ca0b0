"""The archive that is to be posted on the web: what would go in it, its files, and its zip."""

import io
import zipfile

from zinepress.actions.workspace import Workspace, plan_version
from zinepress.project.earlier_drafts import site_warnings
from zinepress.publish.build.digests import desk_digest
from zinepress.publish.build.old_secrets import has_new_secrets, safe_site
from zinepress.publish.build.output_folder import OutputFolder, open_output_folder
from zinepress.publish.build.site_files import site_files

_SITE = "site/"


class ArchivePlan:
    def __init__(self, workspace: Workspace) -> None:
        project, root = workspace.read(), workspace.folder.root
        desk, output = project.desk, OutputFolder(root)
        site = safe_site(output, project.gate)
        posted = [issue for issue in desk.issues if issue.released is not None]
        self.released = {issue.ref: desk.issue_title(issue.ref) for issue in posted}
        self.drafts = {i.ref: desk.issue_title(i.ref) for i in desk.issues if i.released is None}
        self.missing = {i.ref: self.released[i.ref] for i in posted if not (site and site.holds(i))}
        """The released issues that are not in the archive as it was last built."""
        errors = project.errors_through(posted[-1].ref if posted else None)
        self.problems = errors or list(project.gate.problems(posted)) or site_warnings(project)
        self.is_built = site is not None and not self.missing and len(site.editions) == len(posted)
        self.is_current = site is not None and site.desk_digest == desk_digest(workspace.folder)
        self.folder, self.version = root / "out" / _SITE, plan_version(list(self.released))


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
