"""Picture puzzles, checked pixel by pixel."""

import os
import re
import time

import pytest
from PIL import ExifTags, Image, ImageChops, ImageDraw, ImageOps, ImageStat

from driver import apply_moves, goal, solve, unsolve
from dropping import dropped
from pixels import exact_rects

SOLVED = re.compile("^Solved!")
SHUFFLED = "1 2 3/4 0 6/7 5 8"
STILL = {"animation": "off"}
# The mean difference in a channel of 255 that compression and resampling may make.
SAME = 4


def photo(size=(900, 600), hue=0):
    """No turn or shift of it looks like itself."""
    ramp = Image.linear_gradient("L")
    channels = [ramp.resize(size), ramp.rotate(90).resize(size), Image.new("L", size, hue)]
    image = Image.merge("RGB", channels)
    for index in range(40):
        x, y = index * 211 % size[0], index * 137 % size[1]
        color = (index * 50 % 256, 255 - index * 6, 255)
        ImageDraw.Draw(image).ellipse((x, y, x + 70, y + 70), color)
    return image


def saved(app, image, name="photo.png", **options):
    image.save(app.home / name, **options)
    return app.home / name


def start(app, image, *options, position=SHUFFLED, **settings):
    arguments = ["--picture", saved(app, image), "--position", position, *options]
    app.launch("play", *arguments, settings=STILL | settings)
    app.board.wait_for(position)


def cells(app):
    """A screenshot of all the cells."""
    rects = exact_rects(app)
    (left, top, side, _), last = rects[0, 0], rects[max(rects)]
    return app.desktop.screenshot((left, top, last.x + side - left, last.y + side - top))


def difference(a, b):
    return max(ImageStat.Stat(ImageChops.difference(a, b)).mean)


def middle(image, cell, size, margin=0.3):
    """The middle of a cell, clear of its seams and its number."""
    side = image.width // size[0]
    top, left, inset = cell[0] * side, cell[1] * side, round(margin * side)
    return image.crop((left + inset, top + inset, left + side - inset, top + side - inset))


def wait_for_pieces(app, image, position):
    """Waits until each tile of a classic `position` shows its own part of `image`."""
    rows = [list(map(int, row.split())) for row in position.split("/")]
    size = len(rows[0]), len(rows)

    def shown():
        shot = cells(app)
        whole = ImageOps.fit(image, shot.size)
        return all(
            difference(
                middle(shot, (row, column), size), middle(whole, divmod(tile - 1, size[0]), size)
            )
            < SAME
            for row, tiles in enumerate(rows)
            for column, tile in enumerate(tiles)
            if tile
        )

    app.wait_for(shown, "the picture's pieces")


def wait_for_whole(app, image, screenshot):
    def shown():
        shot = screenshot()
        errors = ImageChops.difference(shot, ImageOps.fit(image, shot.size))
        # Seams or a missing piece would be far more than the rounded corners are.
        wrong = sum(errors.convert("L").histogram()[40:]) / (shot.width * shot.height)
        return max(ImageStat.Stat(errors).mean) < SAME and wrong < 0.01

    app.wait_for(shown, "the whole picture")


def copies(app):
    return sorted(app.data_dir.glob("pictures/own-" + "?" * 16 + ".png"))


@pytest.mark.parametrize(
    ("game_type", "solved", "animation"),
    [
        ("classic", goal(4, 3), "normal"),
        ("spiral", "1 2 3 4/10 11 0 5/9 8 7 6", "off"),
    ],
)
def test_the_solved_board_is_the_photo(app, game_type, solved, animation):
    upright, exif = photo(), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    path = saved(app, upright.rotate(90, expand=True), "photo.jpg", exif=exif, quality=95)
    position = unsolve(solved, "LDLU")
    arguments = ["--type", game_type, "--position", position, "--picture", path]
    app.launch("play", *arguments, settings={"animation": animation})
    app.board.wait_for(position)
    app.board.play("LDLU")
    app.find(SOLVED)
    wait_for_whole(app, upright, lambda: cells(app))
    app.wait_until_idle()


