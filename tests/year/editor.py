"""The editor's hands: commands, screens and a text editor, on a desk of his own."""

import re
import shutil
import unicodedata
from contextlib import contextmanager, nullcontext
from email import message_from_bytes, policy
from functools import lru_cache
from io import BytesIO

from pypdf import PdfReader

from tests.desks import SMALL_DESK, TestDesk
from tests.office.post.mail_server import running_server
from tests.workbench.visits import Client, opened
from tests.year.model import PAPER_ADDRESS, PRICE, Model
from tests.year.stops import stopping

ZINE = f"""
    title: Zed
    email: editor@example.org
    paper_address: {PAPER_ADDRESS}
    terms: {{price: {PRICE}}}
"""


class Editor:
    def __init__(self, folder, shop, exits):
        self.model, self.desk = Model(), TestDesk(folder / "desk", shop)
        self.stop = None
        """How the next command is to be stopped, and at which of its writes."""
        self.makes_pdfs, self.posts_drafts = False, True
        self.output, self.last_clean_build = {}, (None, {})
        self._exits, self._browser = exits, None
        for file, content in (SMALL_DESK | {"issues/zed/zine.yaml": ZINE}).items():
            self.desk.write(file, content)
        self.save_readers()
        self.server = exits.enter_context(running_server(self.desk))

    @property
    def browser(self):
        """One workbench stays open all year, so that what it remembers is tried too."""
        self._browser = self._browser or Client(self._exits.enter_context(opened(self.desk)))
        return self._browser

    def ref(self, issue):
        return self.model.zine, issue.number

    def manifest(self, issue):
        return f"issues/{self.model.zine}/{issue.number}.yaml"

    def screen(self, issue):
        return self.browser.get(f"/issues/{self.model.zine}/{issue.number}")

    def type_in(self, issue, section):
        self.desk.edit(self.manifest(issue), "sections:\n", f"sections:\n  - {section}\n")

    def save_readers(self):
        rows = (
            f'{name},{email},"{"" if email else "1 Example Street, Exampletown"}"\n'
            for name, email in self.model.addresses.items()
        )
        self.desk.write("private/subscribers.csv", "name,email,address\n" + "".join(rows))

    def files(self):
        return {n: data for n, data in self.desk.snapshot().items() if not n.startswith("out/")}

    def last_change(self, issue):
        return self.desk.json("history", self.manifest(issue))["changes"][0]["id"]

    def attempt(self, *arguments, stdin=None):
        """Returns the result, or None after a power cut, and whether the command was stopped."""
        stop, self.stop, result = self.stop, None, None
        if not stop:
            return self.desk.run(*arguments, status=None, stdin=stdin), False
        with stopping(self.desk.root, *stop) as failed:
            result = self.desk.run(*arguments, status=None, stdin=stdin)
        return result, bool(failed)

    def do(self, *arguments, stdin=None):
        """Sees a command through. He runs it again if told to, or if nothing has changed."""
        before = self.stop and self.files()
        result, was_stopped = self.attempt(*arguments, stdin=stdin)
        if was_stopped and not result:
            self.desk.run("check", status=None)
            if self.files() != before:
                return
        elif not was_stopped or result.exit_code == 0:
            assert result.exit_code == 0, result.output
            return
        self.desk.run(*arguments, stdin=stdin)

    @property
    def build(self):
        media = () if self.makes_pdfs else ("--only", "html,text")
        return "build", *media, *(() if self.posts_drafts else ("--released",))

    def look_at_a_build(self, *, in_a_copy):
        """A build in a copy leaves the desk's own out/ to fall several steps behind."""
        if self.stop:
            self.attempt(*self.build)
        with self.copy(without=()) if in_a_copy else nullcontext(self.desk) as desk:
            desk.run(*self.build)
            self.output = desk.snapshot("out")

    @contextmanager
    def copy(self, without=("out",)):
        """Yields the desk as it is, to try something on."""
        root = self.desk.root.with_name("copy")
        shutil.copytree(self.desk.root, root, ignore=shutil.ignore_patterns(*without))
        try:
            yield TestDesk(root, self.desk.shop)
        finally:
            shutil.rmtree(root)


def folded(text):
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()


@lru_cache(maxsize=2000)
def readable(name, data):
    """All that can be read in a file and its name, with no accents or capitals."""
    if name.endswith(".pdf"):
        text = " ".join(page.extract_text() for page in PdfReader(BytesIO(data)).pages)
    elif name.endswith(".eml"):
        parts = message_from_bytes(data, policy=policy.default).walk()
        leaves = (part for part in parts if not part.is_multipart())
        text = " ".join(readable(p.get_filename(""), p.get_payload(decode=True)) for p in leaves)
    else:
        text = "" if name.endswith(".ttf") else data.decode(errors="ignore")
        text = re.sub(r"\\u(00[0-9a-f]{2})", lambda code: chr(int(code[1], 16)), text)
    return folded(f"{name} {text}")


def leaks(files, secrets):
    texts = {name: readable(name, data) for name, data in files.items()}
    return [(name, word) for word in map(folded, secrets) for name in texts if word in texts[name]]
