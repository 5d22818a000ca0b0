"""Filling an order for variants: its price is shown first, and then it is charged."""

from typing import NamedTuple

from flask import Blueprint, Response, render_template, request

from zinepress.actions.bank.orders import OrderBook, OrderRequest, OrderResult, order, order_pdf
from zinepress.workbench.open_desk import open_desk, workspace
from zinepress.workbench.paging import asked_page
from zinepress.workbench.responses import file_response
from zinepress.workbench.submissions import Done, show_result, start_job, submission

routes = Blueprint("orders", __name__, url_prefix="/office/orders")


class PricedOrder(NamedTuple):
    asked: OrderRequest
    outcome: OrderResult


@routes.get("")
def show() -> str:
    return render_template("office/orders.html", book=OrderBook(workspace(), asked_page()))


@routes.post("")
@submission
def price() -> Done:
    form = request.form
    asked = OrderRequest(
        buyer=form["buyer"],
        variants=[variant for variant in form.getlist("variant") if variant.strip()],
        address=[line for line in form["address"].splitlines() if line.strip()],
        cash="cash" in form,
        free="free" in form,
        again="again" in form,
    )
    priced = PricedOrder(asked, order(workspace(), asked._replace(dry_run=True)))
    return show_result("The price", "office/priced.html", priced)._replace(is_saved=False)


@routes.post("/<job_id>")
@submission
def fill(job_id: str) -> Done:
    priced = open_desk().jobs.result(job_id, PricedOrder)
    at_work, asked = workspace(), priced.asked._replace(quote=priced.outcome.quote)
    return start_job("Making the copies", "office/filled.html", lambda: order(at_work, asked))


@routes.get("/order-<int:entry>.pdf")
def pdf(entry: int) -> Response:
    return file_response(request.path, order_pdf(workspace(), entry))
