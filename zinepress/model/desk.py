"""Everything public that an editor's folder holds."""

from collections.abc import Mapping

from msgspec import Struct

from zinepress.model.entries import Record
from zinepress.model.issues import Issue, Zine
from zinepress.model.post import Post
from zinepress.model.problems import Place, Problem, Waiver, refusal, suggest
from zinepress.model.rating_lists import RatingList, Reprint
from zinepress.model.registry import Registry
from zinepress.model.sections import IssueRef

FORMAT = 1
DESK_FILE = "desk.yaml"
RENAMED_FILE = "registry/renamed.yaml"


class Site(Record, frozen=True, kw_only=True):
    title: str = "Variant Register"
    url: str = ""
    description: str = ""
    id: str = ""
    """Sets this desk's feed entries apart from every other desk's."""


class Settings(Record, frozen=True, kw_only=True):
    format: int = FORMAT
    paper: str = "letter"
    archival: bool = False
    site: Site = Site()
    publish_anyway: tuple[str, ...] = ()


class Desk(Struct, frozen=True, kw_only=True):
    settings: Settings = Settings()
    post: Post = Post()
    registry: Registry = Registry()
    zines: Mapping[str, Zine] = {}
    issues: tuple[Issue, ...] = ()
    """In the ledger's order."""
    lists: Mapping[str, RatingList] = {}
    reprints: Mapping[str, Reprint] = {}
    renamed: Mapping[str, str] = {}
    """What each zine or issue is called now, by each name that it has had."""
    templates: Mapping[str, bytes] = {}
    """The files of templates/, by their path within it."""
    files: frozenset[str] = frozenset()
    """The path of every public file."""
    copies: Mapping[str, str] = {}
    """The original of each file that is a sync tool's copy."""
    texts: Mapping[str, str] = {}
    """Every file that was read as text."""
    unread: frozenset[str] = frozenset()
    """The YAML files of which nothing at all could be made."""
    problems: tuple[Problem, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    included: Mapping[str, Place] = {}
    """For each Markdown file of an issue, the latest line that brings it in."""

    def issue(self, ref: IssueRef) -> Issue:
        for issue in self.issues:
            if issue.ref == ref:
                return issue
        self.zine(ref.zine)
        numbers = [issue.ref.number for issue in self.issues if issue.ref.zine == ref.zine]
        latest = f"Its latest are {', '.join(numbers[-5:])}." if numbers else "It has none yet."
        raise refusal("unknown-issue", f"{ref.zine} has no issue {ref.number}. {latest}")

    def zine(self, name: str) -> Zine:
        if name not in self.zines:
            raise refusal("unknown-zine", f"There is no zine {name}. {suggest(name, self.zines)}")
        return self.zines[name]

    def issue_title(self, ref: IssueRef) -> str:
        return ref.title(self.zines[ref.zine].title)
