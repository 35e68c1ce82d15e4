"""Just enough of the rules to check the app's, written apart from them.

Positions and moves are in the app's notation: `1 2/0 3`, and `U D L R` for the way the tiles go.
Cells are `(row, column)`, from zero.
"""

import re
from collections import deque

GAP_STEPS = {"U": (1, 0), "D": (-1, 0), "L": (0, 1), "R": (0, -1)}
OPPOSITES = str.maketrans("UDLR", "DURL")
# The hardest 3×3 needs fewer positions than this.
SEARCH_LIMIT = 50_000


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


def _reversed(moves):
    return expand(moves)[::-1].translate(OPPOSITES)


def unsolve(solved, moves):
    """The position that `moves` turn into `solved`."""
    return apply_moves(solved, _reversed(moves))


def solve(position, target=None):
    """A solution. It is a shortest one on a 3×3, and on any board that is a few moves from done."""
    start, width = _parse(position)
    height = len(start) // width
    target = target or goal(width, height)
    end, _ = _parse(target)
    moves = _search(start, [end], width, locked=set())
    if moves is None:
        moves = _solve_in_layers(position, target, width, height)
    assert moves is not None, f"{position} cannot reach {target}"
    return moves


def _solve_in_layers(position, target, width, height):
    # The layers end in the bottom right corner, so aim for the target with its gap moved there.
    gap_row, gap_column = divmod(_parse(target)[0].index("0"), width)
    to_corner = "U" * (height - 1 - gap_row) + "L" * (width - 1 - gap_column)
    end, _ = _parse(apply_moves(target, to_corner))

    moves = ""
    locked = set()
    for group in _groups(width, height):
        tiles, _ = _parse(apply_moves(position, moves))
        # All other tiles count as alike, which keeps the search small.
        followed = {"0", *(end[index] for index in group)}
        start = tuple(tile if tile in followed else "?" for tile in tiles)
        placed = [end[index] if index in group else "?" for index in range(len(end))]
        gaps = sorted(set(range(len(end))) - locked - set(group))
        ends = [(*placed[:gap], "0", *placed[gap + 1 :]) for gap in gaps]
        found = _search(start, ends, width, locked)
        if found is None:
            return None
        moves += found
        locked.update(group)

    rest = _search(_parse(apply_moves(position, moves))[0], [end], width, locked)
    return None if rest is None else moves + rest + _reversed(to_corner)


def _groups(width, height):
    """The cells to fill in turn, until a 3×3 or less is left. A line's last two go together."""
    top = left = 0
    while height - top > 3 or width - left > 3:
        if height - top >= width - left:
            line = [top * width + column for column in range(left, width)]
            top += 1
        else:
            line = [row * width + left for row in range(top, height)]
            left += 1
        yield from ([index] for index in line[:-2])
        yield line[-2:]


def _search(start, ends, width, locked):
    """Searches breadth first from both sides, with the gap kept off the `locked` cells.

    Returns `None` if there is no way, or none among the first `SEARCH_LIMIT` positions.
    """
    forward = {start: ""}
    backward = dict.fromkeys(ends, "")
    queue = deque([(start, forward), *((end, backward) for end in ends)])
    while queue and len(forward) + len(backward) < SEARCH_LIMIT:
        tiles, seen = queue.popleft()
        if tiles in forward and tiles in backward:
            return forward[tiles] + _reversed(backward[tiles])
        for move in GAP_STEPS:
            after = _moved(tiles, width, move)
            if after and after not in seen and after.index("0") not in locked:
                seen[after] = seen[tiles] + move
                queue.append((after, seen))
    return None
