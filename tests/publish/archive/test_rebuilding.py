"""A build that keeps some of the last one's files gives just what a clean build would."""

import json
import random
import shutil

import pytest

from tests.actions.press.test_build import picture
from tests.desks import TestDesk, finish
from zinepress.actions.workspace import Workspace
from zinepress.desk.folder import Folder
from zinepress.project import loader
from zinepress.project.project import Project
from zinepress.publish.archive.register_pages import RegisterPages
from zinepress.publish.archive.site import Archive
from zinepress.publish.build.manifest_cache import read_with_cache
from zinepress.publish.build.output_folder import open_output_folder
from zinepress.publish.typeset.renderer import Renderer

HTML = ("build", "--only", "html")


@pytest.fixture
def built(desk):
    desk.write("desk.yaml", "format: 1\nsite: {title: Annals, url: 'https://example.org/'}\n")
    desk.write("issues/zed/essay.md", "An essay on 1989A.\n")
    desk.write("issues/zed/map.png", picture("red"))
    desk.write("registry/bank/stab.md", "Stab early.\n")
    desk.edit("registry/variants.yaml", "Stab}", "Stab, rules: stab.md, public: true}")
    desk.write("templates/archive/site.css", "h1 { color: red }")
    desk.write("issues/other/zine.yaml", "title: Other\n")
    desk.issue(1, {"text": "Elsewhere."}, zine="other", date="April 1989")
    statements = {"Austria": "I was lucky."}
    start = {"number": "1989Brb32", "nickname": "Klinger", "players": {"Aus": "Hidden Fellow"}}
    desk.issue(
        1,
        "- text: |\n    First words.",
        {"starts": [start], "title": "New games"},
        {"finishes": [finish(statements=statements)]},
        {"ratings": "vprs", "top": 5},
        date="May 1989",
    )
    desk.issue(
        2,
        {"file": "essay.md"},
        {"letters": [{"from": "A Reader", "text": "Dear editor.", "reply": "Thanks."}]},
        {"picture": "map.png"},
        {"ratings": "vprs", "movement": True},
        date="June 1989",
    )
    desk.issue(3, {"text": "Last words."}, date="July 1989")
    desk.run(*HTML)
    return desk


def swapping(file, one, other):
    """An edit that undoes itself when it is made again."""

    def swap(desk):
        old, new = (other, one) if other in desk.read(file) else (one, other)
        desk.edit(file, old, new)

    return swap


def toggling(file, content):
    def toggle(desk):
        if (desk.root / file).exists():
            (desk.root / file).unlink()
        else:
            desk.write(file, content)

    return toggle


def failing_for_a_while(desk):
    """A failed build renews the issue that was named, from a desk that is then put back."""
    last, first = desk.read("issues/zed/3.yaml"), desk.read("issues/other/1.yaml")
    desk.edit("issues/zed/3.yaml", "sections:", "sections: [")
    desk.edit("issues/other/1.yaml", "Elsewhere", "Nowhere")
    desk.run("build", "other", 1, "--only", "html")
    desk.write("issues/zed/3.yaml", last)
    desk.write("issues/other/1.yaml", first)


def releasing_or_reopening(desk):
    is_released = (desk.root / "issues/other/1.edition.json").exists()
    desk.run("reopen" if is_released else "release", "other", 1)


