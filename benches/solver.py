#!/usr/bin/env python3
"""Measures `quinze solve` against its targets, and prints a Markdown table.

    QUINZE_REFERENCE_DATA=FOLDER benches/solver.py [PART...] [--positions FIRST-LAST]

The folder holds korf100.tsv, korf-felner50.tsv, deepcubea.tsv and replays.tsv. QUINZE_BINARY names
a release build (by default target/release/quinze). The baseline for the 4×4 is slidy-cli 0.4.0,
which is only run as a program. Above that, the baselines are published results.

Without a PART, all are run; --help lists them. The parts that take seconds for each published
position use the first few of their file, or those that --positions names, and each row says which.
For proofs, the positions are sorted by their published nodes, so the count is an "at least".

Every time is the wall time of a whole process, start-up included, held to one or two cores, or
the time between two of its answers. Searches that end by themselves take the best of three runs,
and so does slidy-cli. Memory is the process's peak resident size. Random positions are seeded.
Every solution is played back, and every bound and proof is checked against a published optimum
where there is one. A missed target shows in the table; only a wrong result makes the script fail.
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
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from pathlib import Path

# What is measured, the result, the target with any further goal, and whether the target is met.
Row = tuple[str, str, str, bool]

MB = 1_000_000
# The way that the gap goes, in rows and columns, when a tile goes the named way.
GAP_STEPS = {"U": (1, 0), "D": (-1, 0), "L": (0, 1), "R": (0, -1)}


@dataclass
class Run:
    seconds: float
    peak_bytes: int
    lines: list[str]
    # The seconds from the start, or from the answer before, to each answer.
    waits: list[float]

    def lengths(self) -> list[int]:
        return [json.loads(line)["moves"] for line in self.lines]

    def bounds(self) -> list[int]:
        return [json.loads(line)["lower_bound"] for line in self.lines]

    def proved(self) -> int:
        return sum(json.loads(line)["optimal"] for line in self.lines)


@dataclass
class Puzzle:
    position: str
    goal: str
    # The tiles that have to go home; none stands for all.
    tiles: tuple[str, ...] = ()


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
    pairs = zip(chain(*rows), chain(*parse(puzzle.goal)), strict=True)
    return all(tile == home for tile, home in pairs if home in puzzle.tiles or not puzzle.tiles)


def steps_from_home(puzzle: Puzzle) -> int:
    now, goal = (
        {tile: (y, x) for y, row in enumerate(parse(text)) for x, tile in enumerate(row)}
        for text in (puzzle.position, puzzle.goal)
    )
    tiles = now.keys() - {"0"}
    return sum(abs(now[tile][axis] - goal[tile][axis]) for tile in tiles for axis in (0, 1))


def times(size: str) -> str:
    return size.replace("x", "×")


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
    def __init__(self, binary: str, slidy: str, data: Path, cache: Path, chosen: str) -> None:
        self.binary, self.slidy, self.data, self.cache = binary, slidy, data, cache
        self.chosen = chosen
        self.rng = random.Random(15)
        self.peak_bytes = 0
        # The longest wait for an answer, as a share of its time limit.
        self.overrun = 0.0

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
                answers = [(line.rstrip(), time.perf_counter()) for line in process.stdout or []]
                _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            errors.seek(0)
            require(status == 0, f"{' '.join(command)} failed: {errors.read()}")
        moments = [start, *(moment for _, moment in answers)]
        waits = [after - before for before, after in pairwise(moments)]
        return Run(seconds, usage.ru_maxrss * 1024, [line for line, _ in answers], waits)

    def solve(
        self, puzzles: list[Puzzle], *options: str, limit: int = 10, cores: int = 2, runs: int = 1
    ) -> Run:
        command = [self.binary, "solve", "--json", "--time-limit", str(limit), *options]
        all_runs = (self.run(command, puzzles, cores) for _ in range(runs))
        best = min(all_runs, key=lambda run: run.seconds)
        for puzzle, line in zip(puzzles, best.lines, strict=True):
            require(solves(puzzle, json.loads(line)["solution"]), f"Not solved: {puzzle.position}")
        self.peak_bytes = max(self.peak_bytes, best.peak_bytes)
        self.overrun = max(self.overrun, max(best.waits) / limit)
        return best

    def solve_known(self, rows: list[dict[str, str]], limit: int) -> Run:
        """Solves 5×5 positions whose optimum is published."""
        goal = self.goal("5x5")
        self.build_tables(goal)
        ours = self.solve([Puzzle(row["position"], goal) for row in rows], limit=limit)
        for row, line in zip(rows, ours.lines, strict=True):
            report, optimum = json.loads(line), int(row["moves"])
            is_sound = report["lower_bound"] <= optimum <= report["moves"]
            is_sound &= not report["optimal"] or report["moves"] == optimum
            require(is_sound, f"{line} contradicts the optimum of {row['position']}")
        return ours

    def build_tables(self, goal: str) -> Run:
        """Solves a 5×5 position that needs the tables, and is quickly proved with them."""
        puzzle = shuffled(goal, self.rng)
        while steps_from_home(puzzle) not in range(51, 56):
            puzzle = shuffled(goal, self.rng)
        return self.solve([puzzle], "--goal", goal, limit=60)

    def subset(self, rows: list[dict[str, str]], count: int) -> tuple[list[dict[str, str]], str]:
        """The rows that --positions names, or else the first `count`, and words for them."""
        first, last = map(int, (self.chosen or f"1-{count}").split("-"))
        require(1 <= first <= last <= len(rows), f"The positions run from 1 to {len(rows)}")
        return rows[first - 1 : last], f"{first} to {last} of {len(rows)}"

    def goal(self, size: str, *options: str) -> str:
        return self.run([self.binary, "goal", "--size", size, *options], []).lines[0]

    def draw(self, count: int, goals: list[str]) -> list[Puzzle]:
        return [shuffled(self.rng.choice(goals), self.rng) for _ in range(count)]

    def read(self, name: str) -> list[dict[str, str]]:
        csv.field_size_limit(sys.maxsize)
        with (self.data / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file, delimiter="\t"))

    def drop_tables(self) -> None:
        for file in self.cache.glob("quinze/*.table"):
            file.unlink()

    def table_bytes(self) -> int:
        return sum(file.stat().st_size for file in self.cache.glob("quinze/*.table"))

    def tables(self) -> Iterator[Row]:
        for size in ("8x2", "5x3", "4x4"):
            self.drop_tables()
            # Several, because an easy position is solved without tables.
            puzzles = self.draw(5, [self.goal(size)])
            first = self.solve(puzzles)
            again = self.solve(puzzles)
            disk = self.table_bytes()
            require(disk > 0, f"No tables were built for {size}")
            name = f"Tables for {times(size)}"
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
                disk <= 64 * MB,
            )
        self.drop_tables()
        first, disk = self.build_tables(self.goal("5x5")), self.table_bytes()
        yield (
            "Tables for 5×5",
            f"{disk / MB:.0f} MB on disk; {first.seconds:.1f} s for the build and one proof",
            "64 MB",
            0 < disk <= 64 * MB,
        )

    def korf(self) -> Iterator[Row]:
        rows, goal = self.read("korf100.tsv"), self.goal("4x4")
        puzzles = [Puzzle(row["position"], goal) for row in rows]
        all_runs = (self.run([self.slidy, "solve"], puzzles, cores=1) for _ in range(3))
        baseline = min(all_runs, key=lambda run: run.seconds)
        for puzzle, solution in zip(puzzles, baseline.lines, strict=True):
            require(solves(puzzle, solution), f"slidy-cli did not solve {puzzle.position}")
        for cores, name in ((1, "one core"), (2, "two cores")):
            ours = self.solve(puzzles, cores=cores, runs=3)
            require(ours.lengths() == [int(row["moves"]) for row in rows], "Lengths differ")
            ratio = baseline.seconds / ours.seconds
            yield (
                f"Korf’s 100, {name}",
                f"{ours.seconds:.2f} s, {ratio:.1f}× as fast as slidy-cli"
                f" ({baseline.seconds:.2f} s)",
                "20× (goal 40×)",
                ratio >= 20,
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
                f"100 random {times(size)}",
                f"{ours.proved()} proved optimal, {ours.seconds:.2f} s in all",
                "optimal in 10 s each",
                ours.proved() == 100,
            )

    def optima(self) -> Iterator[Row]:
        rows, which = self.subset(self.read("korf-felner50.tsv"), 50)
        ours = self.solve_known(rows, limit=5)
        optima = [int(row["moves"]) for row in rows]
        found = sum(length == best for length, best in zip(ours.lengths(), optima, strict=True))
        name, optimum = f"5×5, 5 s, Korf and Felner’s {which}", statistics.mean(optima)
        yield (
            f"{name}: optimum found",
            f"{found}, {ours.proved()} of them proved; {statistics.mean(ours.lengths()):.2f} moves"
            f" against {optimum:.2f}",
            "30 of 50 (goal 49)",
            found * 50 >= 30 * len(rows),
        )
        bound = statistics.mean(ours.bounds())
        measured = f"{bound:.2f} against {optimum:.2f}"
        yield f"{name}: mean lower bound", measured, "88 (goal 94)", bound >= 88

    def proofs(self) -> Iterator[Row]:
        by_nodes = sorted(self.read("korf-felner50.tsv"), key=lambda row: int(row["nodes"]))
        rows, which = self.subset(by_nodes, 16)
        ours = self.solve_known(rows, limit=60)
        yield (
            f"5×5, 60 s, Korf and Felner’s {which} by nodes: optimum proved",
            f"{ours.proved()}, in {', '.join(f'{wait:.0f}' for wait in ours.waits)} s",
            "4 of 50 (goal 15)",
            ours.proved() >= 4,
        )

    def deepcubea(self, size: str, target: float, goal: float) -> Iterator[Row]:
        of_size = [row for row in self.read("deepcubea.tsv") if row["size"] == size]
        rows, which = self.subset(of_size, 20)
        puzzles = [Puzzle(row["position"], self.goal(size)) for row in rows]
        ours = statistics.mean(self.solve(puzzles, limit=5).lengths())
        theirs = statistics.mean(int(row["moves"]) for row in rows)
        seconds = statistics.mean(float(row["seconds"]) for row in rows)
        yield (
            f"{times(size)}, 5 s, DeepCubeA’s {which}",
            f"{ours / theirs:.3f}: {ours:.1f} moves against {theirs:.1f} in {seconds:.0f} s",
            f"{target} (goal {goal})",
            ours / theirs <= target,
        )

    def game_types(self) -> Iterator[Row]:
        """No results are published for other goals, so the classic one is the baseline."""
        for size in ("6x6", "7x7"):
            ratios = {}
            for game_type in ("classic", "snake", "spiral"):
                puzzles = self.draw(10, [self.goal(size, "--type", game_type)])
                moves = sum(self.solve(puzzles, "--type", game_type, limit=1).lengths())
                ratios[game_type] = moves / sum(map(steps_from_home, puzzles))
            yield (
                f"10 random {times(size)} of each type, 1 s: moves for each step from home",
                ", ".join(f"{name} {ratio:.2f}" for name, ratio in ratios.items()),
                "1.05× classic",
                max(ratios.values()) <= 1.05 * ratios["classic"],
            )

    def large_boards(self) -> Iterator[Row]:
        seconds = self.solve(self.draw(1, [self.goal("20x20")]), "--quick", runs=3).seconds
        yield "`--quick`, 20×20", f"{seconds * 1000:.0f} ms", "100 ms", seconds < 0.1

        replays = {row["size"]: row for row in self.read("replays.tsv")}
        for size, target, goal in (("10x10", 1080, 950), ("20x20", 9900, 8500)):
            puzzle = Puzzle(replays[size]["position"], self.goal(size))
            [moves] = self.solve([puzzle], limit=5).lengths()
            yield (
                f"The {times(size)} record’s position, 5 s",
                f"{moves:,} moves against the record’s {int(replays[size]['moves']):,}",
                f"{target:,} (goal {goal:,})",
                moves <= target,
            )

    def stages(self) -> Iterator[Row]:
        """The times include the start of the process and all building of tables."""
        for size, stage, tiles, count, target in (
            ("4x4", "row", "1,2,3,4", 50, 0.05),
            ("4x4", "column", "1,5,9,13", 50, 0.05),
            ("4x4", "row and column", "1,2,3,4,5,9,13", 50, 1),
            ("5x5", "row", "1,2,3,4,5", 50, 0.05),
            ("5x5", "column", "1,6,11,16,21", 50, 0.05),
            ("5x5", "row and column", "1,2,3,4,5,6,11,16,21", 2, 10),
        ):
            puzzles = self.draw(count, [self.goal(size)])
            puzzles = [replace(puzzle, tiles=tuple(tiles.split(","))) for puzzle in puzzles]
            ours = self.solve(puzzles, "--tiles", tiles)
            proved, seconds = ours.proved(), ours.waits
            yield (
                f"{count} random {times(size)}, first {stage}",
                f"{proved} proved; mean {statistics.mean(seconds) * 1000:,.0f} ms,"
                f" slowest {max(seconds) * 1000:,.0f} ms",
                f"optimal in {target * 1000:,.0f} ms",
                proved == count and statistics.mean(seconds) <= target,
            )

    def limits(self) -> Iterator[Row]:
        peak, name = self.peak_bytes, "Of all the above"
        yield f"{name}: the largest process", f"{peak / MB:.0f} MB", "200 MB", peak <= 200 * MB
        measured = f"{self.overrun:.3f} of its time limit"
        yield f"{name}: the latest answer", measured, "1.1", self.overrun <= 1.1


PARTS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "tables": Bench.tables,
    "korf": Bench.korf,
    "goals": Bench.other_goals,
    "thin": Bench.thin_boards,
    "optima": Bench.optima,
    "proofs": Bench.proofs,
    "6x6": lambda bench: bench.deepcubea("6x6", 1.01, 0.98),
    "7x7": lambda bench: bench.deepcubea("7x7", 1.06, 0.99),
    "types": Bench.game_types,
    "large": Bench.large_boards,
    "stages": Bench.stages,
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures the solver against its targets.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--positions", default="", metavar="FIRST-LAST", help="counted from 1")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the tables between runs")
    parser.add_argument("--slidy", default="slidy", help="the program of slidy-cli 0.4.0")
    arguments = parser.parse_args()
    parts = arguments.parts or list(PARTS)
    require(set(parts) <= PARTS.keys(), f"The parts are {', '.join(PARTS)}")
    is_range = re.fullmatch(r"(\d+-\d+)?", arguments.positions) is not None
    require(is_range, "Write the positions like 1-20")
    binary = os.environ.get("QUINZE_BINARY", "target/release/quinze")
    data = os.environ.get("QUINZE_REFERENCE_DATA", "")
    require(Path(data, "korf100.tsv").is_file(), "QUINZE_REFERENCE_DATA must hold korf100.tsv")
    for program in [binary] + [arguments.slidy] * ("korf" in parts):
        require(shutil.which(program) is not None, f"Cannot find the program {program}")
    require(len(os.sched_getaffinity(0)) >= 2, "The benchmark needs two cores")

    print("| solver | measured | target | met |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        cache = (arguments.cache or Path(folder)).resolve()
        bench = Bench(binary, arguments.slidy, Path(data), cache, arguments.positions)
        for part in [*(PARTS[name] for name in parts), Bench.limits]:
            for name, measured, target, met in part(bench):
                print(f"| {name} | {measured} | {target} | {'yes' if met else 'no'} |", flush=True)


if __name__ == "__main__":
    main()
