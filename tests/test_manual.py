"""The manual's examples work, and it leaves nothing out."""

import re
import shlex

import click
import pytest
from click.testing import CliRunner

from tests.desks import REPOSITORY, TestDesk
from zinepress.cli.invocation import Invocation
from zinepress.cli.main import program
from zinepress.model.problems import WARNINGS
from zinepress.project.json_schemas import SCHEMAS, schema
from zinepress.rating.systems import SYSTEMS

PAGES = {path.name: path.read_text("utf-8") for path in sorted(REPOSITORY.glob("docs/*.md"))}
TOP_PAGES = ("README.md", "CHANGELOG.md", "benchmarks/README.md")
PAGES |= {name: (REPOSITORY / name).read_text("utf-8") for name in TOP_PAGES}
MANUAL = "\n".join(PAGES.values())
COMMANDS = {name: program.get_command(None, name) for name in program.list_commands(None)}


def examples(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", PAGES[page], re.MULTILINE | re.DOTALL)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [
        "commands.md",
        "taking-over.md",
        "desk.md",
        "departments.md",
        "register.md",
        "ratings.md",
        "themes.md",
        "variant-bank.md",
        "page-layout.md",
    ],
)
def test_a_reader_can_follow_the_page(page, tmp_path, shop, monkeypatch):
    """A block that opens with a file's name is saved as that file; a console block is run."""
    monkeypatch.chdir(tmp_path)
    desk = TestDesk(tmp_path / "my-desk", shop)
    if page != "commands.md":
        desk.run("init", desk.root)
        monkeypatch.chdir(desk.root)
    for language, text in examples(page):
        if file := re.match(r"(?:#|\{#|/\*) (\S+\.\w+)\b.*\n", text):
            desk.write(file[1], text[file.end() :])
        for typed, shown in re.findall(
            r"^\$ (.*)\n((?:[^$].*\n)*)", text * (language == "console"), re.MULTILINE
        ):
            word, *arguments = shlex.split(typed)
            if word == "cd":
                monkeypatch.chdir(*arguments)
                continue
            result = CliRunner().invoke(
                program, arguments, obj=Invocation(shop), catch_exceptions=False
            )
            assert result.exit_code == 0, result.output
            assert all(line in " ".join(result.output.split()) for line in shown.splitlines()), (
                result.output
            )
    assert desk.problems() == []
    desk.run("build", "--only", "text")


def test_the_example_system_rates(desk, monkeypatch):
    defined = {}
    exec(dict(examples("ratings.md"))["python"], defined)
    monkeypatch.setitem(SYSTEMS, "centres", defined["Centres"])
    desk.write("ratings/held.yaml", "system: centres")
    desk.issue(1, "- finishes: [{result: {win: A}, positions: {A: {players: One, final: 18}}}]")
    assert desk.json("ratings", "held")["players"][0]["rating"] == "18.00"


SHOWN = [MANUAL, *(command.epilog or "" for command in COMMANDS.values())]


@pytest.mark.parametrize(
    "line", sorted(set(re.findall(r"^(?:\$| )+zinepress (\w.*)", "\n".join(SHOWN), re.MULTILINE)))
)
def test_every_command_shown_has_real_flags(line):
    name, *words = shlex.split(line, comments=True)
    flags = {flag for option in COMMANDS[name].params for flag in option.opts}
    assert {word for word in words if word.startswith("--")} <= flags


def test_every_command_and_flag_that_the_manual_names_is_real():
    [rows] = re.findall(r"^\| For \| Commands \|\n((?:\|.*\n)+)", MANUAL, re.MULTILINE)
    assert sorted(re.findall(r"`([a-z-]+)`", rows)) == sorted(COMMANDS)
    flags = {flag for c in (program, *COMMANDS.values()) for p in c.params for flag in p.opts}
    flags |= {"--help"}
    assert set(re.findall(r"[`\[](--[a-z][a-z-]*)", MANUAL)) - flags == set()


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_an_example_and_explains_its_flags(name):
    assert (
        f"zinepress {name}"
        in CliRunner().invoke(program, [name, "--help"]).output.partition("Example:")[2]
    )
    options = (option for option in COMMANDS[name].params if isinstance(option, click.Option))
    assert [option.opts[0] for option in options if not option.help] == []


def keys_of(described):
    if isinstance(described, dict):
        yield from described.get("properties", ())
        described = list(described.values())
    if isinstance(described, list):
        yield from (key for inner in described for key in keys_of(inner))


def test_every_key_and_warning_is_in_the_manual():
    keys = {key for kind in SCHEMAS for key in keys_of(schema(kind))} | set(WARNINGS)
    assert [key for key in keys if not re.search(rf"`{key}[`:]|\b{key}:", MANUAL)] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    path = REPOSITORY / ("" if page in TOP_PAGES else "docs") / page
    prose = re.sub(r"`[^`]*`", "", PAGES[page].replace("```", "`"))
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = path.parent / (file or path.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
