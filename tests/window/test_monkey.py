"""Random real input must raise no GTK critical. The `app` fixture fails the test on one."""

import json
import os
import random
import re
import time

ACTIONS = int(os.environ.get("QUINZE_MONKEY_ACTIONS", "4000"))
SEED = int(os.environ.get("QUINZE_MONKEY_SEED", "15"))

PLAYING_KEYS = ["Up", "Down", "Left", "Right", "shift+Left", "shift+Down", "w", "a", "s", "d"]
OTHER_KEYS = [
    *("space", "p", "esc", "g", "enter", "e", "Tab", "shift+Tab", "Delete", "Home", "End"),
    *("ctrl+n", "ctrl+r", "ctrl+z", "ctrl+h", "ctrl+c", "ctrl+Right", "ctrl+Down", "alt+t"),
    *("alt+1", "alt+1", "alt+1", "alt+2", "alt+3"),
]
DIALOG_KEYS = [
    *("F1", "F10", "F11", "ctrl+comma", "ctrl+shift+question", "ctrl+p"),
    *("ctrl+l", "ctrl+shift+h", "ctrl+shift+c", "ctrl+v", "ctrl+shift+n", "ctrl+d", "ctrl+g"),
]
PREFERENCES = {
    "game-type": ["classic", "snake", "spiral"],
    "mode": ["easy", "easy", "gentle", "hard", "daily", "relay", "marathon-5", "fewest-moves"],
    # Mostly tiny boards, which random play solves.
    "width": [2, 2, 2, 3, 20],
    "height": [2, 2, 2, 3, 9],
    "missing-tile": ["last", "random"],
    "picture": ["", "", "cat", "gone"],
    "theme": ["day", "night"],
    "color": ["blue", "yellow", "desktop"],
    "multi-color": ["off", "fringe-3", "grids", "solved"],
    "tile-size": [0, 0, 0, 16, 200],
    "animation": ["normal", "off"],
    "time-format": ["tenths", "seconds"],
    "show-tps": ["on", "after-solve", "off"],
    **{
        key: [True, False] for key in ("anti-alias", "statistics", "pointer-hover", "move-on-press")
    },
}
# These would wander over the machine's files, or follow a link.
OFF_LIMITS = re.compile("^(Import|Export|Pictures|About)")


class Monkey:
    def __init__(self, app):
        self.app, self.desktop, self.random = app, app.desktop, random.Random(SEED)

    def point(self, rect):
        """Anywhere but on the window's edges and its close button."""
        while True:
            x = self.random.uniform(14, rect.width - 14)
            y = self.random.uniform(14, rect.height - 14)
            if y > 60 or x < rect.width - 60:
                return rect.x + x, rect.y + y

    def act(self, rect):
        choice, mouse = self.random.random(), self.desktop.mouse
        if choice < 0.40:
            self.app.press(self.random.choice(PLAYING_KEYS))
        elif choice < 0.55:
            self.app.press(self.random.choice(OTHER_KEYS))
        elif choice < 0.555:
            self.app.press(self.random.choice(DIALOG_KEYS))
        elif choice < 0.565:
            key = self.random.choice(list(PREFERENCES))
            self.app.settings[key] = self.random.choice(PREFERENCES[key])
        elif choice < 0.80:
            mouse.click(self.point(rect))
        elif choice < 0.90:
            below_header = rect._replace(y=rect.y + 60, height=rect.height - 60)
            mouse.drag(self.point(below_header), self.point(rect), steps=3)
        else:
            mouse.move(self.point(rect))

    def top_window(self):
        """Closes what is off limits, and every dialog now and then."""
        while True:
            self.app.wait_for(lambda: self.app.settle() or True)
            title, rect, close = self.app.wait_for(self.desktop.top_window)
            if title == "Quinze" or not (OFF_LIMITS.match(title) or self.random.random() < 0.1):
                return rect
            close()
            time.sleep(0.05)


def test_random_actions_raise_no_critical(app):
    # GTK miscounts a press that lands on a popover just as it closes. Any program
    # with a GtkMenuButton shows that: open the popover, then press Escape and click in it at once.
    app.expected_warnings.append("Broken accounting of active state")
    app.launch("play", "--size", "2x2", size=(420, 640))
    monkey = Monkey(app)
    for _ in range(ACTIONS // 5):
        rect = monkey.top_window()
        for _ in range(5):
            monkey.act(rect)
    assert json.loads(app.run("export", "backup").stdout)["solves"], "it never got to play"
