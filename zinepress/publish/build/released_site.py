"""Knowing that out/site/ is fit to post: built whole, from the released issues alone."""

from typing import NamedTuple

from zinepress.desk.folder import digest
from zinepress.model.desk import Desk
from zinepress.model.issues import Issue
from zinepress.publish.build.output_folder import OutputFolder
from zinepress.publish.build.request import Request

TO_POST = Request(released_only=True)
_MEMORY_KEY = "site to post"


class SiteToPost(NamedTuple):
    desk_digest: str
    editions: dict[str, str]
    """The digest of each issue's edition."""

    def holds(self, issue: Issue) -> bool:
        return self.editions.get(str(issue.ref)) == digest(issue.released or b"")


def remember_site(output: OutputFolder, desk: Desk, desk_digest: str) -> None:
    editions = {str(issue.ref): digest(issue.released) for issue in desk.issues if issue.released}
    output.memory[_MEMORY_KEY] = SiteToPost(desk_digest, editions)


def forget_site(output: OutputFolder) -> None:
    if output.memory.pop(_MEMORY_KEY, None):
        output.save()  # Now, for the build may be stopped halfway.


def site_to_post(output: OutputFolder) -> SiteToPost | None:
    remembered = output.memory.get(_MEMORY_KEY)
    is_there = output.path("site/index.html").is_file()
    return SiteToPost(*remembered) if remembered and is_there else None
