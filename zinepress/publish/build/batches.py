"""The record of files that were made together, by which the next build can leave them be."""

import msgspec
from msgspec import Struct

from zinepress.publish.archive.printed_ratings import PrintedRating
from zinepress.publish.archive.site import IndexNotes
from zinepress.publish.build.output_folder import BATCH_RECORDS, OutputFolder


class Listing(Struct):
    """What the archive's other pages need of an issue's edition and PDF."""

    edition: bytes
    """As JSON, with no blocks in its parts."""
    pdf_size: int
    ratings: tuple[PrintedRating, ...]


class Batch(Struct):
    """Some files of the archive: those of one issue, or all the pages of the register."""

    digests: dict[str, str]
    """Of each file, by its name in out/."""
    notes: IndexNotes
    listing: Listing | None = None
    """Only an issue has one."""


class Batches:
    """Stores each batch's record in out/, under its recipe."""

    def __init__(self, output: OutputFolder) -> None:
        self._output = output
        self._used: set[str] = set()

    def kept(self, recipe: str) -> Batch | None:
        """Returns the batch that was made from this recipe, if all its files are still whole."""
        record = self._output.made_from(_name(recipe), recipe)
        if record is None:
            return None
        batch = msgspec.msgpack.decode(record, type=Batch)
        if not all(self._output.holds(*file) for file in batch.digests.items()):
            return None
        self._used.add(_name(recipe))
        return batch

    def keep(self, recipe: str, batch: Batch) -> None:
        """Records a batch that has just been written."""
        self._output.put(_name(recipe), msgspec.msgpack.encode(batch), recipe)
        self._used.add(_name(recipe))

    def prune(self) -> None:
        """Deletes the records that this build has neither used nor made."""
        self._output.prune(BATCH_RECORDS, self._used)


def _name(recipe: str) -> str:
    return f"{BATCH_RECORDS}{recipe}"
