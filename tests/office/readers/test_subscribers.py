import io
from decimal import Decimal

import pytest
from openpyxl import Workbook

from tests.office.post.postroom import set_terms
from zinepress.model.problems import Refusal
from zinepress.office.readers.postal_addresses import Address, AddressCells, read_address
from zinepress.office.readers.subscribers import read_subscribers


@pytest.fixture
def read(desk):
    set_terms(desk, "{price: 0.50, free_to: [the Hobby Archivist]}")
    desk.write("issues/other/zine.yaml", "title: The Other, Too\n")
    known = desk.read_project().desk
    return lambda data: read_subscribers(
        data.encode() if isinstance(data, str) else data, "l", known
    )


def refused(read, data):
    with pytest.raises(Refusal) as refusal:
        read(data)
    return [(p.line, p.code, p.message) for p in refusal.value.problems if p.is_error]


def warned(read, data):
    return [(problem.line, problem.code) for problem in read(data).warnings]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


ROWS = [["Name", "Street", "City", "State", "ZIP"], ["Zoë One", "1 Elm St", "Town", "NJ", "07001"]]


@pytest.mark.parametrize(
    "data",
    [
        'name,address\nZoë One,"1 Elm St\nTown NJ 07001"\n',
        'NAME;ADDRESS\r\nZoë One;"1 Elm St\r\nTown NJ 07001"\r\n;\r\n'.encode("cp1252"),
        "My readers\n\nFull Name\tAddress\nZoë One\t1 Elm St, Town NJ 07001\n".encode("utf-16"),
        "\ufeffSurname,First name,Address 1,Address 2,Town,Zip\nOne,Zoë,1 Elm St,,Town NJ,07001",
        'Name,Street,City,State,ZIP,Notes\nZoe\u0308  One\u200b,1 Elm St,Town,NJ,="07001",ok\n',
        ",name,address\n0,Zoë One,1 Elm St; Town NJ 07001\n# a remark\n,name,address\n",
        workbook(Notes=[["Nothing here"]], Sheet2=[["Readers, 1989"], [], *ROWS]),
        workbook(Old=[ROWS[0], ["Gone", "2 Elm St", "Town"]], Subscribers=ROWS),
    ],
    ids=lambda data: "",
)
def test_one_reader_however_the_list_was_saved(read, data):
    subscribers = read(data)
    (reader,) = subscribers.readers
    assert (reader.name, reader.address) == (
        "Zoë One",
        Address(("1 Elm St", "Town NJ 07001"), "07001"),
    )
    is_windows_1252 = isinstance(data, bytes) and data.startswith(b"NAME;")
    assert [w.code for w in subscribers.warnings] == (["encoding"] if is_windows_1252 else [])


def test_a_zero_that_a_spreadsheet_dropped_is_put_back_with_a_warning(read):
    subscribers = read(
        workbook(
            List=[
                [*ROWS[0], "Country"],
                ["A", "1 Elm St", "Town", "NJ", 7001],
                ["B", "Weg 2", "Stadt", None, 1006, "Germany"],
                ["C", "3 Gum Rd", "Town", "WA", "6000.0", "Australia"],
            ]
        )
    )
    assert [reader.address.lines[-1] for reader in subscribers.readers] == [
        "Town NJ 07001",
        "01006 Stadt",
        "Town WA 6000",
    ]
    assert [problem.line for problem in subscribers.warnings] == [2, 3]


@pytest.mark.parametrize(
    ("cell", "lines", "postcode", "country"),
    [
        ("1 Elm St\nTown, CA", ("1 Elm St", "Town, CA"), "", ""),
        (
            "12345 Elm St\nTown IN 46001\nU.S.A.",
            ("12345 Elm St", "Town IN 46001"),
            "46001",
            "United States",
        ),
        ("1 Elm St, Town, IL 60001, USA", ("1 Elm St", "Town, IL 60001"), "60001", "United States"),
        ("1 Elm St\nTown ON A1A 1A1 Canada", ("1 Elm St", "Town ON A1A 1A1"), "A1A 1A1", "Canada"),
        (
            "5, Elm Lane, Town, AB1 2CD, England",
            ("5, Elm Lane", "Town", "AB1 2CD"),
            "AB1 2CD",
            "United Kingdom",
        ),
        ("1 Elm St\nTown, Georgia", ("1 Elm St", "Town, Georgia"), "", ""),
        ("1 Elm St\nTown, New Mexico", ("1 Elm St", "Town, New Mexico"), "", ""),
    ],
)
def test_the_country_and_postcode_are_found_in_one_cell(read, cell, lines, postcode, country):
    (reader,) = read(f'name,address\nA,"{cell}"').readers
    assert reader.address == Address(lines, postcode, country)


def test_who_pays_and_who_takes_what(read):
    readers = read(
        "name,address,e-mail,delivery,status,office,balance,last issue,zine\n"
        'A,Box 1 Town 10001,a@example.org,,,,"$1,204.50",#24,zed\n'
        'B,,B <b@example.org>,,Trade,,(0.20),,"The Other, Too"\n'
        "C,Box 3 Town 10001,c@bücher.example,both,,Hobby Archivist,,,Zed; other\n"
        "D,Box 4 Town 10001,d@example.org,E-mail,hobby archivist,,,,all\n"
        "E,,,,lapsed,,,,\n"
    ).readers
    assert [(bool(r.address), r.email, r.status, set(r.zines)) for r in readers] == [
        (True, "", "pays", {"zed"}),
        (False, "b@example.org", "trade", {"other"}),
        (True, "c@xn--bcher-kva.example", "free", {"zed", "other"}),
        (False, "d@example.org", "free", set()),
        (False, "", "stopped", set()),
    ]
    assert [(r.opening, r.last_issue) for r in readers[:2]] == [
        (Decimal("1204.50"), "24"),
        (Decimal("-0.20"), ""),
    ]


