"""What the app says to a screen reader."""

import re

from driver.waiting import NotYet


class Ear:
    """Hears announcements, and the descriptions of the focus that stand in for them."""

    def __init__(self, app, listener):
        self._app, self._listener = app, listener

    def messages(self):
        """Messages end as sentences do, and a description at rest does not."""
        return [
            str(event.value).strip()
            for event in self._listener.events()
            if event.kind in ("Announcement", "PropertyChange:accessible-description")
            and re.search(r"[.!] ?$", event.value)
            and "lists all keys" not in event.value
        ]

    def hear(self, pattern):
        """Waits for a match, and returns all that was said since the last one."""

        def heard():
            messages = self.messages()
            if not any(re.search(pattern, message) for message in messages):
                raise NotYet(repr(messages))
            return messages

        messages = self._app.wait_for(heard, f"the words {pattern!r}")
        self._listener.clear()
        return messages

    def ask(self, key, answer):
        self._app.press(key)
        return self.hear(re.escape(answer) + "$")
