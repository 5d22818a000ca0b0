import ast
import json
import pickle
import re

import pytest

from tests.desks import REPOSITORY
from zinepress.cli.main import program
from zinepress.model import phrases
from zinepress.model.phrases import AsTyped, FileName, Phrase, do, restored, stored
from zinepress.model.sections import IssueRef
from zinepress.workbench.phrases import FILES, REMEDIES, in_html

PACKAGE = REPOSITORY / "zinepress"
COMMANDS = "|".join(program.list_commands(None))
OF_TYPING = re.compile(
    rf"zinepress ({COMMANDS})\b|(?<![\w-])(--[a-z]|-C\b)|\b[Rr]un ({COMMANDS})\b"
    r"|(?<![\w./])[a-z_]+:([.,;]| (true|false|or|and|in|to|here|is|as|of)\b)"
    r"|\b[a-z]+_[a-z_]+:|(?<!Choose )\b(fit|from|game|form): (x|\d)|column headed"
)
FOR_THE_TERMINAL = ("cli/", "workbench/server.py", "workbench/phrases.py", "model/phrases.py")
FOR_THE_TERMINAL += ("actions/desk/launcher.py",)
# Style sheets, patterns, headers, and what is written into the desk's own files.
NOT_MESSAGES = (
    "{ --room",
    "; --ease",
    "default-src",
    "<!DOCTYPE",
    "\nimported: true",
    "gmail_",
    "(?s:",
)
NOT_SHOWN = {"do": slice(0), "AsTyped": slice(1, None), "_command": slice(0)}


def texts_in(node):
    """Every string in some code that a screen may show, with x for each value put in."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(p.value if isinstance(p, ast.Constant) else "x" for p in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, ast.Call) and ast.unparse(node.func) in NOT_SHOWN:
        for argument in node.args[NOT_SHOWN[ast.unparse(node.func)]]:
            yield from texts_in(argument)
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from texts_in(child)


@pytest.fixture(scope="module")
def modules():
    paths = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}
    return {
        name: ast.parse(path.read_text("utf-8"))
        for name, path in paths.items()
        if not name.startswith(FOR_THE_TERMINAL)
    }


def calls_of(modules, *names):
    for name, tree in modules.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in names:
                yield name, node


def test_no_message_spells_out_a_command_a_flag_or_a_key(modules):
    """If this fails, make the message a Phrase, with {key}, do(...) or AsTyped(...) in it."""
    found = [
        (name, text)
        for name, tree in modules.items()
        for text in texts_in(tree)
        if " " in text and not text.endswith("\n") and OF_TYPING.search(text)
        if not any(piece in text for piece in NOT_MESSAGES)
    ]
    assert found == []


def test_no_message_of_a_field_speaks_of_how_a_file_is_typed(modules):
    of_fields = ("desk/", "files/shapes/", "model/", "register/", "issues/sections/")
    calls = [call for name, call in calls_of(modules, "ValueError") if name.startswith(of_fields)]
    assert len(calls) > 50
    of_typing = re.compile(r"quotes|\b(dash|colon|braces)\b|\{\w+:|\[|\w_\w+(?![\w}])")
    assert [text for call in calls for text in texts_in(call) if of_typing.search(text)] == []


def test_every_remedy_and_file_that_is_named_has_the_workbenchs_words(modules):
    actions = {call.args[0].value for _, call in calls_of(modules, "do")}
    assert actions - {"set"} == {named.split()[0] for named in REMEDIES}
    assert {a for a in actions if a[0] != "-"} - {"set"} <= set(program.list_commands(None))
    templates = [Phrase(call.args[0].value) for _, call in calls_of(modules, "Phrase")]
    files = {p.name for phrase in templates for p in phrase.pieces if isinstance(p, FileName)}
    for name, call in calls_of(modules, "FileName"):
        module = __import__(f"zinepress.{name[:-3].replace('/', '.')}", fromlist=["_"])
        files.add(getattr(module, call.args[0].id))
    assert files == set(FILES)


def test_every_remedy_leads_to_a_page(client, desk):
    desk.issue(1, {"text": "Words."})
    for address in {address for _, address in (REMEDIES | FILES).values() if address}:
        page = client.http.get(address.format("zed", 1), follow_redirects=True)
        assert page.status_code == 200, address


@pytest.mark.parametrize(
    ("message", "in_the_terminal", "on_screen"),
    [
        (
            Phrase("{} is a draft. First {}").format(IssueRef("zed", "1"), do("release", "zed", 1)),
            "zed/1 is a draft. First run: zinepress release zed 1",
            'Zed #1 is a draft. First <a href="/press/zed/1/release">release it</a>.',
        ),
        (
            Phrase("{} ; or {}").format(do("recover"), do("history", "--show", 7)),
            "run: zinepress recover ; or run: zinepress history --show 7",
            '<a href="/files/recover">see what was lost</a>; '
            'or <a href="/files/history?id=7">see what it altered</a>.',
        ),
        (
            "Late. " + Phrase("Mend {first_year}, or {}.").format(do("set", "fit", 8)),
            "Late. Mend first_year:, or write fit: 8.",
            "Late. Mend “first year”, or set “Most pages” to 8.",
        ),
        (
            Phrase("In {post.yaml}, {}").format(do("set", "gunboat", "false")) + ".",
            "In post.yaml, write gunboat: false.",
            'In <a href="/edit/post.yaml">the settings for printing</a>, say no to “gunboat”.',
        ),
        (
            Phrase("{} is odd. {}").format("<b>{date} zinepress new", AsTyped("Quote.", "Mend.")),
            "<b>{date} zinepress new is odd. Quote.",
            "&lt;b&gt;{date} zinepress new is odd. Mend.",
        ),
    ],
)
def test_each_front_end_words_a_message(message, in_the_terminal, on_screen):
    assert message == in_the_terminal
    assert in_html(message, {"fit": "Most pages"}, {"issues/zed/1.yaml": "Zed #1"}) == on_screen


def test_beside_the_text_a_key_stays_as_it_is_typed():
    message = Phrase("Add {first_year}, or {}.").format(do("set", "fit", 8))
    assert in_html(message, beside_text=True) == "Add first_year:, or write fit: 8."


def test_a_message_keeps_its_pieces_in_an_exception_a_worker_and_a_builds_memory():
    message = Phrase("Mend {date}, or {}").format(do("check"))
    pieces = ("Mend ", phrases.KeyName("date"), ", or ", phrases.Remedy("check"))
    assert str(ValueError(message)).pieces == pieces
    assert pickle.loads(pickle.dumps(message)).pieces == pieces
    assert restored(json.loads(json.dumps(stored(message)))).pieces == pieces
