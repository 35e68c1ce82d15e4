"""Every page, popover and dialog: its controls have names, and the keyboard reaches them."""

import contextlib
import re
from functools import partial
from itertools import compress

import pytest
from PIL import ImageChops

from driver import goal, solve, unsolve
from driver.accessible import Node, names_of, property_of, roles_of, states_of
from driver.waiting import NotYet
from histories import open_ranking

CLASS_NAME = re.compile(r"\b(?:Gtk|Adw|Quinze)[A-Z]")
CONTROL = re.compile(
    r"button|check box|combo box|entry|^text$|link|menu item|page tab$|slider|^table( cell)?$"
    r"|progress bar|frame|dialog|alert"
)
# The arrows reach these, once Tab has reached their group.
GROUPED = re.compile(r"radio|menu item|list item|table row|page tab")

# GTK keeps these out of the Tab order; the desktop has keys for them.
WINDOW_BUTTONS = ("Minimize", "Maximize", "Close")

PADDING = 12  # Between what GTK gives as a button's extents and its ring.

PLACES = {}
FOCUSABLE = {}


def place(visit):
    """Registers a function that gets there by keys alone, and returns the node to look at."""
    PLACES[visit.__name__] = visit
    return visit


def focused(app):
    """Looks among the nodes that it has met before, since walking the tree is slow."""

    def innermost(nodes):
        pairs = zip(nodes, states_of(nodes), strict=True)
        return next((node for node, states in reversed(list(pairs)) if "focused" in states), None)

    def search():
        window = active_window(app)
        with contextlib.suppress(NotYet):
            if node := innermost(FOCUSABLE.get(window, [])):
                return node
        nodes = window.walk()
        FOCUSABLE[window] = list(
            compress(nodes, ("focusable" in each for each in states_of(nodes)))
        )
        return innermost(FOCUSABLE[window])

    return app.wait_for(search, "the focus")


def active_window(app):
    """GTK 4.8 does not mark a dialog as active, but all of ours are modal."""

    def search():
        windows = app.windows
        return [each for each in windows if "active" in each.states or each.role == "dialog"]

    return app.wait_for(search, "an active window")[-1]


def step(app, key="Tab"):
    before = focused(app)
    app.press(key)
    return app.wait_for(lambda: (now := focused(app)) != before and now, f"{key} to leave {before}")


def go_to(app, name, key="Tab"):
    node = focused(app)
    for _ in range(40):
        if node.name == name:
            return node
        node = step(app, key)
    raise AssertionError(f"{key} does not reach {name}")


def open_dialog(app, key):
    before = app.windows
    app.press(key)
    return app.wait_for(
        lambda: (window := active_window(app)) not in before and window, "a new window"
    )


def start(app, *arguments):
    position = unsolve(goal(3, 3), "UL")
    app.launch("play", "--position", position, *arguments, settings={"animation": "off"})
    app.find("Board", state="focused")


def popover_of_focus(app, opener):
    node = app.wait_for(lambda: (now := focused(app)) != opener and now, "a popover")
    while node.parent.role != "button":
        node = node.parent
    return node


@place
def game(app):
    start(app)
    return app.window


@place
def paused_hard_game(app):
    start(app, "--mode", "hard")
    app.press("Up", "p")
    app.find("Paused")
    return app.window


@place
def hard_game(app):
    start(app, "--mode", "hard")
    app.find("Peek")
    return app.window


@place
def challenge(app):
    app.launch("play", "--mode", "relay")
    return app.window


@place
def solved_game(app):
    start(app)
    app.press("Up", "Left")
    app.find(re.compile("^Solved!"))
    return app.window


@place
def focus_view(app):
    start(app)
    app.press("F11")
    app.find("Leave Focus View")
    return app.window


@place
def main_menu(app):
    start(app)
    app.press("F10")
    return popover_of_focus(app, app.board.node)


@place
def chooser(app):
    start(app)
    go_to(app, "Choose a Game")
    return open_dialog(app, "space")


@place
def welcome_and_goal(app):
    app.launch(settings={"animation": "off", "show-goal": True})
    app.find("Learn")
    return app.window


@place
def guided_game(app):
    start(app)
    app.press("ctrl+g")
    app.find("No Arrows")
    return app.window


@place
def daily(app):
    start(app)
    return open_dialog(app, "ctrl+d")


