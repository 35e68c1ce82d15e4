"""Just enough of the rules to check the app's, written apart from them.

Positions and moves are in the app's notation: `1 2/0 3`, and `U D L R` for the way the tiles go.
Cells are `(row, column)`, from zero.
"""

import re
from collections import deque

GAP_STEPS = {"U": (1, 0), "D": (-1, 0), "L": (0, 1), "R": (0, -1)}
OPPOSITES = str.maketrans("UDLR", "DURL")


def expand(moves):
    """`R2U` becomes `RRU`."""
    runs = re.findall(r"([UDLR])(\d*)", moves.upper())
    return "".join(letter * int(count or 1) for letter, count in runs)


def gap_path(gap, moves):
    """The gap's cell before the moves, and after each."""
    path = [gap]
    for move in expand(moves):
        (row, column), (down, right) = path[-1], GAP_STEPS[move]
        path.append((row + down, column + right))
    return path


def _parse(position):
    rows = [row.split() for row in position.split("/")]
    return tuple(tile for row in rows for tile in row), len(rows[0])


def _format(tiles, width):
    rows = (tiles[start : start + width] for start in range(0, len(tiles), width))
    return "/".join(" ".join(map(str, row)) for row in rows)


def _moved(tiles, width, move):
    gap = tiles.index("0")
    row, column = gap_path(divmod(gap, width), move)[1]
    if not (0 <= column < width and 0 <= row < len(tiles) // width):
        return None
    after, source = list(tiles), row * width + column
    after[gap], after[source] = tiles[source], "0"
    return tuple(after)


def goal(width, height):
    """The classic goal; `quinze goal` prints the others."""
    return _format([*range(1, width * height), 0], width)


def apply_moves(position, moves):
    tiles, width = _parse(position)
    for index, move in enumerate(expand(moves)):
        tiles = _moved(tiles, width, move)
        assert tiles, f"Move {index + 1} of {moves} is impossible from {position}"
    return _format(tiles, width)


def unsolve(solved, moves):
    """The position that `moves` turn into `solved`."""
    return apply_moves(solved, expand(moves)[::-1].translate(OPPOSITES))


def solve(position, target=None):
    """A shortest solution, by breadth-first search from both ends: for boards up to 3×3."""
    start, width = _parse(position)
    end, _ = _parse(target or goal(width, len(start) // width))
    forward, backward = {start: ""}, {end: ""}
    queue = deque([(start, forward), (end, backward)])
    while queue:
        tiles, seen = queue.popleft()
        if tiles in forward and tiles in backward:
            return forward[tiles] + backward[tiles][::-1].translate(OPPOSITES)
        for move in GAP_STEPS:
            if (after := _moved(tiles, width, move)) and after not in seen:
                seen[after] = seen[tiles] + move
                queue.append((after, seen))
    raise AssertionError(f"{position} cannot reach {_format(end, width)}")
