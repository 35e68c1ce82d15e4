"""Plays a game in the Flatpak that build-aux/flatpak/build has installed in FLATPAK_USER_DIR."""

import os

import pytest
from test_install import play_to_the_end

from driver import APP_ID, App
from histories import RECORDS


@pytest.fixture
def flatpak(desktop):
    installation = "FLATPAK_USER_DIR=" + os.environ["FLATPAK_USER_DIR"]
    with App(desktop, ["env", installation, "flatpak", "run", "--user", APP_ID]) as app:
        yield app


def test_flatpak_plays(flatpak):
    play_to_the_end(flatpak)


def test_files_outside_the_sandbox_are_refused_and_streams_work(flatpak):
    (flatpak.home / "records.csv").write_text(RECORDS)
    for command in (["import", "records.csv"], ["export", "backup", "--output", "all.json"]):
        result = flatpak.run(*command)
        assert result.returncode == 2 and "sandbox" in result.stderr, result
    assert flatpak.run("import", "-", input=RECORDS).returncode == 0
    assert flatpak.run("export", "records").stdout == RECORDS
