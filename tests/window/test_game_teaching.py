"""Hints and the lesson."""

import json
import re

from driver import Board
from playing import SUCCESS

PUSH = re.compile(r"^Push (\d+) (up|down|left|right)$")


def test_a_spiral_game_is_finished_by_hints_alone(app):
    app.launch("play", "--type", "spiral", "--size", "4x3", settings={"animation": "off"})
    goal = app.run("goal", "--type", "spiral", "--size", "4x3").stdout.strip()
    centers = app.board.centers()
    while (position := app.board.position) != goal:
        app.press("ctrl+h")
        app.settle()
        tile = int(PUSH.match(app.find(PUSH).name)[1])
        app.desktop.mouse.click(centers[app.board.cell_of(tile)])
        app.wait_for(lambda: app.board.position != position)  # noqa: B023
    app.find(SUCCESS)
    app.find("Practice")
    app.quit()
    assert (
        json.loads(app.run("records", "--type", "spiral", "--size", "4x3", "--json").stdout) == []
    )


def test_a_hint_gives_its_reason_and_marks_the_board(app):
    app.launch("play", "--position", "1 5 2/4 8 0/7 6 3")
    plain = app.screenshot(app.board.node)
    app.find("Hint", "button").click()
    app.find("Park 3 under its corner, so that 2 and 3 can turn in together")
    assert app.screenshot(app.board.node) != plain


def test_the_lesson_is_played_to_its_end(app):
    app.launch()
    app.press("F1")
    lesson = app.find("How to Play", "frame", state="active")
    board = Board(app, lesson.find("Board", "table"))
    for step in range(1, 7):
        lesson.find(f"Step {step} of 6")
        assert not lesson.find_all("Well done!")
        board.play(app.run("solve", "--quick", board.position).stdout.strip())
        lesson.find("Well done!")
        lesson.find("Done" if step == 6 else "Next", "button").click()
    app.wait_until_gone("How to Play", "frame")
    app.quit()
    assert json.loads(app.run("export", "backup").stdout)["solves"] == []
