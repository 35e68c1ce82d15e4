"""Each preference has a visible effect."""

import re

import pytest

from driver import apply_moves
from playing import POSITION, SOLUTION, SUCCESS, counter, pixel, start, wait_for_moves


def change(app, key, value):
    """Sets a preference from outside, and returns once the board looks different."""
    before = app.screenshot(app.board.node)
    app.settings[key] = value
    app.wait_for(lambda: app.screenshot(app.board.node) != before, f"{key} to show")
    return app.screenshot(app.board.node)


def test_themes_colours_and_schemes_all_look_different(app):
    start(app)
    changes = [("theme", "night"), ("color", "green"), ("color", "yellow")]
    changes += [
        ("multi-color", name) for name in ("rows", "columns", "fringe", "fringe-3", "solved")
    ]
    looks = {change(app, key, value).tobytes() for key, value in changes}
    assert len(looks) == len(changes)


def test_rows_are_coloured_by_the_goal(app):
    start(app, multi_color="rows")
    one, three, four, five = (pixel(app, app.board.cell_of(tile)) for tile in (1, 3, 4, 5))
    assert one == three != four == five


def test_without_anti_alias_the_board_has_no_blended_pixel(app):
    start(app)
    assert len(set(app.screenshot(app.board.node).getdata())) > 50
    assert len(set(change(app, "anti-alias", False).getdata())) <= 4


@pytest.mark.parametrize(("animation", "slides"), [("normal", True), ("off", False)])
def test_animation(app, animation, slides):
    start(app, animation=animation, show_time="off")
    cell = app.board.rects()[1, 1]
    rect = (cell.x, cell.y + cell.height // 2, cell.width, 1)
    app.wait_until_idle()
    looks = {app.desktop.screenshot(rect).tobytes()}
    for move in "RLRLRLRL":
        app.board.play(move)
        looks |= {app.desktop.screenshot(rect).tobytes() for _ in range(6)}
    assert (len(looks) > 2) == slides


def test_counters_show_always_after_the_solve_or_never(app):
    start(app, show_moves="after-solve", show_time="off", show_tps="on")
    assert "Time" not in app.labels()
    assert (counter(app, "Moves"), counter(app, "TPS")) == ("–", "–")
    app.board.play(SOLUTION, rate=30)
    wait_for_moves(app, 6)
    app.find(re.compile(r"^6 moves · \d+\.\d{3} TPS$"))


@pytest.mark.parametrize("show_goal", [False, True])
def test_all_counters_fit_a_phone(app, show_goal):
    settings = {"show-tps": "on", "time-format": "milliseconds", "show-goal": show_goal}
    app.launch("play", "--position", POSITION, size=(360, 640), settings=settings)
    app.board.play(SOLUTION, rate=20)
    app.find(SUCCESS)
    assert app.window.resting_rect().width == 360


def test_the_dialog_changes_the_settings(app):
    app.launch()
    app.press("ctrl+comma")
    dialog = app.wait_for(lambda: app.windows[1:])[0]
    dialog.find("Statistics Page", "check box").click()
    app.wait_for(lambda: app.settings["statistics"] is False)
    app.window.wait_until_gone("Statistics", "page tab")
    dialog.find("Relaxed", "label").click()
    app.window.wait_until_gone("Time")
    dialog.find("Look", "page tab").activate()
    dialog.find("Theme").click()
    app.find("Night", "label")
    app.press("Down", "enter")
    app.wait_for(lambda: app.settings["theme"] == "day")


def test_nonsense_in_the_settings_gives_the_defaults(app):
    app.settings.update({"game-type": "zigzag", "mode": "", "width": 99, "window-width": -5})
    with app.settings.path.open("a") as file:
        file.write("height='tall'\ntheme=3\ncolor='plaid'\nkey-bindings={'fly': ['code:x']}\n")
    app.launch()
    app.find("Classic 4×4")
    app.press("Left", "Right")
    app.wait_for(lambda: counter(app, "Moves") != "0")


def test_a_key_is_rebound_after_its_conflict_is_named_and_reset(app):
    def in_the_dialog(act):
        app.press("ctrl+shift+question")
        dialog = app.find("Keyboard Shortcuts", "frame", state="active")
        act(dialog)
        app.wait_for(lambda: "active" in dialog.states)
        app.press("esc")
        app.wait_for(lambda: "active" in app.window.states)

    def rebind(dialog):
        dialog.find("Move Right").click()
        app.find(re.compile("^Press a key"))
        app.wait_for(lambda: "active" not in dialog.states)
        app.press("g")
        app.find(re.compile("used for “Show the Goal”"))
        app.press("Tab", "enter")

    def reset(dialog):
        changed = app.settings["key-bindings"]
        dialog.find("Reset Keys", "button").activate()
        app.wait_for(lambda: app.settings["key-bindings"] != changed)

    start(app)
    in_the_dialog(rebind)
    app.press("Right", "g")
    app.board.wait_for(apply_moves(POSITION, "R"))
    in_the_dialog(reset)
    app.press("p", "Left", "Right")
    wait_for_moves(app, 3)
