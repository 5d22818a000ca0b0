"""markdown-it rules for the signs within a paragraph. Each returns whether it read anything."""

import re
from bisect import bisect_left
from functools import lru_cache
from itertools import takewhile

from markdown_it.helpers import parseLinkLabel
from markdown_it.rules_inline import newline
from markdown_it.rules_inline.state_inline import Delimiter, StateInline

from zinepress.files.prose.link_targets import TITLE, Target, definitions, is_address, label_of
from zinepress.files.prose.order_patterns import MOVE, ORDER, UNIT

JOINT = "{}"
"""Before an opening mark or after a closing one, it lets that mark stand within a word."""
_JOINT = re.compile(r"(?<=[*_~^])\{\}|\{\}(?=[*_~^])")
_AFTER_JOINT, _BEFORE_JOINT = re.compile(r"\{\}[*_~]*$"), re.compile(r"[*_~]*\{\}")
_RAISED = re.compile(r"(?<!\^)\^([^\s^]{1,200})\^")
_ESCAPE = re.compile(r"\\([`*_\[\]()>#+.!|-]|\\(?=[`*_\[])|~(?=~)|\^(?=\w+\^))")
_CODE = re.compile(r"(?<![^\W_])(?<!`)(`+)([^`\s](?:[^`]*[^`\s])?)\1(?!`|[^\W_])")
_RUN = re.compile(r"\*+|_+")
_TILDES = re.compile("~+")
_BEFORE_WORD = "([{\"'“‘«—–-/…*_"
_WORD_AHEAD = re.compile(r"(?![)\]},;:/?]|\.(?!\.))\S{0,20}?[^\W_]")
# Recat marks a new designator so: *cc04.
_STARRED_DESIGNATOR = re.compile(r"\*[a-z]{2}[0-9]{2}\b(?![.,]?\*)")
_IN_BRACKETS = re.compile(
    rf"\(\s*<?(?P<address>(?:[^()<>\n]|\([^()\n]*\)){{1,2000}}?)>?{TITLE}\s*\)", re.DOTALL
)
_LABEL = re.compile(r"\[([^\[\]]{0,99})\]")
_ENDS_WITH_ORDER = re.compile(rf"(?:{MOVE}|{UNIT})$")
_ORDER = re.compile(ORDER)


@lru_cache(maxsize=1)
def _line_ends(paragraph: str) -> list[int]:
    return [end.start() for end in re.finditer("\n", paragraph)]


def line_end(state: StateInline, silent: bool) -> bool:
    """Reads a line end, and notes which of the paragraph's lines follows it."""
    if not newline(state, silent):
        return False
    if not silent:
        state.tokens[-1].meta = {"line": bisect_left(_line_ends(state.src), state.pos)}
    return True


def escape(state: StateInline, silent: bool) -> bool:
    """Reads a backslash before a sign that could be markup. Any other backslash prints."""
    match = _ESCAPE.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.push("escaped", "", 0).content = match[1]
    state.pos = match.end()
    return True


def code(state: StateInline, silent: bool) -> bool:
    """Reads backticks round whole words, but not those of don`t or of `old quotes'."""
    match = _CODE.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.push("code_inline", "code", 0).content = match[2].replace("\n", " ")
    state.pos = match.end()
    return True


def emphasis(state: StateInline, silent: bool) -> bool:
    """Reads a run of * or _, which markdown-it pairs off later. Those left over print."""
    run = _RUN.match(state.src, state.pos, state.posMax)
    if silent or not run:
        return False
    marks = run[0]
    opens, closes = _opens(run), _closes(run)
    if closes and not _BEFORE_JOINT.match(run.string, run.end()) and _stars_a_unit(run):
        state.push("escaped", "", 0).content = marks
        state.pos = run.end()
        return True
    for mark in marks:
        state.push("text", "", 0).content = mark
        if len(marks) <= 3:
            token = len(state.tokens) - 1
            state.delimiters.append(Delimiter(ord(mark), len(marks), token, -1, opens, closes))
    state.pos = run.end()
    return True


def struck(state: StateInline, silent: bool) -> bool:
    """Reads the ~~ at either end of struck words, but not a row of them as an ornament."""
    run = _TILDES.match(state.src, state.pos, state.posMax)
    if silent or not run:
        return False
    state.push("text", "", 0).content = run[0]
    if run[0] == "~~":
        token = len(state.tokens) - 1
        state.delimiters.append(Delimiter(ord("~"), 0, token, -1, _opens(run), _closes(run)))
    state.pos = run.end()
    return True


