"""The two courses, drills, and How to Play."""

import json
import re

import pytest

from driver import Board, goal
from driver.puzzle import expand, gap_path
from driver.waiting import wait_until_equal
from ear import Ear
from playing import POSITION

ROUND = re.compile(r"^Lesson (\d) of 8 · (.*)$")
MAIN_BUTTON = re.compile(
    r"^(Continue|Show Me|Follow the Arrows|Try .*|Next: .*|Finish the Course)$"
)
PRAISE = "(Well done|You did it alone)!"
# The tiles that each lesson wants home, where that is not all of them.
LESSON_TILES = {"2": "1", "3": "1,2", "4": "1,2,3,4", "5": "1,2,3,4"}


def way_home(app, position, tiles=None):
    how = ["--tiles", tiles] if tiles else ["--quick"]
    return json.loads(app.run("solve", "--json", *how, position).stdout)["solution"]


class Newcomer:
    """Presses only the main button, and moves tiles, with one device."""

    def __init__(self, app, by):
        self.app, self.by = app, by
        self.pointer = app.desktop.finger() if by == "touch" else app.desktop.mouse

    def press(self, button):
        if self.by == "keys":
            self.app.wait_for(lambda: "focused" in button.states)
            self.app.press("Return")
        else:
            self.pointer.click(button.resting_rect().center)

    def play(self, board, moves):
        if self.by == "keys":
            return board.play(moves)
        centers = board.centers()
        for cell in gap_path(board.gap, expand(moves))[1:]:
            self.pointer.click(centers[cell])


@pytest.mark.parametrize(
    "by", ["mouse", "keys", pytest.param("touch", marks=pytest.mark.wayland(size=(360, 640)))]
)
def test_the_main_button_leads_a_newcomer_to_an_unaided_4x4(app, by):
    app.launch(size=(360, 640), settings={"animation": "off"})
    assert app.window.rect.width == 360
    newcomer = Newcomer(app, by)
    ear = Ear(app, app.listen()) if by == "keys" else None

    def hear(pattern):
        if ear:
            return " ".join(ear.hear(pattern))

    learn = app.find(re.compile("^Learn"), "button")
    while by == "keys" and "focused" not in learn.states:
        app.press("Tab")
        app.settle()
    newcomer.press(learn)

    subtitle = app.find(ROUND, "label")
    main_button = app.find(MAIN_BUTTON, "button")
    part = app.find(re.compile(r"^Part \d"), "label")
    rounds = []
    while found := ROUND.match(subtitle.name):
        lesson, stage = found.groups()
        rounds.append((lesson, stage))
        said = hear(f"Lesson {lesson} of 8, {stage}")

        if stage == "Watch":
            total = int(part.name.split()[-1])
            for number in range(2, total + 1):
                newcomer.press(main_button)
                wait_until_equal(lambda: part.name, f"Part {number} of {total}")
                hear(r"\w+\. \w+")
        elif stage == "Try it":
            newcomer.play(Board(app), "DR")
            app.find("A finished tile had to move")
            hear("not your fault")
        else:
            if ear:
                spoken = {"With arrows": r"Push \d+ ", "No arrows": r"Bring \d+ to row \d"}
                assert re.search(spoken.get(stage, "Bring .* home"), said)
            board = Board(app)
            newcomer.play(board, way_home(app, board.position, LESSON_TILES.get(lesson)))
            app.find(re.compile(PRAISE), "label")
            hear(PRAISE)

        if (lesson, stage) == ("8", "On your own"):
            assert board.position == goal(4, 4)
            app.find("You did it alone!")
        newcomer.press(main_button)
        app.wait_for(lambda: subtitle.name != found[0])  # noqa: B023

    assert len(rounds) == 32
    assert [lesson for lesson, stage in rounds if stage == "On your own"] == list("12345678")
    hear("You Know the Whole Method")
    newcomer.press(app.find("Play a 4×4", "button"))
    app.find("Main Menu")
    assert Board(app).size == (4, 4)
    assert not app.find_all("Slide the tiles into order")
    app.quit()
    assert json.loads(app.run("export", "backup").stdout)["solves"] == []


def test_how_to_play_shows_the_ways_to_move_the_types_and_the_modes(app):
    app.launch().press("F1")
    for name in ["Swipe", "Hover", "Spiral", "Blindfold"]:
        app.find(name, "label")
    app.find("Start the Course", "button").click()
    app.find("Lesson 1 of 8 · Watch")
    app.press("Escape")
    app.find("Ways to Move")
    app.press("Escape")
    app.find("Main Menu")


def test_a_drill_is_counted_started_over_graded_and_remembered(app):
    app.launch("play", "--position", POSITION, settings={"animation": "off"})
    app.press("F10")
    app.find("Techniques and Drills").activate()
    app.find("The First Row", "label").click()
    par = app.find(re.compile(r"^0 moves · Par \d+$")).name.split()[-1]
    board = Board(app)
    start = board.position
    way = expand(way_home(app, start, "1,2,3"))

    board.play(way[0])
    app.find(f"1 move · Par {par}")
    app.press("ctrl+z")
    app.find(f"0 moves · Par {par}")
    board.play(way)
    app.find("At par! No way is shorter")

    app.find("Watch the Shortest Way", "button").click()
    app.find("Demonstration", "table")
    app.press("ctrl+r")
    Board(app).wait_for(start)
    app.press("ctrl+h")
    app.find(f"From here it can be done in {par} moves.")

    app.press("Escape")
    app.find("Today you average 0 over par.")
    app.press("Escape")
    app.find("Main Menu")
    app.board.wait_for(POSITION)


def test_the_buttons_work_when_the_course_is_opened_again(app):
    app.launch(settings={"animation": "off"})
    for _ in range(2):
        app.find("Learn", "button").click()
        app.find("Continue", "button", "focused").click()
        app.find("The gap")
        app.press("Escape")
