"""Where the board's cells are, to the pixel."""

# The game page's CSS margin.
MARGIN = (10, 6)


def exact_rects(app):
    """GTK 4.22 counts the margin twice, which shows as a board that is off the window's centre."""
    rects = app.board.rects()
    off_center = app.board.node.rect.center[0] - app.desktop.window_rect(app.window).center[0]
    right, down = MARGIN if abs(off_center - MARGIN[0]) <= 2 else (0, 0)
    return {cell: rect._replace(x=rect.x - right, y=rect.y - down) for cell, rect in rects.items()}
