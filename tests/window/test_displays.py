"""Displays: what the tiles show in place of their numbers."""

import json
import re

from driver import Board, solve, wait_until_equal
from histories import ROW
from playing import POSITION, SOLUTION, SOLVED, SUCCESS, pixel

STILL = {"animation": "off"}


def wait_for_names(app, names):
    wait_until_equal(lambda: app.wait_for(lambda: Board(app).names), names)


def test_a_display_is_heard_solved_ranked_apart_and_replayed(app):
    arrows = [
        ["South", "West", "In place"],
        ["Northeast", "Empty", "West"],
        ["In place", "In place", "North"],
    ]
    app.launch("play", "--position", POSITION, "--display", "vectors", settings=STILL)
    wait_for_names(app, arrows)
    app.find("Vectors · Practice")

    app.board.play(SOLUTION)
    app.find(SUCCESS)
    app.board.wait_for(SOLVED)

    def records(*options):
        return json.loads(app.run("records", "--size", "2x2", "--json", *options).stdout)

    app.press("ctrl+l")
    app.find("To the Start", "button").activate()
    wait_for_names(app, arrows)

    app.launch_again("play", "--size", "2x2", "--display", "fading")
    app.find("Fading")
    board = Board(app)
    app.wait_for(lambda: board.size == (2, 2), "the new board")
    board.play(solve(board.position))
    app.wait_for(lambda: len(records("--display", "fading")) == 1, "the solve")
    assert records() == []

    app.press("alt+2")
    app.find("Classic 2×2 · Fading, 1 solve").find(re.compile("Fading"), "label").click()
    app.find(ROW, "list item")
    app.find("Display", "combo box").click()
    app.settle()
    app.press("Home", "enter")
    app.find("No Solves Yet")


def test_only_the_tiles_beside_the_gap_can_be_told_apart(app):
    settings = STILL | {"multi-color": "rows"}
    app.launch("play", "--position", POSITION, "--display", "adjacent", settings=settings)
    wait_for_names(app, [["Hidden", "1", "Hidden"], ["2", "Empty", "5"], ["Hidden", "8", "Hidden"]])
    assert "in place" not in app.board.cells[0][2].description
    assert pixel(app, (0, 2)) == pixel(app, (2, 0))
