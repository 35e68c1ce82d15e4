"""How the board answers, pointer hover through a run, zoom, and the grids colours."""

import pytest

from driver import apply_moves, goal, solve, unsolve, wait_until_equal
from driver.puzzle import gap_path
from driver.waiting import paced
from playing import POSITION, SOLUTION, SUCCESS, pixel, start, wait_for_moves


def gap_of(position):
    rows = [row.split() for row in position.split("/")]
    return next((index, row.index("0")) for index, row in enumerate(rows) if "0" in row)


def hover_path(position):
    """The cells that solve a 3×2 from its last cell, by the first one in line with the gap."""
    row, column = gap_of(position)
    if (row, column) == (1, 2):
        entry, moves = [], ""
    elif row == 0:
        entry, moves = [(0, 2)], "L" * (2 - column)
    else:
        entry, moves = [(1, 1)], "L" * (1 - column)
    position = apply_moves(position, moves)
    if position == goal(3, 2):
        return entry, len(moves)
    cells = list(gap_path(gap_of(position), solve(position)))[1:]
    return entry + cells, len(moves) + len(cells)


@pytest.mark.x11_and_wayland
def test_a_marathon_by_pointer_hover_at_200_moves_a_second_loses_none(app):
    settings = {"pointer-hover": True}
    app.launch("play", "--mode", "marathon-10", "--size", "3x2", settings=settings)
    # A first run, by keys, tells the shuffles, so that the second need not stop to read them.
    shuffles = []
    for number in range(1, 11):
        shuffles.append(app.board.position)
        app.board.play(solve(shuffles[-1]))
        app.find(f"Puzzle {number} of 10 solved" if number < 10 else SUCCESS)
    app.press("ctrl+r")
    app.board.wait_for(shuffles[0])
    wait_for_moves(app, 0)

    path = list(gap_path(gap_of(shuffles[0]), solve(shuffles[0])))
    moves = len(path) - 1
    for cells, count in map(hover_path, shuffles[1:]):
        path, moves = path + cells, moves + count
    centers = app.board.centers()
    with app.desktop.holding("ctrl"):
        app.desktop.mouse.move(centers[path[0]])
        app.settle()
    for cell in paced(path, 200, None):
        app.desktop.mouse.move(centers[cell])
    wait_for_moves(app, moves)
    app.find(SUCCESS)


def test_any_held_button_stops_pointer_hover(app):
    start(app, pointer_hover=True)
    centers, mouse = app.board.centers(), app.desktop.mouse
    for button in (1, 2, 3, 8):
        mouse.press(centers[1, 1], button)
        for cell in [(1, 0), (0, 0), (0, 1), (1, 1)]:
            mouse.move(centers[cell])
            app.settle()
        mouse.release(button)
    mouse.move(centers[1, 2])
    app.board.wait_for(apply_moves(POSITION, "L"))
    wait_for_moves(app, 1)


def test_a_relay_keeps_its_tile_size_and_its_corner(app):
    app.launch("play", "--mode", "relay", "--size", "3x3", size=(700, 900))
    corner = app.board.rects()[0, 0]
    app.board.play(solve(app.board.position))
    app.wait_for(lambda: app.board.size == (2, 2))
    wait_until_equal(lambda: app.board.rects()[0, 0], corner)


def test_keys_change_the_size_and_zoom_and_the_view_follows_the_gap(app):
    def last_cell():
        return app.wait_for(lambda: app.board.cells[-1][-1].extents)

    app.launch("play", "--size", "3x3", size=(600, 700), settings={"tile-size": 160})
    app.press("minus", "equal", "equal", "equal")
    app.wait_for(lambda: app.board.size == (5, 5))
    app.press("Page_Up")
    wait_until_equal(lambda: last_cell().width, 200)
    app.press("shift+Right", "shift+Down")
    app.wait_for(lambda: last_cell().x > 600 and last_cell().y > 700)
    app.press("shift+Left", "shift+Up")
    app.wait_for(lambda: last_cell().x < 400 and last_cell().y < 500)
    app.press("0")
    app.wait_for(lambda: last_cell().width < 120)


def test_grids_colours_move_on_by_themselves_and_by_keys(app):
    def halves():
        """Whether the left half has one colour, and whether the right half has."""
        return [pixel(app, (0, column)) == pixel(app, (1, column + 1)) for column in (0, 5)]

    start(app, unsolve(goal(8, 4), "DRULLLL"), multi_color="grids", animation="off")
    app.wait_for(lambda: pixel(app, (0, 0)) != pixel(app, (0, 7)))
    assert halves() == [True, True]
    for keys, expected in [
        (["Down", "Right"], [False, True]),
        (["2"], [True, False]),
        (["1", "1"], [True, True]),
    ]:
        app.press(*keys)
        wait_until_equal(halves, expected)


def test_a_movable_tile_is_lit_under_the_pointer(app):
    start(app)
    rects = app.board.rects()
    app.desktop.mouse.move(rects[0, 0].center)
    app.wait_until_idle()
    unlit = app.screenshot(app.board.node)
    app.desktop.mouse.move(rects[0, 1].center)
    app.wait_for(lambda: app.screenshot(app.board.node) != unlit, "the tile to light")
    app.desktop.mouse.move(rects[2, 2].center)
    app.wait_for(lambda: app.screenshot(app.board.node) == unlit, "the light to go")


def test_sound_is_silent_without_a_sound_server(app):
    missing = {"PULSE_SERVER": f"unix:{app.home}/no-server", "G_MESSAGES_DEBUG": "quinze"}
    app.launch("play", "--position", POSITION, settings={"sound": True}, env=missing)
    app.board.wait_for(POSITION)
    app.board.play(SOLUTION)
    app.find(SUCCESS)
    app.wait_for(lambda: "There is no sound" in app.output)
