import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.actions.press.test_build import NO_PANGO, run_apart
from tests.desks import REPOSITORY
from tests.office.post.postroom import (
    RATES,
    at_home,
    halves,
    issue_of,
    mailed,
    set_terms,
    subscribe,
)
from tests.pdfs import blank_pdf, pdf_text

LAST_LINE = "Runs to {pages} pages at {price}."


@pytest.fixture
def desk(desk):
    set_terms(desk, "{per_page: 0.05}")
    desk.write("post.yaml", RATES)
    subscribe(desk, *at_home(2), 'North,"Box 1\nA1A 1A1\nCanada"', 'Far,"Box 2\n75001\nFrance"')
    return desk


def booklet_text(desk):
    return " ".join(half for side in halves(mailed(desk, "booklet.pdf")) for half in side)


def warnings(answer):
    return [problem["message"] for problem in answer["problems"]]


def test_weight_stamps_and_prices(desk):
    issue_of(desk, 6)
    answer = desk.json("mail", "zed", 1)
    # Two sheets of 5 g and an envelope of 10 g are just within 20 g. Six pages are 0.30.
    assert (answer["sheets"], answer["grams"], answer["postage"]) == (2, "20.00", "1.70")
    assert [tuple(to.values()) for to in answer["destinations"]] == [
        ("home", 2, "0.25", "0.65"),
        ("Canada", 1, "0.30", "0.70"),
        ("France", 1, "0.90", "1.30"),
    ]
    assert not warnings(answer)
    sheet = pdf_text(mailed(desk, "run-sheet.pdf"))
    assert "United States 2 $0.25 $0.50 $0.65" in sheet
    assert "With $0.40 for envelopes, the total is $2.10." in sheet
    assert not (desk.root / "private/accounts.txt").exists()


@pytest.mark.parametrize(
    ("pages", "said"),
    [
        (
            8,
            "more page would take a copy past 20 g, and its postage at home from $0.25 to $0.45.",
        ),
        (9, "With one page fewer, its postage at home would be $0.25, not $0.45."),
    ],
)
def test_a_postage_step_within_a_page_is_warned_of(desk, pages, said):
    issue_of(desk, pages)
    assert said in warnings(desk.json("mail", "zed", 1))[0]


def test_enclosures_count_in_the_weight_and_so_in_the_printed_price(desk):
    desk.write("issues/zed/flyer.pdf", blank_pdf(3))
    issue_of(desk, 1, enclose=["zed/2", "flyer.pdf"], last_line=LAST_LINE)
    issue_of(desk, 5, number=2, enclose="zed/1")
    answer = desk.json("mail", "zed", 1)
    assert [(p["file"], p["sheets"]) for p in answer["prints"]] == [
        ("booklet.pdf", 1),
        ("enclosure-1.pdf", 2),
        ("enclosure-2.pdf", 2),
    ]
    assert (answer["grams"], answer["destinations"][0]["price"]) == ("35.00", "0.60")
    assert "Runs to 1 page at $0.60." in booklet_text(desk)
    desk.run("build", "zed", 1, "--only", "text")
    assert "Runs to 1 page at $0.60." in desk.read("out/text/zed-1.txt")
    desk.write("issues/zed/flyer.pdf", b"%PDF-1.4 and no more")
    assert desk.told("mail", "zed", 1, status=1) == [("unreadable", "issues/zed/1.yaml:2")]


def test_a_last_line_that_adds_a_page_pays_for_it_and_for_its_sheet(desk):
    desk.write("post.yaml", f"{RATES}    form: flat\n")
    leaves = [{"text": "Leaf", "new_page": n > 0} for n in range(3)]
    full_page = [{"room": 160, "new_page": True}, {"room": 62}]
    desk.issue(1, *leaves, *full_page)
    assert desk.json("mail", "zed", 1)["prints"][0]["pages"] == 4
    desk.issue(1, *leaves, *full_page, last_line=LAST_LINE)
    assert desk.json("mail", "zed", 1)["grams"] == "25.00"
    assert "Runs to 5 pages at $0.80." in pdf_text(mailed(desk, "issue.pdf"))


def test_a_booklet_counts_its_own_pages_and_a_released_price_holds(desk):
    desk.issue(1, {"text": "Leaf"}, {"room": 150}, last_line=LAST_LINE)
    desk.write("post.yaml", f"{RATES}    form: flat\n")
    desk.run("release", "zed", 1)
    desk.write("post.yaml", RATES.replace("0.25", "0.29"))
    answer = desk.json("mail", "zed", 1)
    assert "Runs to 2 pages at $0.40." in booklet_text(desk)
    assert answer["destinations"][0]["price"] == "0.40"
    assert "now make it $0.44" in warnings(answer)[0]


@pytest.mark.parametrize(
    ("terms", "price"),
    [
        ("{per_page: 0.05}", "$0.10 plus postage"),
        ("{price: 0.5, currency: £}", "£0.50"),
        ("{}", "nothing"),
    ],
)
def test_with_no_postage_table_it_says_so(desk, terms, price):
    (desk.root / "post.yaml").unlink()
    set_terms(desk, terms)
    issue_of(desk, 2, last_line=LAST_LINE)
    said = desk.run("mail", "zed", 1).stdout
    assert "no postage table" in said
    assert "Still a draft" in said
    assert f"Runs to 2 pages at {price}." in booklet_text(desk)


