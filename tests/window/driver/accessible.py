"""AT-SPI, spoken directly over D-Bus.

libatspi caches what it reads, and binds a process to one bus for life. Here every read is fresh,
several desktops can be open at once, and a whole level of the tree takes one round trip.
"""

import contextlib
import re
from itertools import compress
from typing import NamedTuple

import dbus
import gi
from dbus.lowlevel import ErrorMessage, MethodCallMessage
from dbus.mainloop.glib import DBusGMainLoop

from .waiting import TIMEOUT, NotYet, wait_for

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi  # noqa: E402

ATSPI = "org.a11y.atspi."
REGISTRY = ATSPI + "Registry"
WINDOW_COORDINATES = dbus.UInt32(1)

# One name for the roles that AT-SPI renamed or added after 2.46.
ROLES = {43: "button", 130: "check box"}
STATES = {int(state): state.value_nick for state in Atspi.StateType.__enum_values__.values()}


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def center(self):
        return self.x + self.width / 2, self.y + self.height / 2


def connect(address):
    bus = dbus.bus.BusConnection(address, mainloop=DBusGMainLoop())
    bus.set_exit_on_disconnect(False)
    return bus


def call_each(nodes, interface, method, *arguments, optional=False):
    """Sends one call to every node, and only then waits for the answers.

    An argument may be a dict by node. If the call is `optional`, a node that lacks it gives None.
    """
    replies = {}
    pending = []
    for index, node in enumerate(nodes):
        message = MethodCallMessage(node.owner, node.path, interface, method)
        message.append(*(each[node] if isinstance(each, dict) else each for each in arguments))
        pending.append(
            node.bus.send_message_with_reply(
                message, lambda reply, index=index: replies.update({index: reply}), TIMEOUT
            )
        )
    for call in pending:
        call.block()
    values = []
    for index in range(len(nodes)):
        value = next(iter(replies[index].get_args_list()), None)
        if isinstance(replies[index], ErrorMessage):
            if not optional:
                raise NotYet(f"{method}: {value}")
            value = None
        values.append(value)
    return values


def property_of(nodes, name, interface="Accessible"):
    return call_each(nodes, dbus.PROPERTIES_IFACE, "Get", ATSPI + interface, name)


def names_of(nodes):
    """Like a screen reader, takes the name of what has none from the label that it points to."""
    names = dict(zip(nodes, property_of(nodes, "Name"), strict=True))
    nameless = [node for node in nodes if not names[node]]
    relations = call_each(nameless, ATSPI + "Accessible", "GetRelationSet", optional=True)
    for node, targets in zip(nameless, relations, strict=True):
        labels = dict(targets or []).get(int(Atspi.RelationType.LABELLED_BY), [])
        with contextlib.suppress(NotYet):  # It may point to something without text.
            names[node] = " ".join(Node(node.desktop, *label).text for label in labels)
    return [str(names[node]) for node in nodes]


def roles_of(nodes):
    numbers = call_each(nodes, ATSPI + "Accessible", "GetRole")
    return [ROLES.get(number) or Atspi.role_get_name(Atspi.Role(number)) for number in numbers]


def states_of(nodes):
    return [
        {name for bit, name in STATES.items() if (high << 32 | low) >> bit & 1}
        for low, high in call_each(nodes, ATSPI + "Accessible", "GetState")
    ]


def children_of(nodes):
    lists = call_each(nodes, ATSPI + "Accessible", "GetChildren")
    return [
        [Node(node.desktop, str(owner), str(path), node) for owner, path in children]
        for node, children in zip(nodes, lists, strict=True)
    ]


def extents_of(nodes):
    """In the coordinates of each node's window."""
    boxes = call_each(nodes, ATSPI + "Component", "GetExtents", WINDOW_COORDINATES)
    return [Rect(*map(int, box)) for box in boxes]


def showing_among(nodes):
    """Those that are visible, mapped and not empty."""
    component = ATSPI + "Component"
    states = dict(zip(nodes, states_of(nodes), strict=True))
    nodes = [node for node in nodes if "visible" in states[node]]
    boxes = call_each(nodes, component, "GetExtents", WINDOW_COORDINATES, optional=True)
    rects = {node: Rect(*box) for node, box in zip(nodes, boxes, strict=True) if box}
    # GTK 4.22 leaves the extents of what is unmapped uninitialised.
    sized = [node for node, rect in rects.items() if all(0 < side < 2**30 for side in rect[2:])]
    # GTK 4.8 has no "showing" state, but there a widget that is unmapped contains no point.
    doubtful = [node for node in sized if "showing" not in states[node]]
    x, y = ({node: int(rects[node].center[axis]) for node in doubtful} for axis in (0, 1))
    mapped = call_each(doubtful, component, "Contains", x, y, WINDOW_COORDINATES)
    unmapped = set(doubtful) - set(compress(doubtful, mapped))
    return set(sized) - unmapped | set(nodes) - set(rects)


