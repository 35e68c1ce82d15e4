"""Every way to move a tile, with real input."""

import csv
import json
import re
import subprocess
import time

import pytest

from driver import apply_moves, goal, unsolve
from driver.board import between
from driver.puzzle import expand
from playing import POSITION, SOLUTION, SOLVED, SUCCESS, start, wait_for_moves

# The gap circles the middle of a 4×4 and never solves it.
CIRCLING = ("2 1 3 4/5 0 6 8/9 10 7 12/13 14 15 11", "LURD")


@pytest.mark.x11_and_wayland
@pytest.mark.parametrize("by", ["click", "swipe", "drag", "hover", "keys"])
def test_a_whole_solve(app, by):
    start(app)
    app.board.play(SOLUTION, by=by, rate=20)
    app.board.wait_for(SOLVED)
    app.find(SUCCESS)
    app.find(re.compile(r"^\d:\d\d\.\d · 6 moves$"))


def test_an_impossible_click_changes_nothing(app):
    start(app)
    app.board.click((0, 0))
    app.board.click((1, 1))
    app.settle()
    assert app.board.position == POSITION
    assert "sensitive" not in app.find("Pause", "button").states, "the clock has started"


def test_a_click_pushes_the_whole_line_and_undo_takes_it_back(app):
    start(app, "0 1 2/4 5 3/7 8 6")
    app.board.click((0, 2))
    app.board.wait_for("1 2 0/4 5 3/7 8 6")
    app.press("ctrl+z")
    app.board.wait_for("0 1 2/4 5 3/7 8 6")
    wait_for_moves(app, 4)


def test_a_slow_drag_short_of_halfway_slides_back(app):
    start(app)
    centers = app.board.centers()
    tile = centers[1, 0]
    app.desktop.mouse.drag(tile, between(tile, centers[1, 1], 0.4), seconds=0.5)
    app.settle()
    assert app.board.position == POSITION


def test_move_on_press_does_not_wait_for_the_release(app):
    start(app, move_on_press=True)
    app.desktop.mouse.press(app.board.center((1, 0)))
    app.board.wait_for(apply_moves(POSITION, "R"))


@pytest.mark.parametrize(
    ("keys", "reverse", "moves"),
    [("w a s d", False, "ULDR"), ("i j k l", False, "ULDR"), ("Up Left", True, "DR")],
)
def test_letter_keys_and_reversed_keys(app, keys, reverse, moves):
    start(app, reverse_keys=reverse)
    app.press(*keys.split())
    app.board.wait_for(apply_moves(POSITION, moves))


def test_shift_pushes_the_whole_line(app):
    start(app, "0 1 2/4 5 3/7 8 6")
    app.press("shift+Left", "shift+w")
    app.find(SUCCESS)


def test_keys_go_by_position_on_other_layouts(app):
    def use_layout(*names):
        subprocess.run(["setxkbmap", *names], env=app.desktop.environment, check=True)

    key_w, key_d, key_p = 25, 40, 33
    try:
        # Dvorak has E, for Peek, where D moves right.
        use_layout("us", "dvorak")
        start(app)
        app.press(key_w, key_d)
        app.board.wait_for(apply_moves(POSITION, "UR"))
        use_layout("ru,us", ",")
        app.press(key_p)
        app.find("Paused")
    finally:
        use_layout("us", "")


@pytest.mark.x11_and_wayland
@pytest.mark.parametrize("by", ["keys", "hover", "pointer-hover"])
def test_200_moves_a_second_lose_none(app, by):
    position, circle = CIRCLING
    start(app, position, pointer_hover=by == "pointer-hover")
    app.board.play(circle * 100, by=by, rate=200)
    wait_for_moves(app, 400)
    assert app.board.position == apply_moves(position, circle * 100)


@pytest.mark.x11_and_wayland
def test_20_hover_moves_within_a_frame_lose_none(app):
    position, circle = CIRCLING
    start(app, position, pointer_hover=True)
    app.board.play(circle, by="pointer-hover", rate=20)
    wait_for_moves(app, 4)
    app.board.play(circle * 5, by="pointer-hover")
    wait_for_moves(app, 24)
    assert app.board.position == apply_moves(position, circle * 6)


def test_pointer_hover_is_off_until_chosen_and_ctrl_disarms_it(app):
    start(app)
    app.board.play("RD", by="pointer-hover", rate=20)
    app.settle()
    assert app.board.position == POSITION

    app.quit()
    start(app, pointer_hover=True)
    centers, mouse = app.board.centers(), app.desktop.mouse
    mouse.move(between(centers[1, 1], centers[1, 0], 0.2))
    app.board.play("R", by="pointer-hover", rate=20)
    wait_for_moves(app, 1)
    with app.desktop.holding("ctrl"):
        mouse.move(centers[0, 0])
    mouse.move(centers[0, 1])
    time.sleep(0.1)
    app.settle()
    assert app.board.position == apply_moves(POSITION, "R")


def test_a_click_on_a_solved_board_starts_a_new_game_after_the_delay(app):
    position = unsolve(goal(4, 4), "L")
    start(app, position)
    last = app.board.center((3, 3))

    def click_twice():
        app.desktop.mouse.click(last)
        app.desktop.mouse.click(last)

    def start_again():
        app.settle()
        app.launch_again("play", "--position", position)
        app.board.wait_for(position)

    app.desktop.send_in_time(0.5, click_twice, recover=start_again)
    app.find(SUCCESS)
    app.settle()
    assert app.board.position == goal(4, 4)
    time.sleep(0.5)
    app.desktop.mouse.click(last)
    wait_for_moves(app, 0)
    assert app.board.position != goal(4, 4)


@pytest.mark.reference
@pytest.mark.x11_and_wayland
@pytest.mark.parametrize("size", ["4x4", "5x5", "10x10"])
def test_record_solves_by_pointer_hover_at_their_pace(app, reference_data, size):
    csv.field_size_limit(1 << 20)
    with open(reference_data / "replays.tsv") as table:
        solve = next(row for row in csv.DictReader(table, delimiter="\t") if row["size"] == size)
    times = [0.2 + int(time) / 1000 for time in solve["move_times_ms"].split(",")]
    start(app, solve["position"], pointer_hover=True)
    app.board.play(solve["solution"], by="pointer-hover", times=times)
    app.find(SUCCESS)
    app.quit()
    (stored,) = json.loads(app.run("export", "backup").stdout)["solves"]
    assert expand(stored["puzzles"][0]["solution"]) == expand(solve["solution"])
