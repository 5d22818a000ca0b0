"""Bytes to text, and back to bytes in the file's own encoding."""

import codecs
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from zinepress.model.problems import Place, Problem, Refusal, refusal, warning

DOS_END = "\x1a"
"""The mark that DOS editors leave at a file's end."""
_CERTAIN = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32")
_GUESSED = {
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "mac-roman": "Mac Roman",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_MARK = "\ufeff"
_WORD_BEYOND_ASCII = re.compile(r"[\w'-]{0,20}[^\x00-\x7f][^\s,;]{0,20}")


class Saved(NamedTuple):
    """A file's text with what it takes to save it again in the same way."""

    raw: str
    encoding: str = "utf-8"
    mark: str = ""
    """Its byte order mark, if it has one."""
    warnings: tuple[Problem, ...] = ()
    """One, if the encoding is a guess that may have garbled some letters."""

    @property
    def text(self) -> str:
        return _with_unix_line_ends(self.raw).removesuffix(DOS_END)

    @property
    def newline(self) -> str:
        match = re.search("\r\n?|\n", self.raw)
        return match[0] if match else "\n"

    def with_lines_added(self, lines: Iterable[str]) -> "Saved":
        typed = self.raw.rstrip(f"\r\n{DOS_END}")
        every_line = [typed, *lines] if typed else lines
        return self._replace(raw="".join(line + self.newline for line in every_line))

    def encode(self) -> bytes:
        """Returns the file's bytes, or raises UnicodeEncodeError if its encoding lacks a letter."""
        return (self.mark + self.raw).encode(self.encoding)

    def encode_or_utf8(self) -> bytes:
        """Returns the file in its own encoding, or in UTF-8 if it would not read back from that."""
        with suppress(UnicodeEncodeError, Refusal):
            if decode(self.encode(), "").raw == self.raw:
                return self.encode()
        return self.raw.encode(errors="replace")


def _encoding_of(data: bytes) -> str | None:
    with suppress(UnicodeError):
        if not _CONTROL.search(data.decode()):
            return "utf-8"
    import chardet  # Slow to load, and sound UTF-8 needs no guess.

    known = (*_CERTAIN, *_GUESSED)
    found = chardet.detect(
        data, include_encodings=known, max_bytes=len(data) + 1, compat_names=False
    )
    return found["encoding"]


def decode(data: bytes, file: str) -> Saved:
    encoding = _encoding_of(data.removesuffix(DOS_END.encode()))
    if encoding in ("utf-16", "utf-32"):
        # Python would write these in the machine's byte order, and an edit must keep the file's.
        encoding += "-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be"
    try:
        if encoding is None:
            raise UnicodeError
        encoding = encoding.removesuffix("-sig")
        raw = data.decode(encoding)
    except UnicodeError:
        message = "This is damaged, or is not plain text. Save it as UTF-8."
        raise refusal("encoding", message, Place(file)) from None
    if raw.startswith(_MARK):
        return Saved(raw[1:], encoding, _MARK)
    if encoding == "utf-8" or (raw.isascii() and len(raw) == len(data)):
        return Saved(raw)  # Plain ASCII grows as UTF-8.
    if raw.encode("cp1252", "replace") == data:
        encoding = (
            "cp1252"  # It reads alike, so an edit must add no letter that it reads otherwise.
        )
    return Saved(raw, encoding, warnings=_guess_warnings(raw, _GUESSED[encoding], file))


def _guess_warnings(raw: str, encoding: str, file: str) -> tuple[Problem, ...]:
    """Returns a warning that quotes the first word which the guess could have spoilt, if any."""
    text = _with_unix_line_ends(raw)
    word = _WORD_BEYOND_ASCII.search(text)
    if word is None:
        return ()
    message = (
        f'This file was read as {encoding}, which gives "{word[0]}" here. Check its accents and '
        "signs, type again any that are wrong, and save it as UTF-8."
    )
    return (warning("encoding", Place(file, text.count("\n", 0, word.start()) + 1), message),)


def _with_unix_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
