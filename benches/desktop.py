#!/usr/bin/python3
"""Start-up, memory and the processor's share during a game, beside gnome-taquin.

Both programs run under Xvfb on a machine without a GPU, as they start by default, and take turns.
The first frame is when the middle of the screen changes. Memory is the private part of the
resident set, once the program rests. The processor's share is that of one core over ten seconds of
four arrow keys a second, and then of ten without a key, in which only Quinze has a clock running.
All figures are medians.
"""

import argparse
import shutil
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/window"))
from window import QUINZE, launch_once  # noqa: E402

from driver import App, X11Desktop, processes, wait_for  # noqa: E402

GAME_SECONDS = 10
# The gap goes round a square, so that every key moves a tile from the second round on.
ROUND = ("Left", "Up", "Right", "Down")


def processor_time(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def share(app: App, pid: int, keys: tuple[str, ...]) -> float:
    began, used = time.monotonic(), processor_time(pid)
    for _ in range(GAME_SECONDS):
        for key in keys:
            app.press(key)
            time.sleep(1 / len(keys))
        time.sleep(0 if keys else 1)
    return (processor_time(pid) - used) / (time.monotonic() - began) * 100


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
        screen = (0, 0, *desktop.size)
        before = desktop.screenshot(screen)
        moving = share(app, process.pid, ROUND)
        assert desktop.screenshot(screen) != before, f"{program} made no move"
        return moving, share(app, process.pid, ())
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
