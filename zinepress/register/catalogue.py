"""The variant catalogue, and what a designator or a name stands for."""

from collections.abc import Iterator

from msgspec.structs import replace

from zinepress.model.entries import Entry
from zinepress.model.names import fold
from zinepress.model.numbers import MillerNumber
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Place, Problem, error, nearest, warning
from zinepress.model.registry import OldDesignator, Registry, Variant
from zinepress.register.games import UNKNOWN_VARIANT
from zinepress.register.gunboat import says_gunboat

_LAST_YEAR_OF_OLD_DESIGNATORS = 1980


class Catalogue:
    def __init__(self, registry: Registry) -> None:
        self.recat = {row.old: row for row in registry.recat}
        implied = (_implied(row, new) for row in reversed(registry.recat) for new in row.new)
        listed = [*implied, *registry.variants]
        subgames = (subgame for variant in listed for subgame in _subgames(variant))
        self.variants = dict(sorted({v.designator: v for v in (*subgames, *listed)}.items()))
        in_recat = {new for row in registry.recat if says_gunboat(row.name) for new in row.new}
        for designator, variant in self.variants.items():
            if says_gunboat(variant.name) or designator.partition("-")[0] in in_recat:
                self.variants[designator] = replace(variant, gunboat=True)
        self._by_name: dict[str, list[Variant]] = {}
        for variant in self.variants.values():
            self._by_name.setdefault(fold(variant.name), []).append(variant)

    def named(self, text: str) -> list[Variant]:
        if text.lower() in self.variants:
            return [self.variants[text.lower()]]
        return self._by_name.get(fold(text), [])

    def meant(self, text: str) -> list[Variant]:
        """Returns what `named` does, or else what an unambiguous old designator stands for."""
        found, row = self.named(text), self.recat.get(text)
        if found or not row or row.covers or any(d.startswith(text) for d in self.variants):
            return found
        return [self.variants[new] for new in row.new]

    def old_designators(self, variant: Variant) -> list[str]:
        return [row.old for row in self.recat.values() if variant.designator in row.new]

    def suggestion(self, text: str) -> str:
        kind, _, rest = text.partition(" ")
        if kind.lower() == "gunboat" and self.named(rest):
            return Phrase("Give the variant as {}, and {}.").format(
                rest, do("set", "gunboat", "true")
            )
        choices = [*self.variants, *(variant.name for variant in self.variants.values())]
        # The scanned zines read g as q, and typists miss one letter more often than two.
        slips = [d for d in self.variants if len(d) == len(text) == 4 and d[1:] == text[1:]]
        match = slips[0] if len(slips) == 1 else nearest(text, choices)
        if match is None:
            return Phrase("Add it to {registry/variants.yaml}.")
        variant = self.named(match)[0]
        return Phrase("Did you mean {}, {}? If not, add it to {registry/variants.yaml}.").format(
            variant.designator, variant.name
        )

    def identify(
        self, entry: Entry, number: MillerNumber | None, known: Variant, problems: list[Problem]
    ) -> Variant:
        """Returns the variant that an entry means, given what was already known of its game."""
        named = self._from_name(entry, problems) if entry.variant else None
        if number is None or not number.designator:
            return named or known
        place = entry.place.at("number")
        if number.designator not in self.variants and number.designator.partition("-")[0].isalpha():
            return self._from_letters(number, named or known, place, problems)
        variant = self._from_designator(number.designator, place, problems)
        if named and named.designator and variant.designator and named != variant:
            message = (
                f"The number says {variant.name}, which was used, but this says {named.name}. "
                "Mend whichever is wrong."
            )
            problems.append(warning("variant-differs", entry.place.at("variant"), message))
        return variant

    def _from_name(self, entry: Entry, problems: list[Problem]) -> Variant:
        text, place = entry.variant or "", entry.place.at("variant")
        found = self.meant(text)
        if len(found) == 1:
            return found[0]
        if found:
            choices = " or ".join(variant.designator for variant in found)
            message = f"More than one variant is called {text}. Write {choices}."
            problems.append(error("ambiguous-variant", place, message))
        else:
            message = f"The catalogue has no variant {text}. " + self.suggestion(text)
            problems.append(warning("variant-unknown", place, message))
        return _bare(text)

    def _from_designator(self, designator: str, place: Place, problems: list[Problem]) -> Variant:
        if designator in self.variants:
            return self.variants[designator]
        whole = self.variants.get(designator.partition("-")[0])
        if whole and not whole.subgames:
            message = Phrase("{} lists no subgames. Add this one under its {subgames}.").format(
                whole.name
            )
            problems.append(warning("variant-unknown", place, message))
            return whole
        message = f"The catalogue has no designator {designator}. " + self.suggestion(designator)
        problems.append(error("unknown-designator", place, message))
        return whole or UNKNOWN_VARIANT

    def _from_letters(
        self, number: MillerNumber, said: Variant, place: Place, problems: list[Problem]
    ) -> Variant:
        """Letters alone are an old designator, or a catalogue number's category."""
        letters = number.designator.partition("-")[0]
        row = self.recat.get(letters)
        in_category = [v for v in self.variants.values() if v.designator.startswith(letters)]
        if said.designator.startswith(letters) or (row and said.name and _may_mean(row, said)):
            return said
        if row and len(row.new) <= 1 and not row.covers:
            variant = self.variants[row.new[0]] if row.new else _bare(row.name)
            if said.name or (in_category and number.year > _LAST_YEAR_OF_OLD_DESIGNATORS):
                message = (
                    f"{letters} was read as the old designator of {variant.name}. "
                    "If that is wrong, write the full catalogue number."
                )
                problems.append(warning("variant-differs", place, message))
            return variant
        if row:
            choices = ", ".join(row.covers or row.new)
            message = Phrase(
                "The old designator {} may be any of {}. Add {variant} to say."
            ).format(letters, choices)
            problems.append(error("ambiguous-variant", place, message))
        elif not in_category:
            message = Phrase(
                "{} is neither an old designator nor the category of any variant. Mend it, or add "
                "it to {registry/recat.yaml} or its variant to {registry/variants.yaml}."
            ).format(letters)
            if not self.recat:
                message += Phrase(" For the usual table of old designators, {}").format(
                    do("add-recat")
                )
            problems.append(error("unknown-designator", place, message))
        elif said.designator:
            message = f"{said.name} is {said.designator}, not {letters}. Mend whichever is wrong."
            problems.append(warning("variant-differs", place, message))
        elif not said.name:
            message = Phrase("{} is only a category. Add {variant}, such as {}.").format(
                letters, in_category[0].name
            )
            problems.append(warning("variant-unknown", place, message))
        return said


def _may_mean(row: OldDesignator, variant: Variant) -> bool:
    names = map(fold, (row.name, *row.covers))
    return variant.designator in row.new or fold(variant.name) in names


def _implied(row: OldDesignator, designator: str) -> Variant:
    """Returns the variant that a row of the Recat implies, which says nothing of its board."""
    variant = _bare(row.name or designator)
    return replace(
        variant, designator=designator, provisional=row.provisional, copy=row.copy, place=row.place
    )


def _bare(name: str) -> Variant:
    return Variant(name=name, gunboat=says_gunboat(name), assumed=("first_year",))


def _subgames(variant: Variant) -> Iterator[Variant]:
    for letter, name in variant.subgames.items():
        designator = f"{variant.designator}-{letter.lstrip('-')}"
        yield replace(variant, designator=designator, name=f"{variant.name}: {name}", subgames={})
