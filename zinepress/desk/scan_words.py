"""The text file beside a scan, which holds its words page by page for the editor to mend."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from zinepress.desk.folder import LARGEST_TEXT, Folder
from zinepress.files.encoding import decode

_HEAD = "A scan's words, for the search. Mend them, but keep the next line and the page marks.\n"
_READ_FROM = "Read from the scan whose digest is "
_PAGE = re.compile(r"(?im)^--- *page +([1-9][0-9]{0,4}) *--- *$")
_BROKEN_WORD = re.compile(r"(?<=[a-z])-[ \t]*\n\s*(?=[a-z])")


class ScanPage(NamedTuple):
    number: int
    text: str

    @property
    def joined(self) -> str:
        """With the words that were broken at a line's end made whole."""
        return _BROKEN_WORD.sub("", self.text)


def words_file(scan: str) -> str:
    return f"{scan.rpartition('.')[0] or scan}.words.txt"


def encode_words(scan_digest: str, texts: Iterable[str]) -> bytes:
    pages = (f"\n--- page {n} ---\n{text.strip()}\n" for n, text in enumerate(texts, 1))
    return f"{_HEAD}{_READ_FROM}{scan_digest}\n{''.join(pages)}".encode(errors="replace")


def kept_words(folder: Folder, scan: str) -> list[ScanPage] | None:
    """Returns None if there are none, or they are of another scan, which may since be covered."""
    file = words_file(scan)
    if not folder.path(file).is_file():
        return None
    text = decode(folder.read(file, limit=LARGEST_TEXT), file).text
    if _READ_FROM + folder.digest(scan) not in text:
        return None
    _, *pieces = _PAGE.split(text)
    return list(map(ScanPage, map(int, pieces[::2]), pieces[1::2])) or None
