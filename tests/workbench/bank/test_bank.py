import io

import pytest
from pypdf import PdfReader

from tests.office.bank.conftest import bank  # noqa: F401
from tests.pdfs import blank_pdf
from tests.workbench.games.test_office import first_cells, follow, link
from tests.workbench.visits import serious_findings, words

pytestmark = pytest.mark.usefixtures("bank")


def upload(name, data):
    return io.BytesIO(data), name


def receive(client, **fields):
    fields = {"name": "Waterloo", "number": "hn"} | fields
    return client.get("/office/catalogue/receive").press("Take it in", fields)


def variant(desk, designator):
    return desk.json("lookup", designator)["variants"][0]


@pytest.mark.parametrize(
    ("query", "numbers"),
    [("q=designer+two", ["hn03"]), ("copy=held", ["gp05", "hn03"]), ("category=t", ["ts19"])],
)
def test_the_catalogue_is_searched(client, query, numbers):
    assert first_cells(client.get(f"/office/catalogue?{query}")) == numbers


def test_a_variant_is_taken_in_with_its_files(desk, client):
    rules, pdf = "Règle 1.\r\n".encode("cp1252"), blank_pdf(1)
    files = {"rules": upload("../../desk.TXT", rules), "map": upload("C:\\scans\\a.pdf", pdf)}
    before = set(desk.snapshot())
    page = receive(client, designer="A: #1", powers="no, yes", **files)
    assert "Waterloo is hn04." in page.text
    new = {file for file in set(desk.snapshot()) - before if not file.startswith(".")}
    assert new == {"registry/bank/hn04.txt", "registry/bank/hn04-map.pdf"}
    facts = variant(desk, "hn04")
    assert (facts["designer"], facts["powers"], facts["copy"]) == ("A: #1", ["no", "yes"], "held")
    page = follow(page, "See Waterloo")
    shown = client.http.get(link(page, "The rules"))
    assert (shown.mimetype, shown.text) == ("text/plain", "Règle 1.\n")
    assert "sandbox" in shown.headers["Content-Security-Policy"]
    assert client.http.get(link(page, "The map")).data == pdf
    right = blank_pdf(5)
    form = follow(page, "Add or replace its rules or map")
    form.press("Take it in", map=upload("right.pdf", right))
    assert client.http.get(link(page, "The map")).data == right


@pytest.mark.parametrize(
    ("fields", "name", "data", "said"),
    [
        ({}, "rules.docx", b"PK", "rules.docx cannot be printed"),
        ({}, "rules", b"1.", "rules cannot be printed"),
        ({}, "rules.pdf", b"rubbish", "PDF"),
        ({}, "rules.txt", b"", "is empty"),
        ({}, "rules.txt", 20_000_001, "rules.txt is over 20 MB."),
        ({"year": "soon"}, "rules.txt", b"1.", "soon"),
        ({"number": "hn03", "name": ""}, "rules.md", b"Other rules.", "already"),
        ({"number": "../x"}, "rules.md", b"1.", "neither a catalogue number"),
    ],
)
def test_a_refused_variant_changes_nothing(desk, client, fields, name, data, said):
    before = desk.snapshot("registry")
    data = b"x" * data if isinstance(data, int) else data
    page = receive(client, **fields, designer="Kept", rules=upload(name, data))
    assert said in page.refusal
    assert page.tree.find(".//input[@id='designer']").get("value") == "Kept"
    assert "choose them again" in page.text
    assert desk.snapshot("registry") == before


def test_a_wanted_variant_comes_in_and_is_edited(desk, client):
    page = follow(client.get("/office/catalogue/variants/ts19"), "Add its rules or map")
    page = follow(page.press("Take it in", rules=upload("a.md", b"1. A rule.")), "See Unseen")
    assert variant(desk, "ts19")["copy"] == "held"
    assert "# Ask about this." in desk.read("registry/variants.yaml")
    form = follow(page, "Edit")
    field = form.tree.find(".//input[@value='Unseen']").get("name")
    assert "Seen at last" in form.press("Save", {field: "Seen at last"}).text


