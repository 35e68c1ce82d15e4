"""Real touches, under headless Mutter."""

import re
import time

import pytest

from driver import apply_moves, goal, unsolve
from driver.board import between
from pixels import exact_rects

pytestmark = pytest.mark.wayland

SOLVED = re.compile("^Solved!")
SOLUTION = "DLURULL"
SHUFFLED = unsolve(goal(3, 3), SOLUTION)
# The gap is at the top right, with three tiles to its left and three below.
CORNER = "2 3 1 0/5 6 7 4/9 10 11 8/13 14 15 12"
# Longer than any press that counts as a tap or a swipe.
SLOW = 0.5


def start(app, position=CORNER, *options, **settings):
    app.launch("play", "--position", position, *options, settings={"animation": "off", **settings})
    app.board.wait_for(position)
    return app.board.centers()


def hold_line(app, centers, share, slot=0):
    """Slowly drags the top row's three tiles that share of a cell, and keeps the finger down."""
    finger, origin = app.desktop.finger(slot), centers[0, 0]
    finger.press(origin)
    finger.glide(origin, between(origin, centers[0, 1], share), seconds=SLOW)
    return finger


def expect_no_move(app, position=CORNER):
    """A key that follows the touches shows that they were handled, and moved nothing."""
    app.settle()
    app.press("Up")
    app.board.wait_for(apply_moves(position, "U"))


def seams(app, rects):
    """Where the top row's first three tiles begin, in cells."""
    left, top, side, _ = rects[0, 0]
    strip = app.desktop.screenshot((left - 2, top + side // 5, 4 * side, 1))
    is_tile = [blue - red > 80 for red, _, blue in strip.getdata()]
    return [x / side for x in range(1, len(is_tile)) if is_tile[x] and not is_tile[x - 1]]


@pytest.mark.parametrize("by", ["tap", "swipe", "drag", "hover"])
def test_solves(app, by):
    start(app, SHUFFLED)
    app.board.play(SOLUTION, by="click" if by == "tap" else by, touch=True, rate=8)
    app.board.wait_for(goal(3, 3))
    app.find(SOLVED)


def test_a_slow_drag_of_three_tiles_slides_back_at_40_and_completes_at_60_percent(app):
    centers, rects = start(app), exact_rects(app)
    at_rest = seams(app, rects)
    assert len(at_rest) == 3

    def wait_for_shift(share):
        shifted = pytest.approx([seam + share for seam in at_rest], abs=0.015)
        app.wait_for(lambda: seams(app, rects) == shifted, f"tiles shifted by {share}")

    finger = hold_line(app, centers, 0.4)
    wait_for_shift(0.4)
    finger.release()
    wait_for_shift(0)
    assert app.board.position == CORNER

    finger = hold_line(app, centers, 0.6)
    wait_for_shift(0.6)
    assert app.board.position == CORNER
    finger.release()
    app.board.wait_for(apply_moves(CORNER, "R3"))


def test_every_tap_of_two_fingers_counts(app):
    centers = start(app)
    fingers = [app.desktop.finger(slot) for slot in (0, 1)]
    loop = [(0, 2), (1, 2), (1, 3), (0, 3)] * 5
    for index, cell in enumerate(loop):
        # Each finger lands before the other has lifted.
        fingers[index % 2].press(centers[cell])
        if index:
            fingers[1 - index % 2].release()
    fingers[1].release()
    app.board.wait_for(apply_moves(CORNER, "RULD" * 5))


@pytest.mark.parametrize("lifts_first", [0, 1])
def test_a_tap_that_lands_too_early_is_played_in_its_turn(app, lifts_first):
    centers = start(app)

    def tap_out_of_order():
        app.desktop.finger(0).press(centers[1, 2])
        app.desktop.finger(1).press(centers[0, 2])
        app.desktop.finger(lifts_first).release()
        app.desktop.finger(1 - lifts_first).release()

    def start_again():
        app.wait_for(lambda: app.board.position != CORNER, "the tap that was possible")
        app.press("ctrl+r")
        app.board.wait_for(CORNER)

    app.desktop.send_in_time(0.1, tap_out_of_order, recover=start_again)
    app.board.wait_for(apply_moves(CORNER, "RU"))


def test_an_impossible_tap_is_soon_forgotten(app):
    centers = start(app)
    app.desktop.finger().click(centers[1, 1])
    app.settle()
    time.sleep(SLOW)
    app.desktop.finger().click(centers[0, 1])
    app.board.wait_for(apply_moves(CORNER, "RR"))
    expect_no_move(app, apply_moves(CORNER, "RR"))


def test_a_cancelled_touch_changes_nothing(app):
    # A pause would drop the drag too.
    app.settings["pause-on-focus-loss"] = False
    centers, rects = start(app), exact_rects(app)
    at_rest = seams(app, rects)
    finger = hold_line(app, centers, 0.8)
    app.wait_for(lambda: seams(app, rects)[0] > 0.7, "the tiles to follow")
    # Mutter cancels all touches when it begins to move a window.
    app.press("alt+F7")
    app.wait_for(lambda: seams(app, rects) == at_rest, "the tiles to slide back")
    app.press("esc")
    finger.release()
    app.wait_for(lambda: "active" in app.window.states, "the focus")
    expect_no_move(app)


def test_peek_is_held_with_one_finger_while_another_plays(app):
    centers = start(app, CORNER, "--mode", "hard")
    holder, player = app.desktop.finger(0), app.desktop.finger(1)
    player.click(centers[0, 2])
    app.wait_for(lambda: "?" in app.board.position, "hidden tiles")
    holder.press(app.find("Peek", "button").resting_rect().center)
    app.board.wait_for(apply_moves(CORNER, "R"))
    player.click(centers[1, 2])
    app.board.wait_for(apply_moves(CORNER, "RU"))
    player.drag(centers[1, 1], centers[1, 2], seconds=SLOW)
    app.board.wait_for(apply_moves(CORNER, "RUR"))
    holder.release()
    app.wait_for(lambda: "?" in app.board.position, "hidden tiles")


def test_a_stroke_neither_moves_the_window_nor_changes_the_page(app):
    centers, (width, height) = start(app), app.desktop.size
    finger = app.desktop.finger()
    for end in [(0, centers[2, 1][1]), (width - 1, centers[2, 1][1]), (width / 2, 5)]:
        finger.drag(centers[2, 1], end, steps=12, seconds=0.1)
    finger.drag(centers[1, 1], (width / 2, height - 1), steps=12, seconds=SLOW)
    expect_no_move(app)
    assert app.window.extents[2:] == (width, height)
    assert app.board.centers() == centers


def test_a_resize_in_mid_drag_drops_the_drag(app):
    centers, rects = start(app, animation="normal"), exact_rects(app)
    finger = hold_line(app, centers, 0.8)
    app.wait_for(lambda: seams(app, rects)[0] > 0.7, "the tiles to follow")
    app.press("F11")
    app.wait_for(lambda: app.board.centers() != centers, "a larger board")
    rects = exact_rects(app)
    app.wait_for(lambda: seams(app, rects)[0] < 0.1, "the tiles to slide back")
    finger.release()
    expect_no_move(app)

    # And in mid-animation.
    app.board.tap((1, 0))
    app.press("F11")
    app.wait_for(lambda: app.board.centers() == centers, "the smaller board")
    app.board.wait_for(apply_moves(CORNER, "UR3"))
