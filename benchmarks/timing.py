"""Timing whole commands, from cold."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple


class Timing(NamedTuple):
    seconds: float
    megabytes: int = 0

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s" + (f", {self.megabytes} MB" if self.megabytes else "")


Run = Callable[[], Timing]


def zinepress(desk: Path, *arguments: str) -> list[str]:
    return [sys.executable, "-m", "zinepress", "-C", str(desk), *arguments]


def command(words: Sequence[object], before: Callable[[], object] = lambda: None) -> Run:
    def run() -> Timing:
        before()
        start = time.perf_counter()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(list(map(str, words)), **quiet)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        return Timing(time.perf_counter() - start, usage.ru_maxrss // 1024)

    return run


def medians(runs: dict[str, Run], rounds: int) -> dict[str, Timing]:
    """The runs take turns, so that a machine whose speed drifts treats them all alike."""
    taken = [{name: run() for name, run in runs.items()} for _ in range(rounds)]
    return {
        name: Timing(
            statistics.median(turn[name].seconds for turn in taken),
            max(turn[name].megabytes for turn in taken),
        )
        for name in runs
    }


def report(title: str, timings: dict[str, Timing]) -> None:
    """The first is ours, and is set against each of the others."""
    ours, *peers = timings
    print(f"\n{title}\n  {ours}: {timings[ours]}")
    for peer in peers:
        ratio = timings[ours].seconds / timings[peer].seconds
        print(f"  {peer}: {timings[peer]} (the first takes {ratio:.2f} of this)", flush=True)
