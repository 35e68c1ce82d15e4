#!/usr/bin/env python3
"""Measures `quinze solve` against its targets, and prints a Markdown table.

    QUINZE_REFERENCE_DATA=FOLDER benches/solver.py [--slidy PROGRAM]

The folder holds korf100.tsv and replays.tsv. QUINZE_BINARY names a release build (by default
target/release/quinze). The baseline is slidy-cli 0.4.0, which is only run as a program.

Every time is the wall time of a whole process, start-up included, held to one or two cores.
Searches with cached tables take the best of three runs, and so does slidy-cli. Memory is the
process's peak resident size. Random positions are seeded, every solution is played back, and
Korf's are checked against their published lengths. The cache is a temporary folder. A missed
target shows in the table; only a wrong result makes the script fail.
"""

import argparse
import csv
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# What is measured, the result, the target, and whether it is met.
Row = tuple[str, str, str, bool]

MB = 1_000_000
# The way that the gap goes, in rows and columns, when a tile goes the named way.
GAP_STEPS = {"U": (1, 0), "D": (-1, 0), "L": (0, 1), "R": (0, -1)}


@dataclass
class Run:
    seconds: float
    peak_bytes: int
    lines: list[str]

    def lengths(self) -> list[int]:
        return [json.loads(line)["moves"] for line in self.lines]

    def proved(self) -> int:
        return sum(json.loads(line)["optimal"] for line in self.lines)


@dataclass
class Puzzle:
    position: str
    goal: str


def require(condition: bool, problem: str) -> None:
    if not condition:
        sys.exit(problem)


def parse(position: str) -> list[list[str]]:
    return [row.split() for row in position.split("/")]


def find_gap(rows: list[list[str]]) -> tuple[int, int]:
    return next((index, row.index("0")) for index, row in enumerate(rows) if "0" in row)


def solves(puzzle: Puzzle, solution: str) -> bool:
    rows = parse(puzzle.position)
    y, x = find_gap(rows)
    for letter, count in re.findall(r"([UDLR])(\d*)", solution):
        for _ in range(int(count or 1)):
            to_y, to_x = y + GAP_STEPS[letter][0], x + GAP_STEPS[letter][1]
            if not (0 <= to_y < len(rows) and 0 <= to_x < len(rows[0])):
                return False
            rows[y][x], rows[to_y][to_x] = rows[to_y][to_x], "0"
            y, x = to_y, to_x
    return rows == parse(puzzle.goal)


def shuffled(goal: str, rng: random.Random) -> Puzzle:
    """A position drawn uniformly from those that can reach the goal."""
    rows = parse(goal)
    width, (home_y, home_x) = len(rows[0]), find_gap(rows)
    while True:
        cells, swaps = [tile for row in rows for tile in row], 0
        for last in range(len(cells) - 1, 0, -1):
            other = rng.randrange(last + 1)
            cells[last], cells[other] = cells[other], cells[last]
            swaps += other != last
        y, x = divmod(cells.index("0"), width)
        if (swaps + y + x + home_y + home_x) % 2 == 0:
            starts = range(0, len(cells), width)
            return Puzzle("/".join(" ".join(cells[at : at + width]) for at in starts), goal)


