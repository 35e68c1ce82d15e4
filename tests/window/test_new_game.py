"""The New Game dialog."""

import re

from driver import Board
from languages import front_dialog, wait_for_window


def open_dialog(app, **settings):
    app.launch(settings=settings)
    app.press("ctrl+shift+n")
    return front_dialog(app)


def tab_to(app, node):
    def has_arrived():
        app.settle()
        return "focused" in node.states or app.press("Tab")

    app.wait_for(has_arrived, f"the focus on {node.name}")


def pick(app, row, position):
    tab_to(app, row)
    app.press("space")
    row.window.find(role="list item", state="focused")
    app.press("Home", *["Down"] * position, "enter")


def play(app):
    app.press("alt+p")
    wait_for_window(app)


def test_a_chosen_game_persists_with_the_window_size(app):
    app.launch()
    app.resize(500, 610)
    app.find("Choose a Game").click()
    dialog = front_dialog(app)
    dialog.find("Snake").activate()
    preview = Board(app, dialog.find("Goal", "table"))
    preview.wait_for("1 2 3 4/8 7 6 5/9 10 11 12/0 15 14 13")
    dialog.find("5×5").activate()
    dialog.find("Gentle", "label").click()
    dialog.find("Gentle", "radio button", "checked")
    assert app.board.size == (4, 4)

    dialog.find("Play", "button").click()
    wait_for_window(app)
    app.find(re.compile("^Gentle"))
    app.quit()

    (app.data_dir / "game.json").unlink()
    app.launch()
    app.find("Snake 5×5")
    assert app.desktop.window_rect(app.window)[2:] == (500, 610)


def test_a_marathon_of_any_length_is_chosen_among_the_further_modes(app):
    dialog = open_dialog(app)
    assert not dialog.find_all("Marathon")
    tab_to(app, dialog.find("More Modes", "list item"))
    app.press("enter")
    dialog.find("Blindfold", "radio button", "focused")
    app.press(*["Down"] * 3, "space", rate=10)
    dialog.find("Marathon", "radio button", "checked")
    dialog.find("Number of Puzzles", "spin button")
    app.press("Tab")
    app.desktop.type("137")

    play(app)
    app.find(re.compile("Puzzle 1 of 137"))


def test_the_relays_share_a_row_and_a_display_goes_with_them(app):
    dialog = open_dialog(app, mode="relay-width", display="manhattan")
    dialog.find("Relay", "radio button", "checked")
    assert not dialog.find_all("Width Relay", "radio button")

    pick(app, dialog.find("Kind", "combo box"), 2)
    dialog.find("Every height from this one down to 2, on one clock")
    pick(app, dialog.find("Display", "combo box"), 3)
    dialog.find("A number gets paler each time its tile moves")

    play(app)
    app.find("Height Relay · Fading · Puzzle 1 of 3")


def test_size_and_picture_are_chosen_in_one_dialog(app):
    dialog = open_dialog(app, display="vectors")
    assert not dialog.find_all("Flower")
    tab_to(app, dialog.find("More Pictures"))
    app.press("enter")
    dialog.find("Owl", state="focused")
    app.press("enter")
    dialog.find("Numbers on Pieces")
    dialog.find("Flower")
    dialog.find("5×5").activate()
    assert len(app.windows) == 2

    play(app)
    app.find("Classic 5×5")
    app.wait_for(lambda: app.settings["picture"] == "owl", "the picture")
    assert app.settings["display"] == "numbers"
