"""Timing whole commands, from cold."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import psutil


class Timing(NamedTuple):
    seconds: float
    megabytes: int = 0
    processor: float = 0
    """Seconds on all cores together, which other work on the machine alters far less."""

    def __str__(self) -> str:
        processor = f", processor {self.processor:.2f} s" if self.processor else ""
        memory = f", {self.megabytes} MB" if self.megabytes else ""
        return f"{self.seconds:.2f} s{processor}{memory}"


def processor_seconds(pid: int | None = None) -> float:
    """Of a running process and its workers, so far."""
    process = psutil.Process(pid)
    return sum(sum(one.cpu_times()[:4]) for one in (process, *process.children(recursive=True)))


Run = Callable[[], Timing]


def zinepress(desk: Path, *arguments: str) -> list[str]:
    return [sys.executable, "-m", "zinepress", "-C", str(desk), *arguments]


def command(words: Sequence[object], before: Callable[[], object] = lambda: None) -> Run:
    def run() -> Timing:
        before()
        start = time.perf_counter()
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        process = subprocess.Popen(list(map(str, words)), **quiet)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        seconds = time.perf_counter() - start
        return Timing(seconds, usage.ru_maxrss // 1024, usage.ru_utime + usage.ru_stime)

    return run


def medians(runs: dict[str, Run], rounds: int) -> dict[str, Timing]:
    """The runs take turns, so that a machine whose speed drifts treats them all alike."""
    taken = [{name: run() for name, run in runs.items()} for _ in range(rounds)]
    return {
        name: Timing(
            statistics.median(turn[name].seconds for turn in taken),
            max(turn[name].megabytes for turn in taken),
            statistics.median(turn[name].processor for turn in taken),
        )
        for name in runs
    }


def report(title: str, timings: dict[str, Timing]) -> None:
    """The first is ours, and is set against each of the others."""
    ours, *peers = timings
    print(f"\n{title}\n  {ours}: {timings[ours]}")
    for peer in peers:
        share = f"{timings[ours].seconds / timings[peer].seconds:.2f} of this"
        if timings[ours].processor and timings[peer].processor:
            share += f", and {timings[ours].processor / timings[peer].processor:.2f} in processor"
        print(f"  {peer}: {timings[peer]} (the first takes {share})", flush=True)
