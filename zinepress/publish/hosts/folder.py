"""A host that is a folder of this computer's."""

from collections.abc import Collection
from contextlib import ExitStack
from pathlib import Path, PurePosixPath

from zinepress.files.writing import move
from zinepress.model.problems import refusal
from zinepress.publish.hosts.connection import FileConnection


class FolderConnection(FileConnection):
    def open(self, stack: ExitStack) -> None:
        super().open(stack)
        desk = self.root.resolve()
        folder = (desk / Path(self.address.path).expanduser()).resolve()
        if folder.is_relative_to(desk) or desk.is_relative_to(folder):
            message = (
                f"{folder} must lie apart from the desk, which is private. Choose another folder. "
                "If a server is meant, begin its address with sftp:// or ftps://."
            )
            raise refusal("host", message)
        self.base = PurePosixPath(folder.as_posix())

    def sizes(self, folder: str, names: Collection[str]) -> dict[str, int]:
        paths = (Path(self.base, folder, name) for name in names)
        return {path.name: path.stat().st_size for path in paths if path.is_file()}

    def read(self, name: str) -> bytes:
        return Path(self.base, name).read_bytes()

    def store(self, path: str, data: bytes) -> None:
        Path(path).write_bytes(data)

    def replace(self, old: str, new: str) -> None:
        move(Path(old), Path(new))

    def delete(self, path: str) -> None:
        Path(path).unlink()

    def make_folder(self, path: str) -> None:
        Path(path).mkdir()

    def delete_folder(self, path: str) -> None:
        Path(path).rmdir()
