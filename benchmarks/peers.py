"""The same issue and archive for other programs to lay out, with every figure finished.

They need: pip install typst pelican, and the system's chromium and hugo.
"""

import json
import os
import shutil
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

from benchmarks.timing import Run, command
from zinepress.files import fonts
from zinepress.issues.edition.blocks import (
    Block,
    Edition,
    Heading,
    Link,
    Note,
    Prose,
    Table,
    Together,
    plain,
)
from zinepress.issues.edition.explanations import explain_career, explain_game
from zinepress.issues.edition.finishes import finish_block
from zinepress.issues.edition.starts import games_table
from zinepress.project.project import Project
from zinepress.publish.typeset.renderer import Renderer, Surround
from zinepress.rating.standings import Standings

_PRINT_CSS = """<style>
@page { size: letter; margin: 22mm 19mm; @bottom-center { content: counter(page) } }
html { font-size: 9.75pt } .issue { padding: 0; line-height: 1.3 } .together { break-inside: avoid }
.scroll { overflow: visible }
</style>"""


def _flat(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield from _flat(block.blocks) if isinstance(block, Together) else [block]


def _blocks(edition: Edition) -> Iterator[Block]:
    for part in edition.parts:
        yield Heading(part.title)
        yield from _flat(part.blocks)


def pdf_makers(project: Project, folder: Path) -> dict[str, Run]:
    """For the desk's last issue."""
    folder.mkdir()
    edition = project.editions.of(project.desk.issues[-1])
    family = "IBM Plex Serif" if edition.style == "theme-and-variations" else "IBM Plex Mono"
    faces = fonts.font_faces(f"{fonts.FOLDER.as_uri()}/", [family])
    renderer = Renderer(project.themes, project.folder.read)
    html = renderer.web(edition, Surround(head=f"<style>{faces}</style>", bottom=_PRINT_CSS)).html
    page, source, pdf = folder / "issue.html", folder / "issue.typ", folder / "issue.pdf"
    page.write_text(html, "utf-8")
    source.write_text("\n\n".join(_typst(edition)), "utf-8")
    makers = {"plain WeasyPrint": command([sys.executable, "-m", "weasyprint", page, pdf])}
    if chromium := shutil.which("chromium"):
        flags = "--headless --disable-gpu --no-first-run --disable-background-networking"
        flags += " --disable-component-update --disable-sync" + " --no-sandbox" * (
            os.geteuid() == 0
        )
        profile = f"--user-data-dir={folder / 'profile'}"
        makers["Chromium"] = command(
            [chromium, *flags.split(), profile, f"--print-to-pdf={pdf}", page]
        )
    if find_spec("typst"):
        options = (
            f"output={str(pdf)!r}, font_paths=[{str(fonts.FOLDER)!r}], ignore_system_fonts=True"
        )
        program = f"import typst; typst.compile({str(source)!r}, {options})"
        makers["Typst"] = command([sys.executable, "-c", program])
    return makers


def _typst(edition: Edition) -> Iterator[str]:
    def quoted(phrase) -> str:
        return json.dumps(plain(phrase), ensure_ascii=False)

    yield '#set page(paper: "us-letter", margin: (x: 19mm, y: 22mm), numbering: "1")'
    yield '#set text(font: "IBM Plex Mono", size: 9.75pt)'
    for block in _blocks(edition):
        if isinstance(block, Table):
            width = len(block.columns)
            cells = [f"table.header({', '.join(quoted(c.head) for c in block.columns)})"]
            for row in block.rows:
                cells += [f"table.cell(colspan: {width}, {quoted(row.heading)})"] * bool(
                    row.heading
                )
                cells += map(quoted, row.cells)
                cells += (f"table.cell(colspan: {width}, {quoted(line)})" for line in row.under)
            yield f"#table(columns: {width}, stroke: none, inset: 2pt, {', '.join(cells)})"
        elif isinstance(block, Prose):
            yield block.markdown
        elif isinstance(block, Heading | Note):
            yield f"#{'heading' if isinstance(block, Heading) else 'par'}({quoted(block.words)})"


def site_makers(project: Project, folder: Path) -> dict[str, Run]:
    """A page for each issue, game and player, as Markdown with tables and links."""
    for name, blocks in _pages(project):
        body = "\n\n".join(_markdown(blocks))
        for path, head in (
            (folder / f"hugo/content/{name}.md", f"---\ntitle: {name}\n---"),
            (folder / f"pelican/pages/{name}.md", f"Title: {name}"),
        ):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"{head}\n\n{body}", "utf-8")
    layouts = folder / "hugo/layouts/_default"
    layouts.mkdir(parents=True)
    head = "<!DOCTYPE html><title>{{ .Title }}</title>"
    (layouts / "single.html").write_text(head + "<main>{{ .Content }}</main>")
    links = '{{ range .Pages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}'
    (layouts / "list.html").write_text(head + links)
    (folder / "hugo/config.toml").write_text('baseURL = "https://example.org/"')
    (folder / "settings.py").write_text(
        'TIMEZONE = "UTC"\nDISPLAY_PAGES_ON_MENU = False\nTHEME = "notmyidea"'
    )
    out = folder / "out"
    programs = {
        "Hugo": shutil.which("hugo") and ["hugo", "-s", folder / "hugo", "-d", out],
        "Pelican": find_spec("pelican")
        and [
            sys.executable,
            "-m",
            "pelican",
            folder / "pelican",
            "-s",
            folder / "settings.py",
            "-o",
            out,
        ],
    }
    return {
        name: command(words, lambda: shutil.rmtree(out, ignore_errors=True))
        for name, words in programs.items()
        if words
    }


def _pages(project: Project) -> Iterator[tuple[str, Iterable[Block]]]:
    standings, played = Standings(project.computed_list("vprs")), defaultdict(list)
    for issue in project.desk.issues:
        yield f"issues/{issue.ref.stem}", _blocks(project.editions.of(issue))
    for game in project.view.register.games():
        for name in game.players:
            played[name].append(game)
        blocks = [games_table([game])]
        if scored := standings.games.get(game.key):
            blocks += [
                *finish_block(game).blocks,
                *explain_game(scored, standings.computed_list.system),
            ]
        yield f"games/{game.id}", blocks
    for name, games in played.items():
        explained = explain_career(standings.careers[name]) if name in standings.careers else ()
        yield f"players/{name.replace(' ', '-')}", [games_table(games), *explained]


def _markdown(blocks: Iterable[Block]) -> Iterator[str]:
    def linked(phrase) -> str:
        pieces = [phrase] if isinstance(phrase, str) else phrase
        return "".join(
            f"[{p.text}](../{p.game or p.player.replace(' ', '-')}/)" if isinstance(p, Link) else p
            for p in pieces
        ).replace("\n", "; ")

    for block in blocks:
        if isinstance(block, Table):
            rows = [[column.head for column in block.columns], ["-"] * len(block.columns)]
            rows += (cells for row in block.rows for cells in (row.cells, row.under) if cells)
            yield "\n".join(f"| {' | '.join(map(linked, row))} |" for row in rows)
        elif isinstance(block, Prose):
            yield block.markdown
        elif isinstance(block, Heading | Note):
            yield "## " * isinstance(block, Heading) + linked(block.words)
