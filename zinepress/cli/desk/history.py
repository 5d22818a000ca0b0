"""history and restore."""

import click

from zinepress.cli.invocation import Invocation, command, json_option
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
        click.echo(f"{change.id:>5}  {when}  {summary}" + (f"  ({named})" if named else ""))
    if not found:
        click.echo("No change has been noted yet.")


def _show(invocation: Invocation, change_id: int, private: bool) -> None:
    from zinepress.actions.desk.history import alterations

    shown = alterations(invocation.workspace, change_id, private=private)
    click.echo(shown.change.summary)
    for file, passages, note, is_secret in shown.files:
        click.echo(
            f"\n{file}: {note}".rstrip() + (" To see them, add --private." if is_secret else "")
        )
        for passage in passages:
            click.echo(f"At line {passage[0].number}:")
            click.echo("\n".join(f"{line.sign} {line.text}" for line in passage))


@command("zinepress restore 41")
@click.argument("change_id", metavar="ID", type=int)
def restore(invocation: Invocation, change_id: int) -> None:
    """Take back one change, and keep the later ones.

    Its ID is in the list that history prints. Money, numbers given and messages sent are never
    taken back.
    """
    from zinepress.actions.desk.restoring import restore

    said, problems = restore(invocation.workspace, change_id)
    invocation.report(problems)
    click.echo(said)
