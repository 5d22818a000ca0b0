"""Subscriber lists with what only a spreadsheet does to them."""

import io
from decimal import Decimal

import pytest
from openpyxl import Workbook

from tests.office.post.postroom import set_terms
from zinepress.model.problems import Refusal
from zinepress.office.readers.mailboxes import mailbox
from zinepress.office.readers.postal_addresses import AddressCells, read_address
from zinepress.office.readers.subscribers import read_subscribers


@pytest.fixture
def book():
    book = Workbook()
    book.active.append(["name", "street", "city", "status", "balance", "last issue", "notes"])
    book.active.append(["Reader One", "1 Elm St", "Salem"])
    book.active.append(["Reader Two", "2 Oak St", "Salem"])
    return book


@pytest.fixture
def read(desk):
    set_terms(desk, "{price: 0.50}")
    known = desk.read_project().desk

    def read(saved):
        if isinstance(saved, str):
            return read_subscribers(saved.encode(), "list", known)
        stream = io.BytesIO()
        saved.save(stream)
        return read_subscribers(stream.getvalue(), "list", known)

    return read


def refused(read, saved):
    with pytest.raises(Refusal) as refusal:
        read(saved)
    (problem,) = refusal.value.problems
    return f"{problem.line}: {problem.message}"


@pytest.mark.parametrize(
    ("value", "number_format", "balance"),
    [
        (5 - 4.95, '"$"#,##0.00', "0.05"),
        (5 - 4.95, "General", "0.05"),
        (0.3 - 0.1 - 0.2, "General", "0.00"),
        (10 / 3, "0.00", "3.33"),
        (-1.125, "[$$-409]#,##0.00;[Red]-[$$-409]#,##0.00", "-1.13"),
        (5.25, "[$-409]0", "5.25"),
    ],
)
def test_a_balance_is_what_the_sheet_shows(read, book, value, number_format, balance):
    book.active["E2"], book.active["E2"].number_format = value, number_format
    assert str(read(book).readers[0].opening) == balance


@pytest.mark.parametrize(
    ("value", "number_format", "said"),
    [
        (0.125, "General", "not an amount"),
        (5, "[$£-809]#,##0.00", "another currency"),
        (-5, '#,##0.00\\ "€"', "another currency"),
    ],
)
def test_a_balance_in_doubt_is_refused(read, book, value, number_format, said):
    book.active["E2"], book.active["E2"].number_format = value, number_format
    assert said in refused(read, book)


def test_noise_and_decimals_in_a_csv_file(read):
    heads = "name;email;balance;last issue\n"
    rows = "One;a@example.org;0,30000000000000004;24.0\nTwo;b@example.org;-2.8E-17;24.5\n"
    assert [(r.opening, r.last_issue) for r in read(heads + rows).readers] == [
        (Decimal("0.30"), "24"),
        (0, "24.5"),
    ]
    assert "not an amount" in refused(read, f"{heads}One;a@example.org;1.000;")


def test_a_failed_formula_is_an_error_where_it_is_read(read, book):
    book.active["G2"] = "#REF!"
    assert len(read(book).readers) == 2
    book.active["B3"] = "#N/A"
    assert refused(read, book).startswith("3: #N/A under street")
    assert refused(read, "name,address\n#NAME?,Box 10001").startswith("2: #NAME? under name")


def test_a_merged_status_stops_each_of_its_readers(read, book):
    book.active["D2"] = "stopped"
    book.active.merge_cells("D2:D3")
    assert [reader.status for reader in read(book).readers] == ["stopped", "stopped"]


@pytest.mark.parametrize("cells", ["A2:A3", "E2:E3"])
def test_a_merged_name_or_balance_is_not_counted_twice(read, book, cells):
    book.active["E2"] = 5
    book.active.merge_cells(cells)
    assert "is merged with line 2" in refused(read, book)


def test_a_header_two_rows_deep(read):
    book = Workbook()
    for row in (["Name", "Address"], [None, "Street", "City"], ["One", "1 Elm St", "Salem"]):
        book.active.append(row)
    book.active.merge_cells("A1:A2")
    book.active.merge_cells("B1:C1")
    _, (reader,), warnings = read(book)
    assert (reader.name, reader.address.lines, warnings) == ("One", ("1 Elm St", "Salem"), ())


def test_a_hidden_sheet_is_mentioned_and_never_mailed(read, book):
    old = book.create_sheet("Subscribers")
    old.append(["name", "address"])
    old.append(["Old Reader", "Box 10001"])
    old.sheet_state = "hidden"
    _, readers, (warning,) = read(book)
    assert [reader.name for reader in readers] == ["Reader One", "Reader Two"]
    assert "hidden sheet Subscribers" in warning.message
    book.active["A1"] = "nmae"
    assert "only list here is on the hidden sheet" in refused(read, book)


def test_a_hidden_row_is_mailed_with_a_warning(read, book):
    book.active.row_dimensions[3].hidden = True
    _, readers, (warning,) = read(book)
    assert len(readers) == 2
    assert "still goes to Reader Two (line 3)." in warning.message
    book.active["D3"] = "stopped"
    assert not read(book).warnings


@pytest.mark.parametrize(
    ("cells", "last_line"),
    [
        (AddressCells(["1 St"], "Boston", "Massachusetts", "2134"), "Boston Massachusetts 02134"),
        (AddressCells(["1 St"], "St Thomas", "VI", "802"), "St Thomas VI 00802"),
        (AddressCells(["1 St"], "Holtsville", "N.Y.", "501.0"), "Holtsville N.Y. 00501"),
        (AddressCells(["1 St"], "Boston", "Mass.", "21341234"), "Boston Mass. 02134-1234"),
        (AddressCells(["1 St"], "Ponce", "", "716", "Puerto Rico"), "Ponce 00716"),
        (AddressCells(["1 St\nBoston, MA 2134"]), "Boston, MA 02134"),
    ],
)
@pytest.mark.parametrize("home", ["", "United States"])
def test_lost_zeros_are_put_back(cells, last_line, home):
    address, (warning,) = read_address(cells, home)
    assert (address.lines[-1], address.postcode) == (last_line, last_line.split()[-1])
    assert "leading zero" in warning


def test_a_short_code_that_is_not_its_states_is_left_as_typed():
    cells = AddressCells(["1 St"], "X", "MA", "9730", "USA")
    address, (warning,) = read_address(cells, "United States")
    assert (address.postcode, "too short" in warning) == ("9730", True)
    abroad = AddressCells(["1 St"], "Perth", "WA", "6000", "Australia")
    assert read_address(abroad, "United States")[1] == []


def test_a_domain_keeps_its_own_letters():
    assert mailbox("a@Straße.example") == "a@xn--strae-oqa.example"
    assert mailbox("a@bücher.example") == "a@xn--bcher-kva.example"
    with pytest.raises(ValueError, match="not one e-mail address"):
        mailbox("a@stra ße.example")
