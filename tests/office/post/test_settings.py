from decimal import Decimal

import pytest

from zinepress.model.measures import length, weight
from zinepress.model.post import Post
from zinepress.model.problems import Refusal
from zinepress.model.terms import Terms, amount_of
from zinepress.office.post.email_server import load_server
from zinepress.publish.pdfs.postage import Parcel, weight_text


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        ("5", "5"),
        ("$ 5.5", "5.50"),
        (".50", "0.50"),
        ("5,25", "5.25"),
        ("-$1.20", "-1.20"),
        ("0.40-", "-0.40"),
        ("1.234,50", "1234.50"),
        ("1 234,50", "1234.50"),
    ],
)
def test_amounts(typed, amount):
    assert amount_of(typed, "$") == Decimal(amount)


@pytest.mark.parametrize(
    "typed", ["", "$", "-", "1,000", "1.005", "£5", "1e3", "NaN", "5.", "5 00", "1.234.50"]
)
def test_what_is_not_plainly_an_amount_is_refused(typed):
    with pytest.raises(ValueError, match="not an amount"):
        amount_of(typed, "$")


def test_measures():
    assert length("2 5/8 in") == length("6.6675CM") == Decimal("66.675")
    assert weight("1/2 oz") == Decimal("14.1747615625")
    assert weight_text(Decimal("28.36")) == "28.4 g (1.01 oz)"


def test_a_price_by_the_page_is_rounded_to_the_cent():
    assert Terms(per_page=Decimal("0.025")).for_pages(5) == Decimal("0.13")


def test_the_usual_weights():
    assert Parcel(Post(form="flat"), "letter", 5).grams == Decimal("18.12")  # 3 x 4.54 + 4.5
    assert Parcel(Post(form="self-mailer"), "a4", 4).grams == Decimal("9.98")  # 2 x 4.99


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("sheet_weight: 5", "Write a figure and its unit"),
        ("labels: 5161", "Choose 5160 or L7160"),
        ("envelope: {size: 3 x 2 in}", "not an envelope's size"),
        ("country: Canda", "Did you mean Canada?"),
        ("postage: {home: {1 oz: 0.25}}", "where you post from"),
        ("country: US\npostage: {Canada: {1 oz: 0.25}}", "no rates for United States"),
        ("country: US\npostage: {home: {1 oz: 0.25}, USA: {1 oz: 0.30}}", "has home twice"),
        ("country: US\npostage: {home: {1 oz: 0.25, 2 oz: 0.20}}", "not the extra"),
        ("country: US\npostage: {home: {1 oz: 0.25, 1oz: 0.30}}", "twice"),
        ("country: US\npostage: {home: {1 oz: 0,25}}", "25 is not a weight"),
    ],
)
def test_check_finds_mistakes_in_the_post_settings(desk, text, said):
    desk.write("post.yaml", text)
    assert [p.file for p in desk.problems() if p.is_error and said in p.message] == ["post.yaml"]


@pytest.mark.parametrize(
    ("enclose", "code"),
    [
        ("zed/3", "unknown-issue"),
        ("zed/1", "unknown-issue"),
        ("flyer.doc", "unknown-issue"),
        ("flyer.pdf", "missing-file"),
        ("../../private/list.pdf", "missing-file"),
        (["zed/2", "zed/2"], "bad-value"),
    ],
)
def test_check_refuses_an_enclosure_that_is_not_there(desk, enclose, code):
    desk.write("private/list.pdf", b"%PDF-1.4")
    desk.issue(1, "- text: Words.", enclose=enclose)
    desk.issue(2, "- text: Words.")
    assert [(p.code, p.line) for p in desk.problems()] == [(code, 2)]


def test_mail_goes_unencrypted_only_within_this_computer(desk):
    desk.write("private/smtp.yaml", "host: localhost\nsecurity: none")
    assert load_server(desk.root).security == "none"
    desk.edit("private/smtp.yaml", "localhost", "mail.invalid")
    with pytest.raises(Refusal, match="only for a server on this computer"):
        load_server(desk.root)


def test_a_zine_has_one_kind_of_price(desk):
    desk.write("issues/zed/zine.yaml", "title: Zed\nterms: {price: 1, per_page: 0.05}")
    assert [(p.code, p.line) for p in desk.problems()] == [("bad-value", 2)]
