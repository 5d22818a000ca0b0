"""The rules and maps of public variants, on their pages and as files."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from zinepress.issues.edition.blocks import Prose
from zinepress.model.registry import Variant
from zinepress.publish.archive.page_writer import ArchiveWeb, PageWriter
from zinepress.publish.archive.pages import PageSection
from zinepress.publish.typeset.web import Html


class PostedFile(NamedTuple):
    name: str
    suffix: str = ""
    data: bytes = b""
    markdown: str = ""
    pictures: Mapping[str, "PostedFile"] = {}
    """By their addresses in the Markdown."""

    def address(self, designator: str) -> str:
        return f"variants/files/{designator}-{self.name}{self.suffix}"


Posted = Mapping[str, Sequence[PostedFile]]
"""The files of each public variant, by its designator."""


def holding_files(posted: Posted) -> Iterator[tuple[str, bytes]]:
    for designator, files in posted.items():
        every = (each for one in files for each in (one, *one.pictures.values()))
        yield from {one.address(designator): one.data for one in every if one.data}.items()


def holding_sections(writer: PageWriter, variant: Variant, posted: Posted) -> Iterator[PageSection]:
    for one in posted.get(variant.designator, ()):
        yield PageSection(one.name.capitalize(), [_shown(writer, variant, one)])


def _shown(writer: PageWriter, variant: Variant, one: PostedFile) -> Html:
    def source_of(address: str) -> str:
        return writer.url(one.pictures[address].address(variant.designator))

    if one.markdown:
        return Html(ArchiveWeb(writer.phrases, source_of).block(Prose(one.markdown)))
    address, words = one.address(variant.designator), f"The {one.name} of {variant.name}"
    if one.suffix == ".pdf":
        return writer.tag("p", "download", writer.to(address, f"{words} (PDF)"))
    url = writer.url(address)
    picture = f'<img src="{url}" alt="{escape(words)}">'
    return Html(f'<p><a href="{url}">{picture}</a></p>')
