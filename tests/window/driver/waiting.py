"""Waiting for conditions, and keeping a pace."""

import os
import time

# Only a failing test waits this long, so it can afford to suit a very busy machine.
TIMEOUT = float(os.environ.get("QUINZE_TEST_TIMEOUT", "45"))


class NotYet(Exception):
    """What a condition looks at is missing, or vanished while it was being read."""


def wait_for(condition, what="the condition", timeout=TIMEOUT, first_pause=0.005):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    pause = first_pause
    while True:
        try:
            if last := condition():
                return last
        except NotYet as reason:
            last = reason
        if time.monotonic() > deadline:
            raise AssertionError(f"Waited {timeout:g} s for {what}; last saw: {last}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.2)


def wait_until_equal(read, expected, timeout=TIMEOUT):
    """Like `wait_for`, but a failure shows the value that was there instead."""

    def equal():
        if (found := read()) != expected:
            raise NotYet(repr(found))
        return True

    wait_for(equal, repr(expected), timeout)


def paced(items, rate=None, times=None):
    """Yields `rate` items a second, or each at its time in seconds, or else all at once.

    Times count from the start, so a late item does not delay the ones after it.
    """
    start = time.monotonic()
    for index, item in enumerate(items):
        due = times[index] if times else index / rate if rate else 0
        if (early := start + due - time.monotonic()) > 0:
            time.sleep(early)
        yield item
