"""The session panel, DNFs and blindfold."""

import json
import re
import subprocess

from driver import goal, solve
from histories import BUTTON, HEADER, import_text, labelled

SPEED_SOLVING = {
    "show-session": True,
    "count-dnfs": True,
    "animation": "off",
    "time-format": "seconds",
}


def attempt(app, number):
    return app.find(re.compile(f"^Solve {number}, "), "list item")


def deal(app):
    before = app.board.position
    app.press("space")
    return app.wait_for(lambda: (now := app.board.position) != before and now)


def import_session(app):
    rows = "".join(f"classic;0;4;4;{time}.000;60;1.0\n" for time in (30, 12, 10, 20, 15, 16))
    import_text(app, HEADER.replace("date", "tps") + rows, "session.csv")


def test_twelve_solves_by_hover_and_a_dnf_give_legal_averages(app):
    app.launch(size=(1000, 900), settings=SPEED_SOLVING | {"pointer-hover": True})
    position = app.board.position
    for number in range(1, 14):
        moves = app.run("solve", "--quick", position).stdout.split()[0]
        is_given_up = number == 11
        if is_given_up:
            moves = moves[0]
        # As a player does, the pointer goes to the gap with Ctrl held.
        with app.desktop.holding("ctrl"):
            app.desktop.mouse.move(app.board.centers()[app.board.gap])
            app.settle()
        app.board.play(moves, by="pointer-hover")
        if is_given_up:
            app.wait_for(lambda shuffle=position: app.board.position != shuffle)
            app.settle()
        else:
            app.board.wait_for(goal(4, 4))
        position = deal(app)
        assert ("DNF" in attempt(app, number).name) == is_given_up

    solves = json.loads(app.run("export", "backup").stdout)["solves"]
    assert {each["device"] for each in solves} == {"mouse"}
    times = [float("inf") if each.get("dnf") else each["time_ms"] for each in solves]
    stats = json.loads(app.run("stats", "--json").stdout)
    assert (stats["count"], stats["dnf"]) == (12, 1)
    for span in 5, 12:
        expected = sum(sorted(times[-span:])[1:-1]) // (span - 2)
        assert stats[f"ao{span}"]["time_ms"] == expected
        app.find(re.compile(f"^Average of {span}, Time {expected / 1000:.3f}"), "list item")


def test_an_average_opens_its_solves_and_copies_as_text(app):
    import_session(app)
    app.launch(size=(1000, 700), settings=SPEED_SOLVING)
    app.find(re.compile(r"^Average of 5, Time 14\.333 record"), "list item").click()
    app.find("Average of 5: 14.333", "label")
    dropped = ["dropped" in attempt(app, number).name for number in range(1, 6)]
    assert dropped == [False, True, True, False, False]
    app.find(labelled("Copy Text"), BUTTON).click()
    app.find("Copied")
    command = ["xclip", "-selection", "clipboard", "-out"]
    text = subprocess.run(command, env=app.environment, capture_output=True, text=True, check=True)
    assert "2. Time (10.000)" in text.stdout


def test_the_panel_has_the_mean_and_a_button_and_a_key_start_a_session(app):
    import_session(app)
    app.launch(size=(1000, 700), settings=SPEED_SOLVING)
    app.find("6 solves · Mean 17.166", "label")
    app.find(labelled("New Session"), BUTTON).click()
    app.find("No solves yet", "label")

    app.launch_again("play", "--size", "2x2")
    app.wait_for(lambda: app.board.size == (2, 2))
    app.board.play(solve(app.board.position))
    attempt(app, 1)
    app.press("ctrl+shift+s")
    app.find("No solves yet", "label")


def test_on_a_phone_the_session_is_on_the_statistics_page_if_it_is_wanted(app):
    import_session(app)
    app.launch(size=(360, 640)).press("alt+3")
    app.find("Best time", "label")
    assert not app.find_all("Now", "label")
    app.settings["show-session"] = True
    attempt(app, 6)
    assert app.window.rect[2:] == (360, 640)
    app.press("alt+1")
    app.find("Board", "table")
    app.wait_until_gone("Now", "label")


def test_space_ends_a_blindfold_solve_which_opens_from_the_panel(app):
    arguments = "play", "--mode", "blindfold", "--size", "2x2"
    app.launch(*arguments, size=(1000, 700), settings=SPEED_SOLVING)
    app.board.play(solve(app.board.position))
    app.find(re.compile("^Blindfold · Memo "), "label")
    app.press("space")
    assert "DNF" not in attempt(app, 1).name
    attempt(app, 1).click()
    app.find("Next Move")


def test_switching_the_panel_on_makes_room_for_it(app):
    app.launch()
    app.settings["show-session"] = True
    app.find("This Session", "label")
    assert app.window.rect.width > 800
