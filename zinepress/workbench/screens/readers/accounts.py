"""The readers' money: one account, and the payments, sales and reversals that add to it."""

from datetime import date
from http import HTTPStatus

from flask import Blueprint, abort, render_template, request, url_for

from zinepress.actions.readers import accounts
from zinepress.actions.readers.readership import ReaderAccount, Readership, back_issues_for_sale
from zinepress.actions.workspace import BadRequest
from zinepress.model.sections import IssueRef
from zinepress.model.terms import money
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.submissions import Done, submission

routes = Blueprint("accounts", __name__, url_prefix="/readers")
_CAUTIONS = {
    "entered-twice": "the same {kind} was recorded for that day already.",
    "cash-left": "the money that came with the sale stays to his credit. If it never came, or "
    "you gave it back, reverse that payment too.",
}


@routes.get("/account")
def show() -> str:
    account = ReaderAccount(workspace(), request.args["reader"])
    return render_template("readers/account.html", account=account)


@routes.get("/payment")
def payment() -> str:
    return render_template("readers/payment.html", readers=Readership(workspace()))


@routes.post("/payment")
@submission
def pay() -> Done:
    form, is_refund = request.form, request.form["kind"] == "refund"
    paid = accounts.pay(
        workspace(), form["reader"], form["amount"], refund=is_refund, note=form["note"], day=_day()
    )
    return _entered(paid)


@routes.get("/sale")
def sale() -> str:
    readers, issues = Readership(workspace()), back_issues_for_sale(workspace())
    return render_template("readers/sale.html", readers=readers, issues=issues)


@routes.post("/sale")
@submission
def sell() -> Done:
    form = request.form
    ref = form.get("issue", type=IssueRef.parse) or abort(HTTPStatus.BAD_REQUEST)
    price = form["price"].strip() or None
    sold = accounts.sell(
        workspace(), ref, form["reader"], price=price, cash="cash" in form, day=_day()
    )
    return _entered(sold)


@routes.get("/reverse/<int:number>")
def reversal(number: int) -> str:
    account = ReaderAccount(workspace(), request.args["reader"])
    entry = next((entry for entry, _ in account.entries if entry.number == number), None)
    if entry is None:
        abort(HTTPStatus.NOT_FOUND)
    after = None
    if account.can_reverse(entry):
        after = accounts.reverse(workspace(), [number], dry_run=True).accounts.balance(
            entry.account
        )
    return render_template("readers/reversal.html", account=account, entry=entry, after=after)


@routes.post("/reverse/<int:number>")
@submission
def reverse(number: int) -> Done:
    return _entered(accounts.reverse(workspace(), [number], note=request.form["note"]))


def _day() -> date | None:
    typed = request.form["day"]
    try:
        return date.fromisoformat(typed) if typed else None
    except ValueError:
        raise BadRequest(f"{typed} is not a date. Write it as 1989-08-01.") from None


def _entered(result: accounts.Entered) -> Done:
    entry = result.entries[-1]
    amount = money(abs(entry.amount), result.currency)
    message = f"The {entry.kind} of {amount} has been recorded, as entry {entry.number}."
    for warning in result.own_warnings:
        message += f" Take care: {_CAUTIONS[warning.code].format(kind=entry.kind)}"
    return Done(url_for(".show", reader=entry.account), message)
