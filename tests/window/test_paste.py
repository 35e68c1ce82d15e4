"""Pasted text that holds several positions, or a scramble among other figures."""

import pytest

from test_replay import paste


@pytest.mark.reference
def test_a_marathons_scrambles_are_counted_and_the_first_is_offered(app, reference_data):
    text = (reference_data / "reported/site-copy-a.txt").read_text()
    app.launch()
    paste(app, text)
    app.find("5 Positions")
    app.find("Play the First", "button").click()
    app.board.wait_for(text.split(";")[0])


def test_a_line_of_a_timers_list_is_played(app):
    app.launch()
    paste(app, "3. (21.50)   D R3 U ")
    app.board.wait_for("1 2 3 4/5 6 7 8/13 9 10 11/0 14 15 12")
