"""Curled quotes and true dashes, for the styles that are not a typewriter's."""

import re
from html import unescape

_MARK = re.compile(
    r"(?P<typed><(?P<tag>pre|code|style|script|svg)\b.*?</(?P=tag)>"
    r'|<div class="stanza spaced-out">.*?</div></div>)'
    r"|(?:(?P<double>\"|&quot;|&#34;)|(?P<single>'|&#x27;|&#39;)|-(?<!--)--?(?!-|&gt;))(?![^<>]*>)",
    re.DOTALL,
)
_RUNNING_HEAD = re.compile(r'(?<=<header data-name=")[^"]*')
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|s|em|strong|del|span|code|sup)\b[^>]*>")
_CUT_TAG = re.compile(r"^[^<>]*>|<[^<>]*$")
_REACH = 160
"""How much HTML on either side of a mark is read to tell what it means."""
_OPENS_AFTER = re.compile(r"(?:^|[\s(\[{/\-\u2013\u2014“\u2018])[\"']*$")
_CLOSED_BY = re.compile(r"$|[\s,;:!?)\]]|\.(?!\.\.|\w)")
_CUT_SHORT = re.compile(
    r"[0-9]{2}s?\b(?!['\u2019](?!s\b))|(?:tis|twas|twere|twill|til|em|n|cause|bout)\b", re.I
)
"""What follows the apostrophe of '89 or 'tis, which opens no quotation."""
_QUOTED_FIGURE = re.compile(
    r"[0-9]{2} (?:[^.;:!?'\u2018\u2019]|(?<=\w)['\u2019](?=\w)){1,40}(?<=[\w,])['\u2019](?!\w)"
)
"""Not a year, as in '18 centres', for a quotation closes within the sentence."""
_ADDRESS = re.compile(r"(?:://|www\.)[^\s<>\"]*$")
_BEFORE_A_YEAR = re.compile(
    r"(?i)\b(?:[SFW]|spring|summer|fall|autumn|winter|in|since|until|from|by|early|late) $"
)
_UNIT = re.compile(r"\b[AF] ?\(?[A-Z][\w.]*(?:[ /]\w+| ?\(\w+\))?\)? ?$")
_PROVINCES = re.compile(r"\b[A-Z][A-Za-z]{2}\|[A-Z][A-Za-z]{2}\b")


def curled_page(html: str) -> str:
    """Curls an issue and its running head, but nothing that a web site has put round it."""
    start, end = max(html.find("<main"), 0), html.rfind("</main>") % (len(html) + 1)
    issue = _RUNNING_HEAD.sub(lambda head: curled(head[0]), html[start:end], count=1)
    return html[:start] + curled(issue) + html[end:]


def curled(html: str) -> str:
    """Returns HTML, or escaped text, as a printer would set it. Listings stay as typed."""
    is_quoting = False

    def printed(mark: re.Match[str]) -> str:
        nonlocal is_quoting
        if mark["typed"]:
            return mark[0]
        before = _words(html[max(mark.start() - _REACH, 0) : mark.start()])[-40:]
        after = _words(html[mark.end() : mark.end() + _REACH])
        opens = bool(_OPENS_AFTER.search(before)) and not _CLOSED_BY.match(after)
        if mark["double"]:
            if before[-1:].isdigit() and not is_quoting and "“" not in before:
                return mark[0]  # Inches.
            is_quoting = opens
            return "“" if opens else "”"
        if _ADDRESS.search(before) and after[:1].isalnum():
            return mark[0]
        if mark["single"]:
            if before[-1:].isdigit() and after[:1].isdigit():
                return mark[0]  # Feet.
            is_dated = _BEFORE_A_YEAR.search(before)
            is_quoted = not _CUT_SHORT.match(after) or (
                _QUOTED_FIGURE.match(after) and not is_dated
            )
            return "\u2018" if opens and is_quoted else "\u2019"
        return _dash(mark[0], before, after)

    return _MARK.sub(printed, html)


def _words(html: str) -> str:
    """Returns the text, with a space wherever a paragraph, cell or line ends."""
    return unescape(_CUT_TAG.sub("", re.sub("<[^<>]*>", " ", _INLINE_TAG.sub("", html))))


def _dash(hyphens: str, before: str, after: str) -> str:
    is_span = before[-1:].isdigit() and re.match(r"['\u2019]?[0-9]", after)
    is_move = _UNIT.search(before) and after.lstrip()[:1].isupper()
    if hyphens == "--" and (is_span or is_move or _PROVINCES.search(f"{before[-4:]}|{after[:4]}")):
        return "\u2013"
    is_option = before.endswith(" ") and before.strip() and after[:1].islower()
    return hyphens if is_option else "\u2014"
