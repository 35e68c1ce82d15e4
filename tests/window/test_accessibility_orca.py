"""Games played by ear: these tests know only what Orca says."""

import fcntl
import re

import pytest

from driver import goal, solve, unsolve
from screen_reader import Orca

ARROWS = {"U": "Up", "D": "Down", "L": "Left", "R": "Right"}
ROWS = r"Row 1: ([\w, ]+)\. Row 2: ([\w, ]+)\. Row 3: ([\w, ]+)\."


@pytest.fixture
def orca(app):
    app.expected_warnings.append("Screen coordinates not supported")  # Orca asks GTK 4.8 for them.
    # Orca runs once for each user, so tests that run side by side take turns.
    with open(__file__) as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        with Orca(app) as orca:
            yield orca


def launch(app, orca, *arguments):
    app.launch("play", *arguments)
    orca.hear("New Game")


def notation(rows):
    return "/".join(rows).replace(",", "").replace("Empty", "0")


def test_a_shuffled_game_is_solved_by_ear(app, orca):
    launch(app, orca, "--size", "3x3")
    position = notation(orca.hear(ROWS).groups())
    app.press("alt+g")
    target = notation(orca.hear(r"Goal\. " + ROWS).groups())

    moves = solve(position, target)
    for move in moves:
        app.press(ARROWS[move])
        orca.hear(rf"\d {ARROWS[move].lower()}\.")
    orca.hear(rf"Solved!.*\d:\d\d\.\d, {len(moves)} moves?")


def test_cells_and_hints_are_heard(app, orca):
    launch(app, orca, "--position", unsolve(goal(3, 3), "UL"))
    for key, speech in [
        ("ctrl+Right", r"1\. Row 1, column 1, in place"),
        ("ctrl+Down", r"4\. Row 2, column 1, in place"),
        ("ctrl+Right", r"Empty\. Row 2, column 2"),
        ("ctrl+Down", r"5\. Row 3, column 2\."),
        ("alt+r", "Row 3: 7, 5, 8"),
        ("alt+r", "Row 3: 7, 5, 8"),
        ("alt+t", r"0:00\.0\. 0 moves"),
        ("ctrl+h", "Push 5 up"),
        ("Up", "5 up"),
        ("p", "Paused"),
        ("p", "Resumed"),
        ("Tab", "Choose a Game"),
        ("Tab", "Undo Move"),
        ("alt+e", "Gap in row 3, column 2"),
    ]:
        app.press(key)
        orca.hear(speech)
    assert not re.findall(r"(?:Gtk|Adw|Quinze)[A-Z]\w+", orca.speech)
