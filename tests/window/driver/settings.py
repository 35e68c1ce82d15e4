"""The app's preferences, in the file of GSettings' keyfile backend."""

from pathlib import Path
from xml.etree import ElementTree

from gi.repository import GLib

APP_ID = "io.github.quinze.Quinze"
CHECKOUT = Path(__file__).parents[3]
GROUP = APP_ID.replace(".", "/")


class Settings:
    """Reads and writes like a dict of Python values. A running app notices a write."""

    def __init__(self, config_home):
        self.path = config_home / "glib-2.0/settings/keyfile"
        self.path.parent.mkdir(parents=True, exist_ok=True)
        schema = ElementTree.parse(CHECKOUT / f"data/{APP_ID}.gschema.xml")
        self._keys = {key.get("name"): key for key in schema.iter("key")}

    def _load(self):
        file = GLib.KeyFile()
        if self.path.exists():
            file.load_from_file(str(self.path), GLib.KeyFileFlags.NONE)
        return file

    def __getitem__(self, name):
        key = self._keys[name]
        try:
            text = self._load().get_value(GROUP, name)
        except GLib.Error:
            text = key.findtext("default")
        return GLib.Variant.parse(GLib.VariantType(key.get("type")), text).unpack()

    def __setitem__(self, name, value):
        self.update({name: value})

    def update(self, values):
        file = self._load()
        for name, value in values.items():
            variant = GLib.Variant(self._keys[name].get("type"), value)
            file.set_value(GROUP, name, variant.print_(False))
        file.save_to_file(str(self.path))
