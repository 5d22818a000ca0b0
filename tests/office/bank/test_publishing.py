"""The catalogue and the variants in issues, in the archive and in lookup."""

import pytest
from PIL import Image

from tests.pdfs import images, page_lines, pdf_text


def printed(desk, number, *sections):
    desk.issue(number, *sections)
    desk.run("build", "--only", "text")
    return " ".join(desk.read(f"out/text/zed-{number}.txt").split())


def test_the_catalogue_is_by_category_and_prints_only_what_is_known(bank):
    text = printed(bank, 1, {"registry": "catalogue"})
    assert "g: Global gp05 Youngstown held h: Europe 1501-1900 hn03 Napoleonic" in text
    assert "rd10 Stab 7 34 t: Tolkien ts19 Unseen wanted" in text
    assert "34" not in bank.run("lookup", "ts19").output


def test_one_long_designer_does_not_make_every_name_wrap(bank):
    name = "The Long War of the Seven Northern Kingdoms"
    entries = [f"ts{n}: {{name: {name} {n}}}" for n in range(10, 30)]
    entries.append("ts30: {name: Short, designer: Designer One with Designer Two and Three}")
    bank.write("registry/variants.yaml", "\n".join(entries))
    printed(bank, 1, {"registry": "catalogue"})
    assert bank.read("out/text/zed-1.txt").count(name) == 20


def test_only_those_held_or_some_categories(bank):
    text = printed(bank, 1, {"registry": "held", "categories": ["h", "ts"]})
    assert "hn03" in text and "gp05" not in text and "ts19" not in text


def test_an_update_has_what_is_new_changed_and_withdrawn_once(bank):
    bank.issue(1, {"registry": "catalogue"})
    bank.issue(2, {"registry": "update"})
    assert bank.codes() == ["draft-catalogue"]
    bank.run("release", "zed", 1)
    bank.run("receive", "hn", "Waterloo")
    bank.edit("registry/variants.yaml", "copy: wanted", "copy: held")
    bank.edit("registry/variants.yaml", "rd10: {name: Stab, powers: regular}\n", "")
    text = printed(bank, 2, {"registry": "update"})
    words = ["New since Zed #1", "hn04", "Changed since", "ts19 Unseen held", "Withdrawn", "rd10"]
    assert sorted(words, key=text.index) == words
    assert "hn03" not in text and "gp05" not in text
    bank.run("release", "zed", 2)
    assert "Nothing has changed since Zed #2." in printed(bank, 3, {"registry": "update"})


def site_text(desk):
    site = desk.root / "out/site"
    pages = (p.read_text("utf-8") for p in site.rglob("*") if p.suffix in (".html", ".txt", ".js"))
    return " ".join([*pages, *map(pdf_text, site.rglob("*.pdf"))])


@pytest.mark.slow
def test_a_reprint_is_on_paper_and_in_the_archive_only_while_it_is_public(bank):
    bank.issue(1, {"variant": "hn03"}, {"variant": "gp05"})
    bank.run("release", "zed", 1)
    bank.run("build")
    paper = bank.root / "out/print/zed-1.pdf"
    assert "triple army" in pdf_text(paper) and "The map of Napoleonic" in pdf_text(paper)
    assert len(images(paper)) >= 2
    private = bank.snapshot("out/site")
    assert "triple" not in site_text(bank)
    assert not [name for name in private if name.endswith(".png") or "files/" in name]

    bank.edit("registry/variants.yaml", "  map:", "  public: true\n  map:")
    bank.run("build")
    page = bank.read("out/site/variants/hn03.html")
    assert "triple army" in page and 'src="../variants/files/hn03-map.png"' in page
    assert list(bank.snapshot("out/site/variants/files")) == [
        "out/site/variants/files/hn03-map.png"
    ]
    assert "triple army" in bank.read("out/site/zed/1/index.html")

    bank.edit("registry/variants.yaml", "  public: true\n", "")
    bank.run("build")
    assert bank.snapshot("out/site") == private


