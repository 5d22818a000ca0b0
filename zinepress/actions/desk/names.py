"""The names that a desk has, found without reading it, for completing what is being typed."""

from zinepress.actions.workspace import Workspace


def zine_names(workspace: Workspace) -> list[str]:
    """Returns the names of the zines' folders."""
    return sorted(path.name for path in workspace.folder.root.glob("issues/*/"))


def issue_numbers(workspace: Workspace, zine: str) -> list[str]:
    """Returns the numbers of a zine's issues."""
    manifests = sorted(workspace.folder.root.glob(f"issues/{zine}/*.yaml"))
    return [path.stem for path in manifests if path.stem != "zine"]


def list_names(workspace: Workspace) -> list[str]:
    """Returns the names of the rating lists."""
    return [path.stem for path in sorted(workspace.folder.root.glob("ratings/*.yaml"))]
