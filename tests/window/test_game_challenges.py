"""Marathons, relays, fewest moves and the daily puzzle."""

import json
import re

from driver import solve
from languages import front_dialog, wait_for_window
from playing import POSITION, SOLUTION, SUCCESS, moves_shown, start, wait_for_moves


def solve_what_shows(app):
    app.board.play(solve(app.board.position), rate=60)


def records(app, mode, size):
    return json.loads(app.run("records", "--mode", mode, "--size", size, "--json").stdout)


def test_a_marathon_shows_splits_resumes_and_ranks_apart(app):
    app.launch("play", "--mode", "marathon-5", "--size", "3x2")
    for number in range(1, 5):
        solve_what_shows(app)
        app.find(f"Puzzle {number} of 5 solved")
        if number == 2:
            app.quit()
            app.launch()
            app.press("p")
            app.wait_until_gone("Paused")
    solve_what_shows(app)
    app.find(SUCCESS)
    app.wait_for(lambda: len(records(app, "marathon-5", "3x2")) == 1)
    assert records(app, "easy", "3x2") == []


def test_a_relay_goes_down_to_2x2(app):
    app.launch("play", "--mode", "relay", "--size", "3x3")
    solve_what_shows(app)
    app.find("Puzzle 1 of 2 solved")
    assert app.board.size == (2, 2)
    solve_what_shows(app)
    app.find(SUCCESS)


def test_fewest_moves_has_no_clock_and_is_scored_against_the_optimum(app):
    start(app, POSITION, "--mode", "fewest-moves")
    assert "Time" not in app.labels()
    app.board.play("UD")
    app.board.play("L")
    wait_for_moves(app, 3)
    app.press("ctrl+z")
    wait_for_moves(app, 2)
    app.board.play(SOLUTION)
    app.find("8 moves; the shortest way has 6")


def test_the_daily_puzzle_warns_before_a_hint_and_starts_a_streak_that_the_calendar_shows(app):
    app.launch(settings={"width": 3, "height": 2})
    app.find("Daily Puzzle", "button").click()
    app.find("Start a Streak")
    app.find("Play", "button").click()
    app.find(re.compile(r"^Daily Puzzle, .*\d"))
    app.find("Hint", "button").click()
    app.find("Keep Trying", "button").click()
    wait_for_window(app)
    solve_what_shows(app)
    app.find("1 day in a row")
    app.find(re.compile("^(The shortest solution has|No solution is shorter)"))
    app.find("Copy Result", "button").click()
    app.find("Copied")
    app.press("space")
    app.wait_for(lambda: app.settings["mode"] == "easy")
    app.press("ctrl+d")
    calendar = front_dialog(app)
    calendar.find("1 day in a row")
    assert len(calendar.find_all(re.compile("^Solved on"))) == 1
    calendar.find(re.compile(r"the shortest way has \d+$"))
    app.press("alt+r")
    app.find("Next Move")


def test_the_calendar_has_today_in_sight_in_a_low_window_and_resumes_the_try(app):
    app.launch("play", "--mode", "daily", size=(640, 360))
    app.press("Left", "Right")
    app.wait_for(lambda: moves_shown(app) != "0")
    app.settle()
    position = app.board.position
    app.press("space")
    app.find("Your try at the daily puzzle is kept")

    app.press("ctrl+d")
    calendar = front_dialog(app)
    room = calendar.resting_rect()
    last_day = calendar.find_all(re.compile(r"^\d+/\d+/\d+$"), re.compile("button"))[-1].rect
    assert last_day.y + last_day.height <= room.y + room.height
    calendar.find("Continue", "button").click()
    wait_for_window(app)
    app.press("p")
    app.board.wait_for(position)
    assert "Practice" not in " ".join(app.labels())
