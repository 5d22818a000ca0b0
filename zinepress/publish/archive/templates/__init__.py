"""The Jinja templates of the archive's frame. A desk's own, in templates/archive/, come first."""

from pathlib import Path

import jinja2
from markupsafe import Markup

from zinepress.issues.themes import Themes
from zinepress.model.problems import Place, refusal
from zinepress.publish.typeset.sandbox import UnknownName, explain, failing_line, sandbox

_BUILT_IN = {f"archive/{path.name}": path for path in Path(__file__).parent.glob("*.html")}


class _UnknownName(UnknownName):
    _names = ("site", "root", "page", "head", "top", "bottom", "notice", "search", "links", "url")


class Templates:
    def __init__(self, themes: Themes) -> None:
        self._themes = themes
        self._jinja = sandbox(jinja2.FunctionLoader(self._source), _UnknownName)

    def render(self, file: str, **names: object) -> Markup:
        name = f"archive/{file}"
        try:
            return Markup(self._jinja.get_template(name).render(names))
        except Exception as fault:  # A desk's template can fail in any way that Python can.
            if not self._themes.is_desks(name):
                raise
            place = failing_line(fault) or Place(f"templates/{name}")
            raise refusal("template", explain(fault, name, self._jinja.filters), place) from None

    def _source(self, name: str) -> tuple[str, str, None] | None:
        if self._themes.is_desks(name):
            return self._themes.source(name) or "", f"templates/{name}", None
        path = _BUILT_IN.get(name.removeprefix("builtin/"))
        return (path.read_text("utf-8"), f"<{name}>", None) if path else None
