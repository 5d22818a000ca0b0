"""Reading a built archive back with a real parser."""

import posixpath
from functools import cached_property
from urllib.parse import unquote, urlsplit

import html5lib


def text_of(element):
    return " ".join("".join(element.itertext()).split())


def rows_of(table):
    return [[text_of(cell) for cell in row] for row in table.iterfind("tbody/tr")]


class Page:
    def __init__(self, address, data):
        self.address = address
        parser = html5lib.HTMLParser(strict=True, namespaceHTMLElements=False)
        self.tree = parser.parse(data.decode())
        self.main = self.tree.find(".//main")

    @property
    def text(self):
        return text_of(self.main)

    def resolve(self, url):
        path = unquote(urlsplit(url).path)
        folder = posixpath.dirname(self.address)
        return posixpath.normpath(posixpath.join(folder, path)) if path else self.address

    @property
    def links(self):
        """Where the words of each link lead."""
        return {text_of(a): self.resolve(a.get("href")) for a in self.tree.iter("a")}

    @property
    def facts(self):
        terms, facts = self.main.iter("dt"), self.main.iter("dd")
        return {text_of(term): text_of(fact) for term, fact in zip(terms, facts, strict=True)}

    @property
    def plots(self):
        return [svg.get("aria-label") for svg in self.main.iter("{http://www.w3.org/2000/svg}svg")]

    @property
    def forwards_to(self):
        refresh = self.tree.find(".//meta[@http-equiv='refresh']")
        return None if refresh is None else self.resolve(refresh.get("content").split("url=")[1])

    def section(self, title):
        [found] = [s for s in self.main.iter("section") if title in map(text_of, s.findall("h2"))]
        return found

    def rows(self, kind):
        tables = (t for t in self.main.iter("table") if kind in t.get("class", "").split())
        return [row for table in tables for row in rows_of(table)]


class Site:
    def __init__(self, desk):
        self.root = desk.root / "out/site"
        self.files = {
            name.removeprefix("out/site/"): data for name, data in desk.snapshot("out/site").items()
        }
        self._pages = {}

    @classmethod
    def built(cls, desk, *options):
        desk.run("build", *(options or ("--only", "html")))
        return cls(desk)

    def __getitem__(self, address):
        if address not in self._pages:
            self._pages[address] = Page(address, self.files[address])
        return self._pages[address]

    @cached_property
    def pages(self):
        return [self[name] for name in sorted(self.files) if name.endswith(".html")]

    def holding(self, words):
        """The files with these words in their name or their content, in any case."""
        wanted = words.lower().encode()
        return [n for n, data in self.files.items() if wanted in (n.encode() + data).lower()]

    def broken_links(self):
        return [
            (page.address, url)
            for page in self.pages
            for element in page.tree.iter()
            for url in filter(None, map(element.get, ("href", "src", "action")))
            if not (element.get("rel") == "canonical" and urlsplit(url).scheme)
            and (url.startswith("/") or urlsplit(url).scheme or page.resolve(url) not in self.files)
        ]
