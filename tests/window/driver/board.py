"""Reading the board, and playing on it in each of the ways that a player can."""

import time
from itertools import pairwise

from .accessible import Rect, children_of, extents_of, names_of
from .puzzle import expand, gap_path
from .waiting import NotYet, paced, wait_until_equal

ARROWS = {"U": "Up", "D": "Down", "L": "Left", "R": "Right"}
# A press that lasts longer is a drag.
SWIPE_SECONDS = 0.2


class Board:
    """Cells are `(row, column)`, from zero."""

    def __init__(self, app, node=None):
        """`node` picks a grid other than the game's."""
        self._app, self._desktop = app, app.desktop
        english = app.environment["LANG"].startswith(("C.", "en_"))
        name = "Board" if english and "LANGUAGE" not in app.environment else None
        self.node = node or app.find(name, "table")

    @property
    def cells(self):
        """The accessible cells, row by row."""
        rows = [row for row in children_of(self.node.children) if row]
        if not rows or any(len(row) != len(rows[0]) for row in rows):
            raise NotYet("the board is being rebuilt")
        return rows

    def _read(self, read):
        rows = self.cells
        values = iter(read([cell for row in rows for cell in row]))
        return [[next(values) for _ in row] for row in rows]

    @property
    def names(self):
        """What a screen reader hears: rows of numbers, "Empty" and "Hidden"."""
        return self._read(names_of)

    @property
    def position(self):
        """In the app's notation, with `?` for a hidden tile. It works in any language."""
        rows = self.names
        names = [name for row in rows for name in row]

        def tile(name):
            return name if name.isdigit() else "0" if names.count(name) == 1 else "?"

        return "/".join(" ".join(map(tile, row)) for row in rows)

    @property
    def size(self):
        rows = self.cells
        return len(rows[0]), len(rows)

    @property
    def gap(self):
        return self.cell_of(0)

    def cell_of(self, tile):
        for row, tiles in enumerate(self.position.split("/")):
            if str(tile) in tiles.split():
                return row, tiles.split().index(str(tile))
        raise NotYet(f"tile {tile} is not showing")

    def wait_for(self, position):
        wait_until_equal(lambda: self._app.wait_for(lambda: self.position), position)

    def rects(self):
        """Each cell's place on the screen, by cell."""

        def laid_out():
            self.cells[-1][-1].resting_rect()
            left, top = self._desktop.origin_of(self.node)
            return {
                (row, column): Rect(left + x, top + y, width, height)
                for row, boxes in enumerate(self._read(extents_of))
                for column, (x, y, width, height) in enumerate(boxes)
            }

        return self._app.wait_for(laid_out, "the board's layout")

    def centers(self):
        return {cell: rect.center for cell, rect in self.rects().items()}

    def center(self, cell):
        return self.centers()[cell]

    def click(self, cell):
        self._desktop.mouse.click(self.center(cell))

    def tap(self, cell):
        self._desktop.finger().click(self.center(cell))

    def play(self, moves, by="keys", touch=False, rate=None, times=None):
        """Sends the input for `moves`, one tile at a time, and does not wait for the outcome.

        `by` is keys, click, swipe, drag, hover or pointer-hover; `touch` uses a finger for the
        mouse. The pace is `rate` moves a second, or `times` in seconds, or as fast as can be.
        """
        if by == "keys":
            self._desktop.press(*(ARROWS[move] for move in expand(moves)), rate=rate, times=times)
            return
        pointer = self._desktop.finger() if touch else self._desktop.mouse
        self._app.settle()
        centers = self.centers()
        path = [centers[cell] for cell in gap_path(self._app.wait_for(lambda: self.gap), moves)]
        step = {
            "click": lambda gap, tile: pointer.click(tile),
            "swipe": lambda gap, tile: self._swipe(pointer, centers, gap, tile),
            "drag": lambda gap, tile: pointer.drag(tile, between(tile, gap, 0.8), seconds=0.3),
            "hover": lambda gap, tile: pointer.move(tile),
            "pointer-hover": lambda gap, tile: pointer.move(tile),
        }[by]
        if by == "hover":
            pointer.press(path[0])
        elif by == "pointer-hover":
            pointer.move(path[0])
        for gap, tile in paced(pairwise(path), rate, times):
            step(gap, tile)
        if by == "hover":
            pointer.release()

    def _swipe(self, pointer, centers, gap, tile):
        def send():
            # Short of halfway, so that only its speed can complete it.
            pointer.drag(tile, between(tile, gap, 0.45), steps=3)

        def has_counted():
            self._app.settle()
            # Under Mutter the app may be a frame behind, and frames are slow on a busy machine.
            time.sleep(1)
            return centers[self._app.wait_for(lambda: self.gap)] == tile

        self._desktop.send_in_time(SWIPE_SECONDS, send, recover=has_counted)


def between(start, end, fraction):
    return tuple(a + (b - a) * fraction for a, b in zip(start, end, strict=True))
