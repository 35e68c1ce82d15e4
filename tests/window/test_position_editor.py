"""Setting up a wooden puzzle."""

import re


def open_editor(app):
    app.press("F10")
    app.find("More").activate()
    app.find("Set Up a Puzzle…").activate()
    return app.find("Set Up a Puzzle", "frame", state="active")


def test_a_tapped_position_is_played_with_a_hint(app):
    app.launch("play", "--size", "3x3", "--mode", "hard")
    editor = open_editor(app)
    for name in ["1", "2", "3", "4", "5", "6", "Gap", "7", "8"]:
        editor.find(name, "button").click()
    editor.find("It can be solved")
    editor.find("Guide Me", "button").click()
    app.board.wait_for("1 2 3/4 5 6/0 7 8")
    app.find(re.compile("^Push . left"))


def test_the_size_is_chosen_and_a_cell_corrected_with_keys(app):
    app.launch("play", "--size", "3x3")
    editor = open_editor(app)
    app.press("shift+Tab", "Down")
    editor.find("6 places to fill")
    editor.find("Row 1, column 1: Not set", "button").click()
    app.press(*"123450", "Left", "0", "Return")
    app.board.wait_for("1 2 3/4 0 5")


def test_a_choice_that_is_off_the_screen_raises_no_critical(app):
    app.launch("play", "--size", "8x8")
    editor = open_editor(app)
    app.press("shift+Tab")
    app.desktop.move_window(editor, app.desktop.size[0] - 40, 0)
    app.press("Down")
    editor.find("56 places to fill")
    app.press("space")
    app.settle()


def test_a_typed_position_that_cannot_be_solved_is_mended_by_a_swap(app):
    app.launch()
    editor = open_editor(app)
    app.press("1", "space", *"23456789", *"1011121315014")
    editor.find("It cannot be solved")
    editor.find("Swap 14 and 15", "button").click()
    editor.find("It can be solved")
    app.press("Return")
    app.board.wait_for("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15")