def test_every_bad_row_is_reported_with_its_line(read):
    problems = refused(
        read,
        "name,address,country,email,status,balance,zine,delivery,last issue\n"
        'Good,"1 Elm St\nTown 10001"\n'
        ",1 Elm St\n"
        "B\n"
        "C,,,c at example.org\n"
        "D,Box 10001,,,trde\n"
        'E,Box 10001,,,,"1,000"\n'
        "F,Box 10001,,,,,zad\n"
        "G,Box 10001,,,,,,email\n"
        "H,Box 10001,,,,,,,1989-08-01\n"
        'I,"Box 10001\nCanada",France\n'
        "J,Box 10001,,,,,,,,stray\n"
        'K,,,"k@example.org, l@example.org"\n',
    )
    expected = {
        4: "no name",
        5: "B has no address",
        6: "not one e-mail address",
        7: "Did you mean trade?",
        8: "1,000 is not an amount",
        9: "Did you mean zed?",
        10: "has no e-mail address",
        11: "not the number of a last issue",
        12: "ends in Canada",
        14: "no head",
        15: "not one e-mail address",
    }
    assert [line for line, _, _ in problems] == list(expected)
    assert all(expected[line] in message for line, _, message in problems)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        ("", "no-header"),
        ("Reader One,1 Elm St\n", "no-header"),
        ("name,address,zip,postcode\n", "repeated-column"),
        (workbook(A=ROWS, B=ROWS), "two-lists"),
    ],
    ids=lambda data: "",
)
def test_a_list_that_could_be_read_wrongly_is_refused(read, data, code):
    assert [found for _, found, _ in refused(read, data)] == [code]


def test_what_goes_unread_is_said(read):
    data = "Above,Box 10001\nname,address,contry,# mine,Phone\nA,Box 10002,Canada,x,y\n"
    assert warned(read, data) == [(1, "unread-row"), (2, "unread-column")]


@pytest.mark.parametrize(
    ("second", "is_alike"),
    [
        ("ANN  READER,Box 20002,,,", True),
        ('"Reader, Ann",Box 20002,,,', True),
        ("Ann B. Reader,Box 20002,,,", True),
        ("A. Reader,box  10001,,,", True),
        ("Someone Else,,ANN@example.org,,", True),
        ("Bob Other,Box 10001,,,", False),
        ("Ann Reader,Box 10001,,other,", False),
        ("Ann Reader,Box 20002,,,Ann Reader of Ohio", False),
    ],
)
def test_two_rows_that_look_like_one_reader(read, second, is_alike):
    first = "Ann Reader,Box 10001,ann@example.org,zed,,both"
    data = f"name,address,email,zine,account,delivery\n{first}\n{second}\n"
    assert warned(read, data) == [(3, "same-reader")] * is_alike
    assert len(read(data).readers) == 2


def test_ticked_columns_blanks_and_a_total(read):
    found = read(
        "Name,Address,Country/Region,Trade?,Free?,Sub ends,Balance\n"
        "One,1 Elm St; Town 2000,Australia,yes,,n/a,-\n"
        "Two,2 Elm St; Town,,no,x,24,3\n"
        ",,,,,Total,3\n"
    )
    assert [(r.status, r.last_issue, r.address.country) for r in found.readers] == [
        ("trade", "", "Australia"),
        ("free", "24", ""),
    ]
    assert not found.warnings
    assert "both" in refused(read, "name,address,trade,free\nOne,1 Elm St; Town,x,x\n")[0][2]


def test_a_long_zip_code_gets_its_zero_back():
    address, doubts = read_address(
        AddressCells(["1 Elm St"], "Town", "MA", "21341234"), "United States"
    )
    assert address.lines[-1] == "Town MA 02134-1234"
    assert len(doubts) == 1


@pytest.mark.parametrize(
    ("heads", "cells", "name"),
    [
        ("First name,Name", "John,Johnson", "John Johnson"),
        ("Name,Surname", "Roberta,Robert", "Roberta Robert"),
        ("First name,Name", "John,John Johnson", "John Johnson"),
        ("Name,First name,Surname", "Dr. John Johnson,John,JOHNSON", "Dr. John Johnson"),
    ],
)
def test_one_part_of_a_name_may_be_spelt_inside_the_other(read, heads, cells, name):
    [reader] = read(f"{heads},email\n{cells},one@example.org").readers
    assert reader.name == name


@pytest.mark.parametrize("cells", ["{}, Town 07001,", "1 Elm St,,{}@example.org"])
def test_an_address_without_end_is_told_the_limit(read, cells):
    ((line, _, said),) = refused(read, f"name,address,city,email\nOne,{cells.format('x' * 2001)}\n")
    assert (line, said) == (2, "One's address runs past 2000 characters. Shorten it.")
