"""The characters that a word processor leaves in its text, each as what it means."""

import re

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_MEANINGS = {
    **dict.fromkeys("\x0b\u2028", "  \n"),  # A line break.
    **dict.fromkeys("\x0c\x0e\u2029", "\n\n"),  # A new page, column or paragraph.
    **dict.fromkeys("\x1e\u2010\u2011", "-"),
    **dict.fromkeys("\ufeff\ufffc\u200b", ""),
    "\r": "\n",
    "\x07": "\t",  # The end of a table's cell.
    # Symbol and Wingdings, whose signs have numbers that no other font knows.
    **dict.fromkeys("\uf0b7\uf0a7\uf0a8\uf0d8\uf076\uf06c\uf06e\uf071\uf075", "•"),
    **dict(zip("\uf0fc\uf0fb\uf0e0\uf0e8\uf0ae\uf0df\uf04a\uf04c\uf02d", "✓✗→→→←☺☹-", strict=True)),
    # Quotes and dashes from Windows that a mail program took for Latin-1.
    **{chr(n): bytes([n]).decode("cp1252", "ignore") for n in range(0x80, 0xA0)},
}
_ODD = re.compile(f"{CONTROL.pattern}|[{''.join(_MEANINGS)}]")
_FIELD_CODE = re.compile("\x13[^\x13-\x15\n]*\x14")


def plain_characters(text: str) -> str:
    text = _FIELD_CODE.sub("", text).replace("\r\n", "\n").replace("\x07\x07", "\n")
    return _ODD.sub(lambda odd: _MEANINGS.get(odd[0], ""), text)


def typed_lines(text: str) -> list[int]:
    """Returns where each line of the plain text was typed, for one of Word's may hold several."""
    lines = enumerate(text.split("\n"))
    return [n for n, typed in lines for _ in plain_characters(typed).split("\n")]
