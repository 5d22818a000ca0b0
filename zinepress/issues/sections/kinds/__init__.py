"""Every kind of section. A new kind is a file in this folder and a line in this list."""

from collections.abc import Iterable
from pkgutil import resolve_name

from zinepress.issues.sections.section import Section

_LISTED = (
    "text:Text",
    "contents:ContentsList",
    "starts:Starts",
    "finishes:Finishes",
    "corrections:Corrections",
    "changes:Changes",
    "letters:Letters",
    "openings:Openings",
    "ratings:Ratings",
    "reprinted:Reprinted",
    "grid:Grid",
    "in_columns:InColumns",
    "picture:Picture",
    "pages:Pages",
    "overdue:Overdue",
    "statistics:Statistics",
    "from_registry:FromRegistry",
    "variant_reprint:VariantReprint",
    "subscription_terms:SubscriptionTerms",
    "heading:BareHeading",
)


def by_stored_name(kinds: Iterable[type[Section]]) -> dict[str, type[Section]]:
    named: dict[str, type[Section]] = {}
    for kind in kinds:
        for needed in ("kind", "key_sets", "blocks"):
            if needed not in vars(kind):
                raise TypeError(f"{kind.__name__} must define {needed}.")
        if kind.kind in named:
            raise TypeError(f"Two kinds of section are stored as {kind.kind}.")
        named[kind.kind] = kind
    return named


KINDS = by_stored_name(resolve_name(f"{__name__}.{name}") for name in _LISTED)