def test_a_copy_beyond_the_table_is_given_no_stamp(desk):
    desk.write("post.yaml", "country: US\npostage: {home: {1 oz: 0.25}}")
    issue_of(desk, 1)
    answer = desk.json("mail", "zed", 1)
    assert [to["stamp"] for to in answer["destinations"]] == ["0.25", None, None]
    assert answer["postage"] is None
    assert "to Canada and France" in warnings(answer)[0]


def test_nothing_of_an_earlier_run_is_left_even_after_a_failure(desk):
    def files():
        return {name.removeprefix("out/mail/zed-1/") for name in desk.snapshot("out/mail")}

    issue_of(desk, 1)
    subscribe(desk, "A,Box 10001", "B,,b@example.org", heads="name,address,email")
    desk.run("mail", "zed", 1, "--envelopes")
    assert {"envelopes.pdf", "email/line-0003.eml"} < files()
    desk.write("out/mail/zed-1/mine.txt", "The editor's own.")
    subscribe(desk, "A,Box 10001")
    desk.run("mail", "zed", 1)
    assert files() == {"booklet.pdf", "labels.pdf", "run-sheet.pdf", "run-sheet.txt", "mine.txt"}
    subscribe(desk, "A,")
    assert "subscribers.csv:2" in desk.run("mail", "zed", 1, status=1).stderr
    assert files() == {"mine.txt"}


def test_the_same_desk_gives_the_same_bytes(desk):
    issue_of(desk, 2)
    subscribe(desk, "A,Box 10001", "B,,b@example.org", heads="name,address,email")
    desk.run("mail", "zed", 1)
    before = desk.snapshot("out/mail")
    shutil.rmtree(desk.root / "out")
    assert run_apart(desk, "mail", "zed", "1", TZ="Asia/Tokyo").returncode == 0
    assert desk.snapshot("out/mail") == before


def test_an_error_in_a_later_issue_does_not_stop_this_one(desk):
    issue_of(desk, 1)
    desk.issue(2, "- ratings: none", date="May 1990")
    desk.run("mail", "zed", 1)
    assert "unknown-list" in desk.run("mail", "zed", 2, status=1).stderr


def test_nothing_private_reaches_the_site_a_package_or_git(desk):
    set_terms(desk, "{price: 0.50}", paper_address="9 Paperonly St")
    issue_of(desk, 1)
    subscribe(
        desk,
        "Unlisted One,Unlisted St 10001",
        "Unlisted Two,,unlisted@example.org",
        heads="name,address,email",
    )
    desk.write("private/smtp.yaml", "host: localhost\nfrom: unlisted-editor@example.org")
    for command in ("release zed 1", "charge zed 1", "mail zed 1 --envelopes", "build"):
        desk.run(*command.split())
    assert "Unlisted One" in pdf_text(mailed(desk, "labels.pdf"))
    assert "Paperonly" in booklet_text(desk)
    site = {
        name: pdf_text(desk.root / name) if name.endswith(".pdf") else data.decode("latin-1")
        for name, data in desk.snapshot("out/site").items()
    }
    assert "Leaf1" in site["out/site/zed/1/zed-1.pdf"]
    assert not [n for n, text in site.items() if "unlisted" in text.lower() or "Paperonly" in text]

    assert not (desk.root / ".gitignore").exists()
    subprocess.run(["git", "init", "-q"], cwd=desk.root, check=True)
    added = subprocess.check_output(["git", "add", "-A", "-v"], cwd=desk.root, text=True)
    assert "desk.yaml" in added
    assert "private/" not in added
    assert "out/mail/" not in added
    assert (
        subprocess.run(["git", "grep", "--cached", "-qi", "unlisted"], cwd=desk.root).returncode
        == 1
    )

    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text("utf-8"))
    for target in ("wheel", "sdist"):
        shipped = project["tool"]["hatch"]["build"]["targets"][target]["only-include"]
        assert not {".", "private", "out"} & {path.split("/")[0] for path in shipped}


def test_the_examples_can_be_tried_at_once(sample):
    assert "private/subscribers.csv" in sample.run("mail", "arda", 4, status=1).stderr
    files = ("--subscribers", REPOSITORY / "examples/subscribers.csv")
    files += ("--settings", REPOSITORY / "examples/post.yaml")
    said = sample.run("mail", "theme-and-variations", 1, *files).stdout
    assert "only an example" in said
    assert "6 on paper and 2 by e-mail" in said
    assert "Reader Eight" in said


@pytest.mark.skipif(sys.platform != "linux", reason="the workers must inherit the missing library")
def test_without_pango_it_says_how_to_get_it(desk):
    issue_of(desk, 1)
    result = run_apart(desk, "mail", "zed", "1", before=NO_PANGO)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert "To install it" in result.stderr
