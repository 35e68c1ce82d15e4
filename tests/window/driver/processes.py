"""Child processes that do not outlive the test run."""

import contextlib
import os
import shutil
import signal
import subprocess


def find_program(name):
    """Also looks where distributions keep their daemons."""
    path = os.pathsep.join([os.environ["PATH"], "/usr/libexec", "/usr/lib"])
    if found := shutil.which(name, path=path):
        return found
    raise FileNotFoundError(f"{name} is missing; build-aux/test installs what the tests need")


def start(command, log, end_with=signal.SIGTERM, **options):
    """Starts a process group, whose leader the kernel ends even if this process is killed."""
    program, *arguments = map(str, command)
    with open(log, "ab") as output:
        return subprocess.Popen(
            ["setpriv", "--pdeathsig", end_with.name, find_program(program), *arguments],
            **{"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output, **options},
            start_new_session=True,
        )


def stop(process, end_with=signal.SIGTERM):
    """Ends a process from `start`, and all that it started."""
    for number in (end_with, signal.SIGKILL):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, number)
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(5)
