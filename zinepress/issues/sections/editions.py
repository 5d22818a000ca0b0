"""Each issue's edition: the stored one if it is released, and otherwise made afresh."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from zinepress.issues.edition.blocks import Edition, Placing
from zinepress.issues.edition.storage import reworded, stored_edition
from zinepress.issues.sections.context import Context, PublicDesk
from zinepress.issues.sections.kinds import KINDS
from zinepress.issues.sections.kinds.contents import with_contents_filled
from zinepress.issues.sections.section import Section, sections_of
from zinepress.model.issues import Issue
from zinepress.model.problems import Place, refusal
from zinepress.model.sections import IssueRef
from zinepress.register.games import Register
from zinepress.register.public import secret_games
from zinepress.register.secrets import Secrets


class Editions:
    def __init__(
        self, desk: PublicDesk, gate: Callable[[Issue, Edition, Secrets], Edition]
    ) -> None:
        self._desk, self._gate = desk, gate
        released = tuple(
            games
            for games in desk.view.register.issues
            if desk.issues[games.ref].issue.released is not None
        )
        # A finish that is still in draft is not yet public, so it frees no released issue.
        self._in_released = desk.view.secrets_of(
            desk.view.secret | secret_games(Register(released))
        )

    def of(self, issue: Issue) -> Edition:
        """Returns an issue's edition, less the names that have since become private."""
        issue = self._desk.issues[issue.ref].issue
        edition = self._fresh(issue) if issue.released is None else _stored(issue)
        if self._desk.view.mask:
            edition = reworded(edition, self._desk.view.mask)
        secrets = self._desk.view.secrets if issue.released is None else self._in_released
        return self._gate(issue, edition, secrets) if secrets else edition

    def rests_on(self, ref: IssueRef) -> Iterator[IssueRef]:
        """Yields the issues whose entries went into what an issue prints."""
        for section, context in self._sections(ref):
            yield from section.rests_on(context)

    def _sections(self, ref: IssueRef) -> Iterator[tuple[Section, Context]]:
        issue, games_by_section = self._desk.issues[ref]
        for section, games in zip(sections_of(issue), games_by_section, strict=True):
            yield section, Context(self._desk, issue, games)

    def _fresh(self, issue: Issue) -> Edition:
        zine = self._desk.zines[issue.ref.zine]
        if issue.is_imported:
            # Whoever printed it, it need not have been today's editor, at today's address.
            zine = replace(zine, editor="", masthead="", address="", paper_address="", email="")
        parts = []
        lists: dict[str, tuple[Placing, ...]] = {}
        for section, context in self._sections(issue.ref):
            parts.append(section.part(context))
            lists.update(section.placings(context))
        return Edition(
            zine=issue.ref.zine,
            number=issue.ref.number,
            zine_title=zine.title,
            style=issue.style or zine.style,
            date=str(issue.date),
            day=issue.date.as_date().isoformat(),
            title=issue.title,
            editor=issue.editor or zine.editor,
            zine_editor=zine.editor if issue.editor else "",
            cover=issue.cover,
            cover_title=issue.cover_title,
            logo=zine.logo,
            fit=issue.fit,
            masthead=zine.masthead,
            address=zine.address.strip(),
            paper_address=zine.paper_address.strip(),
            email=zine.email,
            notice=issue.notice,
            parts=with_contents_filled(parts),
            last_line=issue.last_line,
            pictures=issue.pictures,
            lists=lists,
            page_columns=issue.page_columns or zine.page_columns,
            has_typed_numbers=True,
        )


def _stored(issue: Issue) -> Edition:
    """Returns a released edition, unless it has a kind of section whose secrets we cannot keep."""
    edition = stored_edition(issue)
    for part in edition.parts:
        if part.kind not in KINDS:
            message = (
                f"This edition has a section of the kind {part.kind}, which this zinepress does "
                "not know. Upgrade zinepress, or restore the file from a backup."
            )
            raise refusal("bad-edition", message, Place(issue.ref.edition_file))
    return edition
