"""What to print, fold and stamp, and what it comes to."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from zinepress.issues.edition.blocks import Block, Heading, Note, Row, Table, columns
from zinepress.issues.edition.words import counted, listed
from zinepress.model.measures import OUNCE
from zinepress.model.post import HOME, POST_FILE, CopyForm
from zinepress.office.post.dues import Recipients
from zinepress.office.post.income import Takings, losses, takings_of
from zinepress.office.post.labels import Labels
from zinepress.publish.pdfs.postage import (
    Parcel,
    Tariff,
    pages_to_a_sheet,
    pages_with_address,
    sheets_for,
    step_warnings,
    weight_text,
)
from zinepress.publish.typeset.text import blocks_text

_HEAVIEST_SELF_MAILER = 3 * OUNCE


class PrintFile(NamedTuple):
    file: str
    title: str
    pages: int
    form: CopyForm

    @property
    def sheets(self) -> int:
        return sheets_for(self.pages, self.form)

    @property
    def blank_pages(self) -> int:
        return self.sheets * pages_to_a_sheet(self.form) - pages_with_address(self.pages, self.form)


class Bundle(NamedTuple):
    destination: str
    copies: int
    stamp: Decimal | None
    price: Decimal | None


class RunSheet(NamedTuple):
    title: str
    prints: tuple[PrintFile, ...]
    parcel: Parcel
    tariff: Tariff
    recipients: Recipients
    labels: Labels
    start: int
    has_envelopes: bool
    drafts: tuple[str, ...]

    def bundles(self) -> list[Bundle]:
        bundles = []
        for where, dues in self.recipients.on_paper(self.parcel.post).items():
            step = self.parcel.step(where)
            stamp = step.stamp if step else None
            bundles.append(Bundle(where, len(dues), stamp, self.tariff.on_paper(where)))
        return bundles

    @property
    def copies(self) -> int:
        return sum(1 for due in self.recipients.dues if due.reader.address)

    @property
    def postage(self) -> Decimal | None:
        costs = [b.copies * b.stamp for b in self.bundles() if b.stamp is not None]
        return sum(costs, Decimal("0.00")) if len(costs) == len(self.bundles()) else None

    @property
    def takings(self) -> Takings | None:
        return takings_of(self.recipients, self.parcel, self.tariff)

    def cautions(self) -> Iterator[str]:
        post, terms, bundles = self.parcel.post, self.tariff.terms, self.bundles()
        if not self.recipients.dues:
            yield "Nobody in the list gets this issue. Check each one's zine and status."
        unrated = [bundle.destination for bundle in bundles if bundle.stamp is None]
        if post.postage and unrated:
            yield (
                f"The postage table has no rate for {weight_text(self.parcel.grams)} to "
                f"{listed(unrated)}, so the postage is not added up. Add a weight, or elsewhere."
            )
        yield from step_warnings(self.parcel, (bundle.destination for bundle in bundles), terms)
        yield from losses(self.recipients, self.parcel, self.tariff)
        yield from self.tariff.cautions()
        yield from self.recipients.cautions(terms)
        if not self.parcel.has_envelope and self.parcel.grams > _HEAVIEST_SELF_MAILER:
            yield "A self-mailer of over 3 oz may be refused. Ask your post office."

    def text(self) -> str:
        blocks, cautions = list(self.blocks()), list(self.cautions())
        if cautions:
            blocks += [Heading("Take care"), *map(Note, cautions)]
        return blocks_text(blocks) + "\n"

    def blocks(self) -> Iterator[Block]:
        yield Note(f"RUN SHEET FOR {self.title.upper()}")
        if self.drafts:
            yield Note(f"Still a draft: {listed(self.drafts)}. Release before you print.")
        yield from self._printing()
        yield from self._stamping()
        if self.takings:
            yield from self.takings.blocks()
        yield from self._readers()

    def _printing(self) -> Iterator[Block]:
        yield Heading("Print")
        rows = (
            Row((p.file, p.title, *map(str, (p.pages, p.blank_pages, p.sheets, self.copies))))
            for p in self.prints
        )
        heads = columns("File", "Of", ">Pages", ">Blank", ">Sheets", ">Copies")
        yield Table("grid", heads, tuple(rows))
        said = [f"That takes {counted(self.parcel.sheets * self.copies, 'sheet')} of paper."]
        own = self.prints[0]
        if own.form != "flat":
            blanks = counted(own.blank_pages, "blank page")
            if own.blank_pages:
                said.append(f"Padding adds {blanks} to the booklet.")
            said.append(
                "Print booklets on both sides, flipped on the short edge; "
                "fold, and staple on the fold."
            )
        if own.form == "self-mailer":
            said.append(
                "The address page is on the back. A self-mailer needs sealing: tab the open edges "
                "shut, since the post may refuse one that is only stapled."
            )
        flat = [p.file for p in self.prints if p.form == "flat"]
        if flat:
            said.append(f"Print {listed(flat)} on both sides, flipped on the long edge.")
        yield Note(" ".join(said))
        if self.copies:
            yield Note(self._addressing())

    def _addressing(self) -> str:
        sheets = counted(self.labels.sheets_for(self.copies, self.start), "sheet")
        said = (
            f"Print labels.pdf at actual size: {counted(self.copies, 'label')} on {sheets} of "
            f"{self.labels.sheet.name}, from label {self.start}."
        )
        if self.has_envelopes:
            size = self.parcel.envelope_size
            said += f" Or envelopes.pdf, on envelopes of {size.width:.0f} x {size.height:.0f} mm."
        return said

    def _stamping(self) -> Iterator[Block]:
        post, parcel = self.parcel.post, self.parcel
        yield Heading("Stamp")
        is_estimate = not post.sheet_weight or (
            parcel.has_envelope and post.envelope.weight is None
        )
        contents, weight = counted(parcel.sheets, "sheet"), weight_text(parcel.grams)
        if parcel.has_envelope:
            contents += " and an envelope"
        if is_estimate:
            weight += ", by estimate"
        yield Note(f"A copy is {contents}, and weighs {weight}.")
        rows = [
            (
                (post.country or "Home") if bundle.destination == HOME else bundle.destination,
                str(bundle.copies),
                self._money(bundle.stamp),
                self._money(bundle.stamp and bundle.stamp * bundle.copies),
                self._money(bundle.price),
            )
            for bundle in self.bundles()
        ]
        rows.append(("Total", str(self.copies), "", self._money(self.postage), ""))
        heads = columns("To", ">Copies", ">Stamp", ">Postage", ">Price")
        yield Table("grid", heads, tuple(map(Row, rows)))
        if not post.postage:
            yield Note(
                f"There is no postage table, so no stamps are given. Add one to {POST_FILE}."
            )
        if post.example:
            yield Note("These rates are only an example. Do not stamp by them.")
        cost = post.envelope.cost * self.copies
        if parcel.has_envelope and cost and self.postage:
            total = self._money(self.postage + cost)
            yield Note(f"With {self._money(cost)} for envelopes, the total is {total}.")
        per_page = self.tariff.terms.per_page
        if per_page is not None:
            carriage = "postage and envelope" if parcel.has_envelope else "postage"
            yield Note(
                f"The price is for {counted(self.tariff.pages, 'full-size page')} at "
                f"{self._money(per_page)}, plus {carriage}."
            )

    def _readers(self) -> Iterator[Block]:
        dues = self.recipients.dues
        yield Heading("Readers")
        said = [f"{self.copies} on paper and {len(self.recipients.by_email())} by e-mail."]
        owing = sum(1 for due in dues if due.owes)
        if owing:
            said.append(f"With this issue, {owing} will owe you money.")
        yield Note(" ".join([*said, "Making the mailing charges nobody and sends nothing."]))
        rows = (Row((str(r.place.line), r.name, reason)) for r, reason in self.recipients.left_out)
        if self.recipients.left_out:
            yield Table("grid", columns(">Line", "Left out", "Why"), tuple(rows))

    def _money(self, amount: Decimal | None) -> str:
        return "?" if amount is None else self.tariff.terms.money(amount)

    def as_json(self) -> dict[str, Any]:
        def figure(amount: Decimal | None) -> str | None:
            return None if amount is None else f"{amount:.2f}"

        return {
            "drafts": self.drafts,
            "copies": self.copies,
            "emails": len(self.recipients.by_email()),
            "prints": [
                p._asdict() | {"blank_pages": p.blank_pages, "sheets": p.sheets}
                for p in self.prints
            ],
            "sheets": self.parcel.sheets,
            "grams": figure(self.parcel.grams),
            "destinations": [
                b._asdict() | {"stamp": figure(b.stamp), "price": figure(b.price)}
                for b in self.bundles()
            ],
            "postage": figure(self.postage),
            "income": figure(self.takings.income if self.takings else None),
            "gain": figure(self.takings.gain if self.takings else None),
            "left_out": [
                {"name": reader.name, "line": reader.place.line, "reason": reason}
                for reader, reason in self.recipients.left_out
            ],
        }
