"""What one step of scrubbing a 20×20 replay costs, against the 16.7 ms of a frame.

    cargo build --release && QUINZE_BINARY=target/release/quinze /usr/bin/python3 benches/replay.py

The window runs under Xvfb, drawn in software. A step's cost is the processor time that the main
thread takes from the input until it sleeps again: the new position, the cells' accessible names,
layout and drawing. Animation is off, so that a step is one frame. A move on the game's own 20×20
board is the baseline. The replay is the record solve if QUINZE_REFERENCE_DATA is set, and else
the layer-by-layer solution of a shuffle.
"""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/window"))
from driver import App, X11Desktop, goal, unsolve  # noqa: E402

STEPS = 60


def replay_text(app: App) -> str:
    if folder := os.environ.get("QUINZE_REFERENCE_DATA"):
        rows = Path(folder, "replays.tsv").read_text().splitlines()
        return next(row for row in rows if row.startswith("20x20")).split("\t")[-1]
    position = app.run("scramble", "--size", "20x20", "--seed", "1").stdout
    return str(position + app.run("solve", "--quick", input=position).stdout)


def resting_milliseconds(app: App) -> float:
    """The main thread's processor time, once that has stopped growing."""
    assert app.process
    readings: list[int] = []
    while len(readings) < 3 or readings[-3] != readings[-1]:
        time.sleep(0.04)
        readings.append(int(Path(f"/proc/{app.process.pid}/schedstat").read_text().split()[0]))
    return readings[-1] / 1e6


def costs(app: App, step: Callable[[int], None]) -> list[float]:
    readings = [resting_milliseconds(app)]
    for index in range(STEPS):
        step(index)
        readings.append(resting_milliseconds(app))
    return [after - before for before, after in zip(readings, readings[1:], strict=False)]


def measure(app: App) -> dict[str, list[float]]:
    position = unsolve(goal(20, 20), "R5D5L5U5")
    settings = {"animation": "off", "show-time": "off"}
    app.launch("play", "--position", position, "--mode", "fewest-moves", settings=settings)
    app.resize(920, 660)
    results = {"a move in the game": costs(app, lambda i: app.press(("Right", "Left")[i % 2]))}

    clipboard = ["xclip", "-selection", "clipboard"]
    text = replay_text(app).encode()
    subprocess.run(
        clipboard, input=text, env=app.environment, stderr=subprocess.DEVNULL, check=True
    )
    app.settle()
    app.press("ctrl+v")
    slider = app.find("Moves", "slider")
    app.press("Home")
    app.wait_until_gone("Searching…")
    results["one move of the replay"] = costs(app, lambda _: app.press("Right"))
    assert slider.value == STEPS

    left, top, width, height = slider.rect
    mouse, middle = app.desktop.mouse, top + height / 2
    mouse.press((left + 14, middle))
    dragged = costs(app, lambda i: mouse.move((left + 14 + (width - 28) * (i + 1) / STEPS, middle)))
    mouse.release()
    assert slider.value > 10_000
    return results | {"dragging the slider by 1/60": dragged}


def main() -> None:
    with X11Desktop() as desktop, App(desktop) as app:
        results = measure(app)
    baseline = statistics.median(results["a move in the game"])
    print("| step | median, ms | 95th percentile, ms | median against a game move |")
    print("|---|---:|---:|---:|")
    for name, times in results.items():
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"| {name} | {median:.1f} | {slow:.1f} | {median / baseline:.2f} |")


if __name__ == "__main__":
    main()
