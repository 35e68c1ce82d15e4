"""The desktop's settings for low vision and against motion, and the explorer's ring."""

import os

import pytest
from PIL import ImageChops
from Xlib import Xatom

START = "1 2 3/4 0 8/7 6 5"


def darkest_at_edge(app):
    """The least brightness along the middle of the board, left of the first number."""
    image = app.screenshot(app.board.node).convert("L")
    return image.crop(
        (0, image.height // 2, image.width // 10, image.height // 2 + 1)
    ).getextrema()[0]


def middle(image):
    """Without the neighbours that show at its edges, if extents are a few pixels out."""
    return image.crop((20, 20, image.width - 20, image.height - 20))


def test_the_explored_cell_has_a_ring(app):
    app.launch("play", "--position", START)
    cell = app.board.cells[1][0]
    cell.resting_rect()
    before = app.screenshot(cell)

    def has_ring():
        change = ImageChops.difference(before, app.screenshot(cell))
        return change.crop((0, 20, change.width, change.height - 20)).getbbox()

    app.press("ctrl+Down", "ctrl+Down")
    app.wait_for(has_ring, "the ring")
    app.press("ctrl+Down")
    app.wait_for(lambda: not has_ring(), "the ring to move on")


def test_the_focus_ring_hugs_a_board_that_is_narrower_than_its_place(app):
    app.launch("play", "--mode", "light", size=(900, 500), settings={"animation": "off"})
    app.find("First Steps")
    app.press("Return")
    app.find("Skip", "button")
    board = app.find("Board", "table", "focused")
    tiles = sum(cell.rect.width for cell in board.children[0].children)
    assert board.resting_rect().width > 1.2 * tiles
    app.press("Tab")
    without = app.screenshot(board)

    def ring():
        return ImageChops.difference(without, app.screenshot(board, still=False)).getbbox()

    app.press("shift+Tab")
    left, _, right, _ = app.wait_for(ring, "the ring")
    assert tiles < right - left < 1.1 * tiles


def test_high_contrast_outlines_the_tiles(app):
    app.launch("play", "--position", START, settings={"color": "yellow", "theme": "day"})
    assert darkest_at_edge(app) > 128
    app.quit()
    app.launch("play", "--position", START, env={"ADW_DEBUG_HIGH_CONTRAST": "1"})
    assert darkest_at_edge(app) < 64


@pytest.fixture
def double_text(desktop):
    """Calling it doubles the text of later launches, as the desktop's Large Text setting does."""
    root = desktop.connection.screen().root

    def turn_on():
        root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, b"Xft.dpi:\t192\n")
        desktop.connection.sync()

    yield turn_on
    root.delete_property(Xatom.RESOURCE_MANAGER)
    desktop.connection.sync()


def test_large_text_enlarges_labels_and_numbers(app, double_text):
    def heights():
        app.launch("play", "--position", START, size=(700, 900), settings={"theme": "day"})
        tile = middle(app.screenshot(app.board.cells[0][0]))
        _, top, _, bottom = tile.convert("L").point(lambda value: value > 240).getbbox()
        label = app.find("Moves", "label").extents.height
        app.quit()
        return label, bottom - top

    label, number = heights()
    double_text()
    large_label, large_number = heights()
    assert large_label > 1.8 * label
    assert large_number > 1.3 * number


# The floor's GTK warns of a setting that it does not know.
WISHES_FOR_STILLNESS = ["gtk-enable-animations=false"]
if os.environ.get("QUINZE_TEST_LIBRARY_PATH"):
    WISHES_FOR_STILLNESS.append("gtk-interface-reduced-motion=reduce")


@pytest.mark.parametrize("wish", WISHES_FOR_STILLNESS)
def test_reduced_animation_wins_over_the_preference(app, wish):
    settings = app.home / "config/gtk-4.0/settings.ini"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text(f"[Settings]\n{wish}\n")
    app.launch("play", "--position", START, settings={"animation": "normal"})
    cell = app.board.cells[1][1]
    rect = cell.resting_rect()
    looks = {middle(app.screenshot(cell)).tobytes()}
    for key, position in [("Left", "1 2 3/4 8 0/7 6 5"), ("Right", START)]:
        app.press(key)
        looks |= {middle(app.desktop.screenshot(rect)).tobytes() for _ in range(15)}
        app.board.wait_for(position)
        looks.add(middle(app.screenshot(cell)).tobytes())
    assert len(looks) == 2, "a tile was seen on its way"
