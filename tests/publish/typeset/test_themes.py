import pytest

from tests.pdfs import overflow, pdf_text
from zinepress.issues.themes import BUILT_IN


def themed(desk, template, name="mine"):
    desk.write(f"templates/{name}/issue.html", template)
    desk.write("issues/zed/zine.yaml", f"title: Zed\nstyle: {name}")
    desk.issue(1, "- text: Words.")
    return desk


def test_a_theme_changes_one_block_and_adds_css(desk):
    themed(
        desk, '{% extends "builtin/arda/issue.html" %}{% block notice %}Mine{% endblock %}', "arda"
    )
    desk.write("templates/arda/style.css", ".prose p::after { content: ' Styled.' }")
    desk.run("build")
    assert pdf_text(desk.root / "out/print/zed-1.pdf").endswith(
        "Number 1, August 1989 Mine Words. Styled."
    )
    assert "Mine" in desk.read("out/site/zed/1/index.html")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("{{ isue.title }}", "isue"),
        ("{% if %}", "Expected an expression"),
        ('{% include "nowhere.html" %}', "no template nowhere.html"),
        ("{{ 1 // 0 }}", "zero"),
    ],
)
def test_a_mistake_in_a_template_has_its_line(desk, line, reason):
    themed(
        desk, f'{{% extends "arda/issue.html" %}}\n{{% block notice %}}\n{line}\n{{% endblock %}}'
    )
    stderr = desk.run("build", "--only", "pdf", status=1).stderr
    assert "templates/mine/issue.html:3: error" in stderr
    assert reason in stderr


def test_an_unknown_style(desk):
    desk.write("issues/zed/zine.yaml", "title: Zed\nstyle: adra")
    (problem,) = desk.problems()
    assert (problem.line, problem.message) == (2, "There is no style adra. Did you mean arda?")


@pytest.mark.parametrize("style", BUILT_IN)
def test_every_style_sets_every_kind_of_section(sample, style):
    sample.write("issues/zed/zine.yaml", f"title: Zed\nstyle: {style}\nterms: {{price: 0.50}}")
    sample.issue(
        1,
        """
        - title: Bare heading
        - terms: true
        - starts: [{variant: Stab, games: 2, players: [Player 1, Player 2]}]
        - finishes: [{number: 1989G, result: {win: Aus}, positions: {Aus: {centres: 5 18}}}]
          plot: true
        - changes: [{number: 1989F, zine: Elsewhere}]
        - corrections: [{number: 1988W, positions: {China: {players: Player 3}}, note: Sorry.}]
        - ratings: vprs
          top: 3
        - reprint: colonia
          show: positions
        - overdue: 0
        - statistics: zine
        - registry: catalogue
        - table: [[Cell]]
          heads: [Head]
        - columns: [Item]
        - room: 20
          caption: Pasted
        """,
        date="May 1990",
    )
    sample.run("build", "zed", 1, "--only", "pdf,text")
    path = sample.root / "out/print/zed-1.pdf"
    wanted = ["bare heading", "$0.50, postpaid", "(to come) round robin stab", "5 18 wins"]
    wanted += ["moves to elsewhere", "china player 3 7 8 7 5 3", "11.20 russ rusnak", "1.668"]
    wanted += [
        "1989hrd22 fog of war",
        "starwood 14 0",
        "gh09 colonia vi 9 135",
        "cell item",
        "pasted",
    ]
    for text in (pdf_text(path), sample.read("out/text/zed-1.txt")):
        assert [w for w in wanted if w not in " ".join(text.lower().split())] == []
    assert overflow(path, margin=50) == []
