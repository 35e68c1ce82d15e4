"""How a 50-megapixel JPEG becomes playable: the wait, the main loop's longest stall, and memory.

    cargo build --release && QUINZE_BINARY=target/release/quinze /usr/bin/python3 benches/picture.py

The window runs under Xvfb. A stall is the longest wait for an answer to an accessibility query,
which the main loop gives; queries follow each other 2 ms apart. Work is the most CPU time that the
main thread spent in one such wait, which a busy machine does not inflate. A numbered game in the
same window is the baseline. Memory is the resident set, a second after the game has started.
The last table is the main thread's CPU time for a move on a 20×20 board, drawing included.
"""

import subprocess
import sys
import time
from pathlib import Path

from PIL import Image  # type: ignore[import-not-found, unused-ignore]

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/window"))
from driver import App, X11Desktop, goal, unsolve  # noqa: E402

SIZE = (8660, 5774)
ROUNDS = 3
MOVES = "RDLU" * 75


def write_photo(path: Path, seed: int) -> None:
    """Noise over detail makes it as heavy as a camera's file."""
    detail = Image.effect_mandelbrot((1500, 1000), (-2, -1, 1 + seed / 10, 1), 60).resize(SIZE)
    grain = Image.effect_noise((1732, 1155), 14)
    noise = Image.new("L", SIZE)
    for index in range(25):
        noise.paste(grain, (index % 5 * grain.width, index // 5 * grain.height))
    ramp = Image.linear_gradient("L").resize(SIZE)
    Image.merge("RGB", (detail, noise, ramp)).save(path, quality=92)


def process_file(app: App, name: str) -> str:
    assert app.process
    return Path(f"/proc/{app.process.pid}/{name}").read_text()


def megabytes(app: App, field: str) -> float:
    status = process_file(app, "status")
    return int(status.split(f"{field}:")[1].split()[0]) * 1024 / 1e6


def cpu_seconds(app: App) -> float:
    """Of the main thread."""
    return int(process_file(app, "schedstat").split()[0]) / 1e9


def start_game(app: App, *arguments: str) -> tuple[float, float, float]:
    """The seconds until the game starts, and the longest stall and work until a second after."""
    before, began = app.settings["picture"], time.monotonic()
    launch = subprocess.Popen([*app.command, "play", *arguments], env=app.environment)
    started, stall, work = 0.0, 0.0, 0.0
    while not started or time.monotonic() < started + 1:
        asked, cpu = time.monotonic(), cpu_seconds(app)
        assert app.root and app.root.role and asked < began + 120
        stall = max(stall, time.monotonic() - asked)
        work = max(work, cpu_seconds(app) - cpu)
        if not started and launch.poll() == 0:
            waiting = "--picture" in arguments and app.settings["picture"] == before
            started = 0.0 if waiting else time.monotonic()
        time.sleep(0.002)
    return started - began, stall, work


def move_cost(app: App, picture: str) -> float:
    position = unsolve(goal(20, 20), "LULULU")
    app.launch("play", "--position", position, settings={"picture": picture}, size=(900, 1000))
    app.wait_until_idle(1)
    before = cpu_seconds(app)
    app.board.play(MOVES, rate=30)
    app.settle()
    time.sleep(0.3)
    return (cpu_seconds(app) - before) / len(MOVES)


def main() -> None:
    with X11Desktop() as desktop:
        with App(desktop) as app:
            app.launch(size=(900, 1000))
            print("| game | playable after | stall | work | memory | over numbers | peak |")
            print("|---|---|---|---|---|---|---|")
            numbered = 0.0
            for index in range(ROUNDS + 1):
                path = app.home / f"{index}.jpg"
                if index:
                    write_photo(path, index)
                arguments = ["--picture", str(path)] if index else ["--size", "4x4"]
                wait, stall, work = start_game(app, *arguments)
                memory = megabytes(app, "VmRSS")
                numbered = numbered or memory
                name = f"JPEG {index}, {path.stat().st_size / 1e6:.0f} MB" if index else "numbers"
                print(
                    f"| {name} | {wait:.2f} s | {stall * 1000:.0f} ms | {work * 1000:.0f} ms "
                    f"| {memory:.0f} MB | {memory - numbered:+.0f} MB "
                    f"| {megabytes(app, 'VmHWM'):.0f} MB |"
                )
        print("\n| 20×20 | CPU for a move | to numbers |\n|---|---|---|")
        baseline = 0.0
        for picture in ("", "harbor"):
            with App(desktop) as app:
                cost = move_cost(app, picture)
            baseline = baseline or cost
            print(f"| {picture or 'numbers'} | {cost * 1000:.1f} ms | {cost / baseline:.2f} |")


if __name__ == "__main__":
    main()
