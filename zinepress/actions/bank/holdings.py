"""One variant of the catalogue, and its files in the bank."""

from zinepress.actions.workspace import Workspace
from zinepress.desk.bank_files import named_files
from zinepress.desk.file_names import MARKDOWN_SUFFIXES
from zinepress.files.encoding import decode
from zinepress.model.problems import refusal
from zinepress.model.registry import VARIANTS_FILE, Variant
from zinepress.project.project import Project


class VariantDetails:
    def __init__(self, workspace: Workspace, designator: str) -> None:
        project = workspace.read()
        self.variant = _variant(project, designator)
        place, games = self.variant.place, project.view.register.games()
        self.entry = designator.partition("-")[0] if place.file == VARIANTS_FILE else None
        """The designator of its entry in the catalogue's file. None if only the recat has it."""
        self.old_designators = project.view.catalogue.old_designators(self.variant)
        self.game_count = sum(game.variant.designator == designator for game in games)
        lines = {place.line, *place.keys.values()}
        self.problems = [p for p in project.problems if p.file == place.file and p.line in lines]


def held_file(workspace: Workspace, designator: str, role: str) -> tuple[str, bytes]:
    """Returns the name and the bytes of a variant's "rules" or its "map"."""
    project = workspace.read()
    variant = _variant(project, designator)
    file = named_files(variant).get(role)
    if file is None:
        raise refusal("not-held", f"The bank has no {role} of {variant.name} on file.")
    data = project.folder.read(file, variant.place.at(role))
    if file.lower().endswith(MARKDOWN_SUFFIXES):
        return f"{file}.txt", decode(data, file).text.encode()
    return file, data


def _variant(project: Project, designator: str) -> Variant:
    if designator not in project.view.variants:
        raise refusal("variant-unknown", f"The catalogue has no number {designator}.")
    return project.view.variants[designator]
