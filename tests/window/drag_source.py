"""A small window from which the files named on the command line can be dragged."""

import sys

import gi

gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

uris = "".join(Gio.File.new_for_path(path).get_uri() + "\r\n" for path in sys.argv[1:])
content = Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes.new(uris.encode()))
label = Gtk.Label(label="Drag me")
label.add_controller(Gtk.DragSource(content=content))
Gtk.Window(child=label, title="Files", default_width=120, default_height=120).present()
GLib.MainLoop().run()