ONE, TWO, THREE = (f"issues/zed/{number}.yaml" for number in (1, 2, 3))
CORRECTION = "  - corrections: [{game: 1989A, nickname: Mended, note: A slip.}]\n"
PROSE_EDITS = {
    "word": ("zed/1", swapping(ONE, "First", "Zeppelin")),
    "lines above the games": ("zed/1", swapping(ONE, "words.", "words,\n\n      and more.")),
    "prose file": ("zed/2", swapping("issues/zed/essay.md", "1989A", "1989B")),
    "picture in prose": ("zed/2", swapping("issues/zed/essay.md", "An", "![A map](map.png) An")),
    "letter": ("zed/2", swapping(TWO, "Dear editor", "Dear sir")),
    "font's name": ("zed/3", swapping(THREE, "Last", "Courier Prime")),
}
EDITS = {name: edit for name, (_, edit) in PROSE_EDITS.items()} | {
    "comment": swapping(ONE, "sections:", "# A comment.\nsections:"),
    "letter's writer": swapping(TWO, "A Reader", "Player Turkey"),
    "author": swapping(TWO, '"file":', '"by": "An Author", "file":'),
    "player": swapping(ONE, "Player Italy", "Someone Else"),
    "centres": swapping(ONE, "5 10 18", "5 9 18"),
    "nickname": swapping(ONE, "Klinger", "Radar"),
    "statement": swapping(ONE, "I was lucky", "I was clever"),
    "title": swapping(ONE, "New games", "Fresh games"),
    "length of a list": swapping(ONE, '"top": 5', '"top": 2'),
    "date": swapping(TWO, "June 1989", "20 June 1989"),
    "correction": swapping(THREE, "sections:\n", f"sections:\n{CORRECTION}"),
    "style": swapping(THREE, "date:", "style: theme-and-variations\ndate:"),
    "zine's title": swapping("issues/zed/zine.yaml", "Zed", "Zee"),
    "site's title": swapping("desk.yaml", "Annals", "Chronicle"),
    "variant": swapping("registry/variants.yaml", "Gunboat", "Blind"),
    "rules": swapping("registry/bank/stab.md", "early", "late"),
    "system": swapping("ratings/vprs.yaml", "vprs", "calhamer"),
    "style sheet": swapping("templates/archive/site.css", "red", "tan"),
    "template": toggling("templates/archive/bottom.html", "<footer>Ours</footer>"),
    "pseudonym": toggling("registry/people.yaml", "Player England: {pseudonym: The Mask}\n"),
    "issue": toggling("issues/zed/4.yaml", "date: August 1989\n"),
    "picture": lambda desk: desk.write("issues/zed/map.png", picture("blue")),
    "release": releasing_or_reopening,
    "released only": lambda desk: desk.run(*HTML, "--released"),
    "game's page damaged": lambda desk: desk.write("out/site/games/1989A.html", "Rubbish"),
    "issue's page removed": lambda desk: shutil.rmtree(desk.root / "out/site/zed/2"),
    "list of our files lost": lambda desk: (desk.root / "out/.written.txt").write_text(""),
}


def clean_site(desk, root, command=HTML):
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(desk.root, root, ignore=shutil.ignore_patterns("out"))
    clean = TestDesk(root, desk.shop)
    clean.run(*command)
    return clean.snapshot("out")


@pytest.mark.slow
def test_after_each_of_many_edits_the_site_is_that_of_a_clean_build(built, tmp_path):
    names = sorted(EDITS)
    random.Random(1989).shuffle(names)
    for name in names:
        EDITS[name](built)
        built.run(*HTML)
        assert built.snapshot("out") == clean_site(built, tmp_path / "clean"), name


@pytest.fixture
def made(monkeypatch):
    """The issues whose web pages are made, and the batches of the register's."""
    batches, issue_files, make = [], Archive.issue_files, RegisterPages.make

    def of_issue(archive, sources, edition, *rest):
        batches.append(str(edition.ref))
        return issue_files(archive, sources, edition, *rest)

    monkeypatch.setattr(Archive, "issue_files", of_issue)
    monkeypatch.setattr(RegisterPages, "make", lambda *a: batches.append(a[1]) or make(*a))
    return batches


def test_an_edit_of_prose_has_only_its_own_issue_made_again(built, made):
    for name, (issue, edit) in PROSE_EDITS.items():
        made.clear()
        edit(built)
        built.run(*HTML)
        assert made == [issue], name


