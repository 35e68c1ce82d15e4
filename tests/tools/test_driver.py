"""The parts of the window tests' driver that need no window."""

import random
import time
from types import SimpleNamespace

import pytest

from driver import Desktop, apply_moves, goal, solve
from driver.puzzle import GAP_STEPS, gap_path


def shuffled(position):
    rows = [row.split() for row in position.split("/")]
    cells = [(row, column) for row in range(len(rows)) for column in range(len(rows[0]))]
    gap = next((row, column) for row, column in cells if rows[row][column] == "0")
    chance = random.Random(15)
    moves = ""
    while len(moves) < 3000:
        move = chance.choice(list(GAP_STEPS))
        if (after := gap_path(gap, move)[1]) in cells:
            moves += move
            gap = after
    return apply_moves(position, moves)


@pytest.mark.parametrize(
    "target",
    [goal(4, 4), goal(5, 5), goal(2, 7), goal(6, 3), "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7"],
)
def test_a_shuffled_board_is_solved(target):
    position = shuffled(target)
    assert apply_moves(position, solve(position, target)) == target


def test_the_hardest_3x3_gets_its_optimum():
    assert len(solve("8 6 7/2 5 4/3 0 1")) == 31


def test_an_unsolvable_position_is_refused():
    with pytest.raises(AssertionError, match="cannot reach"):
        solve("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0")


def test_input_is_sent_again_only_when_it_was_late():
    desktop = SimpleNamespace(mouse=SimpleNamespace(sync=lambda: None))
    delays = [1.5, 0, 0]
    recoveries = []
    Desktop.send_in_time(
        desktop, 3, lambda: time.sleep(delays.pop(0)), lambda: recoveries.append("late")
    )
    assert delays == [0]
    assert recoveries == ["late"]
