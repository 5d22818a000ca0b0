"""The `letters` section."""

from collections.abc import Iterator
from typing import Self

from zinepress.desk.values import LINE
from zinepress.files.shapes import WAIVE, Key, ListOf, RecordShape
from zinepress.files.typed_prose import PASSAGE, Passage
from zinepress.issues.edition.blocks import Block, Note, Prose
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.section import Attachments, Offer, Section
from zinepress.model.entries import Record


class Letter(Record, frozen=True, kw_only=True):
    writer: str
    text: Passage
    reply: Passage = Passage()


_LETTER = RecordShape(
    Letter,
    {
        "from": Key(LINE, "Say who wrote, as it should print.", required=True, field="writer"),
        "text": Key(PASSAGE, "Give the letter.", required=True, label="Letter"),
        "reply": Key(PASSAGE, "The editor's answer."),
        "waive": WAIVE,
    },
)


class Letters(Section, frozen=True, kw_only=True):
    kind = "letters"
    offers = (Offer("Letters", "Readers' letters, with your replies."),)
    key_sets = (
        {
            "letters": Key(
                ListOf(_LETTER), "Readers' letters, with your replies.", heads=("Letter",)
            )
        },
    )
    usual_title = "Letters"
    refilled_key = "letters"

    letters: tuple[Letter, ...] = ()

    def attach(self, attachments: Attachments) -> Self:
        for letter in self.letters:
            attachments.add_markdown(*letter.text)
            attachments.add_markdown(*letter.reply)
        return self

    def blocks(self, context: Context) -> Iterator[Block]:
        for letter in self.letters:
            yield Note(f"From {letter.writer}", "speaker")
            yield Prose(letter.text.text, kind="letter")
            if letter.reply.text.strip():
                yield Prose(letter.reply.text, kind="reply")