@pytest.fixture
def history(desk):
    """Two released issues, with the games of two years, and a draft."""
    desk.write("issues/zed/map.png", picture("red"))
    start = {"number": "1990Ard10", "nickname": "Klinger", "players": {"Aus": "Hidden Fellow"}}
    desk.issue(1, {"finishes": [finish()]}, {"picture": "map.png"}, date="May 1989")
    words = {"text": "See 1990B.", "title": "News", "by": "Player Italy"}
    desk.issue(2, {"starts": [start]}, words, {"ratings": "vprs"}, date="May 1990")
    desk.run("release", "zed", 2, "--with-earlier")
    desk.write("issues/zed/plan.png", picture("red"))
    desk.issue(3, {"picture": "plan.png"}, {"ratings": "vprs"}, date="June 1990")
    desk.run("build")
    return desk


def adding(section):
    return swapping(THREE, "sections:\n", f"sections:\n  - {json.dumps(section)}\n")


WHOLE = {"players", "lists"}
OF_1989, OF_1990 = "games from 1989A", "games from 1990A"
PEOPLE = "registry/people.yaml"
# Each edit, the issues whose paper it changes, and the web pages that are made again.
NEWS = {
    "finish": (adding({"finishes": [finish("1990Ard10")]}), {"3"}, {"zed/3", OF_1990, *WHOLE}),
    "finish that old prose names": (
        adding({"finishes": [finish("1990Brd10", same_game=False)]}),
        {"3"},
        {"zed/2", "zed/3", OF_1990, *WHOLE},
    ),
    "alias": (toggling(PEOPLE, "Player Italy: {aliases: [The Doge]}"), set(), WHOLE),
    "pseudonym": (
        toggling(PEOPLE, "Hidden Fellow: {pseudonym: The Mask}"),
        {"2"},
        {"zed/2", OF_1990, *WHOLE},
    ),
    "gunboat flag": (
        adding({"corrections": [{"game": "1990A", "gunboat": True}]}),
        {"2", "3"},
        {"zed/2", "zed/3", OF_1990, *WHOLE},
    ),
    "template": (
        toggling("templates/alpha-omega/style.css", "h1 { color: red }"),
        {"1", "2", "3"},
        {"zed/1", "zed/2", "zed/3", OF_1989, OF_1990, *WHOLE},
    ),
    "picture": (lambda desk: desk.write("issues/zed/plan.png", picture("blue")), {"3"}, {"zed/3"}),
}


@pytest.mark.slow
@pytest.mark.parametrize("news", NEWS)
def test_news_has_only_what_shows_it_made_again(history, made, news, monkeypatch, tmp_path):
    edit, issues, batches = NEWS[news]
    before, on_paper, paper = history.snapshot("out"), set(), Renderer.paper
    monkeypatch.setattr(Renderer, "paper", lambda *a: on_paper.add(a[1].number) or paper(*a))
    edit(history)
    history.run("build")
    assert (on_paper, set(made)) == (issues, batches)
    assert before != history.snapshot("out") == clean_site(history, tmp_path / "clean", ["build"])
    if news != "picture":
        edit(history)
        history.run("build")
        assert history.snapshot("out") == before


def test_a_kept_page_follows_a_pseudonym_for_a_name_in_its_template(history):
    history.write("templates/archive/bottom.html", "<footer>Kept by Una Typist</footer>")
    for name in ("Una Typist", "The Mask", "The Veil", "Una Typist"):
        said = "" if name == "Una Typist" else f"Una Typist: {{pseudonym: {name}}}"
        history.write(PEOPLE, said)
        history.run(*HTML)
        for page in ("zed/1/index.html", "games/1989A.html"):
            assert f"Kept by {name}" in history.read(f"out/site/{page}")


@pytest.mark.slow
@pytest.mark.parametrize(("medium", "shown"), [("html", "web"), ("pdf", "paper")])
def test_the_gate_sees_a_kept_page_when_a_game_becomes_secret(history, medium, shown):
    only = f"issue.number == '1' and medium == '{shown}'"
    said = f"{{% if {only} %}}<p>Hidden Fellow plays in 1990A.</p>{{% endif %}}"
    history.write("templates/alpha-omega/issue.html", f"<html><body>{said}</body></html>")
    history.run("build")
    NEWS["gunboat flag"][0](history)
    told = history.told("build", "--only", medium, status=1)
    assert "secret-player" in [code for code, *_ in told]


