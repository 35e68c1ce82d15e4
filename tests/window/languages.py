"""Catalogues for the tests, and a tour of every page and dialog that works in any language."""

import re
import string

import polib

from driver import solve
from driver.settings import CHECKOUT

POSITION = "1 5 2/4 8 0/7 6 3"
BUTTON = re.compile("button")
TIME = re.compile(r"\d:\d\d")
RECORDS = "type;hard mode;width;height;time;moves;date\n" + "".join(
    f"classic;0;3;3;{70 - day * 1.234 + day % 4 * 5:.3f};{120 - day};2021-05-{day:02}\n"
    for day in range(1, 29)
)
ACCENTED = str.maketrans(
    string.ascii_letters, "àƀçđéƒĝĥîĵķĺɱñöþǫŕšţûṽŵẋýžÀƁÇĐÉƑĜĤÎĴĶĹṀÑÖÞǪŔŠŢÛṼŴẊÝŽ"
)


class Catalogue:
    def __init__(self, entries):
        self.entries = entries

    @classmethod
    def of(cls, language):
        return cls(polib.pofile(str(CHECKOUT / f"po/{language}.po")))

    @classmethod
    def pseudo(cls):
        """English without one plain letter, so that any that shows was never translated."""

        def accented(text):
            parts = re.split(r"(\{\w+\}|%-?[A-Za-z])", text)
            parts[::2] = [part.translate(ACCENTED) for part in parts[::2]]
            return "".join(parts)

        entries = polib.pofile(str(CHECKOUT / "po/quinze.pot"))
        entries.metadata["Plural-Forms"] = "nplurals=2; plural=(n != 1);"
        for entry in entries:
            if entry.msgid_plural:
                entry.msgstr_plural = {0: accented(entry.msgid), 1: accented(entry.msgid_plural)}
            else:
                entry.msgstr = accented(entry.msgid)
        return cls(entries)

    def install(self, app, language):
        """Beside the catalogues that an uninstalled Quinze unpacks."""
        version = app.run("--version").stdout.split()[-1]
        folder = app.cache_dir / f"bundle-{version}/locale/{language}/LC_MESSAGES"
        folder.mkdir(parents=True)
        self.entries.save_as_mofile(str(folder / "quinze.mo"))

    def __call__(self, text, context=None):
        """A pattern for the translation, with anything in place of its placeholders."""
        entry = self.entries.find(text, msgctxt=context)
        forms = entry.msgstr_plural.values() or [entry.msgstr]
        # The mark of an access key does not show.
        forms = [form.replace("_", "") for form in forms]
        patterns = [".+".join(map(re.escape, re.split(r"\{\w+\}", form))) for form in forms]
        return re.compile(f"(^| )({'|'.join(patterns)}) ?$")


def import_records(app):
    (app.home / "records.csv").write_text(RECORDS)
    assert app.run("import", "records.csv").returncode == 0


def tour(app, _):
    """Yields the name of each stop. `_` is the catalogue, and the app shows `POSITION`."""
    yield from game_stops(app, _)
    yield from dialog_stops(app, _)
    yield from history_stops(app, _)
    app.press("alt+1")
    app.launch_again("play", "--position", POSITION, "--mode", "hard")
    app.find(_("The numbers vanish with the first move"))
    yield "hard"
    app.board.play(solve(POSITION), rate=20)
    app.find(_("Check", "command"), BUTTON).click()
    app.find(_("Solved!"))
    yield "hard-solved"
    app.launch_again("play", "--mode", "daily", "--size", "4x4")
    app.wait_for(lambda: app.board.size == (4, 4))
    app.press("Left", "Right", "space")
    app.find(_("Bring Back"))
    open_menu(app, _("Main Menu"))
    app.find(_("_Continue a Game…")).activate()
    front_dialog(app)
    yield "left-games"
    close_dialog(app)


def game_stops(app, _):
    app.press("ctrl+h")
    app.find(_("Push {tile} up"))
    yield "hint"
    app.press("ctrl+shift+h")
    app.find(_("{n} move, optimal"))
    yield "solution"
    leave_replay(app, _)
    app.board.play(solve(POSITION), rate=20)
    app.find(_("Solved!"))
    yield "solved"
    open_menu(app, _("Main Menu"))
    app.find(_("_About Quinze"))
    yield "menu"
    app.press("Escape")
    app.wait_until_gone(_("_About Quinze"))


