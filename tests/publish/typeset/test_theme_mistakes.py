"""A fault in a theme is blamed on the theme's own line, in plain words."""

import sys

import pytest

from tests.actions.press.test_build import NO_PANGO, run_apart
from tests.publish.typeset.test_themes import themed

EXTENDS = '{% extends "arda/issue.html" %}\n'
TEMPLATE = "templates/mine/issue.html"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="workers must inherit the lack")


def in_block(line):
    return f"{EXTENDS}{{% block ending %}}\n{line}\n{{% endblock %}}\n"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("{{ issue.nmae }}", "issue has no nmae. Did you mean name?"),
        ("{{ contcat }}", "Did you mean contact?"),
        ("{{ issue.parts[0].titel }}", "part has no titel. Did you mean title?"),
        ("{{ issue.name|uper }}", "Did you mean upper?"),
        ("{{ super }}", "Put () after it"),
        ("{{ issue.name.upper }}", "Put () after it"),
        ("{{ issue }}", "many values"),
    ],
)
def test_a_mistake_in_a_template_stops_the_page(desk, line, words):
    stderr = themed(desk, in_block(line)).run("build", "--only", "html", status=1).stderr
    assert f"{TEMPLATE}:3: error" in stderr
    assert words in stderr


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("issue.html", in_block('<img src="logo.png">'), 3, "no picture or font logo.png"),
        ("web.css", "p {}\nh1 { background: url('logo.png') }", 2, "Put it in templates/mine"),
        ("style.css", "p {}\nh1 { color: red\nh2 { color: tan }", 2, "never closed"),
        ("style.css", "p {}\nh1 { color: red }}", 2, "closes nothing"),
        ("styles.css", "p {}", 1, "Did you mean style.css?"),
    ],
)
def test_check_warns_of_what_would_be_left_out(desk, name, text, line, words):
    themed(desk, EXTENDS).write(f"templates/mine/{name}", text)
    (problem,) = desk.problems()
    assert (problem.file, problem.line) == (f"templates/mine/{name}", line)
    assert words in problem.message


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("{% block endnig %}{% endblock %}", 2, "Did you mean ending?"),
        ("\n<p>Farewell</p>", 3, "outside every block"),
        ("{% set colums = 60 %}", 2, "Did you mean columns?"),
    ],
)
def test_build_warns_of_what_jinja_would_pass_over(desk, text, line, words):
    stderr = themed(desk, EXTENDS + text).run("build", "--only", "html").stderr
    assert stderr.count(f"{TEMPLATE}:{line}: warning") == 1
    assert words in stderr


def test_a_sound_theme_draws_no_warning(desk):
    themed(desk, in_block('{% block own %}{% include "mine/foot.html" %}{% endblock %}'))
    desk.write("templates/mine/foot.html", '<img src="./my%20logo.svg">{# <img src="old.png"> #}')
    desk.write("templates/mine/my logo.svg", "<svg/>")
    desk.write("templates/mine/style.css", "/* url(old.png) { */ p::after { content: '}' }")
    assert desk.run("build", "--only", "html").stderr == ""


def test_each_fault_in_the_css_has_its_own_file_and_line(desk):
    themed(desk, in_block('<p style="widht: 3mm">End</p>'))
    desk.write("templates/mine/style.css", "p {}\nh1 { colour: red }\n\nh2 { colour: red }\n")
    desk.write("templates/mine/paper.css", "p {}\n\nh1 { color red }\nh1:frist { color: red }")
    stderr = desk.run("build", "--only", "pdf").stderr
    assert [line.partition(": ")[0] for line in stderr.split("\n") if "[typesetting]" in line] == [
        "templates/mine/style.css:2",
        "templates/mine/style.css:4",
        "templates/mine/paper.css:3",
        "templates/mine/paper.css:4",
        f"{TEMPLATE}:3",
    ]


@pytest.mark.parametrize(
    ("damaged", "place"), [(False, f"{TEMPLATE}:3"), (True, "mine/logo.png:1")]
)
def test_a_logo_that_cannot_be_printed_is_blamed_on_the_theme(desk, damaged, place):
    themed(desk, in_block('<img src="logo.png">'))
    if damaged:
        desk.write("templates/mine/logo.png", b"No picture")
    stderr = desk.run("build", "--only", "pdf", status=1).stderr
    assert f"{place}: error" in stderr
    assert "1.yaml" not in stderr


@on_linux
def test_without_harfbuzz_subset_it_says_once_what_to_install(desk):
    desk.issue(1, "- text: Words in **two** *fonts*.")
    desk.issue(2, "- text: More.")
    without = run_apart(desk, "build", before=NO_PANGO.replace('"pango"', '"subset"'))
    assert without.returncode == 0
    assert without.stderr.count("warning:") == without.stderr.count("To install it, run") == 1
    assert "theme" not in without.stderr
    assert desk.run("build").stderr == ""


@on_linux
def test_a_last_line_left_out_for_want_of_pango_is_set_once_pango_is_there(desk):
    desk.issue(1, "- text: Words.", last_line="{pages} in all")
    assert "Pango" in run_apart(desk, "build", "--only", "text", before=NO_PANGO).stderr
    assert desk.run("build", "--only", "text").stderr == ""
    assert "1 in all" in desk.read("out/text/zed-1.txt")
