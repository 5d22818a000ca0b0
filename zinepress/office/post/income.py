"""What a mailing brings in, against what its stamps and envelopes cost."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from zinepress.issues.edition.blocks import Block, Heading, Note, Row, Table, columns
from zinepress.issues.edition.words import counted
from zinepress.model.post import HOME
from zinepress.model.terms import Terms
from zinepress.office.post.dues import Due, Recipients
from zinepress.publish.pdfs.postage import Parcel, Tariff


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
