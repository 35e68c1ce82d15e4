"""A plain window manager or a container may have no accessibility bus, or no session bus at all.

The driver cannot read the window there, so these tests look at what the game stored.
"""

import json
import subprocess

import pytest

from driver import paced, processes, wait_for
from driver.board import ARROWS
from driver.desktop import HERE
from driver.puzzle import expand
from playing import POSITION, SOLUTION


@pytest.fixture(params=["no accessibility bus", "no session bus"])
def bus_address(request, app):
    if request.param == "no session bus":
        yield "disabled:"
        return
    address = f"unix:path={app.home / 'bus'}"
    command = ["dbus-daemon", f"--config-file={HERE / 'session.conf'}", f"--address={address}"]
    daemon = processes.start([*command, "--print-address"], app.desktop.log, stdout=subprocess.PIPE)
    with daemon.stdout:
        assert daemon.stdout.readline(), "dbus-daemon did not start"
    yield address
    processes.stop(daemon)


def test_a_game_is_played_and_kept(app, bus_address):
    desktop = app.desktop
    log = app.home / "without-bus.log"
    environment = app.environment | {"DBUS_SESSION_BUS_ADDRESS": bus_address}
    game = processes.start([*app.command, "play", "--position", POSITION], log, env=environment)

    def is_running():
        assert game.poll() is None, f"The app died with {game.returncode}:\n{log.read_text()}"
        return True

    def solves():
        return json.loads(app.run("export", "backup").stdout)["solves"]

    try:
        wait_for(lambda: is_running() and desktop.focused_title() == "Quinze", "the window")
        # Moves are spoken after a short delay, so this pace lets each be spoken.
        for move in paced(expand(SOLUTION), rate=2):
            desktop.press(ARROWS[move])
        wait_for(lambda: is_running() and solves(), "the solve")
        desktop.press("ctrl+q")
        wait_for(lambda: game.poll() is not None, "the app to quit")
    finally:
        processes.stop(game)
    assert game.returncode == 0, log.read_text()
    assert [solve["moves"] for solve in solves()] == [len(SOLUTION)]