@place
def left_games(app):
    app.launch("play", "--mode", "daily", settings={"animation": "off"})
    app.press("Left", "Right")
    app.launch_again("play", "--mode", "daily", "--size", "3x3")
    app.wait_for(lambda: app.board.size == (3, 3))
    app.press("Left", "Right", "space")
    app.wait_for(lambda: len(list(app.data_dir.glob("left-games/*.json"))) == 2)
    app.press("F10")
    app.find("Continue a Game…")
    go_to(app, "Continue a Game…", "Down")
    return open_dialog(app, "Return")


@place
def position_editor(app):
    main_menu(app)
    go_to(app, "More", "Down")
    app.press("Return")
    app.find("Set Up a Puzzle…")
    go_to(app, "Set Up a Puzzle…", "Down")
    return open_dialog(app, "Return")


def preferences(app, page):
    start(app)
    dialog = open_dialog(app, "ctrl+comma")
    go_to(app, "Game")
    go_to(app, page, "Right")
    app.press("space")
    dialog.find(page, "page tab", "selected")
    return dialog


@place
def game_preferences(app):
    return preferences(app, "Game")


@place
def look_preferences(app):
    return preferences(app, "Look")


@place
def control_preferences(app):
    return preferences(app, "Controls")


@place
def shortcuts(app):
    start(app)
    return open_dialog(app, "ctrl+shift+question")


@place
def key_capture(app):
    shortcuts(app)
    go_to(app, "Move Up")
    return open_dialog(app, "Return")


@place
def lesson(app):
    start(app)
    app.press("F1")
    app.find("Start the Course", "button").activate()
    app.find("The goal")
    return app.window


@place
def how_to_play(app):
    start(app)
    app.press("F1")
    app.find("Ways to Move")
    return app.window


@place
def drills(app):
    how_to_play(app)
    app.find("Techniques and Drills", "label").click()
    app.find("The First Tile")
    return app.window


@place
def drill(app):
    drills(app)
    app.find("The First Tile", "label").click()
    app.find(re.compile(r"Par \d"))
    return app.window


@place
def puzzle_map(app):
    start(app)
    app.press("ctrl+u")
    app.find("First Steps")
    return app.window


@place
def puzzle(app):
    puzzle_map(app)
    app.press("Return")
    app.find("Skip", "button")
    return app.window


@place
def about(app):
    main_menu(app)
    go_to(app, "About Quinze", "Up")
    return open_dialog(app, "Return")


@place
def pictures(app):
    start(app)
    dialog = open_dialog(app, "ctrl+p")
    dialog.find("Numbers")
    return dialog


@place
def replay(app):
    solved_game(app)
    app.press("ctrl+l")
    app.find("Next Move")
    app.wait_until_gone("Searching…")
    return app.window


@place
def solution(app):
    start(app)
    app.press("ctrl+shift+h")
    app.find("Next Move", state="sensitive")
    return app.window


@place
def no_records(app):
    start(app)
    app.press("alt+2")
    app.find("No Records Yet")
    return app.window


@place
def records(app):
    rows = "".join(f"classic;0;3;3;{20 + n}.000;{50 + n};2021-05-0{n}\n" for n in range(1, 7))
    (app.home / "records.csv").write_text("type;hard mode;width;height;time;moves;date\n" + rows)
    assert app.run("import", "records.csv").returncode == 0
    start(app)
    app.press("alt+2")
    app.find("Classic 3×3, 6 solves")
    return app.window


@place
def ranking(app):
    records(app)
    open_ranking(app)
    app.find(re.compile("^Place 6"))
    return app.window


@place
def best_average(app):
    records(app)
    app.find(re.compile("^Average of 5: ")).click()
    app.find(re.compile("^Solve 5"))
    return app.window


@place
def export(app):
    records(app)
    choose_from_menu(app, "Records Menu", "Export…")
    return open_dialog(app, "Return")


@place
def no_statistics(app):
    start(app)
    app.press("alt+3")
    app.find("No Solves Yet")
    return app.window


@place
def statistics(app):
    app.launch("play", "--size", "2x2", settings={"animation": "off"})
    for _ in range(5):
        app.board.play(solve(app.board.position))
        app.board.wait_for(goal(2, 2))
        app.press("space")
        app.settle()
    app.press("alt+3")
    app.find("Progress")
    return app.window


@place
def rename_session(app):
    statistics(app)
    choose_from_menu(app, "Session Menu", "Rename Session…")
    return open_dialog(app, "Return")


def choose_from_menu(app, menu, item):
    button = go_to(app, menu)
    app.press("space")
    popover_of_focus(app, button)
    go_to(app, item, "Down")


def survey(scope):
    """The node, role, name and states of all that is showing."""
    nodes = [scope, *scope.walk()]
    return list(zip(nodes, roles_of(nodes), names_of(nodes), states_of(nodes), strict=True))


