#!/usr/bin/python3
"""The window's start-up, memory, work for a move and a new game, idleness, and 10,000 games.

Programs run under Xvfb, taking turns. The first frame is when the middle of the screen changes.
Memory is the private part of the resident set. Over many games it is the anonymous part, which
does not change when another program shares a library. Wake-ups are the context switches of all
threads.
"""

import json
import re
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/window"))
from driver import App, X11Desktop, processes, wait_for  # noqa: E402
from driver.app import default_command  # noqa: E402
from histories import import_text, many_records  # noqa: E402

QUINZE = Path(default_command()[0])
EXAMPLES = QUINZE.parent / "examples"
LAUNCHES = 11
GAMES = 10_000


def megabytes(pid: int, kind: str = "Private_(?:Clean|Dirty)") -> float:
    rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
    return sum(map(int, re.findall(rf"{kind}: +(\d+)", rollup))) * 1024 / 1e6


def wake_ups(pid: int) -> int:
    statuses = (task.read_text() for task in Path(f"/proc/{pid}/task").glob("*/status"))
    return sum(int(count) for text in statuses for count in re.findall(r"switches:\s+(\d+)", text))


def launch_once(app: App, program: Path, renderer: str) -> tuple[float, float]:
    """The seconds to the first frame, and the memory once the program rests."""
    desktop = app.desktop
    middle = desktop.size[0] // 2, desktop.size[1] // 2
    wait_for(lambda: desktop.is_blank_at(middle), "the last window to go")
    began = time.monotonic()
    environment = app.environment | {"GSK_RENDERER": renderer}
    process = processes.start([program], desktop.log, env=environment)
    try:
        while desktop.is_blank_at(middle):
            assert process.poll() is None, f"{program} ended"
            time.sleep(0.001)
        seconds = time.monotonic() - began
        # Long enough for a program to come to rest.
        time.sleep(1.5)
        return seconds, megabytes(process.pid)
    finally:
        processes.stop(process)


def start_up(desktop: X11Desktop) -> None:
    print("| renderer | program | first frame | to empty | private memory | over empty |")
    print("|---|---|---|---|---|---|")
    with App(desktop) as new, App(desktop) as veteran:
        import_text(veteran, many_records(100_000))
        programs = {
            "empty libadwaita window": (new, EXAMPLES / "empty_window"),
            "Quinze": (new, QUINZE),
            "Quinze with 100,000 solves": (veteran, QUINZE),
        }
        # They use GTK 3, which has no choice of renderer.
        peers = {
            peer: (new, Path(found))
            for peer in ("gnome-taquin", "sgt-fifteen")
            if (found := shutil.which(peer) or shutil.which(peer, path="/usr/games"))
        }
        compare_launches(programs | peers, "gl")
        compare_launches(programs, "cairo")


def compare_launches(programs: dict[str, tuple[App, Path]], renderer: str) -> None:
    """The first program is the baseline."""
    rounds = [
        [launch_once(app, program, renderer) for app, program in programs.values()]
        for _ in range(LAUNCHES + 1)
    ]
    # The first round fills the caches.
    medians = [
        [statistics.median(figures) for figures in zip(*runs, strict=True)]
        for runs in zip(*rounds[1:], strict=True)
    ]
    for name, (seconds, memory) in zip(programs, medians, strict=True):
        print(
            f"| {renderer} | {name} | {seconds * 1000:.0f} ms | {seconds / medians[0][0]:.2f}× "
            f"| {memory:.1f} MB | {memory - medians[0][1]:+.1f} MB |"
        )


def figures_of(
    desktop: X11Desktop, program: str, settings: dict[str, str | int | bool]
) -> list[int]:
    """Runs an example in a wide window, with the panel of a new session open."""
    with App(desktop) as player:
        player.settings.update({"window-width": 1380, "window-height": 1000, "show-session": True})
        player.settings.update(settings)
        run = subprocess.run([EXAMPLES / program], env=player.environment, capture_output=True)
    assert run.returncode == 0 and run.stdout, run.stderr
    return [int(line) for line in run.stdout.split()]


def move_cost(desktop: X11Desktop) -> None:
    print("\n| one move | median | 99th percentile |\n|---|---|---|")
    looks = {
        "grids colours": {"multi-color": "grids"},
        "picture": {"picture": "harbor"},
        "vectors": {"display": "vectors"},
        "fading": {"display": "fading"},
    }
    for side in (4, 20, 50):
        for name, look in looks.items():
            micros = figures_of(desktop, "move_cost", {"width": side, "height": side, **look})
            costs = [figure / 1000 for figure in micros]
            median, slow = statistics.median(costs), statistics.quantiles(costs, n=100)[98]
            print(f"| {side}×{side}, {name} | {median:.2f} ms | {slow:.2f} ms |")


def new_game_cost(desktop: X11Desktop) -> None:
    print("\n| a new 50×50, until it is painted | median | slowest |\n|---|---|---|")
    runs = [figures_of(desktop, "new_game_cost", {"multi-color": "grids"}) for _ in range(5)]
    for name, times in zip(("after a 4×4", "after a 50×50"), zip(*runs, strict=True), strict=True):
        print(f"| {name} | {statistics.median(times)} ms | {max(times)} ms |")


def idleness(desktop: X11Desktop) -> None:
    print("\n| in 5 s | frames | wake-ups |\n|---|---|---|")
    with App(desktop) as app:
        app.launch("play", "--position", "1 2 3/4 5 6/0 7 8")
        assert app.process
        for state, keys in {"ready": [], "paused": ["Left", "p"], "solved": ["p", "Left"]}.items():
            app.press(*keys)
            # GTK and GLib have timers of their own for a few seconds after input.
            time.sleep(16)
            before = wake_ups(app.process.pid)
            time.sleep(5)
            # Apart from the frames, since finding the window for those wakes the app.
            woken = wake_ups(app.process.pid) - before
            print(f"| {state} | {app.frames_during(5)} | {woken} |")


def many_games(desktop: X11Desktop) -> None:
    print("\n| games solved | anonymous memory |\n|---|---|")
    # Three turns of the gap solve any 2×2, and what is pressed after that does nothing.
    game = ["Left", "Up", "Right", "Down"] * 4 + ["space"]
    with App(desktop) as app:
        app.launch("play", "--size", "2x2")
        assert app.process
        for played in range(10, GAMES + 1, 10):
            app.press(*game * 10)
            app.settle()
            if played == 1000 or played % 2500 == 0:
                print(f"| {played:,} | {megabytes(app.process.pid, 'Anonymous'):.1f} MB |")
        app.quit()
        assert json.loads(app.run("stats", "--size", "2x2", "--json").stdout)["count"] == GAMES


def main() -> None:
    benchmarks = (start_up, move_cost, new_game_cost, idleness, many_games)
    parts = {part.__name__: part for part in benchmarks}
    with X11Desktop() as desktop:
        for name in sys.argv[1:] or parts:
            parts[name](desktop)


if __name__ == "__main__":
    main()
