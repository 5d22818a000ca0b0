"""Public copies of pictures, kept between builds, for a photograph takes half a second to scale."""

from zinepress.desk.folder import digest
from zinepress.files.media.pictures import SUFFIXES, PublicPicture, public_picture
from zinepress.model.problems import Place
from zinepress.publish.build.output_folder import OutputFolder

_PREFIX = ".cache/picture-"


class PictureCache:
    """Each copy is stored in out/ under its original's digest."""

    def __init__(self, output: OutputFolder) -> None:
        self._output = output
        self._used: set[str] = set()

    def public_picture(self, file: str, data: bytes, place: Place) -> PublicPicture:
        """Returns the stored copy, making it first if need be."""
        recipe = digest(data)
        for suffix in SUFFIXES:
            name = f"{_PREFIX}{recipe}{suffix}"
            stored = self._output.made_from(name, recipe)
            if stored:
                self._used.add(name)
                return PublicPicture(stored, suffix)
        picture = public_picture(file, data, place)
        name = f"{_PREFIX}{recipe}{picture.suffix}"
        self._output.put(name, picture.data, recipe)
        self._used.add(name)
        return picture

    def prune(self) -> None:
        """Deletes the copies that this build has not asked for."""
        self._output.prune(_PREFIX, self._used)
