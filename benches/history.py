#!/usr/bin/python3
"""Measures the history against its targets, and prints a Markdown table.

QUINZE_BINARY names a release build (by default target/release/quinze). The solves are seeded, and
all in one category, which is the worst case for both pages.

Import is the wall time of `quinze import` into an empty history, automatic backup included. Its
baseline is the `sqlite3` shell loading the same CSV and building the one index that a ranking by
time needs. They take turns, and the best run of each counts.

The large history has 1,000,000 solves of 20 recorded moves each. It goes out as a backup, comes
back into an empty history from that and from a copy of its database, and must then give the same
backup again. Memory is each command's peak resident size. "One more row" is the best of seven
imports of one new row, into that history and one of 100,000 in turns, after the day's automatic
backup has been made.

The slidysim history has 100,000 solves of 80 moves, each with its time. Its import runs on a
terminal, where it must show its progress.

The window runs under Xvfb with software rendering and AT-SPI, and without animations. A page is
ready at the last frame that changes what it shows, counted from a key press or click in a window
at rest. Start-up ends at the first frame, and
takes turns with an empty history's. Both are medians. "Longest stall" is the slowest answer to
AT-SPI while the window imports. A missed target shows in the table and does not fail the script.
"""

import argparse
import contextlib
import datetime
import filecmp
import json
import math
import os
import pty
import random
import re
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent
sys.path.insert(0, str(CHECKOUT / "tests/window"))
os.environ.setdefault("QUINZE_BINARY", str(CHECKOUT / "target/release/quinze"))

from driver import App, X11Desktop, processes  # noqa: E402
from histories import BUTTON, HEADER, answer, labelled, pick_file  # noqa: E402

Z_PIXMAP = 2
MANY, MOST = 100_000, 1_000_000
REPEATS = 9
TABLE = "Personal bests"
# What is measured, the result, the target, and whether it is met.
Row = tuple[str, str, str, bool]
# Seconds on the clock, and of the app's processor time.
Cost = tuple[float, float]


