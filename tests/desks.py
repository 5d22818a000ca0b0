"""Small desks for tests, and a way to run commands on them."""

import json
import re
import shlex
import textwrap
from pathlib import Path

from click.testing import CliRunner

from zinepress.cli.invocation import Invocation
from zinepress.cli.main import program
from zinepress.desk.folder import Folder
from zinepress.project.project import read_project

REPOSITORY = Path(__file__).parents[1]
SAMPLE_FOLDERS = ("issues", "registry", "ratings", "templates")
POWERS = ("Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey")

SMALL_DESK = {
    "desk.yaml": "format: 1\npaper: letter\n",
    "issues/zed/zine.yaml": "title: Zed\nstyle: alpha-omega\neditor: The Editor\n",
    "ratings/vprs.yaml": "system: vprs\n",
    "registry/variants.yaml": """
        rb32: {name: Gunboat, gunboat: true}
        rd10: {name: Stab}
        uu01: {name: Anything, powers: any}
    """,
}


class _Listener(Invocation):
    """Keeps the problems that a command prints."""

    def __init__(self, shop):
        super().__init__(shop)
        self.problems = []

    def report(self, problems, **options):
        self.problems += problems
        super().report(problems, **options)


class TestDesk:
    __test__ = False

    def __init__(self, root, shop=None):
        self.root = root
        self.shop = shop

    def write(self, file, content):
        path = self.root / file
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        path.write_bytes(content)
        return path

    def read(self, file):
        return (self.root / file).read_text("utf-8")

    def edit(self, file, old, new):
        text = self.read(file)
        assert old in text
        (self.root / file).write_text(text.replace(old, new, 1), "utf-8")

    def issue(self, number, *sections, date="August 1989", zine="zed", **keys):
        """Each section is YAML text that starts with its dash, or a dict."""
        lines = [f"date: {date}", *(f"{key}: {json.dumps(value)}" for key, value in keys.items())]
        lines.append("sections:")
        for section in sections:
            text = section if isinstance(section, str) else f"- {json.dumps(section)}"
            lines.append(textwrap.indent(textwrap.dedent(text).strip("\n").rstrip(), "  "))
        return self.write(f"issues/{zine}/{number}.yaml", "\n".join(lines) + "\n")

    def run(self, *arguments, status=0, stdin=None):
        """Runs a command in this process and checks its exit status, unless that is None."""
        listener = _Listener(self.shop)
        result = CliRunner().invoke(
            program,
            ["-C", str(self.root), *map(str, arguments)],
            input=stdin,
            obj=listener,
            catch_exceptions=False,
        )
        assert status in (None, result.exit_code), result.output
        result.problems = listener.problems
        return result

    def told(self, *arguments, **options):
        """The gist of each problem that a command prints."""
        return [gist(problem) for problem in self.run(*arguments, **options).problems]

    def json(self, *arguments, status=0):
        return json.loads(self.run(*arguments, "--json", status=status).stdout)

    def read_project(self):
        return read_project(Folder(self.root))

    def problems(self):
        return self.read_project().problems

    def codes(self):
        return [problem.code for problem in self.problems()]

    def snapshot(self, under=""):
        """Every file's bytes, but for hidden ones."""
        files = {p.relative_to(self.root).as_posix(): p for p in (self.root / under).rglob("*")}
        return {n: p.read_bytes() for n, p in files.items() if p.is_file() and "/." not in f"/{n}"}


def gist(problem):
    """A problem without its wording: its code, its place if it has one, and each remedy."""
    place = [f"{problem.file}:{problem.line}"] if problem.file else []
    remedies = (" ".join((remedy.action, *remedy.arguments)) for remedy in problem.remedies)
    return (problem.code, *place, *remedies)


def commands_in(message):
    """The arguments of each command that a message says to run."""
    return [shlex.split(typed) for typed in re.findall(r"run: zinepress ([^;]*)", message)]


def finish(number="1989Ard10", result=None, **changed):
    """A seven-player finish, by default won by Austria from England and France.

    The players are named for their powers. A power given by name replaces keys of its position.
    """
    rows = ("5 10 18", "5 8 9", "5 7 7", "5 4 0", "4 3 0", "5 2 0", "4 0")
    positions = {
        power: {"players": f"Player {power}", "centres": row} | changed.pop(power, {})
        for power, row in zip(POWERS, rows, strict=True)
    }
    entry = {"number": number, "result": result or {"win": "Austria"}, "positions": positions}
    return {key: value for key, value in (entry | changed).items() if value is not None}
