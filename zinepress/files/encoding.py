"""Bytes to text, and back to bytes in the file's own encoding."""

import codecs
import re
from collections.abc import Iterable
from typing import NamedTuple

from charset_normalizer import from_bytes
from charset_normalizer.constant import IANA_SUPPORTED
from charset_normalizer.utils import iana_name

from zinepress.model.problems import Place, Problem, refusal, warning

DOS_END = "\x1a"
"""The mark that DOS editors leave at a file's end."""
_USUAL = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_RANKS = {"utf_8": 0, "cp1252": 1}
# Lets any text through, but not UTF-16 read a byte at a time, which scores 4.
_CHAOS = 3.0
# Mail programs put ASCII and UTF-8 on messages that are neither, so those labels settle nothing.
_TRUSTED_LABELS = frozenset(IANA_SUPPORTED) - {"ascii", "utf_8", "utf_16", "utf_32"}
_GUESSES = {"cp1252": "Windows-1252", "utf_16_le": "UTF-16", "utf_16_be": "UTF-16"}
_WORD_BEYOND_ASCII = re.compile(r"[\w'-]{0,20}[^\x00-\x7f][^\s,;]{0,20}")


class Saved(NamedTuple):
    """A file's text with what it takes to save it again in the same way."""

    raw: str
    encoding: str = "utf-8"
    mark: bytes = b""
    warnings: tuple[Problem, ...] = ()
    """One, if the encoding is a guess that may have garbled some letters."""

    @property
    def text(self) -> str:
        """The text with Unix line ends, and without the end-of-file mark of DOS editors."""
        return _with_unix_line_ends(self.raw).removesuffix(DOS_END)

    @property
    def newline(self) -> str:
        """The line end that the file uses."""
        match = re.search("\r\n?|\n", self.raw)
        return match[0] if match else "\n"

    def with_lines_added(self, lines: Iterable[str]) -> "Saved":
        """Returns the file with more lines at its end, which are ended as its own are."""
        typed = self.raw.rstrip(f"\r\n{DOS_END}")
        every_line = [typed, *lines] if typed else lines
        return self._replace(raw="".join(line + self.newline for line in every_line))

    def encode(self) -> bytes:
        """Returns the file's bytes, with its byte order mark if it had one."""
        return self.mark + self.raw.encode(self.encoding)


def decode(data: bytes, file: str, charset: str = "") -> Saved:
    """Returns the text of a file, or of a message whose header names its `charset`."""
    label = iana_name(charset, strict=False)
    encodings = [label] if label in _TRUSTED_LABELS else _USUAL
    found = from_bytes(data, cp_isolation=encodings, threshold=_CHAOS, preemptive_behaviour=False)
    matches = [match for group in found for match in (group, *group.submatch)]
    # The library's own ranking is by likeness to language, which a chart or a short file lacks.
    match = min(matches, key=lambda match: _RANKS.get(match.encoding, len(_RANKS)), default=None)
    if match is None:
        message = "This is damaged, or is not in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        raise refusal("encoding", message, Place(file))
    raw, encoding = str(match), match.encoding
    if encoding in ("utf_16", "utf_32"):
        # Python would write these in the machine's byte order, and an edit must keep the file's.
        encoding += "_le" if data.startswith(codecs.BOM_UTF16_LE) else "_be"
    if match.bom:
        return Saved(raw, encoding, "\ufeff".encode(encoding))
    if encoding in _GUESSES and encoding != label:
        return Saved(raw, encoding, warnings=_guess_warnings(raw, _GUESSES[encoding], file))
    return Saved(raw, encoding)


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
