"""The `pages` section."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from zinepress.desk.folder import beside
from zinepress.desk.values import LINE
from zinepress.files.shapes import Key
from zinepress.issues.edition.blocks import Block, FinishedPage, Part
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.section import Attachments, Offer, Section
from zinepress.model.desk import Desk
from zinepress.model.issues import Issue
from zinepress.model.problems import Problem, error


class Pages(Section, frozen=True, kw_only=True):
    kind = "pages"
    offers = (Offer("Finished pages", "A sub-zine or an article that came as a PDF."),)
    key_sets = ({"pages": Key(LINE.naming("pdfs"), "Its pages go in as they are.", label="PDF")},)

    pages: str = ""
    addresses: tuple[str, ...] = ()

    @property
    def file(self) -> str:
        return beside(self.place.file, self.pages)

    def attach(self, attachments: Attachments) -> Self:
        if not self.pages.lower().endswith(".pdf"):
            return self
        addresses = attachments.add_pages(self.file, self.place.at("pages"))
        return replace(self, addresses=tuple(addresses))

    def problems(self, desk: Desk, issue: Issue) -> Iterator[Problem]:
        if not self.pages.lower().endswith(".pdf"):
            message = "Finished pages must be a PDF. Save or print them as one, and name that."
            yield error("bad-value", self.place.at("pages"), message)

    def blocks(self, context: Context) -> Iterator[Block]:
        words = context.desk.page_words(self.file, self.place.at("pages")) if self.addresses else ()
        for number, (address, said) in enumerate(zip(self.addresses, words, strict=False), 1):
            yield FinishedPage(address, number, said)

    def part(self, context: Context) -> Part:
        return super().part(context)._replace(page_columns=1)
