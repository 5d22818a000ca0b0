"""import and import-reprint."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, get_args

import click

from zinepress.cli.arguments import Parsed, column_option, lists, zines
from zinepress.cli.invocation import Invocation, command, json_option
from zinepress.cli.terminal import echo, no_status
from zinepress.model.entries import GAP
from zinepress.model.problems import Refusal, printable
from zinepress.model.rating_lists import parse_through
from zinepress.model.registry import VARIANTS_FILE
from zinepress.model.sections import IssueRef
from zinepress.model.stints import Reason

if TYPE_CHECKING:
    from zinepress.actions.imports.importing import Difference, ImportResult, ImportSource
    from zinepress.actions.workspace import Workspace

_MOST_UPDATES = 40
_HEADINGS = {
    "updated": "Updated from the history:",
    "removed": "Taken out:",
    "missing": "No longer in the history, but left on the desk:",
    "held": "Left as it is, since it was typed or changed by hand:",
    "released": "Left as it is, since the issue has been released:",
}
_IN_A_DRY_RUN = {"updated": "Would be updated from the history:", "removed": "Would be taken out:"}
_REMEDIES = {
    "missing": "Add --remove-missing to take these out, or --keep to hear no more of them.",
    "held": "Add --overwrite to take the history's, or --keep to keep yours. --game picks a game.",
    "released": "If the history is right, print a correction. --keep then silences these.",
}


def difference_lines(differences: Sequence["Difference"], *, is_dry_run: bool) -> Iterator[str]:
    headings = _HEADINGS | _IN_A_DRY_RUN if is_dry_run else _HEADINGS
    for outcome, heading in headings.items():
        listed = [difference for difference in differences if difference.outcome == outcome]
        if not listed:
            continue
        shown = listed[:_MOST_UPDATES] if outcome == "updated" and not is_dry_run else listed
        yield heading
        yield from (f"  {each.file}:{each.line}: {_said(each)}" for each in shown)
        if len(shown) < len(listed):
            yield f"  And {len(listed) - len(shown)} more."
        if outcome in _REMEDIES:
            yield _REMEDIES[outcome]


def _said(difference: "Difference") -> str:
    game, key = difference.game, difference.key
    old, new = difference.on_desk or "nothing", difference.in_history or "nothing"
    if key and difference.outcome == "updated":
        return f"{game}, {key}: {old} -> {new}"
    if key:
        return f"{game}, {key}: the desk has {old}, and the history {new}"
    if difference.outcome == "released":
        return f"{game} was not added. Give it another issue in the history, or put it in your next"
    if difference.outcome != "held":
        return game
    if difference.on_desk:
        return f"{game} has been edited, and the history no longer has it"
    return f"{game} has been taken out, and the history still has it"


_MOST_ALIKE = 3
_LONGEST_QUOTED = 160
_LONGEST_MESSAGE = 1000
_NO_REASON = (
    "Players who left with no reason given: {}. To answer for them all, import the history again "
    "with --reason dropped, --reason resigned or, if nobody knows, --reason left."
)
_NOUNS = {"starts": "start", "changes": "change", "finishes": "finish", "corrections": "correction"}


@command(
    "zinepress import report.txt\n"
    "zinepress import - --into alpha-omega 20\n"
    "zinepress import game.json history.json\n"
    "zinepress import history.xlsx --back-issues",
    name="import",
)
@click.argument(
    "file", nargs=-1, required=True, metavar="FILE...", type=click.Path(allow_dash=True)
)
@click.option("--into", nargs=2, metavar="ZINE N", help="Add what is new to this draft.")
@click.option("--same-game", is_flag=True, help="It is the game that it names, though it differs.")
@click.option("--confirm", is_flag=True, help="Take the one result that its prose seems to name.")
@click.option("--correct", is_flag=True, help="With --into, add the corrections that are offered.")
@click.option("--back-issues", is_flag=True, help="Write a history as the issues that it names.")
@click.option(
    "--zine", shell_complete=zines, help="With --back-issues, the zine that its issues are of."
)
@click.option(
    "--reason",
    type=click.Choice(get_args(Reason)),
    help="Why a player left, wherever the history does not say.",
)
@click.option("--overwrite", is_flag=True, help="Let the history overwrite your edits by hand.")
@click.option("--keep", is_flag=True, help="Keep what the desk has, and list it no more.")
@click.option("--remove-missing", is_flag=True, help="Take out the games that it no longer has.")
@click.option("--game", "games", multiple=True, help="Limit the last three to this game.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@column_option
@json_option
def import_(
    invocation: Invocation,
    file: tuple[str, ...],
    into: tuple[str, str] | None,
    back_issues: bool,
    dry_run: bool,
    columns: dict[str, str],
    **of_history: Any,
) -> None:
    """Read a GM's report, spreadsheet, judge mail or saved game.

    FILE may be - for a paste. What it holds is printed as manifest YAML, with ??? wherever it
    does not say. Several reports, or the files of a game server, may be given together.
    """
    from zinepress.actions.imports import importing

    of_report = {name: of_history.pop(name) for name in ("same_game", "confirm")}
    correct = of_history.pop("correct")
    if into and back_issues:
        raise click.UsageError("Give either --into ZINE N or --back-issues.")
    if not back_issues and any(of_history.values()):
        raise click.UsageError("Those options are for a history. Add --back-issues.")
    if (correct and not into) or (back_issues and any(of_report.values())):
        raise click.UsageError("That option is for a report. Give it with --into ZINE N.")
    if back_issues:
        result = _import_history(invocation, file, preview=dry_run, columns=columns, **of_history)
    else:
        source, *more = importing.separate_reports([_read(name) for name in file])
        of_report["columns"] = columns
        if into:
            of_report |= {"preview": dry_run, "correct": correct}
            workspace, ref = invocation.workspace, IssueRef(*into)
            result = importing.import_into_draft(workspace, source, ref, *more, **of_report)
        else:
            result = importing.preview_import(
                _workspace_if_any(invocation), source, *more, **of_report
            )
    if invocation.wants_json:
        invocation.answer(result)
        return
    _print(result, is_writing=bool(into or back_issues), is_dry_run=dry_run)
    if back_issues and result.unknown_reasons:
        echo(_NO_REASON.format(result.unknown_reasons), err=True)


def _import_history(
    invocation: Invocation, files: Sequence[str], overwrite: bool, keep: bool, **asked: Any
) -> "ImportResult":
    from zinepress.actions.imports.back_issues import ImportBackIssuesRequest, import_back_issues
    from zinepress.actions.imports.importing import joined_source

    if overwrite and keep:
        raise click.UsageError("Give either --overwrite or --keep.")
    asked["hand_edits"] = "overwrite" if overwrite else "keep" if keep else "ask"
    source = joined_source([_read(name) for name in files])
    return import_back_issues(invocation.workspace, ImportBackIssuesRequest(source, **asked))


def _print(result: "ImportResult", *, is_writing: bool, is_dry_run: bool) -> None:
    if not is_writing:
        # A manifest is UTF-8, whatever the terminal's encoding.
        echo(result.as_yaml().encode("utf-8", "replace"), nl=False)
    for line in _unused_and_warnings(result):
        echo(line, err=True)
    if is_writing:
        for line in _outcome(result, is_dry_run=is_dry_run):
            echo(printable(line, _LONGEST_MESSAGE))
    if result.offered:
        echo("If the report is right, --correct with --into adds this:", err=True)
        echo(result.offered_yaml().encode("utf-8", "replace"), nl=False, err=True)
    if is_dry_run:
        return
    if result.gaps:
        echo(f"Fill in each {GAP} ({result.gaps} in all), then run: zinepress check", err=True)
    elif result.written:
        echo("Now run: zinepress check", err=True)


def _read(file: str) -> "ImportSource":
    from zinepress.actions.imports.importing import LARGEST_IMPORT, PASTE, ImportSource

    if file != "-":
        with Path(file).open("rb") as stream:
            return ImportSource(stream.read(LARGEST_IMPORT + 1), str(Path(file).absolute()))
    if sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        echo(f"Paste the report, then press {keys} on a line of its own.", err=True)
    with no_status():
        return ImportSource(sys.stdin.buffer.read(LARGEST_IMPORT + 1), PASTE)


def _workspace_if_any(invocation: Invocation) -> "Workspace | None":
    try:
        return invocation.workspace
    except Refusal:
        if invocation.named:
            raise
        return None


def _unused_and_warnings(result: "ImportResult") -> Iterator[str]:
    if result.unused:
        yield "These lines were not used:"
        yield from (
            f"{remark.line:6}  {printable(remark.text, _LONGEST_QUOTED)}"
            for remark in result.unused
        )
    times: Counter[str] = Counter()
    for problem in result.warnings:
        times[problem.message] += 1
        if times[problem.message] <= _MOST_ALIKE:
            said = printable(problem.message, _LONGEST_MESSAGE)
            place = f"{Path(problem.file).name}:{problem.line}: " if problem.file else ""
            yield f"{place}warning: {said}"
    for message, count in times.items():
        if count > _MOST_ALIKE:
            yield f"And {count - _MOST_ALIKE} more times: {printable(message, _LONGEST_MESSAGE)}"


def _outcome(result: "ImportResult", *, is_dry_run: bool) -> Iterator[str]:
    counts = result.counts
    if counts:
        said = ", ".join(f"{n} {kind if n > 1 else _NOUNS[kind]}" for kind, n in counts.items())
        files = result.added_to
        where = files[0] if len(files) == 1 else f"{len(files)} issues"
        yield f"{'Would add' if is_dry_run else 'Added'} {said} to {where}."
    elif not (result.differences or result.offered):
        yield "Nothing was added: the desk has it all already."
    yield from difference_lines(result.differences, is_dry_run=is_dry_run)
    for file in result.deleted:
        yield f"{file} is left empty, and {'would be' if is_dry_run else 'was'} deleted."
    if result.adds_variants:
        yield f"The variants that the catalogue lacked go into {VARIANTS_FILE}, with no board."
    if is_dry_run:
        yield "This was a dry run, and nothing was changed."


@command(
    'zinepress import-reprint - top-fifty --source "Theme and Variations 1" --preview\n'
    'zinepress import-reprint table.xlsx old-list --source "My Zine 12" --continue vprs',
    name="import-reprint",
)
@click.argument("file", type=click.File("rb"))
@click.argument("name")
@click.option("--source", required=True, help="Where the table was first printed.")
@click.option("--like", metavar="LIST", shell_complete=lists, help="Use this list's boards.")
@click.option(
    "--continue",
    "continued_by",
    metavar="LIST",
    shell_complete=lists,
    help="Start this list from it.",
)
@click.option(
    "--through",
    type=Parsed("ZINE/N", parse_through),
    help="The last issue whose games it holds, or none.",
)
@click.option("--replace", is_flag=True, help="Overwrite a different reprint of that name.")
@click.option("--preview", is_flag=True, help="Show it, and write nothing.")
@column_option
@json_option
def import_reprint(invocation: Invocation, file: BinaryIO, **asked: Any) -> None:
    """Keep a printed rating list, to reprint or continue it.

    FILE is a spreadsheet or a text, or - for a paste. It becomes ratings/reprints/NAME.yaml.
    """
    from zinepress.actions.imports.importing import LARGEST_IMPORT, PASTE, ImportSource
    from zinepress.actions.imports.reprints import ImportReprintRequest, import_reprint

    path = Path(getattr(file, "name", ""))
    called = str(path.absolute()) if path.is_file() else PASTE
    table = ImportSource(file.read(LARGEST_IMPORT + 1), called)
    result = import_reprint(invocation.workspace, ImportReprintRequest(table, **asked))
    invocation.show(result)
    if not invocation.wants_json:
        invocation.report(result.warnings)