def dialog_stops(app, _):
    app.press("ctrl+l")
    app.find(_("Next Move"))
    yield "replay"
    leave_replay(app, _)
    app.press("F1")
    app.find(_("Ways to Move"))
    yield "how-to-play"
    app.find(_("Start the Course"), "button").activate()
    app.find(_("The goal"))
    yield "lesson"
    app.press("Escape")
    app.find(_("Techniques and Drills"), "label").click()
    app.find(_("The First Tile"))
    yield "drills"
    app.find(_("The First Tile"), "label").click()
    app.find(_("Skip"), "button")
    yield "drill"
    app.press("Escape")
    app.find(_("The First Tile"))
    leave_replay(app, _)
    app.press("ctrl+u")
    app.find(_("First Steps", "puzzle chapter"))
    yield "puzzle-map"
    app.press("Return")
    app.find(_("Skip"), "button")
    yield "puzzle"
    app.press("Escape")
    app.find(_("First Steps", "puzzle chapter"))
    leave_replay(app, _)
    for name, key, landmark in [
        ("pictures", "ctrl+p", "More Modes"),
        ("chooser", "ctrl+shift+n", "More Modes"),
        ("daily", "ctrl+d", "Start a Streak"),
        ("shortcuts", "ctrl+shift+question", "On the Board"),
    ]:
        app.press(key)
        front_dialog(app).find(_(landmark))
        yield name
        close_dialog(app)
    app.press("ctrl+comma")
    dialog = front_dialog(app)
    for page, landmark in [("Game", "Play Style"), ("Look", "Theme"), ("Controls", "Keyboard")]:
        dialog.find(_(page, "page"), "page tab").activate()
        dialog.find(_(landmark))
        yield f"preferences-{page.lower()}"
    close_dialog(app)
    open_menu(app, _("Main Menu"))
    app.find(_("_About Quinze")).activate()
    front_dialog(app).find(_("The Quinze developers"))
    yield "about"
    close_dialog(app)


def history_stops(app, _):
    app.press("alt+3")
    app.find(_("Only Practice So Far"))
    yield "newcomer"
    app.press("alt+1")
    import_records(app)
    app.press("alt+2")
    app.find(TIME, BUTTON)
    yield "bests"
    app.find_all(TIME, BUTTON)[-1].activate()
    app.find(_("Copy Text"), BUTTON)
    yield "average"
    app.press("Escape")
    open_last_ranking(app)
    yield "ranking"
    app.press("Escape")
    open_menu(app, _("Records Menu"))
    app.find(_("_Export…")).activate()
    front_dialog(app).find(_("For the Android App"), "label").click()
    app.find(_("Language"))
    yield "export"
    close_dialog(app)
    app.press("alt+3")
    app.find(_("Best Ever"))
    yield "statistics"
    open_menu(app, _("Session Menu"))
    app.find(_("_New Session")).activate()
    app.find(_("New session started"))
    open_menu(app, _("Session Menu"))
    app.find(_("_Rename Session…")).activate()
    front_dialog(app)
    yield "rename-session"
    close_dialog(app)


def open_last_ranking(app):
    rows = app.wait_for(lambda: app.find_all(TIME, BUTTON) and app.find_all(role="list item"))
    rows[-1].find(re.compile("×"), "label").click()
    app.find(role="combo box")
    app.find(TIME, "list item")


def open_menu(app, name):
    """The action belongs to the inner of a menu button's two parts."""
    app.find(name, BUTTON).find(role=BUTTON).activate()


def front_dialog(app):
    """GTK 4.8 may never call a dialog active if that has the focus as soon as it is shown."""

    def has_focus(dialog):
        if "active" in dialog.states:
            return True
        return "active" not in app.window.states and dialog.find_all(role="text", state="focused")

    return app.wait_for(lambda: [w for w in app.windows[1:] if has_focus(w)], "a dialog")[0]


def leave_replay(app, _):
    app.press("Escape")
    app.find(_("Main Menu"), BUTTON)


def close_dialog(app):
    app.press("Escape")
    wait_for_window(app)


def wait_for_window(app):
    app.wait_for(lambda: len(app.windows) == 1 and "active" in app.window.states, "the window")
