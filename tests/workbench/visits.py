"""Ways to visit the workbench: by plain requests, and in a real browser."""

import threading
from contextlib import contextmanager
from functools import cached_property, partial
from urllib.parse import urlsplit

import html5lib
from axe_playwright_python.sync_playwright import Axe
from jinja2 import BytecodeCache
from werkzeug.serving import make_server

from zinepress.actions.workspace import Workspace
from zinepress.workbench.access import keyed_address
from zinepress.workbench.app import workbench_app
from zinepress.workbench.open_desk import OpenDesk

KEY = "the-key"
PORT = 8020


def opened(desk):
    return OpenDesk(desk.root, partial(Workspace.find, workers=desk.shop))


class _CompiledTemplates(BytecodeCache):
    """Each test has its own application, which would compile every template again."""

    def __init__(self):
        self.kept = {}

    def load_bytecode(self, bucket):
        bucket.code = self.kept.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.kept[bucket.key, bucket.checksum] = bucket.code


_COMPILED = _CompiledTemplates()


def _application(port, open_desk, key):
    app = workbench_app(port, open_desk, key)
    app.jinja_env.bytecode_cache = _COMPILED
    return app


class Page:
    """An answer of the workbench, with its words and its forms."""

    def __init__(self, client, response):
        self.client, self.response = client, response
        self.address = response.request.full_path.removesuffix("?")

    @cached_property
    def tree(self):
        return html5lib.parse(self.response.text, namespaceHTMLElements=False)

    @cached_property
    def text(self):
        return words(self.tree.find(".//main"))

    @property
    def refusal(self):
        return " ".join(map(words, self.tree.findall(".//*[@role='alert']")))

    def form(self, button, *, last=False):
        """The address and fields that the first, or last, button with these words would send."""
        order = reversed if last else iter
        for form in order(list(self.tree.iter("form"))):
            for pressed in order(list(form.iter("button"))):
                if button in (words(pressed), pressed.get("aria-label")):
                    fields = list(_fields(form))
                    if pressed.get("name"):
                        fields.append((pressed.get("name"), pressed.get("value", "")))
                    return pressed.get("formaction") or form.get("action") or self.address, fields
        raise AssertionError(f"There is no button {button} in: {self.text}")

    def press(self, button, fields=None, *, last=False, **more):
        """Fills in some fields, presses a button, and returns the page at the end of the work."""
        address, shown = self.form(button, last=last)
        data = {}
        for name, value in shown:
            data.setdefault(name, []).append(value)
        return self.client.post(address, data | (fields or {}) | more)

    def choose(self, answer):
        """Gives one answer to every question about words that were changed twice."""
        names = {field.get("name", "") for field in self.tree.iter("input")}
        return self.press("Save as chosen", {n: answer for n in names if n.startswith("_answer.")})


def words(element):
    return " ".join("".join(element.itertext()).split())


def _fields(form):
    for field in form.iter():
        name = field.get("name") if isinstance(field.tag, str) else None
        if not name or field.get("type") == "file":
            continue
        if field.tag == "textarea":
            yield name, (field.text or "").replace("\n", "\r\n")
        elif field.tag == "select":
            options = list(field.iter("option"))
            chosen = [option for option in options if "selected" in option.attrib] or options[:1]
            yield from ((name, option.get("value")) for option in chosen)
        elif field.tag == "input":
            is_ticked_or_not = field.get("type") in ("checkbox", "radio")
            if not is_ticked_or_not or "checked" in field.attrib:
                yield name, field.get("value", "")


class Client:
    """A browser without scripts, which has been given the key."""

    def __init__(self, open_desk):
        self.open_desk = open_desk
        self.app = _application(PORT, open_desk, KEY)
        self.app.testing = True
        self.app.config["SERVER_NAME"] = f"127.0.0.1:{PORT}"
        self.http = self.app.test_client()
        self.http.get(keyed_address("/", KEY))

    def get(self, address):
        return self._page(self.http.get(address, follow_redirects=True))

    def post(self, address, data):
        return self._page(self.http.post(address, data=data, follow_redirects=True))

    def _page(self, response):
        assert response.status_code == 200, response.text
        if "/assets/job.js" in response.text:
            self.open_desk.jobs.get(response.request.path.split("/")[-1]).ended.wait()
            return self.get(response.request.path)
        return Page(self, response)


@contextmanager
def served(open_desk, port=0, key=KEY):
    """Serves the workbench from this process, and yields its keyed address."""
    server = make_server("127.0.0.1", port, None, threaded=True)
    server.app = _application(server.port, open_desk, key)
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield keyed_address(f"http://127.0.0.1:{server.port}/", key)
    finally:
        server.shutdown()
        server.server_close()


@contextmanager
def browsing(browser, address, **options):
    """Yields a page at the address. It must end with no error and no request to another host."""
    origin = f"http://{urlsplit(address).netloc}"
    context = browser.new_context(base_url=origin, **options)
    page, complaints = context.new_page(), []

    def note_error(said):
        if said.type == "error":
            complaints.append(f"{said.text} ({said.location['url']})")

    page.on("console", note_error)
    page.on("pageerror", lambda fault: complaints.append(str(fault)))
    page.on("request", lambda r: r.url.startswith((origin, "blob:")) or complaints.append(r.url))
    # A click returns as the next page arrives, and a test is quick enough to beat its scripts.
    page.add_locator_handler(
        page.locator("html"),
        lambda: page.wait_for_load_state("domcontentloaded"),
        no_wait_after=True,
    )
    page.goto(address)
    yield page
    context.close()
    assert complaints == [], complaints


def serious_findings(page):
    """What axe-core finds seriously wrong with the page."""
    options = {"iframes": False, "resultTypes": ["violations"]}
    violations = Axe().run(page, options=options).response["violations"]
    return [
        (violation["id"], [node["html"] for node in violation["nodes"]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]


def link(page, text):
    """Returns the address of a page's first link that has these words."""
    return next(a.get("href") for a in page.tree.iter("a") if text in words(a))