def raised(state: StateInline, silent: bool) -> bool:
    """Reads the superscript of 3^rd^, but not the signs of x^2+y^2 or ^_^."""
    match = _RAISED.match(state.src, state.pos, state.posMax)
    if silent or not match:
        return False
    after = state.src[match.end() : match.end() + 1]
    is_word = any(map(str.isalnum, match[1])) and not (after.isalnum() or after == "^")
    if not (is_word or _BEFORE_JOINT.match(state.src, match.end())):
        return False
    state.push("sup_open", "sup", 1)
    limit = state.posMax
    state.pos, state.posMax = match.span(1)
    state.md.inline.tokenize(state)
    state.pos, state.posMax = match.end(), limit
    state.push("sup_close", "sup", -1)
    return True


def joint(state: StateInline, silent: bool) -> bool:
    if not _JOINT.match(state.src, state.pos):
        return False
    state.pos += len(JOINT)
    return True


def _stars_a_unit(star: re.Match[str]) -> bool:
    """Tells the star of a dislodged unit from the end of the emphasis that it stands in."""
    text, start = star.string, star.start()
    if star[0] != "*" or not _ENDS_WITH_ORDER.search(text, max(start - 80, 0), start):
        return False
    near = _RUN.finditer(text, max(start - 500, 0), start + 500)
    runs = [run for run in near if run[0][0] == "*"]
    opening = next((run for run in reversed(runs) if run.end() <= start and _opens(run)), None)
    if opening is None or (opening[0] == "*" and not _ORDER.match(text, opening.end())):
        return False
    line = (run for run in runs if run.start() > start and "\n" not in text[start : run.start()])
    later = takewhile(lambda run: not _opens(run), line)
    return any(len(run[0]) >= len(opening[0]) and _closes(run) for run in later)


def _follows_joint(run: re.Match[str]) -> bool:
    return bool(_AFTER_JOINT.search(run.string, max(run.start() - 10, 0), run.start()))


def _opens(run: re.Match[str]) -> bool:
    text, start = run.string, run.start()
    if _BEFORE_JOINT.match(text, run.end()):
        return False
    if _follows_joint(run):
        return True
    before = text[start - 1] if start else " "
    if not (before.isspace() or before in _BEFORE_WORD or text.endswith(("...", "~~"), 0, start)):
        return False
    return bool(_WORD_AHEAD.match(text, run.end())) and not _STARRED_DESIGNATOR.match(text, start)


def _closes(run: re.Match[str]) -> bool:
    text, start = run.string, run.start()
    before, after = text[start - 1] if start else " ", text[run.end() : run.end() + 1]
    if _BEFORE_JOINT.match(text, run.end()):
        return True
    if before.isspace() or before in "([{“‘" or _follows_joint(run):
        return False
    # Only the first part of a word can be stressed alone: *un*likely.
    return not after.isalnum() or (run[0][0] == "*" and before.isalpha() and after.isalpha())


def link(state: StateInline, silent: bool) -> bool:
    """Reads `[words](address "title")`, `[words][label]`, or either as a picture after a `!`."""
    is_picture = state.src.startswith("![", state.pos, state.posMax)
    bracket = state.pos + 1 if is_picture else state.pos
    if state.src[bracket] != "[":
        return False
    close = parseLinkLabel(state, bracket, not is_picture)
    if close < 0:
        return False
    target, label, end = _target(state, bracket, close)
    if target is None or not (is_picture or is_address(target.address)):
        return False
    if not silent:
        kind, tag = ("picture", "img") if is_picture else ("link", "a")
        token = state.push(f"{kind}_open", tag, 1)
        token.attrSet("src" if is_picture else "href", target.address)
        if target.title:
            token.attrSet("title", target.title)
        token.meta = {"label": label, "line": bisect_left(_line_ends(state.src), state.pos)}
        limit = state.posMax
        state.pos, state.posMax = bracket + 1, close
        state.md.inline.tokenize(state)
        state.posMax = limit
        state.push(f"{kind}_close", tag, -1)
    state.pos = end
    return True


def _target(state: StateInline, bracket: int, close: int) -> tuple[Target | None, str, int]:
    """Returns the target after some bracketed words, its label if it has one, and its end."""
    typed = _IN_BRACKETS.match(state.src, close + 1, state.posMax)
    if typed:
        return Target.of(typed), "", typed.end()
    named = _LABEL.match(state.src, close + 1, state.posMax)
    label = label_of(named[1] if named and named[1] else state.src[bracket + 1 : close])
    target = next((d.target for d in definitions(state.env) if d.label == label), None)
    return target, label, named.end() if named else close + 1
