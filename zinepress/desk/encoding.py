"""Text as people's editors really save it."""

import codecs
import re
from typing import NamedTuple

from zinepress.model.problems import Place, refusal

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_UTF8_LETTER = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|\xe2\x80[\x80-\xbf]")


class Saved(NamedTuple):
    """A file's text with what it takes to save it again in the same way."""

    raw: str
    encoding: str = "utf-8"
    mark: bytes = b""

    @property
    def text(self) -> str:
        """With Unix line ends, and without the end-of-file mark of DOS editors."""
        return self.raw.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")

    @property
    def newline(self) -> str:
        match = re.search("\r\n?|\n", self.raw)
        return match[0] if match else "\n"

    def encode(self) -> bytes:
        return self.mark + self.raw.encode(self.encoding)


def decode(data: bytes, file: str) -> Saved:
    mark, encoding = next(
        ((mark, encoding) for mark, encoding in _MARKS if data.startswith(mark)),
        (b"", _unmarked_encoding(data)),
    )
    body = data[len(mark) :]
    try:
        return Saved(body.decode(encoding), encoding, mark)
    except UnicodeDecodeError as fault:
        line = body.count(b"\n", 0, fault.start) + 1
    # Read as cp1252, a file that is partly UTF-8 would have its good accents garbled.
    if encoding == "utf-8" and not mark and not _UTF8_LETTER.search(body):
        try:
            return Saved(body.decode("cp1252"), "cp1252")
        except UnicodeDecodeError as fault:
            line = body.count(b"\n", 0, fault.start) + 1
    raise refusal(
        "encoding",
        "A character here is damaged, or in another encoding than the rest of the file. "
        "Type it again and save the file as UTF-8.",
        Place(file, line),
    )


def _unmarked_encoding(data: bytes) -> str:
    head = data[:200]
    if head[1::2].count(0) > len(head) // 4:
        return "utf-16-le"
    if head[0::2].count(0) > len(head) // 4:
        return "utf-16-be"
    return "utf-8"