def write_solves(path: Path, count: int) -> Path:
    chance, first = random.Random(15), datetime.date(2020, 1, 1)
    with path.open("w") as file:
        file.write(HEADER)
        for index in range(count):
            seconds = chance.lognormvariate(3.2 - index / count, 0.25)
            day = first + datetime.timedelta(index * 1500 // count)
            file.write(f"classic;0;4;4;{seconds:.3f};{chance.randrange(60, 180)};{day}\n")
    return path


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def import_time(app: App, csv: Path) -> float:
    shutil.rmtree(app.data_dir, ignore_errors=True)
    return timed(lambda: app.run("import", csv, timeout=600).check_returncode())


def shell_time(csv: Path) -> float:
    database = csv.with_suffix(".db")
    database.unlink(missing_ok=True)
    script = [
        "CREATE TABLE s (type TEXT, hard INT, w INT, h INT, time REAL, moves INT, date TEXT)",
        ".separator ;",
        f".import --skip 1 '{csv}' s",
        "CREATE INDEX by_time ON s (type, hard, w, h, time, moves, date)",
    ]
    return timed(lambda: subprocess.run(["sqlite3", database, *script], check=True))


def imports(app: App, many: Path, most: Path | None) -> Iterator[Row]:
    """Leaves the history with `many`."""
    largest = import_time(app, most) if most else None
    runs = [(shell_time(many), import_time(app, many)) for _ in range(3)]
    shell, ours = (min(times) for times in zip(*runs, strict=True))
    result = f"{ours:.2f} s, {ours / shell:.2f}× the shell's"
    yield "import 100,000 solves", result, "3×", ours <= 3 * shell
    if largest:
        limit = MOST * math.log(MOST) / (MANY * math.log(MANY))
        result = f"{largest:.1f} s, {largest / ours:.1f}× the time of 100,000"
        yield "import 1,000,000 solves", result, f"{limit:.0f}× (n log n)", largest <= limit * ours


def write_backup(path: Path, count: int) -> Path:
    chance, first = random.Random(15), datetime.date(2020, 1, 1)
    puzzle = {
        "position": "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0",
        "solution": "RDLU" * 5,
        "move_times_ms": list(range(0, 5000, 250)),
    }
    board = '"type":"classic","mode":"easy","width":4,"height":4'
    puzzles = json.dumps([puzzle], separators=(",", ":"))
    with path.open("w") as file:
        file.write('{"format":"quinze-backup","version":3,\n"sessions":[\n],\n"solves":[')
        for index in range(count):
            time_ms = 5000 + int(chance.lognormvariate(9.5, 0.3))
            day = first + datetime.timedelta(index * 1500 // count)
            file.write(
                f'{"," if index else ""}\n{{"id":"{chance.getrandbits(64):016x}",'
                f'"turn":{index},{board},'
                f'"time_ms":{time_ms},"moves":20,"date":"{day}","puzzles":{puzzles}}}'
            )
        file.write("\n]}\n")
    return path


def command(home: Path, *arguments: str | Path, stderr: int | None = None) -> tuple[float, float]:
    """Runs a command on the history in `home`, and gives its seconds and its peak megabytes."""
    environment = {**os.environ, "XDG_DATA_HOME": str(home)}
    start = time.perf_counter()
    process = subprocess.Popen(
        [os.environ["QUINZE_BINARY"], *arguments],
        env=environment,
        stdout=subprocess.DEVNULL,
        stderr=stderr,
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{arguments} failed"
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def memory_row(name: str, cost: tuple[float, float]) -> Row:
    seconds, megabytes = cost
    return name, f"{megabytes:.0f} MB, {seconds:.0f} s", "300 MB", megabytes <= 300


def one_more_row(folder: Path) -> Row:
    row, times = folder / "row.csv", []
    for turn in range(8):
        row.write_text(f"{HEADER}classic;0;4;4;18.{turn}00;50;2024-03-01\n")
        times.append([command(folder / name, "import", row)[0] for name in ("many", "most")])
    many, most = (min(each) * 1000 for each in zip(*times[1:], strict=True))
    result = f"{most:.0f} ms, {most / many:.2f}× the time into 100,000"
    return "one more row into 1,000,000", result, "2×", most <= 2 * many


def large_history() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        most, copy = folder / "most", folder / "copy"
        backup, again = folder / "backup.json", folder / "again.json"
        command(folder / "many", "import", write_backup(backup, MANY))
        cost = command(most, "import", write_backup(backup, MOST))
        yield memory_row("import a backup of 1,000,000", cost)
        yield memory_row("export it", command(most, "export", "backup", "--output", again))
        assert filecmp.cmp(backup, again, shallow=False), "the backup did not come back whole"

        cost = command(copy, "import", most / "quinze/history.db")
        yield memory_row("import its database", cost)
        command(copy, "export", "backup", "--output", again)
        assert filecmp.cmp(backup, again, shallow=False), "the database did not come back whole"
        yield one_more_row(folder)


def write_slidysim(path: Path, count: int) -> Path:
    """Each solve undoes its own first 40 moves."""
    solution = "RDLU" * 10 + "DRUL" * 10
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.executescript((CHECKOUT / "src/store/tests/fixtures/slidysim.sql").read_text())
        db.executescript(f"""
            DELETE FROM solves; DELETE FROM single_solves; DELETE FROM move_times;
            WITH n (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n LIMIT {count * 80})
                INSERT INTO move_times SELECT id, (id - 1) % 80 * 50 FROM n;
            INSERT INTO single_solves
                SELECT id, 4000 + id * 7919 % 5000, 80000, '1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0',
                    '{solution}', id * 80 - 79, id * 80
                FROM move_times WHERE id <= {count};
            INSERT INTO solves (
                single_start_id, single_end_id, width, height, time, moves, solve_type, completed,
                timestamp
            ) SELECT id, id, 4, 4, time, moves, 'Standard', 1, 1600000000000 + id * 600000
                FROM single_solves;
        """)
    return path


def read_terminal(terminal: int) -> str:
    shown = b""
    # Reading fails once the other end is closed.
    with contextlib.suppress(OSError):
        while chunk := os.read(terminal, 4096):
            shown += chunk
    return shown.decode()


def slidysim_history() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor() as pool:
        home = Path(name)
        solves = write_slidysim(home / "solves.db", MANY)
        terminal, stderr = pty.openpty()
        shown = pool.submit(read_terminal, terminal)
        with open(stderr):
            cost = command(home, "import", solves, stderr=stderr)
        yield memory_row("import 100,000 from slidysim", cost)
        steps = len(set(re.findall(r"\r[^\r]*%", shown.result())))
        yield "its progress", f"{steps} different readings", "more than 1", steps > 1
        with contextlib.closing(sqlite3.connect(home / "quinze/history.db")) as db:
            assert db.execute("SELECT count(*) FROM recordings").fetchone() == (MANY,)
        yield memory_row("import it again", command(home, "import", solves))


def start_up(app: App) -> float:
    def is_painted() -> bool:
        return any(pixels(app, app.desktop.size[0] // 2, app.desktop.size[1] // 2, 1, 1)[:3])

    app.wait_for(lambda: not is_painted(), "an empty screen")
    start = time.perf_counter()
    app.process = process = processes.start(app.command, app.desktop.log, env=app.environment)
    while not is_painted():
        assert process.poll() is None, "the app ended"
        time.sleep(0.002)
    elapsed = time.perf_counter() - start
    app.kill()
    return elapsed


def pixels(app: App, x: int, y: int, width: int, height: int) -> bytes:
    root = app.desktop.connection.screen().root
    return bytes(root.get_image(x, y, width, height, Z_PIXMAP, 0xFFFFFF).data)


def processor_time(app: App) -> float:
    assert app.process
    threads = Path(f"/proc/{app.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def is_resting(app: App) -> bool:
    used = processor_time(app)
    time.sleep(0.4)
    return processor_time(app) - used < 0.001


def until_ready(app: App, action: Callable[[], object]) -> Cost:
    """Watches a band across the page, clear of the scroll bar, until the app is at rest again."""
    app.wait_for(lambda: is_resting(app), "the app to rest")
    left, top, width, _ = map(int, app.windows[0].rect)
    band = left + 20, top + 300, width - 60, 120
    seen = pixels(app, *band)
    used = processor_time(app)
    frames = 0
    ready: Cost | None = None

    with app.desktop.counting_frames(app) as count:
        start = time.perf_counter()
        action()
        # A page that is still loading draws nothing, so only the processor tells that it is done.
        is_working = True
        while is_working:
            used_before = processor_time(app)
            end = time.perf_counter() + 0.4
            while time.perf_counter() < end:
                time.sleep(0.001)
                if count() == frames:
                    continue
                frames = count()
                elapsed = time.perf_counter() - start
                if (shown := pixels(app, *band)) != seen:
                    seen = shown
                    ready = elapsed, processor_time(app) - used
            is_working = processor_time(app) - used_before >= 0.001
    assert ready, "the page did not change"
    return ready


def page_times(app: App, solve: Path) -> dict[str, Cost]:
    def launch(picture: str = "") -> None:
        app.launch(size=(1000, 800), settings={"picture": picture}).wait_until_idle()

    def key(chord: str) -> Cost:
        return until_ready(app, lambda: app.press(chord))

    # By the mouse, because a button that is activated otherwise first looks pressed for 250 ms.
    def click(name: str, role: str | re.Pattern[str]) -> Cost:
        point = app.find_all(labelled(name), role)[-1].resting_rect().center
        return until_ready(app, lambda: app.desktop.mouse.click(point))

    times = {}
    for page, chord in {TABLE: "alt+2", "Statistics": "alt+3"}.items():
        launch()
        times[f"{page}, first visit"] = key(chord)
        key("alt+1")
        app.run("import", solve).check_returncode()
        times[f"{page}, visit after a new solve"] = key(chord)
        if page == TABLE:
            times["Ranking, first visit"] = click("Classic 4×4", "label")
            times["Ranking, change of sort"] = click("Sort by Fewest Moves", BUTTON)
        app.quit()
        app.run("import", "--undo").check_returncode()

    # From a picture game, whose category is empty, to one that this window has never read.
    launch(picture="harbor")
    key("alt+3")
    app.find("Board", "combo box").click()
    app.settle()
    app.press("Home")
    times["Statistics, change of board"] = key("enter")
    app.quit()
    return times


def pages(app: App, repeats: int) -> Iterator[Row]:
    best = app.desktop.folder / "best.csv"
    best.write_text(f"{HEADER}classic;0;4;4;1.000;50;2024-03-01\n")
    runs = [page_times(app, best) for _ in range(repeats)]
    for name in runs[0]:
        wall = statistics.median(run[name][0] for run in runs) * 1000
        used = statistics.median(run[name][1] for run in runs) * 1000
        target = 200 if name.startswith(TABLE) else 150
        result = f"{wall:.0f} ms ({used:.0f} ms of processor time)"
        yield name, result, f"{target} ms", wall <= target


def window(full: App, empty: App) -> Iterator[Row]:
    starts = [(start_up(full), start_up(empty)) for _ in range(9)]
    ours, base = (statistics.median(times) for times in zip(*starts, strict=True))
    result = f"{ours * 1000:.0f} ms, {ours / base:.2f}× an empty history's"
    yield "start-up with 100,000", result, "1.10×", ours <= 1.1 * base


def stall(app: App, csv: Path) -> Row:
    app.launch().press("alt+2")
    app.find("Import…", BUTTON).click()
    pick_file(app, csv, "Open")
    app.find(role="progress bar")
    stalls: list[float] = []
    while len(app.windows) == 1 or not stalls:
        stalls.append(timed(lambda: app.windows[0].role))
        time.sleep(0.02)
    app.find(f"{MOST} Solves Added")
    answer(app, "Close")
    longest = max(stalls) * 1000
    return "longest stall while importing 1,000,000", f"{longest:.0f} ms", "100 ms", longest <= 100


def prepare(app: App) -> App:
    app.set_gtk_settings({"gtk-enable-animations": "false"})
    app.run("records")
    return app


def import_as_session(app: App, records: Path) -> None:
    """As a session file the solves are the current session, which Statistics opens on."""
    session = app.desktop.folder / "session.csv"
    rows = (line.rsplit(";", 1)[0] + ";0\n" for line in records.read_text().splitlines()[1:])
    session.write_text("type;hard mode;width;height;time;moves;tps\n" + "".join(rows))
    app.run("import", session, timeout=600).check_returncode()


def measure_pages(repeats: int) -> Iterator[Row]:
    with X11Desktop() as desktop, App(desktop) as app:
        many = write_solves(desktop.folder / "many.csv", MANY)
        import_time(prepare(app), many)
        import_as_session(app, many)
        yield from pages(app, repeats)


def measure(with_most: bool) -> Iterator[Row]:
    with X11Desktop() as desktop, App(desktop) as full, App(desktop) as empty:
        many = write_solves(desktop.folder / "many.csv", MANY)
        most = write_solves(desktop.folder / "most.csv", MOST) if with_most else None
        yield from imports(prepare(full), many, most)
        import_as_session(full, many)
        yield from window(full, prepare(empty))
        yield from pages(full, REPEATS)
        yield from slidysim_history()
        if most:
            yield stall(empty, most)
            yield from large_history()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="leave out 1,000,000 solves")
    parser.add_argument("--large", action="store_true", help="measure only the large history")
    parser.add_argument("--slidysim", action="store_true", help="measure only slidysim's history")
    parser.add_argument("--pages", type=int, metavar="RUNS", help="measure only the pages")
    options = parser.parse_args()
    if options.pages:
        rows = measure_pages(options.pages)
    elif options.slidysim:
        rows = slidysim_history()
    else:
        rows = large_history() if options.large else measure(not options.quick)
    print("| history | result | target | met |\n|---|---|---|---|")
    for name, result, target, is_met in rows:
        print(f"| {name} | {result} | {target} | {'yes' if is_met else '**no**'} |", flush=True)


if __name__ == "__main__":
    main()
