import ast
import re

import pytest

from tests.desks import REPOSITORY
from zinepress.cli.main import program
from zinepress.workbench.wording import FIELDS, REMEDIES, worded

COMMANDS = "|".join(program.list_commands(None))
OF_THE_TERMINAL = re.compile(
    rf"zinepress ({COMMANDS})\b|(?<![\w-])(--[a-z]|-C\b)|\b[Rr]un ({COMMANDS})\b"
)
NOT_MESSAGES = ("cli/", "workbench/wording.py", "workbench/server.py")
# Style sheets, a file's own comment, and pieces of the messages that are tested whole below.
PIECES = ("html { --room", "; --ease", "# Readers' accounts.")
WHOLE_PIECES = {
    *("zinepress people x x", "--same", "--different", " --refund", "--in x", "--in ZINE"),
    "x--x",
}


def texts_in(node):
    """Every string in some code but its docstrings, with x for each value put in."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(p.value if isinstance(p, ast.Constant) else "x" for p in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from texts_in(child)


def messages_for_the_terminal():
    package = REPOSITORY / "zinepress"
    for path in package.rglob("*.py"):
        if not path.relative_to(package).as_posix().startswith(NOT_MESSAGES):
            for text in texts_in(ast.parse(path.read_text("utf-8"))):
                is_piece = text in WHOLE_PIECES or any(piece in text for piece in PIECES)
                if OF_THE_TERMINAL.search(text) and not is_piece:
                    # Where one value stands for a zine and a number.
                    yield re.sub(r"(release|reopen|charge|send|rename) x(?! [xN])", r"\1 x x", text)


def test_no_message_names_a_command_or_a_flag():
    """If this fails, give the new remedy a line in workbench/wording.py."""
    messages = list(messages_for_the_terminal())
    assert len(messages) > 25
    assert [text for text in messages if OF_THE_TERMINAL.search(worded(text))] == []


def test_every_remedy_leads_to_a_page(client, desk):
    desk.issue(1, {"text": "Words."})
    for address in {one.address.format("zed", 1) for one in REMEDIES + FIELDS if one.address}:
        assert client.http.get(address, follow_redirects=True).status_code == 200, address


def messages_of_values():
    """What the reading of one value can say, and so what a form's field can provoke."""
    for package in ("desk", "files/shapes", "model", "register", "issues/sections"):
        for path in (REPOSITORY / "zinepress" / package).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.Call) and ast.unparse(node.func) == "ValueError":
                    yield from texts_in(node)


def test_no_message_of_a_field_speaks_of_how_a_file_is_typed():
    of_typing = re.compile(r"quotes|\b(dash|colon|braces)\b|[{\[]|\w:[.,]|\w_\w")
    messages = list(messages_of_values())
    assert len(messages) > 50
    assert [text for text in messages if of_typing.search(worded(text).striptags())] == []


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        (
            "zed/79.2 is a draft, and cannot be sent. Run: zinepress release zed 79.2",
            'zed/79.2 is a draft, and cannot be sent. <a href="/press/zed/79.2/release">'
            "Release it first.</a>",
        ),
        (
            'If he is A, run: zinepress people "A" "B" --same ; '
            'if he is someone else, run: zinepress people "B" "A" --different',
            'If he is A, <a href="/office/names">join the names;</a> '
            'if he is someone else, <a href="/office/names">keep them apart.</a>',
        ),
        (
            'Record it with: zinepress pay "A Reader" 1.00 --refund',
            'Record it <a href="/readers/">under Readers.</a>',
        ),
        ("Say which, with --in a or --in b.", "Say which, by choosing the issue."),
        (
            "Then run: zinepress rename zed/1 zed/2",
            'Then <a href="/files/rename?old=zed/1&amp;new=zed/2">complete the renaming.</a>',
        ),
        ("Mend ended:, or give first_year:.", "Mend “ended”, or give “first year”."),
        ("date: is missing. Choose from: a, b.", "“date” is missing. Choose from: a, b."),
        ("<b>{0}</b> is not a key. Add gm:.", "&lt;b&gt;{0}&lt;/b&gt; is not a key. Add “gm”."),
    ],
)
def test_a_message_in_the_workbenchs_words(message, shown):
    assert worded(message) == shown


def test_beside_the_text_a_key_stays_as_it_is_typed():
    assert worded("Add first_year:.", beside_text=True) == "Add first_year:."


def test_an_issue_is_called_by_its_title_but_not_within_a_longer_name():
    message = "See zed/1, not zed/10, zed/1.5 or issues/zed/1.yaml. It is zed/1."
    shown = "See Zed #1, not zed/10, zed/1.5 or issues/zed/1.yaml. It is Zed #1."
    assert worded(message, issue_titles={"zed/1": "Zed #1"}) == shown
