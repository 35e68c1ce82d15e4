"""The real Orca, heard through its log."""

import re
import signal

from driver import processes, wait_for
from driver.waiting import NotYet

SPEECH = re.compile(r"SPEECH OUTPUT: '(.*?)' ?(?:voice=\w+ ?)?(?:\{.*|None)?$", re.MULTILINE)
CUSTOMIZATIONS = """
import orca.debug
orca.debug.debugFile.reconfigure(line_buffering=True)
"""


class Orca:
    """Use it in a `with` statement. Orca refuses to start if this user has one running already."""

    def __init__(self, app):
        self._app = app
        self._folder = app.home / "orca"
        self._log = self._folder / "debug.log"
        self._heard = 0

    def __enter__(self):
        self._folder.mkdir()
        self._log.touch()
        (self._folder / "orca-customizations.py").write_text(CUSTOMIZATIONS)
        output = self._folder / "output.log"
        command = ["orca", "--user-prefs", self._folder, "--debug-file", self._log]
        command += ["--disable", "braille,key-echo,sound"]
        # No synthesizer is started, so nothing sounds.
        environment = self._app.desktop.environment | {"SPEECHD_CMD": "/bin/false"}
        self._process = processes.start(command, output, signal.SIGKILL, env=environment)

        def listening():
            assert self._process.poll() is None, f"Orca ended:\n{output.read_text()}"
            return "Starting registry" in self._log.read_text(errors="replace")

        try:
            wait_for(listening, "Orca to start")
        except AssertionError:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        processes.stop(self._process, signal.SIGKILL)

    @property
    def speech(self):
        """All that it has said."""
        return " ".join(SPEECH.findall(self._log.read_text(errors="replace")))

    def hear(self, pattern):
        """Waits for speech that matches and comes after the last match, and returns the match."""

        def search():
            speech = self.speech
            if match := re.compile(pattern).search(speech, self._heard):
                return match
            raise NotYet(repr(speech[self._heard :]))

        match = wait_for(search, f"Orca to say {pattern!r}")
        self._heard = match.end()
        return match
