"""The `text` and `file` sections."""

import re
from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from zinepress.desk.values import FLAG, LINE
from zinepress.files.nodes import Collection, Scalar
from zinepress.files.shapes import Key, choice
from zinepress.files.typed_prose import MARKDOWN
from zinepress.issues.edition.blocks import Block, Prose
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.section import Attachments, Offer, Section
from zinepress.model.desk import Desk
from zinepress.model.issues import Issue
from zinepress.model.phrases import Phrase
from zinepress.model.problems import NOWHERE, Place, Problem, error

UNWRITTEN = "Write here, in Markdown."
"""What a new draft has for its editorial. It is never printed."""
_SHARED_KEYS = {
    "numbering": Key(
        choice("numbers", "letters", "roman"), "How numbered lists are marked.", rare=True
    ),
    "keep_lines": Key(FLAG, "Keeps each line and its indent, as in an address or a poem."),
    "box": Key(FLAG, "Draws a box round it, as for a deadline."),
}


class Text(Section, frozen=True, kw_only=True):
    kind = "text"
    offers = (
        Offer("Prose", "An editorial, an article, rules or a notice."),
        Offer("Prose from a file", "An article that is kept in a file of its own."),
    )
    key_sets = (
        {"text": Key(MARKDOWN, "An empty line starts a new paragraph."), **_SHARED_KEYS},
        {
            "file": Key(LINE.naming("prose-files"), "A text or Markdown file to print."),
            **_SHARED_KEYS,
        },
    )

    text: str = ""
    file: str = ""
    numbering: str = "numbers"
    keep_lines: bool = False
    box: bool = False
    first_line: Place = NOWHERE

    def located(self, node: Collection, file: str) -> Self:
        text = node.get("text")
        if not isinstance(text, Scalar):
            return self
        line = text.line + 1 if text.style in ("|", ">") else text.line
        return replace(self, first_line=Place(file, line))

    def attach(self, attachments: Attachments) -> Self:
        text, first_line = self.text, self.first_line
        if self.file:
            read = attachments.read_markdown(self.file, self.place.at("file"))
            if read is None:
                return self
            text, first_line = read
        passages = text.split("\n") if self.keep_lines else [text]
        for line, passage in enumerate(passages, first_line.line):
            markdown = passage.strip() if self.keep_lines else passage
            attachments.add_markdown(markdown, Place(first_line.file, line))
        return replace(self, text=text, first_line=first_line)

    def problems(self, desk: Desk, issue: Issue) -> Iterator[Problem]:
        if self.keep_lines and self.numbering != "numbers":
            message = Phrase("Kept lines print as typed. Take out {numbering} or {keep_lines}.")
            yield error("bad-value", self.place.at("numbering"), message)

    def blocks(self, context: Context) -> Iterator[Block]:
        text = re.sub(f"^{re.escape(UNWRITTEN)}\\s*", "", self.text, flags=re.MULTILINE)
        if text.strip():
            yield Prose(text, self.numbering, "box" if self.box else "", self.keep_lines)
