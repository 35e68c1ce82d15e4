"""Drives the real window with real input, and reads it as a screen reader does.

    with X11Desktop() as desktop, App(desktop) as app:
        app.launch("play", "--size", "3x3")
        app.board.play(solve(app.board.position), by="click")

docs/development/testing.md is the guide.
"""

from .accessible import Node
from .app import App
from .board import Board
from .desktop import Desktop
from .events import Event
from .puzzle import apply_moves, goal, solve, unsolve
from .settings import APP_ID
from .waiting import paced, wait_for, wait_until_equal
from .wayland import WaylandDesktop
from .x11 import X11Desktop

__all__ = [
    "APP_ID",
    "App",
    "Board",
    "Desktop",
    "Event",
    "Node",
    "WaylandDesktop",
    "X11Desktop",
    "apply_moves",
    "goal",
    "paced",
    "solve",
    "unsolve",
    "wait_for",
    "wait_until_equal",
]
