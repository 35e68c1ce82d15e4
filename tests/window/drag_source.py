"""A small window from which a file can be dragged: `drag_source.py MIME_TYPE FILE`."""

import sys

import gi

gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

mime_type, file = sys.argv[1], Gio.File.new_for_commandline_arg(sys.argv[2])
data = f"{file.get_uri()}\r\n".encode() if mime_type == "text/uri-list" else file.load_contents()[1]
content = Gdk.ContentProvider.new_for_bytes(mime_type, GLib.Bytes.new(data))
label = Gtk.Label(label="Drag me")
label.add_controller(Gtk.DragSource(content=content))
Gtk.Window(child=label, title="Files", default_width=120, default_height=120).present()
GLib.MainLoop().run()
