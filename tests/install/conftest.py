import pytest

from driver import X11Desktop


@pytest.fixture(scope="session")
def desktop():
    with X11Desktop() as desktop:
        yield desktop
