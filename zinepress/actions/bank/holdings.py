"""One variant of the catalogue, and its files in the bank."""

from typing import NamedTuple

from zinepress.actions.workspace import Workspace
from zinepress.desk.bank_files import named_files
from zinepress.desk.file_names import MARKDOWN_SUFFIXES
from zinepress.files.encoding import decode
from zinepress.model.problems import Problem, refusal
from zinepress.model.registry import VARIANTS_FILE, Variant
from zinepress.project.project import Project


class VariantDetails(NamedTuple):
    variant: Variant
    entry: str | None
    """The designator of its entry in the catalogue's file. None if only the recat has it."""
    old_designators: list[str]
    game_count: int
    problems: list[Problem]


def variant_details(workspace: Workspace, designator: str) -> VariantDetails:
    project = workspace.read()
    variant = _variant(project, designator)
    place = variant.place
    lines = {place.line, *place.keys.values()}
    is_listed = place.file == VARIANTS_FILE
    games = project.view.register.games()
    return VariantDetails(
        variant=variant,
        entry=designator.partition("-")[0] if is_listed else None,
        old_designators=project.view.catalogue.old_designators(variant),
        game_count=sum(game.variant.designator == designator for game in games),
        problems=[p for p in project.problems if p.file == place.file and p.line in lines],
    )


class HeldFile(NamedTuple):
    name: str
    data: bytes


def held_file(workspace: Workspace, designator: str, role: str) -> HeldFile:
    """Returns a variant's "rules" or its "map"."""
    project = workspace.read()
    variant = _variant(project, designator)
    file = named_files(variant).get(role)
    if file is None:
        raise refusal("not-held", f"The bank has no {role} of {variant.name} on file.")
    data = project.folder.read(file, variant.place.at(role))
    if file.lower().endswith(MARKDOWN_SUFFIXES):
        return HeldFile(f"{file}.txt", decode(data, file).text.encode())
    return HeldFile(file, data)


def _variant(project: Project, designator: str) -> Variant:
    if designator not in project.view.variants:
        raise refusal("variant-unknown", f"The catalogue has no number {designator}.")
    return project.view.variants[designator]
