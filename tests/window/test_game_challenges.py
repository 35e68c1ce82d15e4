"""Marathons, relays, fewest moves and the daily puzzle."""

import json
import re

from driver import solve
from languages import wait_for_window
from playing import POSITION, SOLUTION, SUCCESS, start, wait_for_moves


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
    app.find("8 moves; the optimum is 6")


def test_the_daily_puzzle_warns_before_a_hint_and_starts_a_streak(app):
    app.launch(settings={"width": 3, "height": 2})
    app.find("Daily Puzzle", "button").click()
    app.find("Start a Streak")
    app.find("Play", "button").click()
    app.find(re.compile(r"^Daily Puzzle, .*\d"))
    app.find("Hint", "button").click()
    app.find("Keep Trying", "button").click()
    wait_for_window(app)
    solve_what_shows(app)
    app.find(re.compile("1 day in a row$"))
    app.find("Copy Result", "button").click()
    app.find("Copied")
    app.press("space")
    app.wait_for(lambda: app.settings["mode"] == "easy")
    app.press("ctrl+d")
    days = app.find("1 day in a row").window.find_all(re.compile(r"^\d+$"), "label")
    assert len([day for day in days if day.description.startswith("Solved on")]) == 1