def test_an_article_that_is_emptied_leaves_the_index_and_its_authors_page(built, tmp_path):
    for text in ("Words.", "", "Again."):
        built.issue(4, {"by": "An Author", "text": text})
        built.run(*HTML)
        assert (built.root / "out/site/players/an-author.html").exists() == bool(text)
        assert built.snapshot("out") == clean_site(built, tmp_path / "clean")


def test_kept_manifests_give_the_very_desk_that_parsing_does(sample, monkeypatch):
    def read():
        with open_output_folder(sample.root) as output:
            workspace = Workspace(Folder(sample.root))
            return read_with_cache(workspace.read, workspace.memory, output).desk

    first, parsed, parse = read(), [], loader.parse
    monkeypatch.setattr(loader, "parse", lambda *given: parsed.append(given[1]) or parse(*given))
    assert repr(read()) == repr(first)
    manifests = {issue.ref.manifest for issue in first.issues}
    assert manifests - set(parsed)


def test_a_manifests_own_warning_is_given_at_every_build(built):
    built.write(THREE, built.read(THREE).replace("Last", "Café").encode("cp1252"))
    assert "[encoding]" in built.run(*HTML).stderr
    EDITS["word"](built)
    assert "[encoding]" in built.run(*HTML).stderr


def test_what_a_failed_build_wrote_is_not_kept(built, tmp_path):
    failing_for_a_while(built)
    assert "Nowhere" in built.read("out/site/other/1/index.html")
    built.run(*HTML)
    assert built.snapshot("out") == clean_site(built, tmp_path / "clean")


def test_a_save_during_a_build_is_not_taken_to_be_in_the_site(built, monkeypatch, tmp_path):
    read = Project.__init__

    def read_and_then_saved(project, *arguments):
        read(project, *arguments)
        EDITS["variant"](built)

    EDITS["word"](built)
    with monkeypatch.context() as patch:
        patch.setattr(Project, "__init__", read_and_then_saved)
        built.run(*HTML)
    built.run(*HTML)
    assert built.snapshot("out") == clean_site(built, tmp_path / "clean")


def test_a_pdf_that_was_set_since_is_posted_and_one_that_is_outdated_is_not(built):
    pdf = built.root / "out/site/zed/3/zed-3.pdf"
    built.run("build", "zed", 3, "--only", "pdf")
    built.run(*HTML)
    assert pdf.exists()
    built.edit(ONE, "First", "Early")
    built.run(*HTML)
    assert pdf.exists()
    assert f'length="{pdf.stat().st_size}"' in built.read("out/site/feed.xml")
    built.edit(THREE, "Last", "Late")
    built.run(*HTML)
    assert not pdf.exists()
    assert "zed-3.pdf" not in built.read("out/site/zed/index.html")


@pytest.mark.slow
def test_a_drafts_price_follows_the_prose_of_an_issue_that_it_encloses(desk):
    desk.write("issues/zed/zine.yaml", "title: Zed\nterms: {per_page: 0.05}\n")
    desk.write("post.yaml", "country: USA\nform: flat\npostage: {home: {1 oz: 0.25, 9 oz: 5.25}}\n")
    desk.issue(1, {"text": "Short."})
    desk.issue(2, {"text": "Words."}, enclose=["zed/1"], last_line="It costs {price}.")
    desk.run(*HTML)
    assert "It costs $0." in desk.read("out/site/zed/2/index.html")
    desk.issue(1, {"text": "Long.\n\n" * 400})
    desk.run(*HTML)
    assert "It costs $5." in desk.read("out/site/zed/2/index.html")


def test_a_templates_warning_is_given_again_by_a_build_that_keeps_files(built):
    template = '{% extends "builtin/base/issue.html" %}{% block lost %}{% endblock %}'
    built.write("templates/alpha-omega/issue.html", template)
    warned = built.run(*HTML).stderr
    assert "templates/alpha-omega/issue.html" in warned
    EDITS["word"](built)
    assert built.run(*HTML).stderr == warned
