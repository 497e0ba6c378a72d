#!/usr/bin/env python3
"""Runs our binary beside a reference on seeded random draws, and shrinks each difference."""

from __future__ import annotations

import argparse
import difflib
import shlex
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from draws import Draw, draw
from jobs import draw_job

SAMPLE = Path(__file__).resolve().parents[2] / "benches" / "sample.dat"

Answer = tuple[int, str]


class TooSlow(Exception):
    """The reference gave no answer in time."""


def answer(binary: str, case: Draw, seconds: float) -> Answer | None:
    try:
        done = subprocess.run(
            [binary, *case.arguments()],
            input=(case.puzzle + "\n").encode(),
            capture_output=True,
            timeout=seconds,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return None
    return done.returncode, done.stdout.decode(errors="backslashreplace")


def difference(options: argparse.Namespace, case: Draw) -> str:
    """Empty if the two agree."""
    theirs = answer(options.reference, case, options.timeout)
    if theirs is None:
        raise TooSlow
    ours = answer(options.ours, case, 10 * options.timeout) or (-1, "timed out")
    if theirs == ours:
        return ""
    old, new = ([f"status {status}", *text.splitlines()] for status, text in (theirs, ours))
    return "\n".join(list(difflib.unified_diff(old, new, n=0, lineterm=""))[2:8])


def simpler(case: Draw) -> Iterator[Draw]:
    for at in range(len(case.directives) if len(case.directives) > 1 else 0):
        yield replace(case, directives=case.directives[:at] + case.directives[at + 1 :])
    for at, option in enumerate(case.options):
        before, after = case.options[:at], case.options[at + 1 :]
        # These keep a draw repeatable, and clear of known defects and of very long searches.
        is_needed = option.startswith(("-M-", "-n", "-r"))
        if not is_needed and not (option.startswith("-q") and option.endswith("-G")):
            yield replace(case, options=before + after)


def shrink(options: argparse.Namespace, case: Draw) -> Draw:
    for candidate in simpler(case):
        try:
            if difference(options, candidate):
                return shrink(options, candidate)
        except TooSlow:
            continue
    return case


def solved_puzzles(binary: str, files: list[Path]) -> list[tuple[str, str]]:
    text = subprocess.check_output([binary, "-f%v %s", *map(str, files)], text=True)
    return [(line[:81], line[82:]) for line in text.splitlines()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ours")
    parser.add_argument("reference")
    parser.add_argument("--draws", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="of the first draw")
    parser.add_argument("--timeout", type=float, default=5, help="for the reference, in seconds")
    parser.add_argument("--puzzles", type=Path, nargs="+", default=[SAMPLE], help="minimal ones")
    parser.add_argument(
        "--jobs", action="store_true", help="draw whole jobs; the reference is an earlier build"
    )
    options = parser.parse_args()

    pool = solved_puzzles(options.ours, options.puzzles)
    differing = slow = 0
    for seed in range(options.seed, options.seed + options.draws):
        case = (draw_job if options.jobs else draw)(seed, pool)
        try:
            if difference(options, case):
                differing += 1
                case = shrink(options, case)
                command = shlex.join(["sudoku", *case.arguments()])
                command = f"echo {shlex.quote(case.puzzle)} | {command}"
                print(f"seed {seed}: {command}\n{difference(options, case)}\n", flush=True)
        except TooSlow:
            slow += 1
    print(f"{options.draws} draws: {differing} differ, {slow} too slow for the reference")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
