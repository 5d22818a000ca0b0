"""Tables on paper: as typewriter lines, or ruled and in the text's own face."""

from zinepress.publish.typeset.tables.ruled import RuledTables
from zinepress.publish.typeset.tables.style import TableStyle
from zinepress.publish.typeset.tables.typed import TypedTables

__all__ = ["TABLE_STYLES", "TableStyle"]

TABLE_STYLES: dict[str, TableStyle] = {"typed": TypedTables(), "ruled": RuledTables()}
"""By the name that a theme's `tables` gives."""
