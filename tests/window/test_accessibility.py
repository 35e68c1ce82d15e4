"""The board as a screen reader meets it: exploring, questions and announcements."""

import re

import pytest

from driver import apply_moves, goal, unsolve
from ear import Ear

START = "1 2 3/4 0 8/7 6 5"


@pytest.fixture
def play(app):
    def launch(position, *arguments):
        app.launch("play", "--position", position, *arguments, settings={"animation": "off"})
        ear = Ear(app, app.listen())
        # The game's introduction may still be waiting, and would join what the test says first.
        ear.ask("alt+t", "0 moves.")
        return ear

    return launch


def explored(app, name, description):
    cell = app.find(name, "table cell", "focused")
    assert cell.description == description


def test_exploring_moves_no_tile_and_starts_no_clock(app, play):
    ear = play(START)
    app.press("ctrl+Down")
    explored(app, "1", "Row 1, column 1, in place")
    ear.ask("ctrl+Up", "Edge of the board.")
    app.press("ctrl+Right", "ctrl+Right", "ctrl+Down")
    explored(app, "8", "Row 2, column 3")
    ear.ask("alt+t", "0:00.0. 0 moves.")
    assert app.board.position == START
    assert app.board.cells[0][0].description == "Row 1, column 1, in place"


def test_an_arrow_that_moves_nothing_is_answered(app, play):
    ear = play("1 2 3/4 5 6/0 7 8")
    ear.ask("Right", "Edge of the board.")


def test_the_board_answers_every_time_although_its_goal_shows(app, play):
    ear = play(START)
    app.press("g")
    app.find("Goal", "table")
    for _ in range(3):
        ear.ask("alt+e", "Gap in row 2, column 2.")


def test_a_puzzle_and_a_page_are_introduced(app, play):
    ear = play(START)
    app.press("ctrl+u")
    app.find("Play Puzzle 1", "button", "focused")
    app.press("Return")
    ear.hear(r"Puzzle 1\. Solve it in 2 moves\. Row 1: 1, 2, 3\.")
    for _ in range(3):
        ear.ask("alt+e", "Gap in row 2, column 2.")
    ear.ask("ctrl+h", "Push 5 left.")
    ear.ask("alt+3", "Statistics.")


def test_the_keys_still_play_while_exploring(app, play):
    ear = play(START)
    app.press("ctrl+Down")
    ear.ask("Left", "8 left.")
    ear.ask("shift+Right", "4, 8 right.")
    assert app.board.position == "1 2 3/0 4 8/7 6 5"
    app.find("1", "table cell", "focused")


def test_tab_passes_the_board_in_one_step_after_exploring(app, play):
    play(START)
    app.press("ctrl+Down", "ctrl+Down", "ctrl+Up", "Tab")
    app.find("Learn", state="focused")
    app.wait_for(lambda: not app.find_all(role="table cell", state="focusable"))
    app.press("shift+Tab")
    app.find("Board", "table", "focused")


def test_the_focus_survives_a_change_of_size(app, play):
    play(START)
    app.press("ctrl+Down")
    app.find("1", "table cell", "focused")
    app.settings["width"] = 5
    app.wait_for(lambda: app.board.size[0] == 5)
    app.find("Board", "table", "focused")


def test_questions_are_answered(app, play):
    ear = play(START)
    ear.ask("alt+b", "Row 1: 1, 2, 3. Row 2: 4, Empty, 8. Row 3: 7, 6, 5.")
    ear.ask("alt+e", "Gap in row 2, column 2.")
    ear.ask("alt+r", "Row 2: 4, Empty, 8.")
    ear.ask("alt+c", "Column 2: 2, Empty, 6.")
    ear.ask("alt+g", "Goal. Row 1: 1, 2, 3. Row 2: 4, 5, 6. Row 3: 7, 8, Empty.")
    app.press("ctrl+Down")
    ear.ask("alt+r", "Row 1: 1, 2, 3.")
    ear.ask("alt+c", "Column 1: 1, 4, 7.")


def test_the_board_tells_of_its_keys_again_after_a_message(app, play):
    play(START).ask("Left", "8 left.")
    app.press("Tab")
    app.wait_for(lambda: "Alt+B reads the board" in app.board.node.description)


def test_fast_moves_are_merged(app, play):
    ear = play(START)
    moves = "LR" * 30 + "U"
    app.board.play(moves)
    app.board.wait_for(apply_moves(START, moves))
    app.press("alt+t")
    messages = ear.hear(r"\d\. 61 moves\.$")
    assert len(messages) < 20
    assert any(re.match(r"\d+ moves\. Gap in row", message) for message in messages)


def test_the_last_move_the_result_and_the_next_game_are_told(app, play):
    ear = play(unsolve(goal(3, 3), "L"))
    app.press("Left")
    ear.hear(r"8 left\. Solved! 0:00\.0, 1 move")
    app.press("space")
    ear.hear(r"New Game\. Classic \d×\d\. Row 1: ")


def test_a_pause_gives_nothing_away(app, play):
    ear = play(START)
    ear.ask("Left", "8 left.")
    ear.ask("p", "Paused.")
    ear.ask("alt+r", "Row 2: Hidden, Hidden, Empty.")
    app.press("ctrl+Down")
    explored(app, "Hidden", "Row 1, column 1")
    ear.ask("p", "Resumed.")


def test_hard_mode_gives_nothing_away_but_to_a_peek(app, play):
    ear = play(START, "--mode", "hard")
    ear.ask("alt+r", "Row 2: 4, Empty, 8.")
    assert ear.ask("Left", "Numbers hidden.") == ["Hidden left. Numbers hidden."]
    ear.ask("alt+c", "Column 3: Hidden, Empty, Hidden.")
    ear.ask("alt+b", "Row 2: Hidden, Hidden, Empty. Row 3: Hidden, Hidden, Hidden.")
    ear.ask("Return", "Not yet.")
    with app.desktop.holding("e"):
        ear.ask("alt+r", "Row 2: 4, 8, Empty.")
    ear.hear("Numbers hidden")
    board = app.board.node
    assert not [node for node in [board, *board.walk()] if re.search(r"\d", node.name)]
    assert not [cell for row in app.board.cells for cell in row if "place" in cell.description]
    assert not re.search(r"\d", board.description)
