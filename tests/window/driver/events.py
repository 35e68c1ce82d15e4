"""What the app tells a screen reader unasked."""

from dataclasses import dataclass

from gi.repository import GLib

from .accessible import REGISTRY, Node, names_of


@dataclass(frozen=True)
class Event:
    kind: str  # Such as "PropertyChange:accessible-name" or "StateChanged:focused".
    source: Node
    detail: int
    value: object


class Listener:
    """Collects an application's events from now on."""

    def __init__(self, root):
        self._root = root
        self._events = []
        self._match = root.bus.add_signal_receiver(
            self._receive, bus_name=root.owner, member_keyword="member", path_keyword="path"
        )
        # Newer GTK stays silent until the registry knows of a listener.
        registry = root.bus.get_object(REGISTRY, "/org/a11y/atspi/registry", introspect=False)
        registry.RegisterEvent("object:", [], "", signature="sass", dbus_interface=REGISTRY)
        self.clear()

    def _receive(self, *arguments, member, path):
        if len(arguments) >= 4:
            minor, detail, _, value = arguments[:4]
            source = Node(self._root.desktop, self._root.owner, str(path))
            self._events.append(Event(f"{member}:{minor}".rstrip(":"), source, detail, value))

    def events(self, kind=""):
        """The events so far whose kind starts with `kind`."""
        names_of([self._root])  # Whatever was sent before this answer has now arrived.
        while GLib.MainContext.default().iteration(False):
            pass
        return [event for event in self._events if event.kind.startswith(kind)]

    def clear(self):
        self.events()
        self._events.clear()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._match.remove()
