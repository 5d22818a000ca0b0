"""A zine's terms."""

from zinepress.desk.shapes import Form, Key
from zinepress.desk.values import DECIMAL, FLAG, LINE, LINES
from zinepress.model.terms import Terms

TERMS = Form(
    Terms,
    {
        "currency": Key(LINE, "The sign before an amount; $ by default."),
        "per_page": Key(DECIMAL, "The price of a page. Postage and envelope come on top."),
        "price": Key(DECIMAL, "A fixed price for an issue, postpaid."),
        "back_issue": Key(DECIMAL, "The price of a back issue."),
        "free_to": Key(LINES, "The offices whose holders get it free."),
        "trades": Key(FLAG, "Whether it trades with other zines."),
    },
)
