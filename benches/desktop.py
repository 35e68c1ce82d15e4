#!/usr/bin/python3
"""Start-up, memory and the processor's share during a game, beside gnome-taquin.

Both programs run under Xvfb on a machine without a GPU, as they start by default, and take turns.
The first frame is when the middle of the screen changes. Memory is the private part of the
resident set, once the program rests. The processor's share is that of one core over ten seconds of
four moves a second by key, and then of ten without, in which only Quinze has a clock running.
All figures are medians.
"""

import argparse
import os
import shutil
import statistics
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from PIL import ImageChops  # type: ignore[import-not-found, unused-ignore]

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/window"))
from window import QUINZE, launch_once  # noqa: E402

from driver import App, X11Desktop, processes, wait_for  # noqa: E402

GAME_SECONDS = 10
# The keys for two moves, there and back. In gnome-taquin, arrows pick a tile and Space moves it.
QUINZE_MOVES = (["Left"], ["Right"])
TAQUIN_MOVES = (["Right", "space"], ["Left", "space"])
# A move changes more pixels than this, and a clock or a cursor fewer.
TILE_PIXELS = 4000


def processor_time(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def share(app: App, pid: int, moves: Sequence[list[str]]) -> float:
    began, used = time.monotonic(), processor_time(pid)
    for turn in range(GAME_SECONDS * 4):
        app.press(*moves[turn % len(moves)])
        time.sleep(0.25)
    return (processor_time(pid) - used) / (time.monotonic() - began) * 100


def moves_a_tile(app: App, keys: list[str]) -> bool:
    before = app.desktop.screenshot()
    app.press(*keys)
    time.sleep(1)
    changes = ImageChops.difference(before, app.desktop.screenshot()).convert("L")
    return sum(changes.histogram()[1:]) > TILE_PIXELS


def game(app: App, program: Path, renderer: str) -> tuple[float, float]:
    """The percentages of a core while moving and while thinking."""
    desktop = app.desktop
    middle = desktop.size[0] // 2, desktop.size[1] // 2
    wait_for(lambda: desktop.is_blank_at(middle), "the last window to go")
    environment = app.environment | {"GSK_RENDERER": renderer}
    process = processes.start([program], desktop.log, env=environment)
    try:
        wait_for(lambda: not desktop.is_blank_at(middle), "the window")
        time.sleep(2)
        moves = QUINZE_MOVES if program == QUINZE else TAQUIN_MOVES
        shares = share(app, process.pid, moves), share(app, process.pid, [[]])
        assert all(moves_a_tile(app, keys) for keys in moves), f"{program} does not play"
        return shares
    finally:
        processes.stop(process)
        shutil.rmtree(app.data_dir, ignore_errors=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--launches", type=int, default=15)
    parser.add_argument("--games", type=int, default=3)
    options = parser.parse_args()
    taquin = shutil.which("gnome-taquin") or shutil.which("gnome-taquin", path="/usr/games")
    if not taquin:
        sys.exit("gnome-taquin is the baseline; install it first.")
    programs = {
        "gnome-taquin": (Path(taquin), ""),
        "Quinze": (QUINZE, ""),
        "Quinze with GSK_RENDERER=gl": (QUINZE, "gl"),
    }
    with X11Desktop() as desktop, App(desktop) as app:
        # The first round fills the caches.
        launches = [
            [launch_once(app, *program) for program in programs.values()]
            for _ in range(options.launches + 1)
        ][1:]
        games = [[game(app, *each) for each in programs.values()] for _ in range(options.games)]
    rows = [
        [
            statistics.median(run[index][at] for run in runs)
            for runs in (launches, games)
            for at in (0, 1)
        ]
        for index in range(len(programs))
    ]
    print("| program | first frame | private memory | processor, moving | processor, thinking |")
    print("|---|---|---|---|---|")
    for name, (seconds, memory, moving, thinking) in zip(programs, rows, strict=True):
        print(
            f"| {name} | {seconds * 1000:.0f} ms, {seconds / rows[0][0]:.2f}× "
            f"| {memory:.1f} MB, {memory / rows[0][1]:.2f}× | {moving:.1f} % | {thinking:.1f} % |"
        )


if __name__ == "__main__":
    main()
