"""What the game's tests share."""

import json
import re

from driver import goal, wait_until_equal

POSITION = "4 1 3/2 0 5/7 8 6"
SOLUTION = "RDLULU"
SOLVED = goal(3, 3)
SUCCESS = re.compile("^Solved!")


def start(app, position=POSITION, *arguments, **settings):
    """Opens a game from `position`. Settings are spelt with `_` for `-`."""
    settings = {key.replace("_", "-"): value for key, value in settings.items()}
    app.launch("play", "--position", position, *arguments, settings=settings)
    app.board.wait_for(position)


def counter(app, caption):
    """The figure above a counter's caption."""
    labels = app.labels()
    return labels[labels.index(caption) - 1]


def moves_shown(app):
    """The count above the board, which a result gives in its line of figures."""
    labels = app.labels()
    if "Moves" in labels:
        return labels[labels.index("Moves") - 1]
    found = re.search(r"(\d+) moves?\b", "\n".join(labels))
    return found and found[1]


def wait_for_moves(app, count):
    wait_until_equal(lambda: moves_shown(app), str(count))


def saved_game(app):
    path = app.data_dir / "game.json"
    return json.loads(path.read_text()) if path.exists() else {}


def pixel(app, cell):
    """The colour of the tile in `cell`, beside its number."""
    board, rect = app.board.node.rect, app.board.rects()[cell]
    place = (rect.x - board.x + rect.width // 6, rect.y - board.y + rect.height // 2)
    return app.screenshot(app.board.node).getpixel(place)
