"""Xvfb with Openbox, and input through XTEST."""

import contextlib
import functools

from PIL import ImageGrab
from Xlib import X, Xatom, display, error
from Xlib.ext import damage, xtest
from Xlib.protocol.event import ClientMessage

from .accessible import Rect
from .desktop import HERE, Desktop, Pointer, keysym
from .waiting import NotYet, wait_for


class Mouse(Pointer):
    def __init__(self, connection):
        self._connection = connection
        self._held = set()

    def _send(self, kind, detail=0, **place):
        xtest.fake_input(self._connection, kind, detail, **place)
        self.sync()

    def sync(self):
        self._connection.sync()

    def move(self, point):
        self._send(X.MotionNotify, x=round(point[0]), y=round(point[1]))

    def press(self, point, button=1):
        self.move(point)
        self._held.add(button)
        self._send(X.ButtonPress, button)

    def release(self, button=1):
        self._held.discard(button)
        self._send(X.ButtonRelease, button)

    def release_all(self):
        for button in list(self._held):
            self.release(button)

    def scroll(self, point, steps):
        """Down for a positive number."""
        for _ in range(abs(steps)):
            self.click(point, 5 if steps > 0 else 4)


class X11Desktop(Desktop):
    maximizes = False

    def __init__(self, size=(1400, 1050)):
        self.size = size

    def _start_display(self):
        screen = "{}x{}x24".format(*self.size)
        number = self._start_and_read_line(
            "Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset"
        )
        self.environment |= {"DISPLAY": f":{number}", "GDK_BACKEND": "x11"}
        self.connection = self._connect()
        self._cleanup.callback(self.connection.close)
        self._root = self.connection.screen().root
        self.mouse = Mouse(self.connection)
        ready = self.folder / "openbox-ready"
        self.start("openbox", "--config-file", HERE / "openbox.xml", "--startup", f"touch {ready}")
        wait_for(ready.exists, "Openbox")
        self.reset_input()

    def _connect(self):
        return display.Display(self.environment["DISPLAY"])

    def _send_key(self, key, down):
        code = key if isinstance(key, int) else self.connection.keysym_to_keycode(keysym(key))
        xtest.fake_input(self.connection, X.KeyPress if down else X.KeyRelease, code)
        # `flush` would leave events unsent while the server is busy.
        self.connection.sync()

    def _property(self, window, name):
        found = window.get_full_property(self.connection.get_atom(name), X.AnyPropertyType)
        return found.value if found else []

    def _message(self, window, kind, *data):
        atom = self.connection.get_atom(kind)
        return ClientMessage(window=window, client_type=atom, data=(32, [*data, 0, 0, 0, 0, 0][:5]))

    def _ask_window_manager(self, window, kind, *data):
        mask = X.SubstructureRedirectMask | X.SubstructureNotifyMask
        self._root.send_event(self._message(window, kind, *data), mask)
        self.connection.sync()

    def _toplevels(self):
        """Topmost first."""
        numbers = reversed(self._property(self._root, "_NET_CLIENT_LIST_STACKING"))
        return [self.connection.create_resource_object("window", number) for number in numbers]

    def _surface_of(self, node):
        """AT-SPI gives no window id, so this goes by title, or else by size."""
        title, size = node.window.name.encode(), node.window.extents[2:]

        def unlikeness(surface):
            rect = self._rect_of(surface)
            return (
                self._property(surface, "_NET_WM_NAME") != title,
                abs(rect.width - size[0]) + abs(rect.height - size[1]),
            )

        with surfaces_may_vanish():
            if surfaces := self._toplevels():
                return min(surfaces, key=unlikeness)
        raise NotYet("no window is mapped")

    def _rect_of(self, surface):
        size, corner = surface.get_geometry(), self._root.translate_coords(surface, 0, 0)
        return Rect(corner.x, corner.y, size.width, size.height)

    def window_rect(self, node):
        with surfaces_may_vanish():
            return self._rect_of(self._surface_of(node))

    def origin_of(self, node):
        """Where the node's window coordinates start.

        GTK 4.8 leaves the border out of the window's extents. 4.22 includes it, as a negative
        corner, and then shifts all that is inside by that corner too.
        """
        outer, inner = self.window_rect(node), node.window.extents
        return (
            outer.x + (outer.width - inner.width) / 2 - 2 * inner.x,
            outer.y + (outer.height - inner.height) / 2 - 2 * inner.y,
        )

    def resize(self, window, width, height):
        self._surface_of(window).configure(width=width, height=height)
        self.connection.sync()

    def move_window(self, window, x, y):
        self._surface_of(window).configure(x=x, y=y)
        wait_for(lambda: self.window_rect(window).x >= x, "the window to move")

    def close_window(self, window):
        self._ask_window_manager(self._surface_of(window), "_NET_CLOSE_WINDOW")

    def top_window(self):
        """The topmost window's title and place, and a function that closes it."""
        with surfaces_may_vanish():
            for surface in self._toplevels():
                title = bytes(self._property(surface, "_NET_WM_NAME")).decode()
                close = functools.partial(self._ask_window_manager, surface, "_NET_CLOSE_WINDOW")
                return title, self._rect_of(surface), close
        raise NotYet("no window is mapped")

    def focused_title(self):
        with surfaces_may_vanish():
            for surface in self._toplevels():
                if surface.id in self._property(self._root, "_NET_ACTIVE_WINDOW"):
                    return bytes(self._property(surface, "_NET_WM_NAME")).decode()
        return None

    def is_blank_at(self, point):
        """Whether the black background still shows there."""
        return not any(self._root.get_image(*point, 1, 1, X.ZPixmap, 0xFFFFFF).data[:3])

    @contextlib.contextmanager
    def focus_elsewhere(self):
        """Gives the focus to another program's window for a while."""
        other = self._root.create_window(0, 0, 20, 20, 0, X.CopyFromParent)
        other.change_property(Xatom.WM_NAME, Xatom.STRING, 8, b"Elsewhere")
        other.map()
        try:
            wait_for(lambda: other.id in self._property(self._root, "_NET_ACTIVE_WINDOW"), "focus")
            yield
        finally:
            other.destroy()
            self.connection.sync()

    def flush_input(self, window):
        """Returns once the app has read all input so far: it answers a ping in the same queue."""
        surface, ping = self._surface_of(window), self.connection.get_atom("_NET_WM_PING")
        self._root.change_attributes(event_mask=X.SubstructureNotifyMask)
        surface.send_event(self._message(surface, "WM_PROTOCOLS", ping, 0, surface.id))

        def answered():
            events = drain(self.connection)
            return any(e.type == X.ClientMessage and e.data[1][0] == ping for e in events)

        wait_for(answered, "the app to answer a ping")
        self._root.change_attributes(event_mask=0)

    def screenshot(self, rect=None):
        """A Pillow image of the screen, or of a part of it."""
        image = ImageGrab.grab(xdisplay=self.environment["DISPLAY"])
        x, y, width, height = rect or (0, 0, *self.size)
        return image.crop((x, y, x + width, y + height))

    @contextlib.contextmanager
    def counting_frames(self, app):
        """Yields a function that tells how often the window has been painted since."""
        frames = 0

        def count():
            nonlocal frames
            # The top bit of the level says that more rectangles of the same paint follow.
            paints = [event for event in drain(watcher) if event.type != X.MappingNotify]
            frames += sum(not event.level & 0x80 for event in paints)
            return frames

        with contextlib.closing(self._connect()) as watcher:
            watcher.damage_query_version()
            surface = watcher.create_resource_object("window", self._surface_of(app.window).id)
            surface.damage_create(damage.DamageReportRawRectangles)
            drain(watcher)  # A new watch reports the whole window once.
            yield count


def drain(connection):
    connection.sync()
    return [connection.next_event() for _ in range(connection.pending_events())]


@contextlib.contextmanager
def surfaces_may_vanish():
    try:
        yield
    except (error.BadWindow, error.BadDrawable) as cause:
        raise NotYet("a window closed") from cause
