"""A plain text as HTML. Its lines are read as prose is, but none of its signs is markup."""

import re

from zinepress.publish.typeset.prose import to_html

_SIGNS = "*_[`^~<\\&#|{"
_STAND_INS = "".join(chr(0xFDD0 + n) for n in range(len(_SIGNS)))
"""Unicode keeps these for such use. An escape would widen a line, and spoil margins and columns."""
_HIDDEN = str.maketrans(_SIGNS, _STAND_INS)
_SHOWN = str.maketrans(
    {
        stand_in: {"<": "&lt;", "&": "&amp;"}.get(sign, sign)
        for sign, stand_in in zip(_SIGNS, _STAND_INS, strict=True)
    }
)
_RULE_OR_BULLET = re.compile(r" *([*_]) *(?:\1 *){2,}$|[> \t]*\* |")
_CENTRED = re.compile(r"(?:\A\n*|(?<=\n\n))[ \t]{4,}(\S+(?: \S+)* *\n)(?:[ \t]*(?=[Bb]y )|(?=\n))")


def plain_html(text: str) -> str:
    lines = _CENTRED.sub(r"\1", text).split("\n")
    html = to_html("\n".join(map(_hidden, lines)))
    html = html.replace('class="plus"', 'data-mark="+"').replace(
        'class="asterisk"', 'data-mark="*"'
    )
    # An address becomes a link again when the prose is printed.
    return re.sub("</?a\\b[^>]*>", "", html).translate(_SHOWN)


def _hidden(line: str) -> str:
    words = _RULE_OR_BULLET.sub("", line, count=1)
    return line.removesuffix(words) + words.translate(_HIDDEN)
