"""Fixtures for tests of the real window; docs/development/testing.md explains them."""

import contextlib
import os
import re
import shutil
from pathlib import Path

import pytest

from driver import App, WaylandDesktop, X11Desktop
from driver.settings import CHECKOUT

FAILURES = CHECKOUT / "target/test-failures"


@pytest.fixture(scope="session")
def desktops():
    """Starts each kind of desktop on first use, and keeps it for the run."""
    running = {}
    with contextlib.ExitStack() as cleanup:

        def get(kind, **options):
            key = (kind, *sorted(options.items()))
            if key not in running:
                running[key] = cleanup.enter_context(kind(**options))
            return running[key]

        yield get


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("x11_and_wayland"):
        metafunc.parametrize("desktop", ["x11", "wayland"], indirect=True)


@pytest.fixture
def desktop(request, desktops):
    if marker := request.node.get_closest_marker("wayland"):
        return desktops(WaylandDesktop, **marker.kwargs)
    return desktops(WaylandDesktop if getattr(request, "param", "") == "wayland" else X11Desktop)


@pytest.fixture
def app(desktop):
    """A new player's Quinze, not yet launched."""
    with App(desktop) as app:
        yield app
    shutil.rmtree(app.home, ignore_errors=True)


@pytest.fixture(scope="session")
def reference_data():
    """The folder of reference data, for tests marked `reference`."""
    folder = os.environ.get("QUINZE_REFERENCE_DATA")
    assert folder, "QUINZE_REFERENCE_DATA is not set"
    assert Path(folder).is_dir(), f"QUINZE_REFERENCE_DATA names no folder: {folder}"
    return Path(folder).absolute()


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_call(item):
    """Names a crash or a warning as the failure, rather than the wait that it spoilt."""
    outcome = yield
    if outcome.excinfo and (app := item.funcargs.get("app")):
        app.check_alive()
        app.check_output()


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item, call):
    """Adds the accessible tree, the app's output and a screenshot to a failure."""
    report = (yield).get_result()
    app = getattr(item, "funcargs", {}).get("app")
    if app and call.when == "call" and report.failed:
        report.sections.append(("the app", app.describe()))
        with contextlib.suppress(Exception):
            FAILURES.mkdir(parents=True, exist_ok=True)
            path = FAILURES / (re.sub(r"\W+", "-", item.name)[:100] + ".png")
            app.desktop.screenshot().save(path)
            report.sections.append(("screenshot", str(path)))
