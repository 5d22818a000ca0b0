"""What a desk's template says that Jinja would pass over without a word."""

from collections.abc import Iterator

import jinja2
from jinja2 import nodes

from zinepress.issues.themes import Themes
from zinepress.model.problems import Place, Problem, nearest, suggest, warning


def template_warnings(themes: Themes, style: str) -> Iterator[Problem]:
    if not any(file.endswith("/issue.html") for file in themes.own_sources(style)):
        return
    blocks: list[str] = []
    names: set[str] = set()
    for theme in dict.fromkeys(["builtin/base", *themes.lineage(style)]):
        file = f"{theme}/issue.html"
        try:
            tree = jinja2.Environment().parse(themes.source(file) or "")
        except jinja2.TemplateSyntaxError:
            return  # Setting the issue fails on it, and names the line.
        names |= {name.name for name in tree.find_all(nodes.Name) if name.ctx == "load"}
        if themes.is_desks(file):
            yield from _unprinted(tree, f"templates/{file}", blocks)
            yield from _misspelt_settings(tree, f"templates/{file}", names)
        blocks += [block.name for block in tree.find_all(nodes.Block) if block.name not in blocks]


def _unprinted(tree: nodes.Template, file: str, blocks: list[str]) -> Iterator[Problem]:
    """Yields a warning for whatever follows `extends` and is in none of the parent's blocks."""
    extends = tree.find(nodes.Extends)
    if extends is None:
        return
    own = [block.name for block in tree.find_all(nodes.Block)]
    called = {attribute.attr for attribute in tree.find_all(nodes.Getattr)}
    for node in tree.body:
        if isinstance(node, nodes.Block) and node.name not in (*blocks, *called):
            remedy = suggest(node.name, blocks, taken=own)
            message = f"There is no block {node.name}, so this is never printed. {remedy}"
            yield warning("theme", Place(file, node.lineno), message)
        elif isinstance(node, nodes.Output) and node.lineno >= extends.lineno:
            message = "This is outside every block, so it is never printed. Move it into one."
            for line in list(_lines_with_text(node))[:1]:
                yield warning("theme", Place(file, line), message)


def _lines_with_text(output: nodes.Output) -> Iterator[int]:
    for piece in output.nodes:
        if isinstance(piece, nodes.TemplateData):
            lines = enumerate(piece.data.split("\n"), piece.lineno)
            yield from (line for line, text in lines if text.strip())
        else:
            yield piece.lineno


def _misspelt_settings(tree: nodes.Template, file: str, used: set[str]) -> Iterator[Problem]:
    for name in tree.find_all(nodes.Name):
        if name.ctx == "store" and name.name not in used:
            meant = nearest(name.name, ("columns", "booklet_columns", "margin", "tables"))
            if meant:
                message = f"Nothing reads {name.name}, so it changes nothing. Did you mean {meant}?"
                yield warning("theme", Place(file, name.lineno), message)
