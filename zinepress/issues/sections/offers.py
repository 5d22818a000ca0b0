"""Every way to add a section, in plain words."""

from zinepress.issues.sections.kinds import KINDS
from zinepress.issues.sections.section import Offer, Section


def _offers(kind: type[Section]) -> dict[str, Offer]:
    first_keys = [next(iter(keys.items())) for keys in kind.key_sets]
    offers = kind.offers or [Offer(name.capitalize(), key.help) for name, key in first_keys]
    return {name: offer for (name, _), offer in zip(first_keys, offers, strict=True)}


OFFERS = {key: offer for kind in KINDS.values() for key, offer in _offers(kind).items()}
"""By the key that tells each from the rest. A bare heading has no such key."""
OFFERS[""] = Offer("Heading", "A heading with nothing beneath it.")

ENTRY_NOUNS = {
    kind.entries_field: kind.entry_noun or "entry" for kind in KINDS.values() if kind.entries_field
}
"""What one entry is called, by the key of its list."""
