"""The welcome, the course, hints, the guide and drills."""

import json
import re

import pytest

from driver import Board, solve
from ear import Ear
from playing import POSITION, SUCCESS

PUSH = re.compile(r"^Push (\d+) (up|down|left|right)$")
PRAISE = re.compile("^(Well done|Perfect)!")
STEPS = 7


def follow_pushes(app, board, push):
    """Does what the label that names a push says, until it names none."""
    label = app.find(PUSH, "label")
    while found := PUSH.match(app.wait_for(lambda: [label.name])[0]):
        position = app.wait_for(lambda: board.position)
        push(board.cell_of(int(found[1])), found[2].title())
        app.wait_for(lambda: board.position != position)  # noqa: B023


def press_by_keys(app, name):
    button = app.find(name, "button")
    for _ in range(12):
        app.press("Tab")
        app.settle()
        if "focused" in button.states:
            return app.press("Return")
    raise AssertionError(f"Tab does not reach {name}")


@pytest.mark.parametrize(
    "by", ["mouse", "keys", pytest.param("touch", marks=pytest.mark.wayland(size=(360, 640)))]
)
def test_a_newcomer_gets_through_the_course_by_what_is_on_screen(app, by):
    app.launch(size=(360, 640))
    ear = Ear(app, app.listen())
    pointer = app.desktop.finger() if by == "touch" else app.desktop.mouse

    def press(name):
        if by == "keys":
            return press_by_keys(app, name)
        pointer.click(app.find(name, "button").resting_rect().center)

    assert app.window.rect.width == 360
    press("Learn")
    for step in range(1, STEPS + 1):
        app.find(f"Step {step} of {STEPS} · With arrows")
        board = Board(app)
        centers = board.centers()
        ear.hear(r"Push \d+ ")
        follow_pushes(
            app,
            board,
            lambda cell, key: app.press(key) if by == "keys" else pointer.click(centers[cell]),  # noqa: B023
        )
        app.find(PRAISE)
        ear.hear("Well done!|Perfect!")
        if step == STEPS:
            assert board.position == app.run("goal").stdout.strip()
        press("Next")
    app.find("Main Menu")
    app.quit()
    assert json.loads(app.run("export", "backup").stdout)["solves"] == []
    app.launch().press("F1")
    app.find(f"Step {STEPS} of {STEPS} · With the aim only")


def test_the_welcome_comes_once(app):
    app.launch()
    app.find("Just Play", "button").click()
    app.wait_until_gone("Learn")
    app.quit()
    app.launch().find("Hint")
    assert not app.find_all("Learn")


def test_a_hint_gives_its_reason_and_the_guide_keeps_them_coming(app):
    app.launch("play", "--position", "1 5 2/4 8 0/7 6 3", settings={"animation": "off"})
    plain = app.screenshot(app.board.node)
    app.find("Hint", "button").click()
    app.find("Bring 3 to the flag. There it lines up with 2.")
    assert app.screenshot(app.board.node) != plain
    app.find("Guide Me", re.compile("button")).click()
    app.find("Aim Only", re.compile("button")).click()
    app.find("Bring 3 to the flag")
    app.find("Aim Only", re.compile("button")).click()
    while app.wait_for(lambda: app.find_all(PUSH) or app.find_all(SUCCESS))[0].name != "Solved!":
        position = app.board.position
        app.press(PUSH.match(app.find(PUSH).name)[2].title())
        app.wait_for(lambda: app.board.position != position)  # noqa: B023
    app.find("Practice")


def test_a_drill_is_graded_and_its_optimum_is_watched(app):
    app.launch("play", "--position", POSITION, settings={"animation": "off"})
    app.press("F10")
    app.find("Drills").activate()
    app.find("The First Row")
    board = Board(app)
    board.play(solve(board.position))
    app.find(re.compile(r"moves?; the optimum is \d+$"))
    app.find("Watch the Shortest Way", "button").click()
    app.find("Next Move")
    app.press("End")
    app.wait_for(lambda: Board(app).position.startswith("1 2 3/"))
    app.press("Escape")
    app.find("Again", "button")
    app.press("Escape")
    app.find("Main Menu")
    app.board.wait_for(POSITION)
