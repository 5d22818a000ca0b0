"""Building the site of the released issues, and bringing the web host up to date."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from zinepress.actions.press.building import build_archive
from zinepress.actions.workspace import BadRequest, Workspace, plan_version, require_confirmed
from zinepress.files.writing import locked
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import NOWHERE, Problem, Refusal, error, refusal, warning
from zinepress.model.sections import IssueRef
from zinepress.publish.build.output_folder import open_output_folder
from zinepress.publish.build.released_site import site_to_post
from zinepress.publish.build.site_files import SiteFile, site_files
from zinepress.publish.hosts.connection import Connection
from zinepress.publish.hosts.host_file import PASSWORD_VARIABLE, Host, parse_address
from zinepress.publish.hosts.known_keys import KNOWN_KEYS_FILE, UntrustedKey, with_key
from zinepress.publish.hosts.updating import Changes, connection_to, find_changes, make_changes
from zinepress.publish.hosts.upload_log import UPLOADED_FILE, Uploaded, desks_host

__all__ = ["Login", "PasswordNeeded", "UntrustedKey", "Upload", "try_host", "upload"]


class Login(NamedTuple):
    """How the editor answers a host. Each is called only if the host needs it."""

    ask_password: Callable[[], str | None] = lambda: None
    trusts: Callable[[UntrustedKey], bool] = lambda key: False


class PasswordNeeded(Refusal):
    """The host wants a password or a token, and none was given."""


class Upload(NamedTuple):
    """What an upload would do or, once it has run, what it did."""

    to: str
    sent: list[str]
    removed: list[str]
    size: int
    """Of the files sent, in bytes."""
    unchanged: int
    drafts: Mapping[IssueRef, str]
    """The titles of the issues that are left out."""
    losses: list[Problem]
    """What is on the host and is not ours, and would be lost. He must agree to these."""
    problems: Sequence[Problem]
    version: str


def try_host(workspace: Workspace, login: Login) -> str:
    """Logs in to the desk's host and sees that we may write there. Returns the host's name."""
    host = _host(workspace.folder.root, None, None)
    with _connected(workspace, host, login) as connection:
        connection.try_writing()
    return host.name


def upload(
    workspace: Workspace,
    login: Login,
    *,
    to: str | None = None,
    branch: str | None = None,
    dry_run: bool = False,
    agrees: Callable[[Upload], bool] = lambda plan: False,
    confirmed: str | None = None,
) -> Upload:
    """The plan is shown to `agrees`, which says whether he has agreed to it in so many words.

    A fault on the way is among the result's problems, beside what had been done by then.
    """
    root = workspace.folder.root
    host = _host(root, to, branch)
    warnings = build_archive(workspace)
    with open_output_folder(root) as output:
        project = workspace.read()
        site, built = site_files(output, project.gate), site_to_post(output)
    desk = project.desk
    drafts = {one.ref: desk.issue_title(one.ref) for one in desk.issues if one.released is None}
    with locked(root, "out/.cache/upload-lock", 0), _connected(workspace, host, login) as line:
        changes = find_changes(line, site, workspace.progress)
        plan = _plan(host, site, changes, drafts, warnings)
        if dry_run:
            return plan
        require_confirmed(confirmed, plan.version)
        if not (confirmed or agrees(plan)) and plan.losses:
            remedy = Phrase.of("Nothing was sent. To go on all the same, ", do("--yes"), ".")
            raise Refusal(*plan.losses, error("not-ours", NOWHERE, remedy))
        done, faults = _carry_out(workspace, line, site, changes)
    if built and not faults and _is_desks_own(root, host):
        withheld = sorted(project.gate.digests(released_only=True))
        with workspace.editing("Upload the archive") as edit:
            edit.write(UPLOADED_FILE, Uploaded(host.name, built.editions, withheld).encoded())
    sent = [name for name in done if name in site]
    return plan._replace(
        sent=sent,
        removed=[name for name in done if name not in site],
        size=sum(site[name].size for name in sent),
        problems=[*warnings, *faults],
    )


def _plan(
    host: Host,
    site: Mapping[str, SiteFile],
    changes: Changes,
    drafts: Mapping[IssueRef, str],
    warnings: Sequence[Problem],
) -> Upload:
    sent, strangers, losses = changes.to_send, changes.strangers, []
    if strangers:
        more = f" and {len(strangers) - 10} more" if strangers[10:] else ""
        named = ", ".join(strangers[:10]) + more
        losses.append(f"This replaces what zinepress did not put on the host: {named}.")
    if changes.drops_history:
        losses.append(f"This drops the earlier commits of the branch {host.git_branch} for good.")
    return Upload(
        to=host.name,
        sent=sent,
        removed=changes.to_remove,
        size=sum(site[name].size for name in sent),
        unchanged=len(site) - len(sent),
        drafts=drafts,
        losses=[warning("not-ours", NOWHERE, loss) for loss in losses],
        problems=warnings,
        version=plan_version(host.name, changes, [site[name].digest for name in sent]),
    )


def _carry_out(
    workspace: Workspace, line: Connection, site: Mapping[str, SiteFile], changes: Changes
) -> tuple[list[str], Sequence[Problem]]:
    done: list[str] = []
    try:
        with line.telling_faults():
            for name in make_changes(line, site, changes, workspace.progress):
                done.append(name)  # One by one, so that a fault leaves the count.
    except Refusal as refused:
        return [] if line.is_all_or_nothing else done, refused.problems
    return done, ()


def _host(root: Path, to: str | None, branch: str | None) -> Host:
    own = desks_host(root)
    try:
        if to is None or (own and own.to == to):
            if own is None:
                message = Phrase("Say where the archive goes, as {to} in {private/host.yaml}.")
                raise refusal("no-host", message)
            return replace(own, branch=branch or own.branch)
        address = parse_address(to)
        if not address.scheme:
            to = str(Path(address.path).expanduser().absolute())
        is_same_server = own and own.address.server == address.server
        key, certificate = (own.key, own.certificate) if own and is_same_server else ("", "")
        return Host(to=to, branch=branch or "", key=key, certificate=certificate)
    except ValueError as fault:
        raise BadRequest(str(fault)) from None


def _is_desks_own(root: Path, host: Host) -> bool:
    own = desks_host(root)
    return own is not None and own.name == host.name


@contextmanager
def _connected(workspace: Workspace, host: Host, login: Login) -> Iterator[Connection]:
    root = workspace.folder.root

    @cache
    def password() -> str:
        given = os.environ.get(PASSWORD_VARIABLE) or login.ask_password()
        if not given:
            message = f"{host.address.server} wants your password or token."
            raise PasswordNeeded(error("host-password", NOWHERE, message))
        return given.strip("\r\n")

    with ExitStack() as stack:
        try:
            line = stack.enter_context(connection_to(host, root, password).opened())
        except UntrustedKey as key:
            if not login.trusts(key):
                raise
            with workspace.editing(f"Trust the key of {key.server}") as edit:
                edit.write(KNOWN_KEYS_FILE, with_key(root, key))
            line = stack.enter_context(connection_to(host, root, password).opened())
        yield line
