"""Plays a game in the Flatpak that build-aux/flatpak/build has installed in FLATPAK_USER_DIR."""

import os

from test_install import play_to_the_end

from driver import APP_ID, App


def test_flatpak_plays(desktop):
    installation = "FLATPAK_USER_DIR=" + os.environ["FLATPAK_USER_DIR"]
    with App(desktop, ["env", installation, "flatpak", "run", "--user", APP_ID]) as app:
        play_to_the_end(app)
