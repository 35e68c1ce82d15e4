"""Drags something from another program's window onto the board."""

import contextlib
import sys
from pathlib import Path

from driver import processes


@contextlib.contextmanager
def dropped(app, path, mime_type="text/uri-list"):
    """The other program lives for as long as the `with` block, to hand its data over."""
    desktop, script = app.desktop, Path(__file__).with_name("drag_source.py")
    others = desktop.applications()
    command = [sys.executable, script, mime_type, path]
    source = processes.start(command, desktop.log, env=app.environment)
    try:
        files = app.wait_for(lambda: [a for a in desktop.applications() if a not in others])[0]
        start = files.find("Drag me", "label").resting_rect().center
        board = app.board.node.rect
        end = board.x + board.width - 30, board.y + board.height - 30
        desktop.mouse.press(start)
        desktop.mouse.glide(start, end, steps=20, seconds=1)
        desktop.wait_until_still()
        desktop.mouse.release()
        yield
    finally:
        processes.stop(source)
