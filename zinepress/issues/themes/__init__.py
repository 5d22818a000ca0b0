"""The built-in themes, and how a desk's own extend them.

A theme is a folder with an issue.html, a style.css or both. Its parent is the theme whose
template it extends or, with no template, the built-in one of its name, or else `base`.
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from zinepress.model.issues import Issue, Zine
from zinepress.model.problems import Problem, error, suggest

FOLDER = Path(__file__).parent
BUILT_IN = ("alpha-omega", "theme-and-variations", "arda")
STYLE_SHEETS = ("style.css", "paper.css", "web.css")
_BUILT_IN_PREFIX = "builtin/"
_EXTENDS = re.compile(r"""\{%-?\s*extends\s+["']([^"']+)/issue\.html["']""")
_INCLUDES = re.compile(r"""\{%-?\s*(?:extends|include|import|from)\s+["']([^"']+)""")


class Themes:
    """The built-in themes together with a desk's own, given the files of its templates/."""

    def __init__(self, desk_files: Mapping[str, bytes]) -> None:
        self._desk = desk_files
        own = (file.partition("/") for file in desk_files)
        found = [name for name, _, file in own if file in ("issue.html", "style.css")]
        self.names = list(dict.fromkeys([*BUILT_IN, *found]))

    def problems(self, styled: Zine | Issue) -> Iterator[Problem]:
        if styled.style not in self.names:
            message = f"There is no style {styled.style}. {suggest(styled.style, self.names)}"
            yield error("unknown-style", styled.place.at("style"), message)

    def source(self, file: str) -> str | None:
        """Returns the desk's file of that name, or else ours. `builtin/` first asks for ours."""
        if file in self._desk:
            return self._desk[file].decode(errors="replace")
        theme, _, name = file.removeprefix(_BUILT_IN_PREFIX).partition("/")
        if theme in (*BUILT_IN, "base") and re.fullmatch(r"\w+\.(html|css)", name):
            path = FOLDER / theme / name
            return path.read_text("utf-8") if path.is_file() else None
        return None

    def is_desks(self, file: str) -> bool:
        return file in self._desk

    def template(self, style: str) -> str:
        file = f"{style}/issue.html"
        return file if self.source(file) is not None else "base/issue.html"

    def lineage(self, style: str) -> list[str]:
        """Returns the theme's ancestors, oldest first, and then itself."""
        line: list[str] = []
        while style and style not in line:
            line.insert(0, style)
            parent = _EXTENDS.search(self.source(self.template(style)) or "")
            style = parent[1] if parent else "base"
        return line

    def templates_mention(self, style: str, name: str) -> bool:
        files = [self.template(style)]
        for file in files:
            text = self.source(file) or ""
            if name in text:
                return True
            files += (other for other in _INCLUDES.findall(text) if other not in files)
        return False

    def css(self, style: str, medium: str) -> str:
        return "\n".join(self.sheets(style, medium).values())

    def sheets(self, style: str, medium: str) -> dict[str, str]:
        files = [
            "builtin/base/style.css",
            "builtin/base/departments.css",
            "builtin/base/front.css",
            f"builtin/base/{medium}.css",
        ]
        for theme in self.lineage(style):
            bare = theme.removeprefix(_BUILT_IN_PREFIX)
            files += [
                f"{_BUILT_IN_PREFIX}{bare}/style.css",
                f"{_BUILT_IN_PREFIX}{bare}/{medium}.css",
            ]
            files += filter(self.is_desks, (f"{theme}/style.css", f"{theme}/{medium}.css"))
        texts = {file: self.source(file) for file in files}
        return {file: text for file, text in texts.items() if text}

    def own_names(self, theme: str) -> list[str]:
        return [file.partition("/")[2] for file in self._desk if file.startswith(f"{theme}/")]

    def own_sources(self, style: str) -> dict[str, str]:
        names = (*STYLE_SHEETS, "issue.html")
        files = [f"{theme}/{name}" for theme in self.lineage(style) for name in names]
        sources: dict[str, str] = {}
        while files:
            file = files.pop(0)
            if self.is_desks(file) and f"templates/{file}" not in sources:
                text = self.source(file) or ""
                sources[f"templates/{file}"] = text
                files += _INCLUDES.findall(text)
        return sources

    def assets(self, style: str) -> dict[str, bytes]:
        return {
            file.removeprefix(f"{theme}/"): data
            for theme in self.lineage(style)
            for file, data in self._desk.items()
            if file.startswith(f"{theme}/") and not file.endswith((".html", ".css"))
        }

    def asset_file(self, style: str, name: str) -> str:
        files = (f"{theme}/{name}" for theme in reversed(self.lineage(style)))
        return f"templates/{next(filter(self.is_desks, files))}"

    def has_banner(self, style: str) -> bool:
        return any(theme.endswith("alpha-omega") for theme in self.lineage(style))

    def is_serif(self, style: str) -> bool:
        return any(theme.endswith("theme-and-variations") for theme in self.lineage(style))