def test_a_picture_is_crisp_at_scale_2(app):
    # On X11, since GTK 4.22 learns no scale from Debian 12's Mutter.
    app.settings["show-picture"] = False
    app.launch("play", "--position", SHUFFLED, size=(400, 500), env={"GDK_SCALE": "2"})
    app.wait_until_idle()
    tile = app.board.cells[0][0].extents.width
    # Stripes of one screen pixel would turn grey if the picture were cut any coarser.
    stripes = Image.frombytes("L", (6 * tile, 6 * tile), b"\0\xff" * 18 * tile**2)
    app.launch_again("play", "--position", SHUFFLED, "--picture", saved(app, stripes))
    row = b"\0\xff" * (tile * 3 // 4)
    app.wait_for(lambda: app.desktop.screenshot().convert("L").tobytes().count(row) > 8 * tile)


def test_only_tiles_that_look_alike_are_numbered_by_default(app):
    image = photo((600, 600))
    image.paste((120, 170, 240), (0, 0, 600, 200))
    start(app, image)
    wait_for_pieces(app, image, SHUFFLED)
    app.settings["picture-numbers"] = "none"
    sky = (3, 3), 0.08
    app.wait_for(lambda: len(middle(cells(app), (0, 0), *sky).getcolors(9999)) == 1, "no number")
    bare = cells(app)

    def numbered():
        changes = ImageChops.difference(cells(app), bare)
        return {cell for cell in exact_rects(app) if middle(changes, cell, *sky).getbbox()}

    app.settings["picture-numbers"] = "alike"
    app.wait_for(lambda: numbered() == {(0, 0), (0, 1), (0, 2)}, "numbers on the sky")
    app.settings["picture-numbers"] = "all"
    app.wait_for(lambda: len(numbered()) == 8, "numbers on all tiles")


def test_the_whole_picture_shows_until_it_is_hidden(app):
    image, first, missing = Image.new("RGB", (600, 600), "gray"), (0, 255, 0), (255, 0, 255)
    image.paste(first, (0, 0, 200, 200))
    image.paste(missing, (400, 400, 600, 600))
    start(app, image)
    wait_for_pieces(app, image, SHUFFLED)

    def area(color):
        counts = app.desktop.screenshot().getcolors(1 << 20)
        return sum(count for count, found in counts if found == color)

    app.wait_for(lambda: area(missing) > 200, "the missing piece")
    app.press("g")
    app.wait_for(lambda: not area(missing), "the picture to go")


@pytest.mark.wayland(size=(360, 640))
def test_the_first_picture_game_is_gentle(app):
    app.launch(settings=STILL)
    app.find("Pictures", "button").tap()
    app.find("Play", "button").activate()
    app.wait_until_gone("Play", "button")
    app.wait_for(lambda: app.board.size == (3, 3), "a small board")
    assert app.find("Goal", "table").resting_rect().width >= 140
    assert "Time" not in app.labels()

    moves = solve(app.board.position)
    assert len(moves) <= 9
    app.board.play(moves, by="click", touch=True)
    app.find(SOLVED)


@pytest.mark.parametrize("hidden_by", ["pause", "hard mode"])
def test_hidden_tiles_are_the_same_as_without_a_picture(app, hidden_by):
    mode = "hard" if hidden_by == "hard mode" else "easy"

    def hide():
        app.press("Right", *["p"] * (hidden_by == "pause"))
        app.wait_for(lambda: "?" in app.board.position, "hidden tiles")

    # The whole picture would take room from the board.
    app.settings["show-picture"] = False
    app.launch("play", "--position", SHUFFLED, "--mode", mode, settings=STILL)
    hide()
    app.screenshot(app.board.node)
    blank = cells(app)
    app.launch_again("play", "--position", SHUFFLED, "--picture", saved(app, photo()))
    wait_for_pieces(app, photo(), SHUFFLED)
    hide()
    app.wait_for(lambda: difference(cells(app), blank) < 0.5, "blank tiles")
    with app.desktop.holding("p" if hidden_by == "pause" else "e"):
        wait_for_pieces(app, photo(), apply_moves(SHUFFLED, "R"))


def leave_a_game_begun(app):
    start(app, photo())
    app.press("Right")
    app.board.wait_for(apply_moves(SHUFFLED, "R"))
    app.quit()


def test_the_game_resumes_when_the_original_is_gone(app):
    leave_a_game_begun(app)
    (app.home / "photo.png").unlink()
    app.launch()
    app.press("p")
    wait_for_pieces(app, photo(), apply_moves(SHUFFLED, "R"))


@pytest.mark.parametrize("harm", ["missing", "damaged"])
def test_without_its_copy_the_game_goes_on_with_numbers(app, harm):
    leave_a_game_begun(app)
    [copy] = copies(app)
    copy.unlink() if harm == "missing" else copy.write_bytes(copy.read_bytes()[:2000])
    app.launch()
    app.find("The picture is missing or damaged, so the tiles show numbers", "label")
    app.press("p")
    app.board.wait_for(apply_moves(SHUFFLED, "R"))
    app.press("ctrl+n")
    app.wait_for(lambda: app.settings["picture"] == "", "numbers for the next game")


def test_a_bad_file_gets_a_message_and_the_game_goes_on(app):
    app.launch("play", "--position", SHUFFLED, settings=STILL)
    app.press("Right")
    jpeg = saved(app, photo(), "whole.jpg").read_bytes()
    (app.home / "half.jpg").write_bytes(jpeg[: len(jpeg) // 2])
    (app.home / "notes.png").write_text("words")
    saved(app, Image.new("1", (20_000, 10_001)), "vast.png")
    with (app.home / "heavy.jpg").open("wb") as file:
        file.truncate((100 << 20) + 1)
    for name, message in [
        ("half.jpg", "The picture is damaged"),
        ("notes.png", "The file is not a picture"),
        ("vast.png", "The picture is larger than the limit of 200 megapixels"),
        ("heavy.jpg", "The picture is larger than the limit of 100 MiB"),
    ]:
        app.launch_again("play", "--picture", name)
        app.find(message, "label")
    app.press("Left")
    app.board.wait_for(SHUFFLED)
    assert not copies(app)


def test_the_formats_of_the_desktop_open(app):
    app.launch()
    for hue, name in enumerate(["a.gif", "a.bmp", "a.tiff"], 1):
        app.launch_again("play", "--picture", saved(app, photo((90, 60), hue), name))
        app.wait_for(lambda: len(copies(app)) == hue, name)  # noqa: B023


@pytest.mark.reference
def test_the_reported_photos_open_upright(app, reference_data):
    app.launch()
    for name, size in [
        ("no-end-marker.jpg", (400, 600)),
        ("picture-format-a.heic", (240, 180)),
        ("rotated.webp", (400, 600)),
    ]:
        before = app.settings["picture"]
        app.launch_again("play", "--picture", reference_data / "reported" / name)
        app.wait_for(lambda: app.settings["picture"] != before, name)  # noqa: B023
        [copy] = app.home.rglob(f"{app.settings['picture']}.png")
        assert Image.open(copy).size == size


@pytest.mark.reference
def test_a_phones_photo_keeps_its_colours_and_a_raw_file_is_refused(app, reference_data):
    app.launch("play", "--picture", reference_data / "reported/colour-profile-a.jpg")
    (copy,) = app.wait_for(lambda: copies(app), "the picture's copy")
    with Image.open(copy) as kept:
        assert kept.getpixel((80, 80)) == pytest.approx((240, 35, 17), abs=3)
        assert kept.getpixel((240, 80)) == pytest.approx((72, 203, 71), abs=3)

    app.launch_again("play", "--picture", reference_data / "reported/raw-thumbnail-a.dng")
    app.find(re.compile("raw file cannot be played"))
    assert copies(app) == [copy]


def test_a_name_need_not_be_utf_8(app):
    first = saved(app, photo(), os.fsdecode(b"caf\xe9.png"))
    second = saved(app, photo(hue=200), os.fsdecode(b"100%25 \xff.png"))
    app.launch("play", "--picture", first)
    app.wait_for(lambda: len(copies(app)) == 1, "the first picture")
    app.launch_again("play", "--picture", second)
    app.wait_for(lambda: len(copies(app)) == 2, "the second picture")


def test_opening_can_be_cancelled(app):
    app.launch("play", "--position", SHUFFLED, settings=STILL)
    slow = saved(app, Image.new("LA", (4500, 4500)), compress_level=1)
    app.launch_again("play", "--picture", slow)
    app.find(re.compile("^Cancel"), "button").activate()
    app.wait_until_gone("Opening the picture…")
    assert app.board.position == SHUFFLED
    # Imports take turns, so the first has ended by the time that this one fails.
    (app.home / "notes.png").write_text("words")
    app.launch_again("play", "--picture", "notes.png")
    app.wait_for(lambda: app.find_all(re.compile("^The file is not")), "the end", timeout=240)
    assert app.board.position == SHUFFLED
    assert not copies(app)


def test_only_recent_copies_and_those_of_left_games_are_kept(app):
    start(app, photo((90, 60)))
    app.press("Right")
    app.board.wait_for(apply_moves(SHUFFLED, "R"))
    [needed] = copies(app)
    time.sleep(10)  # A shorter game is not kept when it is left.
    for hue in range(1, 11):
        before = app.settings["picture"]
        app.launch_again(
            "play", "--picture", saved(app, photo((90, 60), hue), "a.webp", lossless=1)
        )
        app.wait_for(lambda: app.settings["picture"] != before, "the next picture")  # noqa: B023
    assert len(copies(app)) == 9
    assert needed in copies(app)

    app.press("ctrl+p")
    app.find("Your picture 9")
    app.find("Forget My Pictures", "button").activate()
    app.wait_until_gone("Your picture 2")
    assert [copy.stem for copy in copies(app)] == [app.settings["picture"]]


def test_a_picture_from_the_file_chooser_is_framed(app):
    app.launch(size=(500, 700), settings=STILL | {"width": 3, "height": 3})
    app.press("ctrl+p")
    app.find("Choose a File…", "button").activate()
    button = app.find(re.compile("^_?Open"), "button")
    dialog, path = button.window, str(saved(app, photo()))
    dialog.find(state="focused")
    dialog.resting_rect()
    app.press("ctrl+l")
    # Typing would race the dialog's completion.
    assert dialog.find(role="text", state="focused").call("EditableText", "SetTextContents", path)
    # The dialog takes no name until it has looked at the folder.
    app.wait_for(lambda: dialog not in app.windows or app.press("enter"), "the dialog to close")
    app.find("Zoom", "slider")
    x, y = app.find("Picture", "image").resting_rect().center
    app.desktop.mouse.drag((x - 100, y), (x + 100, y), steps=4)
    app.wait_for(lambda: app.find("Left and Right", "slider").value == 0)
    app.find("Play", "button").click()
    app.wait_for(lambda: app.settings["picture"], "the picture")
    wait_for_pieces(app, photo().crop((0, 0, 600, 600)), app.board.position)


@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_the_chooser_fits_a_phone(app, size):
    app.launch(size=size, settings=STILL)
    app.press("ctrl+p")
    dialog = app.find("Flower").window
    app.wait_for(lambda: dialog.extents.width, "the dialog's layout")
    assert dialog.extents.width <= size[0] and dialog.extents.height <= size[1]


@pytest.mark.parametrize("mime_type", ["image/png", "text/uri-list"])
def test_a_dropped_picture_is_played(app, mime_type):
    app.launch()
    with dropped(app, saved(app, photo(), "dropped.png"), mime_type):
        app.wait_for(lambda: app.settings["picture"])


def test_a_dropped_address_is_not_opened(app):
    app.launch()
    with dropped(app, "resource:///photo.png"):
        app.find(re.compile("^Only files on this computer"))
