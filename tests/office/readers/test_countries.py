import pytest

from tests.office.post.postroom import RATES, issue_of, mailed, set_terms, subscribe
from tests.pdfs import pdf_text
from tests.workbench.visits import Client, link, opened
from zinepress.office.readers.postal_addresses import AddressCells, read_address

US = "United States"


@pytest.fixture
def desk(desk):
    desk.write("post.yaml", RATES)
    set_terms(desk, "{price: 0.50, abroad: {elsewhere: 1.50}}")
    issue_of(desk, 1)
    return desk


@pytest.fixture
def client(desk):
    with opened(desk) as open_desk:
        yield Client(open_desk)


def read(ending):
    cells = AddressCells([f"1 Elm St\n{ending}"]) if isinstance(ending, str) else None
    return read_address(cells or AddressCells(["1 Elm St"], *ending), US)[0]


@pytest.mark.parametrize(
    ("ending", "last_line", "country"),
    [
        ("Perth WA Australia 6000", "Perth WA 6000", "Australia"),
        ("Perth WA\nAustralia\n6000", "Perth WA 6000", "Australia"),
        ("Perth WA Australia", "Perth WA", "Australia"),
        ("Ottawa ON, Canada K1A 0B1", "Ottawa ON K1A 0B1", "Canada"),
        ("Singapore 238823", "Singapore 238823", "Singapore"),
        (("Perth", "Australia", "6000"), "Perth 6000", "Australia"),
        (("Perth", "", "6000 Australia"), "Perth, 6000", "Australia"),
        (("Macon", "Georgia", "31201"), "Macon Georgia 31201", ""),
        *(
            (line, line, "")
            for line in (
                *("Taos New Mexico 87571", "Macon, Georgia 31201", "Gary, Indiana"),
                *("Columbia 29201", "West Jordan 84088", "Lebanon PA 17042"),
            )
        ),
    ],
)
def test_a_country_is_found_wherever_the_last_line_has_it(ending, last_line, country):
    address = read(ending)
    assert (address.lines, address.country) == (("1 Elm St", last_line), country)


@pytest.mark.parametrize(
    ("ending", "said"),
    [
        ("Perth WA 6000 Austrailia", "Did you mean Australia?"),
        ("Ottawa Canda K1A 0B1", "Did you mean Canada?"),
        ("Leeds\nUntied Kingdom", "Did you mean United Kingdom?"),
        (("Lyon", "Frnace", ""), "Did you mean France?"),
        ("Lebanon 17042", "a town or a country"),
    ],
)
def test_a_doubtful_country_is_never_taken_for_home(ending, said):
    with pytest.raises(ValueError, match=said):
        read(ending)


def test_a_slip_stops_the_mailing_until_the_form_gives_a_country(desk, client):
    subscribe(desk, 'Reader One,"1 Elm St, Perth, Austrailia"')
    (problem,) = desk.json("mail", "zed", 1, status=1)["problems"]
    assert (problem["code"], problem["line"]) == ("bad-row", 2)
    assert "Reader One" in problem["message"]
    typed = {"cell.address": "1 Elm St, Perth", "cell.country": "Australia"}
    form = client.get("/readers/line/2")
    assert form.tree.find(".//select[@name='cell.country']/option[@value='Australia']") is not None
    form.press("Save", typed)
    assert [to["price"] for to in desk.json("mail", "zed", 1)["destinations"]] == ["1.50"]


def test_the_territories_are_at_home_and_their_labels_say_where(desk):
    subscribe(
        desk,
        'Reader One,"1 Elm St, Ponce PR 00716",Puerto Rico',
        'Reader Two,"2 Elm St, Hagatna 96910",GU',
        'Reader Three,"3 Elm St, Pago Pago, American Samoa 96799",USA',
        heads="name,address,country",
    )
    assert [to["price"] for to in desk.json("mail", "zed", 1)["destinations"]] == ["0.50"]
    labels = pdf_text(mailed(desk, "labels.pdf")).lower()
    assert [labels.count(name) for name in ("puerto rico", "guam", "american samoa")] == [0, 1, 1]


def test_running_out_asks_for_the_home_country(desk, client):
    (desk.root / "post.yaml").unlink()
    subscribe(desk, "Reader One,Box 10001")
    text = client.get("/readers/running-out").text
    assert "where you post from" in text
    assert "Nobody" not in text


def test_a_labels_error_names_the_reader(desk):
    subscribe(desk, f"Reader One,Box 10001 {'x' * 90}", "Reader Two,東京 10001")
    problems = desk.json("mail", "zed", 1, status=1)["problems"]
    named = [(p["code"], n) for p in problems for n in ("One", "Two") if n in p["message"]]
    assert named == [("address-too-long", "One"), ("glyph", "Two")]


def test_a_stopped_reader_keeps_his_address_and_gets_nothing(desk, client):
    subscribe(
        desk,
        'Reader One,"1 Elm St, Ponce PR 00716",stopped',
        'Reader Two,"2 Elm St, Perth, Austrailia",stopped',
        "Reader Three,Box 10003,",
        heads="name,address,status",
    )
    assert "Reader One Ponce PR 00716 Stopped" in client.get("/readers/").text
    desk.run("mail", "zed", 1)
    assert pdf_text(mailed(desk, "labels.pdf")).count("Reader") == 1


def test_a_problem_in_the_list_leads_to_the_reader_by_name(desk, client):
    subscribe(desk, "Reader One,Box 10001", 'Reader Two,"2 Elm St, Perth, Austrailia"')
    assert link(client.get("/readers/"), "Reader Two") == "/readers/line/3"


@pytest.mark.parametrize(
    ("ending", "land"),
    [
        ("Ottawa ON K1A 0B1", "Canada"),
        ("London\nsw1a1aa", "United Kingdom"),
        ("Sydney N.S.W. 2000.", "Australia"),
        (("Perth", "WA", "6000"), "Australia"),
        ("Dublin D02 X285", "Ireland"),
        ("Seattle, WA 98101", US),
        ("10115 Berlin", "Germany"),
        ("Auckland 1010", "New Zealand"),
        (("Auckland", "", "1010"), "New Zealand"),
        ("Tokyo 100-0001", "Japan"),
        ("New Delhi\n110001", "India"),
    ],
)
def test_a_foreign_postcode_with_no_country_is_not_stamped_as_home(ending, land):
    is_whole = isinstance(ending, str)
    cells = AddressCells([f"1 Elm St\n{ending}"]) if is_whole else AddressCells(["1 Elm"], *ending)
    for home in {US, "Canada", "United Kingdom"} - {land}:
        with pytest.raises(ValueError, match="Give the address its country"):
            read_address(cells, home)
        assert read_address(cells._replace(country=land), home)[0].country == land
    assert read_address(cells, land)[0].country == ""


@pytest.mark.parametrize(
    ("home", "at_home"),
    [
        (US, "1 Elm St\nBoston MA 02134\nTel. 555-0100"),
        (US, "PO Box 1010"),
        ("Australia", "1 Elm St, Perth W.A. 6000"),
        ("Germany", "Weg 2\nBerlin 10115"),
    ],
)
def test_a_postcode_is_at_home_only_if_it_is_written_as_they_are_there(home, at_home):
    assert read_address(AddressCells([at_home]), home)[0].country == ""
    for abroad in ("12345 Elm St, Auckland 1010", "1 Elm St Auckland 1010"):
        with pytest.raises(ValueError, match="Give the address its country"):
            read_address(AddressCells([abroad]), home)
