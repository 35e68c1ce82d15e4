"""What the history's tests share."""

import json
import re
import sqlite3
from contextlib import closing

from driver import goal, solve, wait_until_equal
from playing import SUCCESS

HEADER = "type;hard mode;width;height;time;moves;date\n"
RECORDS = HEADER + (
    "classic;0;4;4;25.011;105;2021-05-01\n"
    "classic;0;4;4;23.454;117;2021-05-02\n"
    "classic;0;4;4;21.520;103;2021-05-03\n"
    "classic;0;4;4;19.854;99;2021-05-04\n"
    "classic;0;4;4;20.011;88;2021-05-23\n"
    "snake;1;3;5;61.000;200;2021-05-24\n"
)
BY_TIME = [99, 88, 103, 117, 105]
SMALL_BOARD = {"width": 2, "height": 2, "animation": "off"}
ROW = re.compile(r"^Place (\S+), moves (\d+)")
BOARD_ROW = re.compile(r"^\w+ \d+×\d+\b.*, [\d,]+ (solve|practice game)")
BUTTON = re.compile("button")


def many_records(count):
    """The solve in place n has n moves."""
    return HEADER + "".join(f"classic;0;4;4;{n}.000;{n};2021-05-01\n" for n in range(1, count + 1))


def write(app, text, name="records.csv"):
    (app.home / name).write_text(text)
    return app.home / name


def import_text(app, text=RECORDS, name="records.csv"):
    assert app.run("import", write(app, text, name)).returncode == 0


def stored(app, *options):
    return json.loads(app.run("records", "--json", *options).stdout)


def sound_count(app):
    """The number of solves, in a database that passes its integrity check."""
    with closing(sqlite3.connect(app.data_dir / "history.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return database.execute("SELECT count(*) FROM solves").fetchone()[0]


def play_one(app):
    """Solves a new shuffle of the small board, and returns the number of moves."""
    app.press("ctrl+n")
    app.settle()
    moves = solve(app.board.position)
    app.board.play(moves)
    app.board.wait_for(goal(2, 2))
    app.find(SUCCESS)
    return len(moves)


def listed_moves(app):
    rows = app.find_all(ROW, "list item")
    return [int(match[2]) for row in rows if (match := ROW.match(row.name))]


def open_ranking(app, row=BOARD_ROW):
    """From the table of personal bests, by default that of its first board."""
    app.find(row, "list item").find(re.compile("×"), "label").click()
    app.find("Ranking", "label")


def wait_for_list(app, moves):
    """Opens the first board's ranking, unless one is open."""
    app.wait_for(lambda: app.find_all(BOARD_ROW) or app.find_all("Ranking", "label"), "Records")
    if app.find_all(BOARD_ROW, "list item"):
        open_ranking(app)
    wait_until_equal(lambda: listed_moves(app), moves)


def tab_into_list(app):
    first = app.find(ROW, "list item")
    app.wait_for(lambda: app.press("Tab") or app.settle() or "focused" in first.states, "the list")


def choose(app, name, position):
    """Picks an option of a drop-down with the keyboard."""
    app.find(name, "combo box").click()
    app.settle()
    app.press("Home", *["Down"] * position, "enter")
    app.settle()


def use_menu(app, menu, item):
    app.find(menu, BUTTON).click()
    app.find(item).activate()


def labelled(text):
    """GTK 4.8 names a button that may have a mnemonic twice over: "_Open Open"."""
    return re.compile(f"(^| ){text} ?$")


def answer(app, button):
    """Presses a button of the dialog in front."""
    dialog = app.wait_for(lambda: app.windows[1:], "a dialog")[-1]
    dialog.find(labelled(button), BUTTON).activate()
    app.wait_for(lambda: dialog not in app.windows, "the dialog to close")


def pick_file(app, path, button):
    name = labelled(button)
    chooser = app.find(name, BUTTON).window
    app.wait_for(lambda: "active" not in app.window.states, "the file chooser's focus")
    app.desktop.flush_input(chooser)
    if button == "Open":
        app.press("ctrl+l")
    # In one piece, because completion garbles a path that is typed at full speed.
    chooser.find(state="editable").call("EditableText", "SetTextContents", str(path))
    chooser.find(name, BUTTON, "sensitive")
    app.press("enter")


def import_by_button(app, text):
    """From the empty Records page."""
    app.press("alt+2")
    app.find("Import…", BUTTON).click()
    pick_file(app, write(app, text), "Open")
