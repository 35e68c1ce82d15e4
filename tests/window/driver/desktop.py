"""What the X11 and Wayland desktops share: folders, buses, locales and the keyboard's logic."""

import contextlib
import os
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from Xlib import XK

from . import processes
from .accessible import REGISTRY, Node, connect
from .waiting import TIMEOUT, NotYet, paced, wait_for

HERE = Path(__file__).parent
INHERITED = ("PATH", "GSK_RENDERER", "RUST_BACKTRACE", "LLVM_PROFILE_FILE")
KEY_ALIASES = {
    "ctrl": "Control_L",
    "shift": "Shift_L",
    "alt": "Alt_L",
    "enter": "Return",
    "esc": "Escape",
}


class Pointer:
    """The mouse or one finger. Subclasses give `press`, `move`, `release` and `sync`."""

    def click(self, point, button=1):
        self.press(point, button)
        self.release(button)

    def glide(self, start, end, steps=8, seconds=0):
        """Moves in a straight line, and takes at least `seconds`."""
        if seconds:
            # If the display got the press late, a slow drag would pass for a quick one.
            self.sync()
        for step in paced(range(1, steps + 1), rate=seconds and steps / seconds):
            self.move([a + (b - a) * step / steps for a, b in zip(start, end, strict=True)])

    def drag(self, start, end, steps=8, seconds=0):
        self.press(start)
        self.glide(start, end, steps, seconds)
        self.release()


class Desktop:
    """A private session that touches nothing of the user's. Use it in a `with` statement."""

    def __enter__(self):
        with contextlib.ExitStack() as self._cleanup:
            folder = tempfile.TemporaryDirectory(prefix="quinze-", ignore_cleanup_errors=True)
            self.folder = Path(self._cleanup.enter_context(folder))
            self.log = self.folder / "desktop.log"
            self.environment = {name: os.environ[name] for name in INHERITED if name in os.environ}
            self.environment |= {
                "HOME": str(self.folder),
                "XDG_RUNTIME_DIR": str(self.folder),
                "LANG": "C.UTF-8",
                "GSETTINGS_BACKEND": "memory",
                "GIO_USE_VFS": "local",
            }
            self._held_keys = set()
            self._start_buses()
            self._start_display()
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def start(self, *command, end_with=signal.SIGTERM, **options):
        """Runs a program for as long as the desktop lasts."""
        options = {"env": self.environment, **options}
        process = processes.start(command, self.log, end_with, **options)
        self._cleanup.callback(processes.stop, process, end_with)
        return process

    def _start_and_read_line(self, *command):
        with self.start(*command, stdout=subprocess.PIPE, text=True).stdout as output:
            line = output.readline().strip()
        assert line, f"{command[0]} did not start:\n{self.log.read_text()}"
        return line

    def _wait_for_service(self, name, process):
        def ready():
            assert process.poll() is None, f"{name} did not start:\n{self.log.read_text()}"
            return self.session_bus.name_has_owner(name)

        wait_for(ready, name)

    def _start_buses(self):
        address = self._start_and_read_line(
            "dbus-daemon",
            f"--config-file={HERE / 'session.conf'}",
            f"--address=unix:path={self.folder / 'bus'}",
            "--print-address",
        )
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = address
        self.session_bus = connect(address)
        self._cleanup.callback(self.session_bus.close)
        # dbus-broker, the default of some distributions, needs systemd to start the registry.
        environment = self.environment | {"ATSPI_DBUS_IMPLEMENTATION": "dbus-daemon"}
        launcher = self.start("at-spi-bus-launcher", "--launch-immediately", env=environment)
        self._wait_for_service("org.a11y.Bus", launcher)
        service = self.session_bus.get_object("org.a11y.Bus", "/org/a11y/bus")
        self.accessibility_bus = connect(service.GetAddress(dbus_interface="org.a11y.Bus"))
        self._cleanup.callback(self.accessibility_bus.close)

    def applications(self):
        registry = Node(self, REGISTRY, "/org/a11y/atspi/accessible/root")
        return [Node(self, child.owner, child.path) for child in registry.children]

    def locale_environment(self, locale):
        """Compiles a locale such as `ru_RU`, so that the machine need not have it."""
        name = f"{locale}.UTF-8"
        compiled = self.folder / "locales" / name
        if not compiled.exists():
            compiled.parent.mkdir(exist_ok=True)
            subprocess.run(["localedef", "-i", locale, "-f", "UTF-8", compiled], check=True)
        return {"LOCPATH": str(compiled.parent), "LANG": name}

    def key_down(self, key):
        """`key` is an X keysym's name, such as `Left` or `a`, or a hardware keycode."""
        self._held_keys.add(key)
        self._send_key(key, True)

    def key_up(self, key):
        self._held_keys.discard(key)
        self._send_key(key, False)

    @contextlib.contextmanager
    def holding(self, *keys):
        for key in keys:
            self.key_down(key)
        try:
            yield
        finally:
            for key in reversed(keys):
                self.key_up(key)

    def press(self, *chords, rate=None, times=None):
        """Presses and releases each in turn: `press("ctrl+n", "Left")`."""
        for chord in paced(chords, rate, times):
            with self.holding(*(chord.split("+") if isinstance(chord, str) else [chord])):
                pass

    def type(self, text):
        """Types ASCII text."""
        for character in text:
            shifted = character.isupper() or character in '~!@#$%^&*()_+{}|:"<>?'
            with self.holding(*["shift"] * shifted, character):
                pass

    def send_in_time(self, seconds, send, recover):
        """Calls `send` until all of its input has reached the display within `seconds`.

        A busy machine can hold input up, and so turn a swipe into a drag. After each try that may
        have been late, `recover` prepares the next one, or returns true if none is needed. The
        outcome of a try that was in time is left for the test to judge.
        """
        deadline = time.monotonic() + TIMEOUT
        while True:
            self.mouse.sync()
            start = time.monotonic()
            send()
            self.mouse.sync()
            taken = time.monotonic() - start
            # The other half is for Mutter, which stamps input a little after it has answered.
            if taken < seconds / 2 or recover():
                return
            assert time.monotonic() < deadline, f"The machine is too busy: input took {taken:.2f} s"

    def reset_input(self):
        """Lets go of all that a failed test may have left held."""
        for key in list(self._held_keys):
            self.key_up(key)
        self.mouse.release_all()
        self.mouse.move((0, 0))

    def wait_until_still(self, rect=None):
        """Returns a screenshot once three in a row are the same."""
        shots = []

        def still():
            shots[:] = [*shots[-2:], self.screenshot(rect)]
            if shots != [shots[0]] * 3:
                raise NotYet("it is still changing")
            return shots

        return wait_for(still, "the screen to come to rest", first_pause=0.1)[0]


def keysym(name):
    symbol = ord(name) if len(name) == 1 else XK.string_to_keysym(KEY_ALIASES.get(name, name))
    assert symbol, f"There is no key named {name!r}"
    return symbol
