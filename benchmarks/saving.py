"""Whether saves slow down as the desk's history grows: python -m benchmarks.saving"""

import statistics
import tempfile
import time
from pathlib import Path

from zinepress.actions.desk.setting_up import init
from zinepress.actions.workspace import Workspace
from zinepress.desk.change_log import LOG_FILE

SAVES, SAMPLE = 10_000, 200


def save(workspace: Workspace, n: int) -> float:
    lines = [f"Line {line} of an article that is often saved." for line in range(700)]
    lines[n % len(lines)] = f"Save {n}."
    start = time.perf_counter()
    with workspace.editing("Saved", may_add_errors=True) as edit:
        edit.write("issues/my-zine/article.md", "\n".join(lines).encode())
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        roots = Path(folder, "fresh"), Path(folder, "worn")
        for root in roots:
            init(root)
        fresh, worn = map(Workspace.find, roots)
        for n in range(SAVES):
            save(worn, n)
        turns = [(save(fresh, n), save(worn, n)) for n in range(SAMPLE)]
        for root, seconds in zip(roots, zip(*turns, strict=True), strict=True):
            size = (root / LOG_FILE).stat().st_size / 1e6
            print(f"{root.name}: {statistics.median(seconds) * 1000:.1f} ms a save, {size:.1f} MB")


if __name__ == "__main__":
    main()
