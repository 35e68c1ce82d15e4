"""One player's Quinze: its folders and preferences, which outlast any number of launches."""

import os
import re
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from . import processes
from .board import Board
from .events import Listener
from .settings import APP_ID, CHECKOUT, Settings
from .waiting import TIMEOUT, NotYet, wait_for

COMPLAINT = re.compile(r"^.*(?:(?:WARNING|CRITICAL|ERROR) \*\*|panicked at).*$", re.MULTILINE)
FOLDERS = ("data", "config", "cache", "state")
GNOME_LOOK = {"gtk-font-name": "Cantarell 11", "gtk-decoration-layout": ":close"}


def default_command():
    return [Path(os.environ.get("QUINZE_BINARY", CHECKOUT / "target/debug/quinze")).absolute()]


class App:
    """Leaving its `with` statement ends the app, and fails if it crashed or GTK complained."""

    def __init__(self, desktop, command=None):
        self.desktop = desktop
        self.command = command or default_command()
        self.home = Path(tempfile.mkdtemp(prefix="home-", dir=desktop.folder))
        self.data_dir = self.home / "data/quinze"
        self.cache_dir = self.home / "cache/quinze"
        self.settings = Settings(self.home / "config")
        self.environment = {
            "GSK_RENDERER": "cairo",  # Software OpenGL takes seconds to start.
            **desktop.environment,
            **{f"XDG_{name.upper()}_HOME": str(self.home / name) for name in FOLDERS},
            "HOME": str(self.home),
            "GSETTINGS_BACKEND": "keyfile",
            "G_DEBUG": "fatal-criticals",
            "RUST_BACKTRACE": "1",
        }
        if libraries := os.environ.get("QUINZE_TEST_LIBRARY_PATH"):
            # Its file chooser aborts on the settings schemas of an older GTK.
            schemas = Path(libraries).parent / "share/glib-2.0/schemas"
            subprocess.run(["glib-compile-schemas", schemas, "--targetdir", self.home], check=True)
            self.environment["GSETTINGS_SCHEMA_DIR"] = str(self.home)
            self.environment["LD_LIBRARY_PATH"] = libraries
            # Its list of picture loaders has paths that hold only for programs in its own prefix.
            loaders = (Path(libraries) / "gdk-pixbuf-2.0/2.10.0/loaders.cache").read_text()
            (self.home / "loaders.cache").write_text(loaders.replace('"lib/', f'"{libraries}/'))
            self.environment["GDK_PIXBUF_MODULE_FILE"] = str(self.home / "loaders.cache")
        self.set_gtk_settings({})
        self.expected_warnings = []
        self.process = self.root = self.window = None
        self._log = self.home / "output.log"
        self._log.touch()
        self._board = None

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        try:
            if not failure:
                self.check_health()
        finally:
            if self.process:
                self.kill()
            self.desktop.reset_input()

    def set_gtk_settings(self, values):
        """For the next launch on X11, such as `{"gtk-xft-dpi": 192 * 1024}` for large text."""
        lines = [f"{name}={value}" for name, value in (GNOME_LOOK | values).items()]
        path = self.home / "config/gtk-4.0/settings.ini"
        path.parent.mkdir(exist_ok=True)
        path.write_text("\n".join(["[Settings]", *lines, ""]))

    def launch(self, *arguments, settings=None, size=None, locale=None, env=None):
        """Opens the window and waits until it has the focus. Later launches keep the options."""
        assert not self.process, "The app is running; use launch_again"
        self.settings.update(settings or {})
        if size:
            self.settings.update({"window-width": size[0], "window-height": size[1]})
        if self.desktop.maximizes:
            self.settings["window-maximized"] = True
        if locale:
            self.environment |= self.desktop.locale_environment(locale)
        self.environment |= env or {}

        others = wait_for(lambda: [self.desktop.applications()], "the AT-SPI registry")[0]
        command = [*self.command, *arguments]
        self.process = processes.start(command, self._log, env=self.environment, cwd=self.home)
        self.root = self.wait_for(
            lambda: next((app for app in self.desktop.applications() if app not in others), None),
            "the app to start",
        )
        self.window = self.wait_for(lambda: self.root.children, "a window")[0]
        # GTK 4.8 never calls a dialog active.
        focused = {"active", "modal"}
        self.wait_for(lambda: any(focused & each.states for each in self.windows), "the focus")
        self.wait_for(lambda: self.window.extents.width > 0, "the window's layout")
        return self

    def launch_again(self, *arguments):
        """A second launch, which should hand its arguments over and end."""
        result = self.run(*arguments)
        assert result.returncode == 0, result.stderr

    def run(self, *arguments, **options):
        """Runs a command on the same folders, and returns the `CompletedProcess`."""
        defaults = {"capture_output": True, "text": True, "timeout": TIMEOUT, "cwd": self.home}
        command = [*self.command, *map(str, arguments)]
        result = subprocess.run(command, env=self.environment, check=False, **defaults | options)
        assert not COMPLAINT.search(str(result.stderr)), result.stderr
        return result

    def quit(self):
        self.desktop.press("ctrl+q")
        self.wait_for_exit()

    def wait_for_exit(self):
        status = self.process.wait(TIMEOUT)
        assert status == 0, f"The app ended with status {status}:\n{self.output}"
        self.kill()

    def kill(self):
        """`kill -9`."""
        processes.stop(self.process, signal.SIGKILL)
        self.process = self._board = None
        # Until the bus has noticed, a new launch would hand over to the dead one.
        wait_for(lambda: not self.desktop.session_bus.name_has_owner(APP_ID), "the app's name")

    @property
    def output(self):
        """All that its launches have printed."""
        return self._log.read_text(errors="replace")

    def check_alive(self):
        status = self.process and self.process.poll()
        assert status is None, f"The app died with status {status}:\n{self.output[-4000:]}"

    def check_health(self):
        if self.process:
            self.wait_for(lambda: self.root.role, "an answer from the app")
        self.check_output()

    def check_output(self):
        complaints = [
            line
            for line in COMPLAINT.findall(self.output)
            if not any(re.search(expected, line) for expected in self.expected_warnings)
        ]
        assert not complaints, "The app complained:\n" + "\n".join(complaints)

    def wait_for(self, condition, what="the condition", timeout=TIMEOUT):
        """Gives up at once if the app dies."""
        return wait_for(lambda: self.check_alive() or condition(), what, timeout)

    def settle(self):
        """Waits until the app has handled the input so far. Call it before "nothing changed"."""
        self.desktop.flush_input(self.window)
        self.wait_for(lambda: self.root.role)

    @property
    def windows(self):
        return self.root.children

    @property
    def board(self):
        if not self._board:
            self._board = Board(self)
        return self._board

    def find(self, name=None, role=None, state=None):
        return self.root.find(name, role, state)

    def find_all(self, name=None, role=None, state=None):
        return self.root.find_all(name, role, state)

    def wait_until_gone(self, name=None, role=None):
        self.root.wait_until_gone(name, role)

    def labels(self):
        return self.root.labels()

    def press(self, *chords, **pace):
        self.desktop.press(*chords, **pace)

    def listen(self):
        return Listener(self.root)

    def resize(self, width, height):
        self.desktop.resize(self.window, width, height)
        self.wait_for(lambda: self.desktop.window_rect(self.window)[2:] == (width, height), "size")
        self.settle()

    def screenshot(self, node=None, still=True):
        """A Pillow image of the window or of a widget, by default once animations have ended."""
        rect = node.rect if node else self.desktop.window_rect(self.window)
        return self.desktop.wait_until_still(rect) if still else self.desktop.screenshot(rect)

    def frames_during(self, seconds):
        with self.desktop.counting_frames(self) as count:
            time.sleep(seconds)
            return count()

    def wait_until_idle(self, seconds=0.5):
        """Waits for a stretch of that length in which the window draws nothing."""
        self.wait_for(lambda: self.frames_during(seconds) == 0, "the window to stop drawing")

    def describe(self):
        """For the report of a failed test."""
        try:
            tree = self.root.dump() if self.process and self.root else "(not running)"
        except NotYet as cause:
            tree = f"(no tree: {cause})"
        return f"{tree}\n\nOutput:\n{self.output[-4000:]}"
