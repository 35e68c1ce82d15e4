"""Headless Mutter, and input through its remote desktop service.

Wayland tells no one where a window is, so the app runs maximised and the monitor sets its size.
"""

import contextlib
import re
import signal
import subprocess

import dbus
from dbus.lowlevel import MethodCallMessage
from PIL import Image

from . import processes
from .accessible import Rect
from .desktop import Desktop, Pointer, keysym
from .waiting import wait_for

REMOTE = "org.gnome.Mutter.RemoteDesktop"
CAST = "org.gnome.Mutter.ScreenCast"
DISPLAY = "org.gnome.Mutter.DisplayConfig"
EVDEV_BUTTONS = {1: 0x110, 2: 0x112, 3: 0x111}
EVDEV_KEYCODE_OFFSET = 8
SHIFT = 50


class RemotePointer(Pointer):
    def __init__(self, desktop):
        self._desktop = desktop

    def sync(self):
        self._desktop.flush_input(None)


class Mouse(RemotePointer):
    def __init__(self, desktop):
        super().__init__(desktop)
        self._held = set()

    def move(self, point):
        self._desktop.notify("PointerMotionAbsolute", "sdd", *self._desktop.on_stream(point))

    def press(self, point, button=1):
        self.move(point)
        self._held.add(button)
        self._desktop.notify("PointerButton", "ib", EVDEV_BUTTONS[button], True)

    def release(self, button=1):
        self._held.discard(button)
        self._desktop.notify("PointerButton", "ib", EVDEV_BUTTONS[button], False)

    def release_all(self):
        for button in list(self._held):
            self.release(button)

    def scroll(self, point, steps):
        self.move(point)
        self._desktop.notify("PointerAxisDiscrete", "ui", 0, steps)


class Finger(RemotePointer):
    def __init__(self, desktop, slot):
        super().__init__(desktop)
        self._slot = slot
        self.down = False

    def _notify(self, what, point):
        stream, x, y = self._desktop.on_stream(point)
        self._desktop.notify(what, "sudd", stream, self._slot, x, y)

    def press(self, point, _button=1):
        self.down = True
        self._notify("TouchDown", point)

    def move(self, point):
        self._notify("TouchMotion", point)

    def release(self, _button=1):
        self.down = False
        self._desktop.notify("TouchUp", "u", self._slot)


class WaylandDesktop(Desktop):
    maximizes = True

    def __init__(self, size=(800, 900), scale=1):
        """`size`, like every coordinate, is in the app's pixels, before scaling."""
        self.size, self.scale = size, scale
        self.mouse = Mouse(self)
        self._fingers = [Finger(self, slot) for slot in range(10)]

    def _service(self, name, path=None, interface=""):
        found = self.session_bus.get_object(name, path or "/" + name.replace(".", "/"))
        return dbus.Interface(found, name + interface)

    def _start_display(self):
        self.start("pipewire")
        wait_for((self.folder / "pipewire-0").exists, "PipeWire")
        monitor = "x".join(str(side * self.scale) for side in self.size)
        mutter = self.start(
            *("mutter", "--headless", "--wayland", "--no-x11", "--sm-disable"),
            *("--virtual-monitor", monitor, "--wayland-display", "wayland-0"),
            end_with=signal.SIGKILL,  # It hangs on SIGTERM while a remote session is open.
            # Else a new window zooms in, and early touches and screenshots miss their place.
            env=self.environment | {"MUTTER_DEBUG_DISABLE_ANIMATIONS": "1"},
        )
        for service in (REMOTE, CAST, DISPLAY):
            self._wait_for_service(service, mutter)
        wait_for((self.folder / "wayland-0").exists, "Mutter")
        self.environment |= {"WAYLAND_DISPLAY": "wayland-0", "GDK_BACKEND": "wayland"}
        self._configure_monitor()

        self._session = self._service(REMOTE, self._service(REMOTE).CreateSession(), ".Session")
        cast = self._service(CAST).CreateSession({"remote-desktop-session-id": self._session_id()})
        self._stream = self._service(CAST, cast, ".Session").RecordMonitor("", {})
        self._session.Start()
        # Mutter makes each device on first use, and an app must find them there when it starts.
        self.finger().click((0, 0))
        self.press(SHIFT)
        self.reset_input()

    def _session_id(self):
        return self._session.Get(
            REMOTE + ".Session", "SessionId", dbus_interface=dbus.PROPERTIES_IFACE
        )

    def _configure_monitor(self):
        config = self._service(DISPLAY)
        wait_for(lambda: config.GetCurrentState()[1], "the monitor")
        serial, [((connector, *_), [(mode, *_), *_], _)], *_ = config.GetCurrentState()
        layout = [(0, 0, float(self.scale), 0, True, [(connector, mode, {})])]
        config.ApplyMonitorsConfig(serial, 1, layout, {})

    def on_stream(self, point):
        return str(self._stream), point[0] * self.scale, point[1] * self.scale

    def notify(self, what, signature, *arguments):
        """Does not wait for an answer, so that a busy compositor cannot slow the pace."""
        session = self._session
        message = MethodCallMessage(
            REMOTE, session.object_path, session.dbus_interface, "Notify" + what
        )
        message.append(*arguments, signature=signature)
        message.set_no_reply(True)
        self.session_bus.send_message(message)
        self.session_bus.flush()

    def _send_key(self, key, down):
        if isinstance(key, int):
            self.notify("KeyboardKeycode", "ub", key - EVDEV_KEYCODE_OFFSET, down)
        else:
            self.notify("KeyboardKeysym", "ub", keysym(key), down)

    def finger(self, slot=0):
        return self._fingers[slot]

    def reset_input(self):
        for finger in self._fingers:
            if finger.down:
                finger.release()
        super().reset_input()
        self._session_id()

    def window_rect(self, _node):
        return Rect(0, 0, *self.size)

    def origin_of(self, node):
        x, y, *_ = node.window.extents
        wait_for(lambda: node.window.extents[2:] == self.size, "a window that fills the monitor")
        return -x, -y

    def flush_input(self, _window):
        """Returns once Mutter has taken all input so far; the app may be a frame behind."""
        self._session_id()

    def screenshot(self, rect=None):
        """A Pillow image of the screen, or of a part of it, in the monitor's pixels."""
        path = self.folder / "screenshot.raw"
        pipeline = "pipewiresrc client-name=camera num-buffers=1 ! video/x-raw,format=BGRx"
        command = ["gst-launch-1.0", *pipeline.split(), "!", "filesink", f"location={path}"]
        camera = processes.start(command, self.log, env=self.environment)

        def taken():
            # No session manager runs, so nothing else would connect the two.
            link = ["pw-link", "mutter", "camera"]
            subprocess.run(link, env=self.environment, capture_output=True, check=False)
            return camera.poll() is not None

        try:
            wait_for(taken, "a screenshot", first_pause=0.05)
        finally:
            processes.stop(camera)
        size = [side * self.scale for side in self.size]
        image = Image.frombytes("RGB", size, path.read_bytes(), "raw", "BGRX")
        path.unlink()
        x, y, width, height = (side * self.scale for side in rect or (0, 0, *self.size))
        return image.crop((x, y, x + width, y + height))

    @contextlib.contextmanager
    def counting_frames(self, app):
        """Yields a function that tells how many buffers the app has handed over since."""
        assert "WAYLAND_DEBUG" in app.environment, "Launch with env={'WAYLAND_DEBUG': 'client'}"

        def total():
            return len(re.findall(r"wl_surface[@#]\d+\.frame\(", app.output))

        before = total()
        yield lambda: total() - before
