"""history, restore, rename, export, backup, recover and completion."""

import sys
from pathlib import Path

import click

from zinepress.cli.arguments import zines
from zinepress.cli.invocation import Invocation, command, json_option
from zinepress.cli.terminal import echo, says_yes
from zinepress.model.problems import printable

_MOST_FILES_NAMED = 3


@command("zinepress history\nzinepress history issues/my-zine/2.yaml\nzinepress history --show 41")
@click.argument("file", required=False, type=click.Path())
@click.option("--show", type=int, metavar="ID", help="Print what this change altered.")
@click.option("--private", is_flag=True, help="With --show, print secret games' players too.")
@json_option
def history(invocation: Invocation, file: str | None, show: int | None, private: bool) -> None:
    """List what was changed and when, newest first."""
    from zinepress.actions.desk.history import changes

    if show is not None:
        if file or invocation.wants_json:
            raise click.UsageError("--show goes with neither a file nor --json.")
        _show(invocation, show, private)
        return
    found = changes(invocation.workspace, file=file or "").items
    if invocation.wants_json:
        listed = [
            {"id": c.id, "time": c.time, "summary": c.summary, "files": c.files} for c in found
        ]
        invocation.answer({"changes": listed})
        return
    for change in found:
        files = [name for name in change.files if name not in change.summary]
        named = f"{len(files)} files" if files[_MOST_FILES_NAMED:] else ", ".join(files)
        when, summary = change.time[:16].replace("T", " "), printable(change.summary, 200)
        echo(f"{change.id:>5}  {when}  {summary}" + (f"  ({named})" if named else ""))
    if not found:
        echo("No change has been noted yet.")


def _show(invocation: Invocation, change_id: int, private: bool) -> None:
    from zinepress.actions.desk.history import Alterations

    shown = Alterations(invocation.workspace, change_id, private=private)
    echo(shown.change.summary)
    for file, passages, note, is_secret in shown.files:
        echo(f"\n{file}: {note}".rstrip() + (" To see them, add --private." if is_secret else ""))
        for passage in passages:
            echo(f"At line {passage[0].number}:")
            echo("\n".join(f"{line.sign} {line.text}" for line in passage))


@command("zinepress restore 41")
@click.argument("change_id", metavar="ID", type=int)
def restore(invocation: Invocation, change_id: int) -> None:
    """Take back one change, and keep the later ones.

    Its ID is in the list that history prints. Money, numbers given and messages sent are never
    taken back.
    """
    from zinepress.actions.desk.restoring import restore
    from zinepress.actions.editing.typed_over import Unanswered

    try:
        said, problems = restore(
            invocation.workspace, change_id, {} if sys.stdin.isatty() else None
        )
    except Unanswered as unanswered:
        answers = {}
        for key, where, earlier, later, _ in unanswered.questions:
            echo(f"Changed again since: {where}\nEarlier: {earlier}\nNow: {later}", err=True)
            answers[key] = "mine" if says_yes("Go back to the earlier?", abort=False) else "theirs"
        said, problems = restore(invocation.workspace, change_id, answers)
    invocation.report(problems)
    echo(said)


@command("zinepress export --full")
@click.option("--full", is_flag=True, help="With real names and gunboat players, to private/.")
def export(invocation: Invocation, full: bool) -> None:
    """Write the register as CSV and JSON."""
    from zinepress.actions.desk.housekeeping import export

    echo("\n".join(export(invocation.workspace, full=full)))


@command("zinepress backup ../handover.zip")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
def backup(invocation: Invocation, file: Path | None) -> None:
    """Pack the whole desk, private/ included, as a zip file.

    By default it goes into private/backups/. Unpack it anywhere to have the desk again.
    """
    from zinepress.actions.desk.housekeeping import backup

    target, count, warnings = backup(invocation.workspace, target=file)
    invocation.report(warnings)
    echo(f"Packed {count} files into {target}\nIt holds private/, so do not post it.")


@command("zinepress recover\nzinepress recover --accept private/accounts.txt")
@click.option("--accept", metavar="FILE", help="You meant this file's change, so let it stand.")
def recover(invocation: Invocation, accept: str | None) -> None:
    """Put back lost entries of the accounts, and lost editions."""
    from zinepress.actions.desk.recovering import accept_loss, recover

    if accept:
        echo(accept_loss(invocation.workspace, accept.replace("\\", "/")))
    else:
        echo("\n".join(recover(invocation.workspace)))


@command('eval "$(zinepress completion bash)"')
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(invocation: Invocation, shell: str) -> None:
    """Print the script that makes a shell complete commands."""
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer
    program = click.get_current_context().find_root().command
    echo(completer(program, {}, "zinepress", "_ZINEPRESS_COMPLETE").source())


@command("zinepress rename my-zine letters-patent\nzinepress rename my-zine/12 12a")
@click.argument("old", shell_complete=zines)
@click.argument("new")
def rename(invocation: Invocation, old: str, new: str) -> None:
    """Give a zine's folder, or an issue, a new name.

    Its stored editions, charges, sent logs and numbers go with it, so nobody is charged or sent
    to again. If you have already renamed it by hand, this does the rest.
    """
    from zinepress.actions.desk.renaming import rename

    names, edited, warnings = rename(invocation.workspace, old=old, new=new)
    invocation.report(warnings)
    echo(f"{names.old} is now {names.new}. After a build, its old web addresses lead on.")
    for file in edited:
        echo(f"Updated {file}")