def test_a_spreadsheet_is_shown_before_it_is_added(desk, client):
    sheet = upload("list.csv", b"Number,Name,Year\nhn,Example Wars,1972\ngp05,Youngstown,1966\n")
    before = desk.snapshot("registry")
    page = client.get("/office/catalogue/import").press("Show what it would add", file=sheet)
    assert "hn04 Example Wars new year: 1972" in page.text
    assert desk.snapshot("registry") == before
    assert "Added 1 variant, and facts to 1." in page.press("Add them to the catalogue").text
    assert (variant(desk, "hn04")["year"], variant(desk, "gp05")["year"]) == (1972, 1966)


def test_a_bad_cell_is_named(client):
    sheet = upload("list.csv", b"Number,Name,Year\nhn,Example Wars,soon\n")
    page = client.get("/office/catalogue/import").press("Show what it would add", file=sheet)
    assert "list.csv, line 2" in page.refusal


def test_the_recat_table_is_added_once(client):
    assert "Added" in client.get("/office/catalogue").press("Add the Recat table").text
    assert "already" in client.get("/office/catalogue").press("Add the Recat table").text
    assert "Old designator fh" in client.get("/office/lookup?q=fh").text


def test_a_bank_with_no_terms_is_given_them(desk, client):
    (desk.root / "registry/bank.yaml").unlink()
    form = follow(client.get("/office/orders"), "Give the bank's terms")
    field = next(name for name, _ in form.form("Save")[1] if "per_sheet" in name)
    form.press("Save", {field: "0.25"})
    assert "Charge $0.75 and make the copies" in priced(client).text


CHARGE = "Charge $0.80 and make the copies"


def priced(client, **fields):
    fields = {"buyer": "Reader One", "variant": ["gp05", ""]} | fields
    return client.get("/office/orders").press("Show the price", fields)


def sales(client):
    return first_cells(client.get("/office/orders"))


def test_an_order_is_priced_and_then_charged(client):
    page = priced(client)
    assert [words(cell) for cell in page.tree.findall(".//tr")[-1]] == ["", "Total", "3", "$0.80"]
    assert sales(client) == []
    page = page.press(CHARGE)
    assert "Reader One has been charged $0.80." in page.text
    pdf = PdfReader(io.BytesIO(client.http.get(link(page, "Open the PDF")).data))
    assert len(pdf.pages) == 4
    assert "PACKING SLIP" in pdf.pages[0].extract_text()
    again = priced(client).press("Make the copies, at no charge")
    assert "has not been charged again" in again.text
    assert sales(client) == ["1 (PDF)"]


def test_a_new_order_of_the_same_is_charged_once_however_often_its_page_is_sent(client):
    priced(client).press(CHARGE)
    address = priced(client, again="yes").address
    for _ in range(2):
        client.get(address).press(CHARGE)
    assert sales(client) == ["2 (PDF)", "1 (PDF)"]


def test_only_the_price_that_was_shown_is_charged(desk, client):
    page = priced(client)
    desk.edit("registry/bank.yaml", "0.10", "0.20")
    assert "You were shown $0.80, and it now comes to $1.10." in page.press(CHARGE).refusal
    assert sales(client) == []


def test_copies_offered_at_no_charge_are_never_charged(desk, client):
    priced(client).press(CHARGE)
    page = priced(client)
    desk.run("reverse", 1)
    assert "You were shown $0.00" in page.press("Make the copies, at no charge").refusal


def test_a_refused_order_is_kept(client):
    page = priced(client, variant=["gp05", "ts19"])
    assert "ts19, Unseen, is not held." in page.refusal
    assert [v for name, v in page.form("Show the price")[1] if name == "variant" and v] == [
        "gp05",
        "ts19",
    ]


def test_an_order_in_a_browser(tab):
    for address in ("", "/receive", "/variants/gp05"):
        tab.goto(f"/office/catalogue{address}")
        assert serious_findings(tab) == []
    tab.get_by_role("link", name="Fill an order for it").click()
    assert serious_findings(tab) == []
    tab.get_by_label("Buyer").fill("Reader One")
    tab.keyboard.press("Enter")
    tab.get_by_role("link", name="Change the order").click()
    tab.get_by_text("This is what you typed earlier.").wait_for()
    tab.get_by_role("button", name="Show the price").click()
    tab.get_by_role("button", name=CHARGE).dblclick()
    tab.get_by_role("link", name="Fill another order").click()
    assert tab.get_by_role("link", name="(PDF)").count() == 1
    assert tab.evaluate("localStorage.length") == 0