def matches(pattern, text):
    """A string must be equal; a compiled regular expression is searched for."""
    if isinstance(pattern, re.Pattern):
        return bool(pattern.search(text))
    return pattern in (None, text)


class Node:
    """One accessible object. Its properties are read anew each time."""

    def __init__(self, desktop, owner, path, parent=None):
        self.desktop, self.bus = desktop, desktop.accessibility_bus
        self.owner, self.path, self.parent = owner, path, parent

    def __eq__(self, other):
        return isinstance(other, Node) and (self.owner, self.path) == (other.owner, other.path)

    def __hash__(self):
        return hash((self.owner, self.path))

    def __repr__(self):
        try:
            return f"<{self.role} {self.name!r}>"
        except NotYet:
            return "<gone>"

    def call(self, interface, method, *arguments):
        """Any method of AT-SPI, such as `call("Selection", "SelectChild", 2)`."""
        return call_each([self], ATSPI + interface, method, *arguments)[0]

    name = property(lambda self: names_of([self])[0])
    role = property(lambda self: roles_of([self])[0])
    states = property(lambda self: states_of([self])[0])
    children = property(lambda self: children_of([self])[0])
    extents = property(lambda self: extents_of([self])[0])
    description = property(lambda self: str(property_of([self], "Description")[0]))
    value = property(lambda self: float(property_of([self], "CurrentValue", "Value")[0]))

    @property
    def text(self):
        """What a label or entry shows, which may differ from its name."""
        length = property_of([self], "CharacterCount", "Text")[0]
        return str(self.call("Text", "GetText", 0, int(length)))

    @property
    def window(self):
        return self if self.parent.parent is None else self.parent.window

    @property
    def rect(self):
        """On the screen."""
        if self == self.window:
            return self.desktop.window_rect(self)
        x, y, width, height = self.extents
        left, top = self.desktop.origin_of(self)
        return Rect(left + x, top + y, width, height)

    def click(self, button=1):
        self.desktop.mouse.click(self.resting_rect().center, button)

    def tap(self):
        self.desktop.finger().click(self.resting_rect().center)

    def resting_rect(self):
        """The place on the screen, once the widget has one and has stopped moving."""
        seen = []

        def resting():
            seen.append(self.rect)
            return seen[-1].width > 0 and seen[-4:] == [seen[-1]] * 4 and seen[-1]

        return wait_for(resting, "a widget to come to rest")

    def activate(self):
        """Does the default action as a screen reader would, without the pointer."""
        assert self.call("Action", "DoAction", 0), f"{self} refused its action"

    def walk(self):
        """All that is showing below this node, in reading order."""
        below = {}
        level = [self]
        while level:
            families = children_of(level)
            unlisted = showing_among([child for family in families for child in family])
            for parent, family in zip(level, families, strict=True):
                below[parent] = [child for child in family if child in unlisted]
                # Libadwaita 1.9 lists the page in front under the hidden pages too.
                unlisted -= set(family)
            level = [child for parent in level for child in below[parent]]

        def flatten(node):
            for child in below[node]:
                yield child
                yield from flatten(child)

        return list(flatten(self))

    def find_all(self, name=None, role=None, state=None):
        """What is showing now. `name` and `role` are strings or compiled expressions."""
        role = "button" if role == "push button" else role  # Its name in AT-SPI 2.46.

        def search():
            nodes = self.walk()
            for pattern, read in ((name, names_of), (role, roles_of)):
                if pattern is not None:
                    texts = zip(nodes, read(nodes), strict=True)
                    nodes = [node for node, text in texts if matches(pattern, text)]
            return [[node for node in nodes if state is None or state in node.states]]

        return wait_for(search, "a steady tree")[0]

    def find(self, name=None, role=None, state=None):
        """Waits for the first match."""
        what = f"{role or 'something'} named {name!r}"
        return wait_for(lambda: self.find_all(name, role, state), what)[0]

    def wait_until_gone(self, name=None, role=None):
        wait_for(lambda: not self.find_all(name, role), f"{name or role!r} to go")

    def labels(self):
        """The text of every label that is showing."""
        return wait_for(lambda: [[label.text for label in self.find_all(role="label")]])[0]

    def dump(self):
        nodes = self.walk()
        depth = {self: -1}
        lines = []
        columns = roles_of(nodes), names_of(nodes), states_of(nodes)
        for node, role, name, states in zip(nodes, *columns, strict=True):
            depth[node] = depth[node.parent] + 1
            notable = sorted(states & {"active", "checked", "focused", "pressed", "selected"})
            lines.append(" ".join(["  " * depth[node] + role, repr(name), *notable]))
        return "\n".join(lines)
