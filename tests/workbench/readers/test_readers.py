"""The readers and their money, and edits that change one row of the list and nothing else."""

import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.office.post.postroom import issue_of, set_terms, subscribe
from tests.workbench.visits import link, serious_findings
from zinepress.files.sheets import read_sheets
from zinepress.office.readers.edited_list import DelimitedFile

LIST = "private/subscribers.csv"
ANN, BOB = "Ann Able,Box 10001,5", "Bob Best,Box 10002,1"


@pytest.fixture
def desk(desk):
    set_terms(desk, "{price: 0.50, back_issue: 1.00}")
    subscribe(desk, ANN, BOB, heads="name,address,balance")
    return desk


def balances(desk):
    return {row["reader"]: row["balance"] for row in desk.json("balances")["readers"]}


def test_readers_are_listed_with_their_balances_and_found_by_words(client):
    text = client.get("/readers/").text
    assert "You hold $6.00, and are owed $0.00" in text
    assert "Ann Able Box 10001 Pays $5.00 10 Bob Best Box 10002 Pays $1.00 2" in text
    for address in ("/readers/?q=best", "/readers/running-out"):
        text = client.get(address).text
        assert "Bob Best" in text
        assert "Ann Able" not in text


def test_the_first_reader_starts_a_list_that_git_leaves_out(desk, client):
    (desk.root / LIST).unlink()
    assert "no list of readers yet" in client.get("/readers/").text
    page = client.get("/readers/new").press("Save", {"cell.name": "Zoë Zed"})
    assert "has no address" in page.refusal
    assert not (desk.root / LIST).exists()
    page.press("Save", {"cell.address": "1 Elm St\r\nExampletown NY 10001", "cell.balance": "-2"})
    assert (desk.root / LIST).read_bytes().decode() == (
        "\ufeffname,address,email,delivery,status,last issue,balance\r\n"
        'Zoë Zed,"1 Elm St\r\nExampletown NY 10001",,,,,-2\r\n'
    )
    assert (desk.root / "private/.gitignore").exists()
    again = client.get("/readers/new").press(
        "Save", {"cell.name": "zoë zed", "cell.email": "z@a.org"}
    )
    assert "is in the list already" in again.refusal


@pytest.mark.parametrize(
    ("encoding", "delimiter", "newline"),
    [
        ("cp1252", ";", "\r\n"),
        ("utf-16", "\t", "\r\n"),
        ("utf-8-sig", ",", "\r"),
        ("utf-8", ",", "\n"),
    ],
)
def test_only_the_one_row_changes(desk, client, encoding, delimiter, newline):
    def saved(bobs_street, *added):
        lines = ["My readers", "", "Surname|First Name|Street|ZIP|#Mine", '"Able"|Zoë|"1 Elm']
        lines += ['Town" |10001|', f"Best|Bob|{bobs_street}|'07002|=1+1", *added, "Total||||3"]
        return newline.join(lines).replace("|", delimiter).replace('" ', '"').encode(encoding)

    path = desk.write(LIST, saved("2 Elm"))
    client.get("/readers/line/6").press("Save")
    assert path.read_bytes() == saved("2 Elm")
    client.get("/readers/line/6").press("Save", {"cell.Street": "3 Rue Émile"})
    assert path.read_bytes() == saved("3 Rue Émile")
    fields = {"cell.Surname": "Cole", "cell.Street": "4, Elm", "cell.%23Mine": "=A1"}
    client.get("/readers/new").press("Save", fields)
    assert path.read_bytes() == saved("3 Rue Émile", 'Cole||"4, Elm"||\'=A1')


@settings(max_examples=150)
@given(
    st.text("aé1 \n\t,;|\"'=+-@#", min_size=1, max_size=12).map(str.strip),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
)
def test_whatever_is_typed_reads_back_and_is_no_formula(text, delimiter, newline):
    head, ann, bob = (row.replace(",", delimiter) + newline for row in ("a,b,c", ANN, BOB))
    data = DelimitedFile((head + ann + bob).encode(), LIST).with_cells(2, {1: text})
    assert read_sheets(data, LIST)[0].rows[1].cells == ("Ann Able", text, "5")
    cell = data.decode().removeprefix(f"{head}Ann Able{delimiter}")
    cell = cell.removesuffix(f"{delimiter}5{newline}{bob}").removeprefix('"')
    assert not cell.startswith(("Ann", "a" + delimiter + "b", "=", "@"))
    assert not cell.startswith(("+", "-")) or cell[1].isdigit()


