"""Plays a game in each installation that `tests/install/build FOLDER` has made.

Run as root, with QUINZE_INSTALL_FOLDER=FOLDER: the Debian package is installed, then removed.
"""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from driver import APP_ID, App, goal, solve
from driver.settings import CHECKOUT

# Of the Meson and Cargo games, which find their translations in different ways.
LOCALE = "ru_RU"


def output_of(*command):
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="session")
def folder():
    return Path(os.environ["QUINZE_INSTALL_FOLDER"]).resolve()


@pytest.fixture
def debian_package(folder):
    [package] = (folder / "deb").glob("*.deb")
    output_of("apt-get", "install", "--yes", "--no-remove", "--no-install-recommends", package)
    yield
    output_of("dpkg", "--purge", "quinze")


def without_sources(binary, folder):
    """Runs `binary` where the checkout, Cargo's clone of it and all build folders look empty."""
    cargo_clones = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo")) / "git"
    hidden = [
        part for path in (CHECKOUT, folder / "work", cargo_clones) for part in ("--tmpfs", path)
    ]
    return ["bwrap", "--dev-bind", "/", "/", "--die-with-parent", *hidden, binary]


def play_to_the_end(app, locale=None):
    app.launch("play", "--size", "3x3", locale=locale)
    if locale == "ru_RU":
        assert re.fullmatch("[А-яё ]+", app.board.node.name)
    else:
        assert app.board.node.name == "Board"
    moves = solve(app.board.position)
    app.board.play(moves, by="click")
    app.board.wait_for(goal(3, 3))
    app.quit()
    [record] = json.loads(app.run("records", "--size", "3x3", "--json").stdout)
    assert record["moves"] == len(moves)


def unpacked_files(app):
    """What the binary has had to take from its embedded copies."""
    return [path.name for path in app.cache_dir.glob("bundle-*/**/*") if path.is_file()]


def test_meson_installation_plays(desktop, folder):
    with App(desktop, without_sources(folder / "meson/bin/quinze", folder)) as app:
        play_to_the_end(app, LOCALE)
        assert unpacked_files(app) == []


@pytest.mark.usefixtures("debian_package")
def test_debian_package_plays(desktop, folder):
    with App(desktop, without_sources("/usr/bin/quinze", folder)) as app:
        play_to_the_end(app)
        assert unpacked_files(app) == []


def test_cargo_installation_plays(desktop, folder):
    with App(desktop, without_sources(folder / "cargo/bin/quinze", folder)) as app:
        play_to_the_end(app, LOCALE)
        assert "gschemas.compiled" in unpacked_files(app)


def test_meson_installs_every_part(folder):
    languages = (CHECKOUT / "po/LINGUAS").read_text().split()
    parts = [
        f"applications/{APP_ID}.desktop",
        f"metainfo/{APP_ID}.metainfo.xml",
        f"icons/hicolor/scalable/apps/{APP_ID}.svg",
        f"icons/hicolor/symbolic/apps/{APP_ID}-symbolic.svg",
        "glib-2.0/schemas/gschemas.compiled",
        *(f"locale/{language}/LC_MESSAGES/quinze.mo" for language in languages),
    ]
    assert [part for part in parts if not (folder / "meson/share" / part).is_file()] == []


def test_metainfo_names_this_release(folder):
    version = output_of(folder / "meson/bin/quinze", "--version").split()[-1]
    metainfo = (folder / f"meson/share/metainfo/{APP_ID}.metainfo.xml").read_text()
    assert f'<release version="{version}"' in metainfo


@pytest.mark.parametrize(
    "manual",
    [
        "man/man6/quinze.6",
        "bash-completion/completions/quinze.bash",
        "fish/vendor_completions.d/quinze.fish",
        "zsh/site-functions/_quinze",
    ],
)
def test_manual_has_every_command_and_option(folder, manual):
    binary = folder / "meson/bin/quinze"
    text = (folder / "meson/share" / manual).read_text().replace("\\-", "-")
    commands = re.findall(r"^  (?!help)([a-z]+)  ", output_of(binary, "--help"), re.MULTILINE)
    assert "solve" in commands
    for command in commands:
        options = re.findall(r"^ +--([a-z-]+)", output_of(binary, command, "--help"), re.MULTILINE)
        assert [word for word in (command, *options) if word not in text] == []