class Bench:
    def __init__(self, binary: str, slidy: str, data: Path, cache: Path) -> None:
        self.binary, self.slidy, self.data, self.cache = binary, slidy, data, cache
        self.rng = random.Random(15)

    def run(self, command: list[str], puzzles: list[Puzzle], cores: int = 2) -> Run:
        allowed = sorted(os.sched_getaffinity(0))[:cores]
        with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as errors:
            source.writelines(f"{puzzle.position}\n" for puzzle in puzzles)
            source.seek(0)
            start = time.perf_counter()
            with subprocess.Popen(
                command,
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                env={**os.environ, "XDG_CACHE_HOME": str(self.cache)},
                preexec_fn=lambda: os.sched_setaffinity(0, allowed),
            ) as process:
                output = "".join(process.stdout or [])
                _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            errors.seek(0)
            require(status == 0, f"{' '.join(command)} failed: {errors.read()}")
        return Run(seconds, usage.ru_maxrss * 1024, output.splitlines())

    def solve(self, puzzles: list[Puzzle], *options: str, cores: int = 2, runs: int = 1) -> Run:
        command = [self.binary, "solve", "--json", *options]
        all_runs = (self.run(command, puzzles, cores) for _ in range(runs))
        best = min(all_runs, key=lambda run: run.seconds)
        for puzzle, line in zip(puzzles, best.lines, strict=True):
            require(solves(puzzle, json.loads(line)["solution"]), f"Not solved: {puzzle.position}")
        return best

    def goal(self, size: str, *options: str) -> str:
        return self.run([self.binary, "goal", "--size", size, *options], []).lines[0]

    def draw(self, count: int, goals: list[str]) -> list[Puzzle]:
        return [shuffled(self.rng.choice(goals), self.rng) for _ in range(count)]

    def read(self, name: str) -> list[dict[str, str]]:
        csv.field_size_limit(sys.maxsize)
        with (self.data / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file, delimiter="\t"))

    def tables(self) -> Iterator[Row]:
        for size in ("8x2", "5x3", "4x4"):
            shutil.rmtree(self.cache, ignore_errors=True)
            # Several, because an easy position is solved without tables.
            puzzles = self.draw(5, [self.goal(size)])
            first = self.solve(puzzles)
            again = self.solve(puzzles)
            disk = sum(file.stat().st_size for file in self.cache.rglob("*") if file.is_file())
            require(disk > 0, f"No tables were built for {size}")
            name = f"Tables for {size.replace('x', '×')}"
            yield (
                f"{name}: build and five solves",
                f"{first.seconds:.2f} s",
                "4 s",
                first.seconds <= 4,
            )
            yield (
                f"{name}: size",
                f"{disk / MB:.0f} MB on disk; the whole process takes"
                f" {again.peak_bytes / MB:.0f} MB ({first.peak_bytes / MB:.0f} MB while building)",
                "64 MB",
                max(disk, again.peak_bytes) <= 64 * MB,
            )

    def korf(self) -> Iterator[Row]:
        rows, goal = self.read("korf100.tsv"), self.goal("4x4")
        puzzles = [Puzzle(row["position"], goal) for row in rows]
        all_runs = (self.run([self.slidy, "solve"], puzzles, cores=1) for _ in range(3))
        baseline = min(all_runs, key=lambda run: run.seconds)
        for puzzle, solution in zip(puzzles, baseline.lines, strict=True):
            require(solves(puzzle, solution), f"slidy-cli did not solve {puzzle.position}")
        for cores, name, target in ((1, "one core", 8), (2, "two cores", 14)):
            ours = self.solve(puzzles, cores=cores, runs=3)
            require(ours.lengths() == [int(row["moves"]) for row in rows], "Lengths differ")
            ratio = baseline.seconds / ours.seconds
            yield (
                f"Korf’s 100, {name}",
                f"{ours.seconds:.2f} s, {ratio:.1f}× as fast as slidy-cli"
                f" ({baseline.seconds:.2f} s)",
                f"{target}×",
                ratio >= target,
            )

    def other_goals(self) -> Iterator[Row]:
        classic = self.solve(self.draw(100, [self.goal("4x4")]), runs=3)
        any_missing = [self.goal("4x4", "--missing", str(tile)) for tile in range(1, 17)]
        for name, game_type, goals in (
            ("spiral", "spiral", [self.goal("4x4", "--type", "spiral")]),
            ("any tile missing", "classic", any_missing),
        ):
            ours = self.solve(self.draw(100, goals), "--type", game_type, runs=3)
            ratio = ours.seconds / classic.seconds
            yield (
                f"100 random 4×4, {name}",
                f"{ours.seconds:.2f} s, {ratio:.1f}× the classic time ({classic.seconds:.2f} s)",
                "3×",
                ratio <= 3 and ours.proved() == 100,
            )

    def thin_boards(self) -> Iterator[Row]:
        for size in ("8x2", "5x3"):
            ours = self.solve(self.draw(100, [self.goal(size)]), runs=3)
            yield (
                f"100 random {size.replace('x', '×')}",
                f"{ours.proved()} proved optimal, {ours.seconds:.2f} s in all",
                "optimal in 10 s each",
                ours.proved() == 100,
            )

    def large_boards(self) -> Iterator[Row]:
        seconds = self.solve(self.draw(1, [self.goal("20x20")]), "--quick", runs=3).seconds
        yield "`--quick`, 20×20", f"{seconds * 1000:.0f} ms", "100 ms", seconds < 0.1

        ours = self.solve(self.draw(20, [self.goal("5x5")]), "--time-limit", "1")
        mean = statistics.mean(ours.lengths())
        yield "20 random 5×5, 1 s each", f"{mean:.1f} moves on average", "125", mean <= 125

        replays = {row["size"]: row for row in self.read("replays.tsv")}
        for size in ("10x10", "20x20"):
            puzzle = Puzzle(replays[size]["position"], self.goal(size))
            [moves] = self.solve([puzzle], "--time-limit", "5").lengths()
            record = int(replays[size]["moves"])
            name = f"The {size.replace('x', '×')} record’s position, 5 s"
            yield name, f"{moves:,} moves", f"under {record:,}", moves < record


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures the solver against its targets.")
    parser.add_argument("--slidy", default="slidy", help="the program of slidy-cli 0.4.0")
    slidy = parser.parse_args().slidy
    binary = os.environ.get("QUINZE_BINARY", "target/release/quinze")
    data = os.environ.get("QUINZE_REFERENCE_DATA", "")
    require(Path(data, "korf100.tsv").is_file(), "QUINZE_REFERENCE_DATA must hold korf100.tsv")
    for program in (binary, slidy):
        require(shutil.which(program) is not None, f"Cannot find the program {program}")
    require(len(os.sched_getaffinity(0)) >= 2, "The benchmark needs two cores")

    print("| solver | measured | target | met |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(binary, slidy, Path(data), Path(folder, "cache"))
        parts = (bench.tables, bench.korf, bench.other_goals, bench.thin_boards, bench.large_boards)
        for part in parts:
            for name, measured, target, met in part():
                print(f"| {name} | {measured} | {target} | {'yes' if met else 'no'} |", flush=True)


if __name__ == "__main__":
    main()
