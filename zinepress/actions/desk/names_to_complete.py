"""The names that a desk has, found without reading it, for completing what is being typed."""

from zinepress.actions.workspace import Workspace


def zine_names(workspace: Workspace) -> list[str]:
    return sorted(path.name for path in workspace.folder.root.glob("issues/*/"))


def issue_numbers(workspace: Workspace, zine: str) -> list[str]:
    manifests = sorted(workspace.folder.root.glob(f"issues/{zine}/*.yaml"))
    return [path.stem for path in manifests if path.stem != "zine"]


def list_names(workspace: Workspace) -> list[str]:
    return [path.stem for path in sorted(workspace.folder.root.glob("ratings/*.yaml"))]
