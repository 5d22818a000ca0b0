"""What a zine's next manifest takes over from its last."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from zinepress.files.form_values import path_to_line
from zinepress.files.nodes import Collection, Node, compose, plain, split_lines
from zinepress.files.shapes import Reading
from zinepress.files.yaml_files import parse
from zinepress.files.yaml_text import dump_value
from zinepress.issues.sections.kinds.text import UNWRITTEN, Text
from zinepress.issues.sections.manifest import ANY_SECTION, ENTRY_NOUNS, MANIFEST, SECTION_SHAPES
from zinepress.issues.sections.section import Section
from zinepress.model.issues import Issue
from zinepress.model.phrases import Phrase
from zinepress.model.problems import NOWHERE, Problem, Refusal, error

_EDITORIAL = "  - title: {title}\n    text: |\n      " + UNWRITTEN + "\n"
_USUAL_TITLE = "From the editor"
_ALWAYS = ("starts", "finishes")
_REFILLED = (*ENTRY_NOUNS, "letters")
_ISSUE_IN_A_TITLE = re.compile(
    r"(\b(?:since|after|through|as of|as at|up to)\b[^#\d]*?(?:#|\bissue|\bno\.|\bnumber) ?)"
    r"(\d+(?:\.\d+)*[a-z]?)\b",
    re.IGNORECASE,
)


def first_sections() -> str:
    empty = "".join(f"  - {key}:\n" for key in _ALWAYS)
    return f"sections:\n{_EDITORIAL.format(title=_USUAL_TITLE)}{empty}"


def next_sections(last: Issue, data: bytes) -> str:
    """Returns the next manifest after its date, given the last issue and its manifest.

    Standing sections come whole. The editorial and the lists that each issue fills come empty.
    """
    parsed = parse(data, last.ref.manifest, MANIFEST)
    text = parsed.text
    slips = [problem for problem in parsed.problems if _may_hide_a_section(problem, text)]
    if slips:
        message = Phrase(
            "No draft was begun, because what follows could keep a standing section of {} "
            "from being carried over. Mend it, and try again."
        ).format(last.ref)
        raise Refusal(error("last-issue", NOWHERE, message), *slips)
    sections = list(_sections(last.ref.manifest, text))
    editorial = next((section for section, _ in sections if _is_an_article(section)), None)
    pieces = [] if editorial else [_EDITORIAL.format(title=_USUAL_TITLE)]
    refilled = set()
    after_games = None
    for section, node in sections:
        list_key = section.entries_field or section.refilled_key
        if list_key:
            if section.is_standing and _emptied(node, list_key) not in pieces:
                pieces.append(_emptied(node, list_key))
            refilled.add(list_key)
            if list_key in _ALWAYS:
                after_games = len(pieces)
        elif section.is_standing:
            pieces.append(_as_typed(node, split_lines(text)))
        elif section is editorial:
            pieces.append(_EDITORIAL.format(title=dump_value(section.title)))
    lacking = "".join(f"  - {key}:\n" for key in _ALWAYS if key not in refilled)
    pieces.insert(len(pieces) if after_games is None else after_games, lacking)
    is_a_formula = "{pages}" in last.last_line or "{price}" in last.last_line
    last_line = f"last_line: {dump_value(last.last_line)}\n" if is_a_formula else ""
    return f"{last_line}sections:\n{''.join(pieces)}"


def next_title(title: str, moved_on: Mapping[str, str]) -> str:
    """Returns a title such as "Starts since #18" with the number that follows in its place."""
    return _ISSUE_IN_A_TITLE.sub(lambda found: found[1] + moved_on.get(found[2], found[2]), title)


def _may_hide_a_section(problem: Problem, text: str) -> bool:
    if not problem.is_error or problem.code == "gap":
        return False
    with suppress(Refusal):
        match path_to_line(compose(text, problem.file), problem.line):
            case ("sections", _, key, *rest) if key in _REFILLED:
                # A section that is indented too far is among these, but has keys of its own.
                return problem.code == "unknown-key" and any(k in SECTION_SHAPES for k in rest)
            case ("date" | "cover" | "cover_title" | "style" | "title" | "editor" | "fit", *_):
                return False
    return True


def _sections(file: str, text: str) -> Iterator[tuple[Section, Collection]]:
    root = compose(text, file)
    listed = root.get("sections") if isinstance(root, Collection) else None
    for node in listed.items if isinstance(listed, Collection) else ():
        # A slip in a list that is to be emptied need not cost the section its title.
        keys = [key for key in _REFILLED if isinstance(node, Collection) and node.get(key)]
        section = ANY_SECTION.read(node, Reading(file))
        if section is None and keys and isinstance(node, Collection):
            emptied = compose(_emptied(node, keys[0]), file)
            assert isinstance(emptied, Collection)
            section = ANY_SECTION.read(emptied.items[0], Reading(file))
        if section and isinstance(node, Collection):
            yield section, node


def _is_an_article(section: Section) -> bool:
    is_titled_prose = isinstance(section, Text) and section.title and not section.box
    return bool(is_titled_prose) and section.standing is None


def _emptied(node: Collection, list_key: str) -> str:
    settings = {plain(key): plain(value) for key, value in node.pairs()}
    lines = [
        f"{key}: {_value(value)}"
        for key, value in settings.items()
        if key not in (list_key, "waive", "by")
    ]
    return _item([*lines, f"{list_key}:"])


def _as_typed(node: Collection, lines: list[str]) -> str:
    """Returns a section in its own lines, unless they would read otherwise by themselves."""
    first, *rest = lines[node.line - 1 : node.last_line]
    moved = (line.removeprefix(" " * node.column) for line in rest)
    typed = _item([first[node.column :], *moved])
    with suppress(Refusal):
        if _is_same(compose(typed, ""), node):
            return typed
    return _item([f"{plain(key)}: {_value(plain(value))}" for key, value in node.pairs()])


def _is_same(copy: Node, section: Collection) -> bool:
    return plain(copy) == [plain(section)]


def _value(value: object) -> str:
    return str(value) if value in ("true", "false") else dump_value(value)


def _item(lines: list[str]) -> str:
    first, *rest = lines
    return f"  - {first}\n" + "".join(f"    {line}\n" if line else "\n" for line in rest)
