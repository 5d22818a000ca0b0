"""What the archive may post of the bank's files: only those of the variants marked public."""

from collections.abc import Callable, Iterator, Mapping
from hashlib import sha256

from zinepress.desk.bank_files import BankFile, named_files, read_files
from zinepress.files.media.pictures import PublicPicture
from zinepress.issues.edition.blocks import Edition, Note, Part
from zinepress.model.problems import Place, Problem, Refusal
from zinepress.model.registry import Variant
from zinepress.project.project import Project
from zinepress.publish.archive.variants import PostedFile

_WITHHELD = Note("This variant's rules and map are in the subscribers' copies only.", "withheld")

Copier = Callable[[str, bytes, Place], PublicPicture]


def without_private_reprints(edition: Edition, variants: Mapping[str, Variant]) -> Edition:
    """Returns an edition in which a reprint of a variant that is not public has only its credit."""

    def posted(part: Part) -> Part:
        variant = variants.get(part.reprint_of)
        if not part.reprint_of or (variant and variant.public):
            return part
        credits = (block for block in part.blocks if isinstance(block, Note))
        return part._replace(blocks=(*credits, _WITHHELD))

    return edition._replace(parts=tuple(map(posted, edition.parts)))


def posted_files(
    project: Project, public_picture: Copier
) -> tuple[dict[str, list[PostedFile]], list[Problem]]:
    """Returns the public variants' files by designator, and a warning of each that is damaged."""
    posted: dict[str, list[PostedFile]] = {}
    warnings: list[Problem] = []
    files = project.desk.files
    for variant in project.view.variants.values():
        # The desk's checks have warned of a missing file.
        if variant.public and files.issuperset(named_files(variant).values()):
            try:
                read = read_files(project.folder, files, variant)
                posted[variant.designator] = [_posted(project, f, public_picture) for f in read]
            except Refusal as refused:
                warnings += (p._replace(severity="warning") for p in refused.problems)
    return posted, warnings


def _posted(project: Project, one: BankFile, public_picture: Copier) -> PostedFile:
    if one.is_pdf:
        from zinepress.files.media.public_pdfs import public_pdf

        pdf = public_pdf(one.file, project.gate.read(one.file, one.place), one.place)
        return PostedFile(one.role, ".pdf", pdf)
    if one.markdown is None:
        picture = public_picture(one.file, project.gate.read(one.file, one.place), one.place)
        return PostedFile(one.role, picture.suffix, picture.data)
    pictures = dict(_pictures(project, one, public_picture))
    return PostedFile(one.role, markdown=project.view.mask(one.markdown), pictures=pictures)


def _pictures(
    project: Project, one: BankFile, public_picture: Copier
) -> Iterator[tuple[str, PostedFile]]:
    for address, file in one.pictures.items():
        data, suffix = public_picture(file, project.gate.read(file, one.place), one.place)
        name = f"picture-{sha256(data).hexdigest()[:12]}"
        yield project.view.mask(address), PostedFile(name, suffix, data)
