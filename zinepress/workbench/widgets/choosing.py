"""Which widget a field gets."""

from functools import partial

from zinepress.model.fields import (
    Asking,
    EitherField,
    Field,
    KeyField,
    ListField,
    PairsField,
    RecordField,
    TextField,
)
from zinepress.workbench.widgets.base import Widget
from zinepress.workbench.widgets.chart import Chart
from zinepress.workbench.widgets.records import Either, Record
from zinepress.workbench.widgets.result import Result
from zinepress.workbench.widgets.rows import Cells, Pair, Pairs, Rows, Table
from zinepress.workbench.widgets.texts import Text, Tick, Waivers, Words

_AS_USUAL = Asking()


def widget_for(name: str, field: Field, asking: Asking = _AS_USUAL) -> Widget:
    match field:
        case TextField():
            return Text(name, field)
        case ListField(TextField(kind="line") as item):
            return Words(name, item)
        case ListField(item):
            return Rows(name, partial(widget_for, field=item), asking)
        case PairsField():
            return Pairs(name, partial(_pair, field=field, asking=asking), asking)
        case RecordField(keys):
            parts = {key: _key_widget(f"{name}.{key}", one) for key, one in keys.items()}
            return Record(name, keys, parts)
        case EitherField(ways):
            widgets = [widget_for(f"{name}.{n}", way, asking) for n, way in enumerate(ways)]
            return Either(name, field, widgets)


def _key_widget(name: str, key: KeyField) -> Widget:
    match key.asking.control, key.field:
        case "chart", _:
            return Chart(name, key.asking)
        case "result", _:
            return Result(name)
        case "table", _:
            return Table(name, key.asking)
        case "heads", _:
            return Cells(name)
        case "waivers", ListField(TextField() as code):
            return Waivers(name, code)
        case _, TextField(kind="flag") as flag if key.default is not None:
            return Tick(name, flag, default=key.default)
    return widget_for(name, key.field, key.asking)


def _pair(name: str, field: PairsField, asking: Asking) -> Pair[Widget]:
    key = field.key if isinstance(field.key, TextField) else TextField()
    held = widget_for(f"{name}.value", field.value, Asking(heads=asking.heads[2:]))
    return Pair(name, Text(f"{name}.key", key), held)