def test_a_letter_that_the_lists_encoding_lacks_is_refused_with_the_typing_kept(desk, client):
    before = "name,address\nZoë Able,Box 10001\n".encode("cp1252")
    path = desk.write(LIST, before)
    page = client.get("/readers/line/2").press("Save", {"cell.address": "Łódź"})
    assert "has no Ł" in page.refusal
    assert "Łódź" in page.text
    assert path.read_bytes() == before


def test_a_renamed_reader_keeps_his_account(desk, client):
    desk.run("pay", "Ann Able", "2")
    for name in ("Ann Other", "Ann Third"):
        client.get("/readers/line/2").press("Save", {"cell.name": name})
    assert (
        desk.read(LIST) == f"name,address,balance,account\nAnn Third,Box 10001,5,Ann Able\n{BOB}\n"
    )
    assert "Ann Third Box 10001 Pays $7.00" in client.get("/readers/").text


def test_a_row_that_moved_is_found_and_one_that_changed_is_not_overwritten(desk, client):
    page = client.get("/readers/line/3")
    desk.write(LIST, f"name,address,balance\n{BOB}\n{ANN}\n")
    page.press("Save", {"cell.address": "Box 7"})
    assert desk.read(LIST) == f"name,address,balance\nBob Best,Box 7,1\n{ANN}\n"

    page = client.get("/readers/line/2")
    desk.edit(LIST, "Box 7", "Box 8")
    page = page.press("Save", {"cell.address": "Box 9"})
    assert "changed elsewhere" in page.refusal
    assert "Box 8" in desk.read(LIST)
    desk.edit(LIST, "Box 8,1", "Box 8,2")
    page.choose("mine")
    assert desk.read(LIST) == f"name,address,balance\nBob Best,Box 9,2\n{ANN}\n"


def test_a_reader_who_took_anothers_line_cannot_be_overwritten(desk, client):
    page = client.get("/readers/line/2")
    desk.write(LIST, f"name,address,balance\n{BOB}\n")
    page = page.press("Save", {"cell.address": "Box 9"})
    assert "Save as chosen" not in page.text
    page.press("Add mine as another reader")
    assert desk.read(LIST) == f"name,address,balance\n{BOB}\nAnn Able,Box 9,5\n"


def test_a_balance_that_is_no_longer_read_is_warned_of_as_it_is_saved(desk, client):
    desk.run("pay", "Ann Able", "2")
    page = client.get("/readers/line/2").press("Save", {"cell.balance": "9"})
    assert page.tree.find(".//details") is None
    assert "so this one is not read" in page.text


def test_a_list_is_taken_in_only_if_it_is_one_and_the_desk_has_none(desk, client):
    (desk.root / LIST).unlink()
    page, theirs = client.get("/readers/"), "Name;Email\r\nZoë;z@example.org\r\n".encode("cp1252")

    def take_in(data):
        return page.press("Take it in", list=(io.BytesIO(data), "../mine.csv"))

    assert "No row here heads the columns" in take_in(b"Dear Sir").refusal
    assert "z@example.org" in take_in(theirs).text
    assert "has a list already" in take_in(theirs * 2).refusal
    assert (desk.root / LIST).read_bytes() == theirs


def test_a_postage_table_is_typed_in_from_nothing(desk, tab):
    tab.goto("/readers/prices")
    tab.get_by_role("link", name="Change the postage").click()
    tab.get_by_label("Country").fill("USA")
    table = tab.get_by_role("group", name="Postage", exact=True)
    for box, text in zip(table.get_by_role("textbox").all(), ("home", "1 oz", "25c"), strict=True):
        box.fill(text)
    tab.get_by_role("button", name="Save", exact=True).click()
    tab.get_by_role("row", name="At home 1 oz $0.25").wait_for()
    assert serious_findings(tab) == []

    tab.goto("/press/labels")
    tab.get_by_role("link", name="move the printing").click()
    tab.get_by_label("Right").fill("1 mm")
    tab.get_by_role("button", name="Save", exact=True).click()
    tab.get_by_text("1.0 mm right").wait_for()
    tab.get_by_role("link", name="Use another sheet").click()
    tab.get_by_role("textbox").first.fill("L7160")
    tab.get_by_role("button", name="Save", exact=True).click()
    tab.get_by_text("Avery L7160").wait_for()


def test_a_stopped_reader_keeps_his_row_and_can_be_started_again(desk, client):
    page = client.get("/readers/account?reader=Bob+Best").press("Stop his copies")
    assert "Bob Best is stopped" in page.text
    assert desk.read(LIST) == f"name,address,balance,status\n{ANN}\n{BOB},stopped\n"
    client.get("/readers/line/3").press("Save", {"cell.status": "pays"})
    assert desk.read(LIST).endswith(f"{BOB},pays\n")


