"""Giving a form what the desk knows: names to complete from, and a game's powers and years."""

from zinepress.actions.editing.completions import GameFacts, completions, game_facts
from zinepress.actions.editing.completions import Words as Names
from zinepress.actions.workspace import Workspace
from zinepress.workbench.widgets.base import Widget
from zinepress.workbench.widgets.chart import Chart
from zinepress.workbench.widgets.result import Result
from zinepress.workbench.widgets.rows import Pairs, Rows
from zinepress.workbench.widgets.texts import Text, Words


def offer_from_desk(
    workspace: Workspace, form: Widget, file: str, number: str = ""
) -> dict[str, Names]:
    """Lays out a form's rows, and returns each kind of name that its fields complete from.

    `number` is that of the form's game, if the form has no field for it.
    """
    by_power = [
        widget
        for widget in form.walk()
        if isinstance(widget, Pairs) and widget.asking.control in ("by-power", "chart")
    ]
    if by_power:
        number, variant = number or _text(form, "number"), _text(form, "variant")
        game = game_facts(
            workspace, number=number, variant=variant, first_year=_text(form, "first_year")
        )
        for pairs in by_power:
            pairs.offer(game)
        _offer_powers_to_result(form, game)
    kinds = {"people"} if by_power else set()
    for widget in form.walk():
        if isinstance(widget, Rows):
            widget.at_least(1)
        elif isinstance(widget, Text | Words):
            kinds.add("pictures" if widget.field.kind == "prose" else widget.field.names)
    kinds.discard("")
    return completions(workspace, sorted(kinds), file=file) if kinds else {}


def _offer_powers_to_result(form: Widget, game: GameFacts) -> None:
    """The powers that may have won are those of the chart, or else the game's own."""
    charts = (widget for widget in form.children() if isinstance(widget, Chart))
    typed = [row.key.text.strip() for chart in charts for row in chart.rows if row.key.text.strip()]
    for widget in form.children():
        if isinstance(widget, Result):
            widget.offered = typed or game.powers


def _text(form: Widget, key: str) -> str:
    widget = form.child(key)
    return widget.text.strip() if isinstance(widget, Text) else ""
