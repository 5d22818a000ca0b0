"""What forms call the keys that messages name."""

from functools import cache

from zinepress.issues.sections.manifest import SECTION_SHAPES
from zinepress.model.fields import labels_in
from zinepress.project.json_schemas import SCHEMAS, schema_name


def key_labels(file: str) -> dict[str, str]:
    schema = schema_name(file)
    return _labels_of(schema) if schema else {}


@cache
def _labels_of(schema: str) -> dict[str, str]:
    _, shape = SCHEMAS[schema]
    sections = SECTION_SHAPES.values() if schema == "issue" else ()
    return labels_in(shape.field(), *(section.field() for section in sections))
