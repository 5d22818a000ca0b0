"""build, mail, calibrate and send."""

import sys
from functools import partial
from typing import Any, get_args

import click

from zinepress.actions.press import building
from zinepress.actions.problems import tally
from zinepress.cli.arguments import FILE, Parsed, issue_arguments
from zinepress.cli.invocation import Invocation, command, exit_if_errors, json_option
from zinepress.cli.terminal import echo, says_yes, secret
from zinepress.model.measures import offset
from zinepress.model.post import CopyForm, LabelSheet, Nudge, label_sheet_named
from zinepress.model.sections import IssueRef

_MOST_LISTED = 20


@command("zinepress build\nzinepress build alpha-omega 19 --only pdf")
@issue_arguments(required=False)
@click.option(
    "--only",
    type=Parsed("KINDS", building.parse_media),
    multiple=True,
    help="Any of pdf,html,text.",
)
@click.option("--released", is_flag=True, help="Leave the drafts out, as for posting the archive.")
@click.option("--archival", is_flag=True, help="Make the PDFs as PDF/A.")
def build(
    invocation: Invocation,
    zine: str | None,
    number: str | None,
    only: tuple[tuple[str, ...], ...],
    released: bool,
    archival: bool,
) -> None:
    """Check the desk, then write its issues and archive to out/."""
    media = tuple(medium for medium in building.MEDIA if any(medium in one for one in only))
    request = building.Request(zine, number, media or building.MEDIA, released, archival)
    outcome = building.build(invocation.workspace, request)
    invocation.report_folded(outcome.problems)
    if outcome.problems:
        echo(f"\n{tally(outcome.problems)}", err=True)
    unlisted = len(outcome.outputs) - _MOST_LISTED
    if unlisted > 0:
        echo(f"({unlisted} more)")
    for file in outcome.outputs[-_MOST_LISTED:]:
        echo(file)
    if not outcome.succeeded:
        echo("Whatever an error blocks was left as it was last built.", err=True)
        raise click.exceptions.Exit(1)


def _nudge(text: str) -> Nudge:
    if text.count(",") != 1:
        raise ValueError("Give how far right and how far down, as in 1mm,-0.5mm.")
    right, down = map(offset, text.split(","))
    return Nudge(right=right, down=down)


_labels_option = click.option(
    "--labels", type=Parsed("SHEET", label_sheet_named), help="5160 or L7160."
)
_nudge_option = click.option(
    "--nudge", type=Parsed("RIGHT,DOWN", _nudge), help="Move the labels' printing: 1mm,-0.5mm."
)


@command(
    "zinepress mail arda 4 --start 13\n"
    "zinepress mail arda 4 --subscribers examples/subscribers.csv --settings examples/post.yaml"
)
@issue_arguments()
@click.option("--start", type=click.IntRange(1), default=1, help="The first unused label.")
@_labels_option
@_nudge_option
@click.option("--envelopes", is_flag=True, help="Also make addressed envelopes.")
@click.option("--form", type=click.Choice(get_args(CopyForm)), help="How a copy is printed.")
@click.option("--subscribers", type=FILE, help="A list to use, not the one in private/.")
@click.option("--settings", type=FILE, help="A file to use instead of post.yaml.")
@json_option
def mail(invocation: Invocation, zine: str, number: str, **options: Any) -> None:
    """Make an issue's booklet, labels, e-mails and run sheet.

    They go to out/mail/. Nobody is charged, and nothing is sent.
    """
    from zinepress.actions.press import paper

    request = paper.MailRequest(IssueRef(zine, number), **options)
    result = paper.mail(invocation.workspace, request)
    if invocation.wants_json:
        invocation.answer_with(
            result.warnings, result.run_sheet.as_json() | {"files": result.files}
        )
        return
    invocation.show(result.run_sheet)
    echo(f"\nThe files are in {result.folder}")
    if result.warnings:
        echo()
    invocation.report(result.warnings)


@command("zinepress calibrate --nudge 1mm,-0.5mm")
@_labels_option
@_nudge_option
def calibrate(invocation: Invocation, labels: LabelSheet | None, nudge: Nudge | None) -> None:
    """Make a sheet that shows where your printer puts the labels."""
    from zinepress.actions.press import paper

    paper.calibrate(invocation.workspace, labels=labels, nudge=nudge)
    echo("Print this at actual size, and hold it behind a sheet of labels:")
    echo(paper.CALIBRATION_FILE)


@command("zinepress send arda 4 --dry-run\nzinepress send arda 4")
@issue_arguments()
@click.option("--dry-run", is_flag=True, help="Only list who is still to get it.")
@click.option("--corrected", is_flag=True, help="Also send to those who have an earlier edition.")
@click.option("--again", multiple=True, metavar="ADDRESS", help="Send to this reader once more.")
@click.option("--received", multiple=True, metavar="ADDRESS", help="Note that this reader has it.")
@click.option(
    "--leave-out", multiple=True, metavar="ADDRESS", help="Note that he is not to get it."
)
@click.option("--yes", is_flag=True, help="Do not ask first.")
@json_option
def send(invocation: Invocation, zine: str, number: str, yes: bool, **choices: Any) -> None:
    """E-mail a released issue to those who have not had it.

    The server is named in private/smtp.yaml. After a failure, just run it again.
    """
    from zinepress.actions.press import email

    ref = IssueRef(zine, number)

    def confirm(preview: email.SendResult) -> bool:
        if yes or not sys.stdin.isatty():
            return True
        invocation.report([p for p in preview.problems if p.code == "unknown-fate"])
        readers = "1 reader" if len(preview.waiting) == 1 else f"{len(preview.waiting)} readers"
        return says_yes(f"Send {ref} to {readers}?")

    ask = partial(secret, "Password for the mail server")
    outcome = email.send(invocation.workspace, ref, ask_password=ask, confirm=confirm, **choices)
    if invocation.wants_json:
        invocation.answer_with(outcome.problems, outcome._asdict())
    else:
        invocation.report(outcome.problems)
        if choices["dry_run"]:
            for address in outcome.waiting:
                echo(address)
        echo(
            f"Sent: {len(outcome.sent)}. Sent before: {len(outcome.sent_before)}. "
            f"Still to send: {len(outcome.waiting)}. Not known: {len(outcome.unknown)}."
            + (f" Left out: {len(outcome.left_out)}." if outcome.left_out else "")
        )
        if set(outcome.outdated) - set(outcome.waiting):
            echo(
                f"These have an earlier edition: {', '.join(outcome.outdated)}\n"
                f"To send them the new one, run: zinepress send {zine} {number} --corrected"
            )
    exit_if_errors(outcome.problems)
