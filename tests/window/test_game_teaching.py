"""The welcome, hints and the guide."""

import re

from playing import SUCCESS

PUSH = re.compile(r"^Push (\d+) (up|down|left|right)$")


def test_each_launch_offers_the_other_things_to_do_until_the_first_move(app):
    app.launch()
    app.find("Slide the tiles into order")
    app.press("Left", "Right")
    app.wait_until_gone("Learn")
    app.quit()
    app.launch().find("Learn", "button")
    assert not app.find_all("Slide the tiles into order")


def test_a_hint_gives_its_reason_and_the_guide_keeps_them_coming(app):
    app.launch("play", "--position", "1 5 2/4 8 0/7 6 3", settings={"animation": "off"})
    plain = app.screenshot(app.board.node)
    app.find("Hint", "button").click()
    app.find("Bring 3 to the flag. There it lines up with 2.")
    assert app.screenshot(app.board.node) != plain
    app.find("Guide Me", re.compile("button")).click()
    app.find("No Arrows", re.compile("button")).click()
    app.find("Bring 3 to the flag")
    app.find("No Arrows", re.compile("button")).click()
    while app.wait_for(lambda: app.find_all(PUSH) or app.find_all(SUCCESS))[0].name != "Solved!":
        position = app.board.position
        app.press(PUSH.match(app.find(PUSH).name)[2].title())
        app.wait_for(lambda: app.board.position != position)  # noqa: B023
    app.find("Practice")
