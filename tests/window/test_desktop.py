"""How the program fits into the desktop around it."""

import configparser
import re
import socket
from pathlib import Path

import pytest
from PIL import Image

from driver import APP_ID
from driver.settings import CHECKOUT
from dropping import dropped
from histories import BUTTON, SMALL_BOARD, answer, play_one


def renderer(app, chosen):
    app.launch(env={"GSK_RENDERER": chosen, "G_MESSAGES_DEBUG": "quinze"})
    name = app.wait_for(lambda: re.findall(r"Drawing with (\w+)", app.output))[-1]
    app.quit()
    return name


def test_cairo_draws_without_a_gpu(app):
    hidden = [part for path in Path("/dev").glob("dri") for part in ("--tmpfs", path)]
    if hidden:
        app.command = ["bwrap", "--dev-bind", "/", "/", *hidden, *app.command]
    assert renderer(app, "") == "GskCairoRenderer"


def test_cairo_loads_no_graphics_driver(app):
    app.launch(env={"GSK_RENDERER": "cairo"})
    libraries = Path(f"/proc/{app.process.pid}/maps").read_text()
    assert "libgtk-4" in libraries
    assert not re.findall(r"\S*(?:_dri\.so|libgallium|libLLVM|libGLX_)", libraries)
    assert "Unrecognized value" not in app.output


def test_a_chosen_renderer_stays(app):
    """GTK answers `help` with a list, and so shows that it got the variable unchanged."""
    app.expected_warnings.append("renderer|GL|Vulkan")
    renderer(app, "help")
    assert "Supported arguments for GSK_RENDERER" in app.output


@pytest.mark.parametrize(
    ("chord", "landmark"),
    [
        ("ctrl+comma", "Play Style"),
        ("ctrl+p", "More Modes"),
        ("F1", "Ways to Move"),
        ("ctrl+shift+h", "Next Move"),
    ],
)
def test_ctrl_q_quits_from_a_dialog_or_a_covering_page(app, chord, landmark):
    app.launch("play", "--size", "3x3").press(chord)
    app.desktop.flush_input(app.find(landmark).window)
    app.quit()


def test_the_desktop_file_names_the_class_of_every_window(app):
    entry = configparser.ConfigParser()
    entry.read(CHECKOUT / f"data/{APP_ID}.desktop.in")
    app.launch().press("ctrl+comma")
    connection = app.desktop.connection
    clients = connection.get_atom("_NET_CLIENT_LIST")

    def classes():
        ids = connection.screen().root.get_full_property(clients, 0).value
        return [connection.create_resource_object("window", id).get_wm_class()[0] for id in ids]

    app.wait_for(lambda: len(classes()) == 2, "the dialog")
    assert classes() == [entry["Desktop Entry"]["StartupWMClass"]] * 2


def test_no_address_is_fetched(app):
    with socket.create_server(("127.0.0.1", 0)) as server:
        place = f"127.0.0.1:{server.getsockname()[1]}/photo.png"
        app.launch()
        with dropped(app, f"http://{place}"):
            app.find(re.compile("Only files on this computer"))
        for command in (["play", "--picture"], ["import"], ["stats"], ["replay"]):
            for scheme in ("http", "smb"):
                assert app.run(*command, f"{scheme}://{place}").returncode == 2
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_file_named_like_an_address_is_a_file(app):
    Image.new("RGB", (90, 90), "red").save(app.home / "smb:photo.png")
    app.launch("play", "--picture", "smb:photo.png")
    app.wait_for(lambda: app.settings["picture"], "the picture")


def test_quitting_asks_while_a_solve_is_nowhere_on_the_disk(app):
    # Files stand where Quinze's folders should be. The cache works, but the system may empty it.
    for folder in (app.data_dir, app.home / "state/quinze"):
        folder.parent.mkdir(exist_ok=True)
        folder.touch()
    app.launch(settings=SMALL_BOARD)
    play_one(app)
    app.find(re.compile("waiting to be saved"))
    app.press("ctrl+q")
    app.find("Quit Without Saving?")
    answer(app, "Cancel")
    app.wait_until_gone("Quit Without Saving?")
    app.desktop.flush_input(app.window)
    app.press("ctrl+q")
    app.find("Quit Anyway", BUTTON).click()
    app.wait_for_exit()
    assert "1 solve could not be saved" in app.output
