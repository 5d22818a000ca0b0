"""upload."""

import sys
from typing import Any

import click

from zinepress.actions.json_answers import picked
from zinepress.actions.press import uploading
from zinepress.cli.invocation import Invocation, command, exit_if_errors, json_option
from zinepress.cli.terminal import echo, says_yes, secret

_MOST_LISTED = 20


def _plan_text(plan: uploading.Upload, most: int | None) -> str:
    lines = [f"To {plan.to}"]
    for verb, names in ("send", plan.sent), ("remove", plan.removed):
        lines += [f"  {verb} {name}" for name in names[:most]]
        if most and names[most:]:
            lines.append(f"  {verb} {len(names) - most} more, which --dry-run lists")
    if plan.drafts:
        lines.append(f"Left out as drafts: {', '.join(map(str, plan.drafts))}")
    sending = f"To send: {len(plan.sent)} ({plan.size / 1e6:.1f} MB)."
    return "\n".join([*lines, f"{sending} To remove: {len(plan.removed)}."])


@command("zinepress upload --dry-run\nzinepress upload --to sftp://editor@example.org/public_html")
@click.option("--to", metavar="TARGET", help="A host to use, not the one in private/host.yaml.")
@click.option("--branch", metavar="NAME", help="The branch of a git address, if not gh-pages.")
@click.option("--dry-run", is_flag=True, help="Only list what would be sent and removed.")
@click.option("--trust", metavar="KEY", help="Accept an SSH host's key with this fingerprint.")
@click.option("--yes", is_flag=True, help="Do not ask, even to replace others' files.")
@json_option
def upload(
    invocation: Invocation, dry_run: bool, trust: str | None, yes: bool, **where: Any
) -> None:
    """Build the site of released issues, and bring its host up to date.

    A password or token is asked for, or read from ZINEPRESS_HOST_PASSWORD. After a failure, just
    run it again.
    """

    def trusts(key: uploading.UntrustedKey) -> bool:
        if trust or key.is_changed or not sys.stdin.isatty():
            return trust == key.fingerprint
        return says_yes(f"{key.said} Trust it?")

    def show(plan: uploading.Upload, most: int | None) -> None:
        if not invocation.wants_json:
            invocation.report_folded(plan.problems)
            echo(_plan_text(plan, most))

    def agrees(plan: uploading.Upload) -> bool:
        show(plan, _MOST_LISTED)
        if yes or not (sys.stdin.isatty() and (plan.sent or plan.removed)):
            return yes
        invocation.report(plan.losses)
        return says_yes("Upload?")

    login = uploading.Login(lambda: secret("Password or token for the host"), trusts)
    done = uploading.upload(invocation.workspace, login, dry_run=dry_run, agrees=agrees, **where)
    faults = [problem for problem in done.problems if problem.is_error]
    if invocation.wants_json:
        answer = picked(done, "to", "sent", "removed", "size", "unchanged")
        answer["drafts"] = list(done.drafts)
        invocation.answer_with([*done.losses, *done.problems], answer)
    elif dry_run:
        show(done, None)
        invocation.report(done.losses)
    else:
        invocation.report(faults)
        echo(f"Sent: {len(done.sent)}. Removed: {len(done.removed)}. Unchanged: {done.unchanged}.")
    exit_if_errors(faults)
