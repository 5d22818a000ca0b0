"""The files that a manifest names, read and checked."""

import re
import sys
from contextlib import AbstractContextManager
from functools import partial
from typing import Protocol
from urllib.parse import quote

from msgspec.structs import replace

from zinepress.desk.file_names import MARKDOWN_SUFFIXES, FileNames
from zinepress.desk.folder import LARGEST_TEXT, Folder, beside, digest
from zinepress.desk.picture_lookup import check_picture, picture_file, pictures_in
from zinepress.desk.prose_warnings import markdown_warnings
from zinepress.files.media.pdf_pages import page_addresses, page_count
from zinepress.files.media.pictures import require_whole
from zinepress.files.prose.characters import plain_characters
from zinepress.issues.sections.section import sections_of
from zinepress.model.issues import Issue, Zine
from zinepress.model.problems import Place, Problem, Waiver, refusal
from zinepress.model.registry import Registry


class Loading(Protocol):
    folder: Folder
    file_names: FileNames
    problems: list[Problem]
    texts: dict[str, str]
    waivers: list[Waiver]
    included: dict[str, Place]

    @property
    def registry(self) -> Registry:
        """What the files in registry/ say."""

    def noting_refusals(self) -> AbstractContextManager[None]:
        """Turns a refusal into problems of the desk."""

    def text(self, data: bytes, file: str) -> str:
        """Returns a file's text."""


class Attacher:
    def __init__(self, loader: Loading, issue: Issue) -> None:
        self.loader = loader
        self.issue = issue
        self.registry = loader.registry
        self.manifest = issue.ref.manifest
        self.is_released = issue.ref.edition_file in loader.file_names.files
        self.pictures: dict[str, str] = {}
        self._as_typed: dict[str, str] = {}
        """The files behind each plain text, since a problem must name a line of the file."""
        self.sources = {self.manifest: digest(loader.texts.get(self.manifest, "").encode())}

    def attach(self, zine: Zine) -> Issue:
        sections = tuple(section.attach(self) for section in sections_of(self.issue))
        for address, place in pictures_in(zine.masthead, zine.place.at("masthead")):
            self.add_picture(address, place)
        if zine.logo and not self.issue.scan:
            self.add_picture(zine.logo, zine.place.at("logo"))
        if self.issue.cover:
            self.add_picture(self.issue.cover, self.issue.place.at("cover"))
        scan = self.issue.scan and beside(self.manifest, self.issue.scan)
        if scan:
            self._check_scan(scan, self.issue.place.at("scan"))
        for name in self.issue.enclose:
            self._check_enclosure(beside(self.manifest, name), self.issue.place.at("enclose"))
        return replace(
            self.issue, sections=sections, scan=scan, pictures=self.pictures, sources=self.sources
        )

    def add_markdown(self, markdown: str, first_line: Place) -> None:
        markdown = self._as_typed.get(markdown, markdown)
        # Released prose can be neither mended nor waived.
        if not self.is_released:
            self.loader.problems += markdown_warnings(markdown, first_line)
        for address, place in pictures_in(markdown, first_line):
            self.add_picture(address, place)

    def read_markdown(self, name: str, place: Place) -> tuple[str, Place] | None:
        file = beside(self.manifest, name)
        with self.loader.noting_refusals():
            if not file.lower().endswith(MARKDOWN_SUFFIXES):
                raise refusal(
                    "bad-value", f"{file} is not Markdown. Name a .md or .txt file.", place
                )
            data = self.loader.folder.read(file, place, LARGEST_TEXT)
            text = self.loader.text(data, file)
            self.sources[file] = digest(text.encode())
            self._include(file, place)
            plain = plain_characters(text)
            self._as_typed[plain] = text
            return plain, Place(file)
        return None

    def _include(self, file: str, place: Place) -> None:
        """Markdown has no room for a waiver, so those of its section hold for all of it."""
        self.loader.included[file] = place
        waivers = self.loader.waivers
        own = [one for one in waivers if one.file == place.file and place.line in one.lines]
        waivers += (Waiver(one.code, file, range(sys.maxsize)) for one in own)

    def add_picture(self, address: str, place: Place) -> None:
        file = picture_file(address, place.file, self.loader.file_names.files)
        with self.loader.noting_refusals():
            if re.match("[a-zA-Z]{2,}:|//", address):
                message = "Pictures are never fetched. Save it beside the manifest and name it."
                raise refusal("outside-desk", message, place)
            data = self.loader.folder.read(file, place)
            check_picture(file, data, place)
            if not self.is_released:  # Reading every pixel of every back issue would be slow.
                require_whole(file, data, place)
            if self.pictures.setdefault(address, file) != file:
                message = f"This issue has two pictures called {address}. Rename one."
                raise refusal("bad-picture", message, place)
            self.sources[file] = digest(data)

    def add_pages(self, file: str, place: Place) -> list[str]:
        """Adds a picture, or each page of a PDF, by its path in the desk. Returns the addresses."""
        if not file.lower().endswith(".pdf"):
            address = quote(f"../../{file}")
            self.add_picture(address, place)
            return [address]
        with self.loader.noting_refusals():
            pdf = self.loader.folder.read(file, place)
            # A released edition has its own addresses, and opening every old PDF would be slow.
            addresses = [file] if self.is_released else page_addresses(file, pdf, place)
            self.pictures |= dict.fromkeys(addresses, file)
            self.sources[file] = digest(pdf)
            return addresses
        return []

    def _check_scan(self, file: str, place: Place) -> None:
        with self.loader.noting_refusals():
            known = partial(self.loader.folder.known, file, asked_at=place)
            if not known("is a PDF", lambda data: b"%PDF-" in data[:1024]):
                raise refusal("bad-value", f"{file} is not a PDF. Save the scan as one.", place)
            self.sources[file] = self.loader.folder.digest(file, place)
            # A released issue's damage is left to what needs the PDF, lest it block later issues.
            if not self.is_released:
                known("pages", lambda data: page_count(file, data, place))

    def _check_enclosure(self, file: str, place: Place) -> None:
        if file.lower().endswith(".pdf") and file in self.loader.file_names.files:
            with self.loader.noting_refusals():
                pdf = self.loader.folder.read(file, place)
                if not self.is_released:
                    page_count(file, pdf, place)
