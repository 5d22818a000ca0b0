import pytest
from playwright.sync_api import expect

from tests.office.post.postroom import RATES, issue_of
from tests.publish.pdfs.test_fitting import JUST_OVER, write_issue
from tests.workbench.issues.test_serve import new_proof, serving
from zinepress.actions.issues.proof_making import CopyFacts


def state_of(desk):
    live_proof = new_proof(desk)
    live_proof.refresh()
    return live_proof.state


@pytest.mark.parametrize(
    ("form", "blanks", "sheets", "postage"),
    [
        ("booklet", 3, 2, "20.0 g (0.71 oz), $0.25 postage"),
        ("self-mailer", 2, 2, "10.0 g (0.36 oz), $0.25 postage"),
        ("flat", 1, 3, "25.0 g (0.89 oz), $0.45 postage"),
    ],
)
def test_each_form_has_its_own_blanks_sheets_and_stamp(desk, form, blanks, sheets, postage):
    desk.write("post.yaml", f"{RATES}    form: {form}\n")
    issue_of(desk, 5)
    proof = state_of(desk).mailed
    assert proof.mailed == CopyFacts(form, 5, blanks, sheets, 0, postage)
    assert proof.booklet.sheets == 2
    assert proof.booklet.postage.endswith("$0.25 postage")


def test_an_issue_that_does_not_fit_is_still_shown_with_what_to_cut(desk):
    write_issue(desk, 260, fit=4)
    state = state_of(desk)
    assert not state.is_stale
    assert state.mailed.pdf.pages > 4
    assert [problem.code for problem in state.problems] == ["does-not-fit"]


def test_the_booklet_is_shown_as_facing_pages_and_the_hint_can_be_followed(desk, browser):
    write_issue(desk, JUST_OVER["booklet"])
    with serving(desk) as port, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{port}/")
        page.click("#show-booklet")
        expect(page.locator("#facts")).to_have_text("Booklet: 5 pages, 3 blanks, 2 sheets")
        expect(page.locator("#hint")).to_contain_text("write fit: 4")
        expect(page.get_by_text("Blank", exact=True)).to_have_count(3)
        pictures = page.locator("#booklet img")
        expect(pictures.first).to_have_js_property("naturalWidth", 792)
        one, two, three = (pictures.nth(n).bounding_box() for n in range(3))
        assert two["x"] < one["x"] == three["x"]
        assert one["y"] < two["y"] == three["y"]

        write_issue(desk, JUST_OVER["booklet"], fit=4)
        expect(page.locator("#facts")).to_have_text("Booklet: 4 pages, 1 sheet")
        expect(page.locator("#booklet > *")).to_have_count(4)
        expect(page.locator("#hint")).to_be_hidden()
