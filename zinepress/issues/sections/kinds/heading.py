"""A section with no key of any other kind."""

from collections.abc import Iterable
from itertools import pairwise

from zinepress.issues.edition.blocks import Block
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.section import Section
from zinepress.model.issues import Issue


class BareHeading(Section, frozen=True, kw_only=True):
    kind = "section"
    key_sets = ()

    def blocks(self, context: Context) -> Iterable[Block]:
        return ()


def follows_heading(section: Section, issue: Issue) -> bool:
    above = next((first for first, second in pairwise(issue.sections) if second is section), None)
    return isinstance(above, BareHeading) and bool(above.title)