def test_a_bad_row_links_to_its_form_and_is_mended_there(desk, client):
    subscribe(desk, "Ann Able,", "Bob Best,")
    assert 'href="/readers/line/3"' in client.get("/readers/").response.text
    client.get("/readers/line/3").press("Save", {"cell.email": "b@example.org"})
    assert desk.read(LIST) == "name,address,email\nAnn Able,\nBob Best,,b@example.org\n"


def test_a_workbook_is_shown_and_left_to_the_spreadsheet(desk, client):
    adding = client.get("/readers/new")
    (desk.root / LIST).unlink()
    book, path = openpyxl.Workbook(), desk.root / "private/subscribers.xlsx"
    for row in (("name", "address"), ("Ann Able", "Box 10001")):
        book.active.append(row)
    book.save(path)
    before = desk.snapshot()
    assert "Add a reader" not in client.get("/readers/").text
    assert "Stop his" not in client.get("/readers/account?reader=Ann+Able").text
    assert "spreadsheet" in adding.press("Save", {"cell.name": "Cy", "cell.address": "X"}).refusal
    assert desk.snapshot() == before
    client.get("/readers/payment").press("Record it", reader="Ann Able", amount="3")
    assert balances(desk) == {"Ann Able": "3.00"}


def test_reversing_a_cash_sale_says_that_the_money_stays(desk, client):
    issue_of(desk, 1)
    desk.run("release", "zed", 1)
    desk.run("sell", "zed", 1, "Bob Best", "--cash")
    # Entries 1 and 2 open the accounts, and 3 is the payment.
    page = client.get("/readers/reverse/4?reader=Bob+Best").press("Reverse it")
    assert "the money that came with the sale stays to his credit" in page.text
    page = client.get("/readers/reverse/3?reader=Bob+Best").press("Reverse it")
    assert "Take care" not in page.text


def test_a_long_list_is_paged_and_keeps_its_search(desk, client):
    rows = [f"Reader {n},Box {n},1" for n in range(100, 201)]
    subscribe(desk, ANN, *rows, heads="name,address,balance")
    first = client.get("/readers/?q=reader")
    assert "Page 1 of 2" in first.text
    second = client.get(link(first, "Next")).text
    assert "Reader 200" in second
    assert "Reader 199" not in second
    assert "Ann Able" not in second


def test_payments_refunds_sales_and_reversals(desk, client):
    issue_of(desk, 1)
    desk.run("release", "zed", 1)
    form = client.get("/readers/payment?reader=Bob+Best")
    assert "not an amount" in form.press("Record it", amount="lots").refusal
    assert "Did you mean Bob Best" in form.press("Record it", amount="1", reader="Bob Bes").refusal
    for _ in range(2):  # A double click.
        page = form.press("Record it", amount="$4", note="cheque 112", day="1989-08-01")
    assert "3 1 Aug 1989 Payment: cheque 112 $4.00 $5.00" in page.text
    twin = client.get(form.address).press(
        "Record it", amount="4", note="cheque 112", day="1989-08-01"
    )
    assert "Take care" in twin.text
    page = client.get("/readers/reverse/4?reader=Bob+Best")
    assert "from $9.00 to $5.00" in page.text
    page.press("Reverse it")
    client.get(form.address).press("Record it", amount="50c", kind="refund")
    client.get("/readers/sale").press("Record the sale", reader="Bob Best")
    client.get("/readers/sale").press("Record the sale", reader="A Stranger", cash="yes", price="2")
    assert balances(desk) == {"Ann Able": "5.00", "Bob Best": "3.50", "A Stranger": "0.00"}
    assert "not in your list" in client.get("/readers/account?reader=A+Stranger").text


def test_a_reader_is_added_and_pays_in_a_browser(desk, tab):
    tab.goto("/readers/")
    assert serious_findings(tab) == []
    tab.get_by_role("link", name="Add a reader").click()
    tab.get_by_label("Name", exact=True).fill("Cy <b>Cole")
    tab.get_by_label("Last issue").fill("12")
    tab.reload()
    tab.get_by_text("what you typed earlier").wait_for()
    assert serious_findings(tab) == []
    tab.get_by_label("Email").fill("c@example.org")
    tab.keyboard.press("Enter")
    tab.get_by_role("link", name="Cy <b>Cole").click()
    tab.get_by_role("link", name="Record his payment").click()
    tab.get_by_label("Amount").fill("2.50")
    tab.get_by_role("button", name="Record it").dblclick()
    tab.get_by_text("Has $2.50 in hand").wait_for()
    assert serious_findings(tab) == []
    assert desk.read(LIST).endswith("Cy <b>Cole,,,c@example.org,12\n")
