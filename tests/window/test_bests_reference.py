"""The table of personal bests for a real slidysim history, against sums made here from its rows."""

import datetime
import json
import re
import sqlite3
from collections import defaultdict
from contextlib import closing

import pytest

from histories import BUTTON

HOUR = 3_600_000
SPANS = 5, 12, 50, 100
MODES = {"Standard": "easy", "BLD": "blindfold", "2-N relay": "relay", "Marathon": "marathon"}
DNF = float("inf")


def sittings(file):
    """For each size and mode, the (time, timestamp) of its attempts in each sitting."""
    with closing(sqlite3.connect(f"file:{file}?immutable=1", uri=True)) as database:
        database.row_factory = sqlite3.Row
        rows = database.execute("SELECT * FROM solves ORDER BY timestamp").fetchall()

    found = defaultdict(lambda: defaultdict(list))
    sitting = 0
    for before, row in zip(rows[:1] + rows, rows, strict=False):
        if row["timestamp"] - before["timestamp"] > HOUR:
            sitting += 1
        if row["controls"] != "Keyboard+macros":
            finished = row["completed"] and row["success"] != 0
            category = f"{row['width']}x{row['height']}", MODES[row["solve_type"]]
            found[category][sitting].append((row["time"] if finished else DNF, row["timestamp"]))
    return {category: list(each.values()) for category, each in found.items()}


def best(sessions, span):
    """The time and the day of the best run of `span` attempts, or None."""
    runs = []
    for attempts in sessions:
        for end in range(span, len(attempts) + 1):
            times = sorted(time for time, _ in attempts[end - span : end])
            kept = times[1:-1] if span > 1 else times
            if DNF not in kept:
                runs.append((sum(kept), attempts[end - 1][1], len(kept)))
    if not runs:
        return None
    total, timestamp, count = min(runs)
    day = datetime.datetime.fromtimestamp(timestamp / 1000, datetime.UTC).date()
    return total // count, day.isoformat()


def time_and_day(cell):
    return cell and (cell["time_ms"], cell["date"])


@pytest.mark.reference
def test_the_table_of_a_slidysim_history_agrees_with_its_rows(app, reference_data):
    file = reference_data / "slidysim-solves.db"
    app.environment["TZ"] = "UTC"
    assert app.run("import", file).returncode == 0
    table = {
        (row["size"], row["mode"]): row for row in json.loads(app.run("bests", "--json").stdout)
    }

    expected = {key: each for key, each in sittings(file).items() if best(each, 1)}
    assert table.keys() == expected.keys()
    for category, sessions in expected.items():
        row = table[category]
        assert row["count"] == sum(time != DNF for each in sessions for time, _ in each)
        assert time_and_day(row["single"]) == best(sessions, 1)
        for span in SPANS:
            assert time_and_day(row[f"ao{span}"]) == best(sessions, span), (category, span)

    # It has over 100 solves of this board, but never 100 in one sitting.
    small = table["3x3", "easy"]
    assert small["count"] > 100 and small["ao100"] is None

    app.launch(size=(1000, 800), settings={"time-format": "seconds"}).press("alt+2")
    for sessions in expected.values():
        for span in 1, *SPANS:
            if found := best(sessions, span):
                column = "Best solve" if span == 1 else f"Average of {span}"
                app.find(re.compile(f"^{column}: {found[0] / 1000:.3f}, "), BUTTON)
