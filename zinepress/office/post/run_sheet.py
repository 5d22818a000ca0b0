"""What to print, fold and stamp, and what that costs and brings in."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from zinepress.issues.edition.blocks import Block, Heading, Note, Row, Table, columns
from zinepress.issues.edition.words import counted, listed
from zinepress.model.measures import OUNCE
from zinepress.model.post import HOME, POST_FILE, CopyForm
from zinepress.model.terms import Terms
from zinepress.office.post.dues import Due, Recipients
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


class Share(NamedTuple):
    name: str
    copies: int
    paying: int
    income: Decimal
    cost: Decimal
    """The stamps and envelopes of all its copies, paid for or not."""

    @property
    def gain(self) -> Decimal:
        return self.income - self.cost


class Takings(NamedTuple):
    shares: tuple[Share, ...]
    terms: Terms

    @property
    def income(self) -> Decimal:
        return sum((share.income for share in self.shares), Decimal(0))

    @property
    def gain(self) -> Decimal:
        return sum((share.gain for share in self.shares), Decimal(0))

    def blocks(self) -> Iterator[Block]:
        money = self.terms.money
        rows = [
            (s.name, str(s.copies), str(s.paying), *map(money, (s.income, s.cost, s.gain)))
            for s in self.shares
        ]
        yield Heading("Loss or gain")
        heads = columns("To", ">Copies", ">Paying", ">Income", ">Cost", ">Gain")
        yield Table("grid", heads, tuple(map(Row, rows)))
        outcome = f"{'gains' if self.gain > 0 else 'loses'} {money(abs(self.gain))}"
        yield Note(
            f"The mailing {outcome if self.gain else 'breaks even'}. Its cost is that of stamps "
            "and envelopes, without paper and printing."
        )


def takings_of(recipients: Recipients, parcel: Parcel, tariff: Tariff) -> Takings | None:
    shares = []
    for where, dues in recipients.on_paper(parcel.post).items():
        carriage, price = parcel.carriage(where), tariff.on_paper(where)
        if carriage is None or price is None:
            return None
        name = (parcel.post.country or "Home") if where == HOME else where
        shares.append(_share(name, dues, carriage, price))
    # One who takes both pays once, for paper.
    by_email = [due for due in recipients.dues if not due.reader.address]
    if by_email:
        shares.append(_share("By e-mail", by_email, Decimal(0), tariff.by_email() or Decimal(0)))
    return Takings(tuple(shares), tariff.terms) if shares else None


def losses(recipients: Recipients, parcel: Parcel, tariff: Tariff) -> Iterator[str]:
    money = tariff.terms.money
    if tariff.terms.per_page is not None:
        return  # Each reader pays his own.
    for where, dues in recipients.on_paper(parcel.post).items():
        carriage, price = parcel.carriage(where), tariff.on_paper(where)
        paying = sum(1 for due in dues if due.reader.status == "pays")
        if paying and price and carriage and price < carriage:
            sold, key = ("at home", "price:") if where == HOME else (f"to {where}", "abroad:")
            yield (
                f"A copy {sold} sells for {money(price)} and costs {money(carriage)} to post, so "
                f"you lose {money(carriage - price)} a copy on {counted(paying, 'paying reader')}. "
                f"To cover it, set {key} in the zine's terms."
            )


def _share(name: str, dues: Sequence[Due], carriage: Decimal, price: Decimal) -> Share:
    """One who has paid up to a last issue is not charged, and counts at today's price."""
    paid = list(filter(None, (due.price or price for due in dues if due.reader.status == "pays")))
    return Share(name, len(dues), len(paid), sum(paid, Decimal(0)), len(dues) * carriage)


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