def check_names(app):
    found = app.wait_for(lambda: [row for window in app.windows for row in survey(window)])
    controls = [
        (role, name)
        for _, role, name, states in found
        if CONTROL.search(role) or ("focusable" in states and role not in ("list", "scroll pane"))
    ]
    assert len(controls) > 2
    assert not [role for role, name in controls if not name.strip()]
    assert not [(role, name) for _, role, name, _ in found if CLASS_NAME.search(name)]


def shows_focus(app, scope, node, screens_without):
    now = app.desktop.screenshot()
    box = None
    if scope in app.windows:  # GTK does not tell where a popover is.
        x, y, width, height = map(int, node.rect)
        box = x - PADDING, y - PADDING, x + width + PADDING, y + height + PADDING
    return all(ImageChops.difference(each, now).crop(box).getbbox() for each in screens_without)


def check_tab(app, scope):
    """Tab visits every control, shows where it is, and comes round."""
    visited, first, first_screen = [], focused(app), app.desktop.screenshot()
    while len(set(visited)) == len(visited):
        screens = [app.desktop.screenshot()]
        node = step(app)
        if node != first:  # Or else a neighbour's ring going out would do.
            screens.append(first_screen)
        app.wait_for(partial(shows_focus, app, scope, node, screens), f"a ring around {node}")
        visited.append(node)

    round_trip = visited[visited.index(visited[-1]) :]
    # A button may lend its focus to a part of itself, and a row to its switch.
    reached = {*round_trip, *(each for node in round_trip for each in ancestors(node))}
    reached |= {each for node in round_trip if node.role == "list item" for each in node.walk()}
    missed = [
        (role, name)
        for node, role, name, states in app.wait_for(lambda: survey(scope))
        if {"focusable", "sensitive"} <= states
        and CONTROL.search(role)
        and not GROUPED.search(role)
        and name not in WINDOW_BUTTONS
        and node not in reached
    ]
    assert not missed


def ancestors(node):
    while node := node.parent:
        yield node


@pytest.mark.parametrize("name", PLACES)
def test_controls_have_names_and_tab_reaches_them(app, name):
    scope = PLACES[name](app)
    check_names(app)
    # This one takes Tab as the answer to its question.
    if name != "key_capture":
        check_tab(app, scope)


@pytest.mark.parametrize(
    "name",
    ["main_menu", "daily", "game_preferences", "shortcuts", "how_to_play", "about"]
    + ["pictures", "replay", "solution"],
)
def test_escape_leads_back_to_the_board(app, name):
    PLACES[name](app)
    app.press("Escape")
    app.wait_for(lambda: active_window(app) == app.window and focused(app).name == "Board")


def test_tab_follows_the_winding_path_of_the_map(app):
    puzzle_map(app)
    go_to(app, "Puzzle 1")
    assert [step(app).name for _ in range(12)] == [f"Puzzle {n}" for n in range(2, 14)]
    back = [step(app, "shift+Tab").name for _ in range(12)]
    assert back == [f"Puzzle {n}" for n in range(12, 0, -1)]


def test_tab_stops_at_the_figures_and_the_level(app):
    statistics(app)
    names = " | ".join(step(app).name for _ in range(10))
    assert "Solves: 5" in names
    assert "7 more solves give you your first level" in names


def test_the_chosen_game_type_is_told_from_the_others(app):
    dialog = chooser(app)

    def is_chosen(name):
        button = dialog.find(name, re.compile("button"))
        # A screen reader says "pressed" only of a toggle button, which GTK 4.8 does not know.
        if button.role == "toggle button":
            return "pressed" in button.states
        return button.description == "Selected"

    dialog.find("Snake", re.compile("button")).click()
    app.wait_for(lambda: is_chosen("Snake") and not is_chosen("Classic"))


def test_space_and_the_arrows_keep_their_meaning_off_the_board(app):
    start(app)
    position = app.board.position
    go_to(app, "Hint")
    assert step(app, "Left").name == "Choose a Game"
    assert step(app, "Right").name == "Hint"
    app.press("space")
    app.find("Push 5 up", "label")
    assert app.board.position == position


def test_nothing_around_the_board_is_named_after_its_class(app):
    # Orca goes up from the focus, and so meets a stack's page, which the way down leaves out.
    node = app.launch().board.node
    while node.role != "frame":
        assert not CLASS_NAME.search(node.name)
        node = Node(node.desktop, *property_of([node], "Parent")[0])
