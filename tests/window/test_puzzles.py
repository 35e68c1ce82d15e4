"""The ladder of puzzles, from an empty home to stars that last."""

import re
import shutil

import pytest

from driver import Board, solve
from histories import BUTTON
from playing import SUCCESS

PARS = [2, 3, 4, 4, 5, 5, 6, 6, 7, 7]
BACK = {"U": "D", "D": "U", "L": "R", "R": "L"}


def tab_to(app, button):
    for _ in range(20):
        if "focused" in button.states:
            return
        app.press("Tab")
        app.settle()
    raise AssertionError(f"Tab does not reach {button.name}")


def expect_stars_of_ten_puzzles(app):
    app.find("29 of 216 stars")
    app.find("Puzzle 3, 2 stars", BUTTON)
    app.find("Puzzle 10, 3 stars", BUTTON)
    app.find("Play Puzzle 11", BUTTON)


@pytest.mark.parametrize(
    "by", ["keys", pytest.param("touch", marks=pytest.mark.wayland(size=(360, 640)))]
)
def test_ten_puzzles_win_stars_that_outlast_a_restart_and_come_back_with_a_backup(app, by):
    def press(name):
        button = app.find(name, BUTTON)
        if by == "touch":
            button.tap()
        else:
            tab_to(app, button)
            app.press("Return")

    app.launch(size=(360, 640))
    assert app.window.rect.width == 360
    press("Puzzles")
    press("Play Puzzle 1")
    for number, par in enumerate(PARS, 1):
        app.find(f"Puzzle {number}", "label")
        app.find(f"Solve it in {par} moves")
        app.find("0 moves so far" if number > 1 else "Slide the tiles until they look like this")
        board = Board(app)
        moves = solve(board.position)
        assert len(moves) == par
        if number == 3:
            moves = moves[0] + BACK[moves[0]] + moves
        board.play(moves, by="click" if by == "touch" else "keys", touch=by == "touch")
        app.find("6 moves. Can you do it in 4?" if number == 3 else "Perfect!")
        if by == "touch":
            press("Next")
        else:
            app.press("space" if number % 2 else "Return")
    app.find("Puzzle 11", "label")
    press("Back to the Map")
    expect_stars_of_ten_puzzles(app)

    app.quit()
    app.launch("play", "--mode", "light")
    expect_stars_of_ten_puzzles(app)
    app.find("Play Puzzle 11", BUTTON, "focused")

    backup = app.home / "backup.json"
    assert app.run("export", "backup", "--output", backup).returncode == 0
    app.quit()
    shutil.rmtree(app.data_dir)
    app.launch("play", "--mode", "light")
    app.find("0 of 216 stars")
    assert app.run("import", backup).returncode == 0
    expect_stars_of_ten_puzzles(app)


def test_undo_is_free_pictures_keep_the_moves_and_the_game_below_is_untouched(app):
    app.launch(settings={"animation": "off"})
    below = app.board.position
    app.press("ctrl+u")
    app.find("Puzzle 5", BUTTON).click()
    app.find("Solve it in 5 moves")
    board = Board(app)
    moves = solve(board.position)

    board.play(moves[:2])
    app.find("2 moves so far")
    app.press("ctrl+z")
    app.find("1 move so far")
    numbered = app.screenshot(board.node)
    app.find("Pictures", BUTTON).click()
    app.wait_for(lambda: app.screenshot(board.node) != numbered, "the picture")
    assert not app.find_all(re.compile(r"^\d+:\d\d"))
    board.play(moves[1:])
    app.find("5 moves. No way is shorter.")

    app.press("Escape")
    app.find("Puzzle 5, 3 stars", BUTTON)
    app.press("Escape")
    app.find("Main Menu", BUTTON)
    app.board.wait_for(below)
    assert not app.find_all(SUCCESS)


def test_the_setting_of_a_light_shuffle_gives_an_ordinary_game(app):
    app.launch(settings={"mode": "light", "width": 2, "height": 2})
    app.board.play(solve(app.board.position))
    app.find(SUCCESS)
    app.quit()
    assert '"mode":"easy"' in app.run("export", "backup").stdout


def test_the_buttons_work_when_a_puzzle_is_opened_again(app):
    app.launch("play", "--mode", "light", settings={"animation": "off"})
    for pictures in (True, False):
        app.find("Puzzle 3", BUTTON).click()
        app.find("Skip", BUTTON).click()
        app.find("Puzzle 4", "label")
        app.find("Pictures", BUTTON).click()
        app.wait_for(lambda: app.settings["puzzle-pictures"] == pictures)  # noqa: B023
        app.press("Escape")