@pytest.mark.slow
@pytest.mark.parametrize("is_released", [False, True])
def test_an_issue_that_counts_its_pages_is_posted_without_a_private_reprint(bank, is_released):
    bank.issue(1, {"variant": "hn03"}, {"variant": "gp05"}, last_line="It has {pages} pages.")
    if is_released:
        bank.run("release", "zed", 1)
    bank.run("build")
    posted = bank.root / "out/site/zed/1/zed-1.pdf"
    assert "triple" not in site_text(bank) and not images(posted)
    assert "It has 1 page" in pdf_text(posted)
    assert "triple army" in pdf_text(bank.root / "out/print/zed-1.pdf")


@pytest.mark.slow
@pytest.mark.parametrize("pages", [1, 3])
def test_what_is_left_of_an_issue_without_its_reprint_is_not_padded(bank, pages):
    bank.write("registry/bank/hn03.md", "A rule.\n\n" * 35 * pages)
    bank.edit("registry/variants.yaml", "map: hn03.png", "")
    bank.issue(1, {"variant": "hn03"}, last_line="It has {pages} pages.")
    assert "recounted" not in bank.run("build").output
    assert len(page_lines(bank.root / "out/print/zed-1.pdf")) > 1
    [only] = page_lines(bank.root / "out/site/zed/1/zed-1.pdf")
    assert "It has 1 page." in " ".join(only)


def test_public_rules_and_their_pictures_fit_a_telephone(bank, browser):
    Image.new("RGB", (900, 200), "teal").save(bank.root / "registry/bank/hn03.png")
    bank.write("registry/bank/hn03.md", f"![The board](hn03.png)\n\n```\n{'A Par   ' * 12}\n```\n")
    bank.edit("registry/variants.yaml", "map: hn03.png", "map: hn03.png\n  public: true")
    bank.run("build", "--only", "html")
    with browser.new_page(viewport={"width": 360, "height": 740}) as tab:
        tab.goto((bank.root / "out/site/variants/hn03.html").as_uri())
        assert tab.locator("main img").count() == 2
        assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_a_reprint_names_its_variant_once_and_may_turn_its_map(bank):
    bank.write("registry/bank/hn03.md", "# Napoleonic\n\n# Rules\n\nMove.")
    text = printed(bank, 1, {"variant": "hn03", "turn": True})
    assert text.count("NAPOLEONIC") == 1 and "RULES" in text
    bank.run("build", "--only", "pdf")
    rules, turned = page_lines(bank.root / "out/print/zed-1.pdf")
    assert "Move." in rules and "Move." not in turned
    bank.issue(1, {"variant": "hn03", "turn": True, "width": "50%"})
    assert bank.codes() == ["bad-value"]


def test_rules_may_be_mended_after_their_reprint_is_released(bank):
    bank.issue(1, {"variant": "hn03"})
    bank.run("release", "zed", 1)
    bank.edit("registry/bank/hn03.md", "triple", "double")
    bank.run("build", "--only", "text")
    assert "triple army" in bank.read("out/text/zed-1.txt")


def test_a_missing_file_is_a_warning_until_an_issue_needs_it(bank):
    (bank.root / "registry/bank/hn03.png").unlink()
    assert [(p.code, p.line, p.is_error) for p in bank.problems()] == [("bank-file", 9, False)]
    bank.issue(1, {"variant": "hn03"}, {"variant": "ts19"})
    assert bank.codes() == ["missing-file", "not-held", "bank-file"]


def test_no_file_outside_the_bank_can_be_named(bank):
    bank.edit("registry/variants.yaml", "hn03.md", "../../private/subscribers.csv")
    assert bank.codes() == ["bad-value"]


def test_lookup_finds_a_variant_by_its_designer_under_his_public_name(bank):
    assert bank.json("lookup", "designer two")["variants"][0]["designator"] == "hn03"
    bank.write("registry/people.yaml", "Designer Two: {pseudonym: Nobody}")
    (found,) = bank.json("lookup", "Designer Two")["variants"]
    assert found["designer"] == "Designer One with Nobody"
