"""A game's life: pausing, hard mode, saving, bringing back, and later launches."""

import json
import re
import time

import pytest

from driver import apply_moves
from ear import Ear
from languages import front_dialog, wait_for_window
from playing import (
    POSITION,
    SOLUTION,
    SOLVED,
    SUCCESS,
    counter,
    pixel,
    saved_game,
    start,
    wait_for_moves,
)

AFTER_ONE_MOVE = apply_moves(POSITION, SOLUTION[0])
HIDDEN_AFTER_ONE_MOVE = re.sub("[1-9]", "?", AFTER_ONE_MOVE)


def begin(app, *arguments, **settings):
    start(app, POSITION, *arguments, **settings)
    app.board.play(SOLUTION[0])
    wait_for_moves(app, 1)


def test_opens_on_a_shuffled_4x4(app):
    app.launch()
    tiles = sorted(map(int, app.board.position.replace("/", " ").split()))
    assert tiles == list(range(16))
    assert app.board.position != app.run("goal").stdout.strip()
    assert (counter(app, "Moves"), counter(app, "Time")) == ("0", "0:00.0")


def test_a_game_is_played_on_the_default_renderer_and_logged(app):
    app.environment.pop("GSK_RENDERER")
    app.environment["G_MESSAGES_DEBUG"] = "quinze"
    start(app)
    app.board.play(SOLUTION)
    app.find(SUCCESS)
    app.quit()
    assert re.search(r"quinze-INFO.*A game ended after \d+ ms", app.output)


def test_cells_tell_their_place(app):
    start(app)
    descriptions = [cell.description for cell in app.board.cells[0]]
    assert descriptions == ["Row 1, column 1", "Row 1, column 2", "Row 1, column 3, in place"]


def test_a_pause_hides_the_tiles_and_a_click_only_resumes(app):
    begin(app)
    app.press("p")
    app.board.wait_for(HIDDEN_AFTER_ONE_MOVE)
    app.press("Down")
    app.board.click((0, 0))
    app.board.wait_for(AFTER_ONE_MOVE)
    assert counter(app, "Moves") == "1"


def test_whatever_covers_the_game_pauses_it(app):
    begin(app)
    with app.desktop.focus_elsewhere():
        app.find("Paused")
    app.wait_for(lambda: "active" in app.window.states)
    app.press("esc")
    app.wait_until_gone("Paused")
    app.press("alt+2", "alt+1")
    app.find("Paused")


def test_without_the_preference_only_a_dialog_pauses(app):
    begin(app, pause_on_focus_loss=False)
    with app.desktop.focus_elsewhere():
        app.wait_for(lambda: "active" not in app.window.states)
        assert app.board.position == AFTER_ONE_MOVE
    app.wait_for(lambda: "active" in app.window.states)
    app.press("ctrl+comma")
    app.find("Paused")


def test_an_idle_paused_or_solved_window_draws_no_frames(app):
    def assert_at_rest():
        app.wait_until_idle()
        assert app.frames_during(1.2) == 0

    start(app)
    assert_at_rest()
    app.board.play(SOLUTION[0])
    assert app.frames_during(1.2) > 0
    app.press("p")
    assert_at_rest()
    app.press("p")
    app.board.play(SOLUTION[1:])
    app.find(SUCCESS)
    assert_at_rest()


def test_hard_mode_with_a_wrong_check_a_peek_and_a_right_check(app):
    begin(app, "--mode", "hard", multi_color="rows")
    app.board.wait_for(HIDDEN_AFTER_ONE_MOVE)
    assert not any("in place" in cell.description for row in app.board.cells for cell in row)
    assert pixel(app, (0, 0)) == pixel(app, (0, 1)) == pixel(app, (2, 0))
    assert "sensitive" not in app.find("Hint", "button").states

    app.press("enter")
    app.find("Not yet")
    with app.desktop.holding("e"):
        app.board.wait_for(AFTER_ONE_MOVE)
    app.board.wait_for(HIDDEN_AFTER_ONE_MOVE)
    app.desktop.mouse.press(app.find("Peek", "button").resting_rect().center)
    app.board.wait_for(AFTER_ONE_MOVE)
    app.desktop.mouse.release()
    app.board.wait_for(HIDDEN_AFTER_ONE_MOVE)

    app.board.play(SOLUTION[1:])
    wait_for_moves(app, 6)
    assert not app.find_all(SUCCESS)
    app.find("Check", "button").click()
    app.find(SUCCESS)
    app.board.wait_for(SOLVED)
    assert not app.find_all(re.compile("^(Peek|Check)$"))


def test_a_game_resumes_after_a_kill_and_after_quitting(app):
    begin(app)
    app.board.play(SOLUTION[1:3])
    app.wait_for(lambda: saved_game(app)["puzzles"][0]["solution"] == SOLUTION[:3])
    app.kill()
    app.launch()
    app.find("Paused")
    app.press("p")
    app.board.wait_for(apply_moves(POSITION, SOLUTION[:3]))
    app.board.play(SOLUTION[3])
    app.quit()
    app.launch()
    app.press("p")
    app.board.play(SOLUTION[4:])
    app.find(re.compile("6 moves"))
    app.wait_for(lambda: not saved_game(app), "the save to go with the solve")


def test_every_announced_solve_survives_a_kill(app):
    for announced in range(1, 5):
        app.launch("play", "--size", "2x2")
        app.press(*["Left", "Up", "Right", "Down"] * 4)
        app.find(SUCCESS)
        app.kill()
        assert json.loads(app.run("stats", "--size", "2x2", "--json").stdout)["count"] == announced


def test_a_damaged_save_is_set_aside(app):
    app.data_dir.mkdir(parents=True)
    (app.data_dir / "game.json").write_text('{"version": 1, "ty')
    app.launch()
    app.find(re.compile("game-damaged-1.json"))
    assert (app.data_dir / "game-damaged-1.json").read_text() == '{"version": 1, "ty'
    assert app.board.size == (4, 4)


def quit_after_ten_seconds(app):
    app.quit()
    (app.data_dir / "game.json").write_text(json.dumps(saved_game(app) | {"elapsed_ms": 10_000}))


def test_a_long_game_can_be_brought_back_after_two_new_games(app):
    begin(app)
    quit_after_ten_seconds(app)
    app.launch()
    app.press("space", "ctrl+n")
    wait_for_moves(app, 0)
    app.find("Bring Back").click()
    app.find("Paused")
    app.press("p")
    app.board.wait_for(AFTER_ONE_MOVE)


def test_a_game_left_for_another_launch_is_continued_from_the_menu_after_a_restart(app):
    begin(app)
    quit_after_ten_seconds(app)
    app.launch("play", "--size", "4x4").quit()
    app.launch().press("F10")
    app.find("Continue a Game…").activate()
    app.find(re.compile(r"^0:10\.0 · 1 move · "))
    app.press("enter")
    wait_for_window(app)
    app.press("p")
    app.board.wait_for(AFTER_ONE_MOVE)


def test_the_memo_clock_stands_under_another_page(app):
    app.launch("play", "--mode", "blindfold", "--size", "3x3")
    app.press("alt+2", "alt+1")
    app.find("Paused")
    assert set(app.board.position) == set("?0 /")


def test_a_strict_clock_runs_on_in_a_pause(app):
    app.launch(settings={"strict-clock": True})
    app.press("Left", "Right", "p")
    app.find("The clock runs on")
    paused_at = counter(app, "Time")
    app.wait_for(lambda: counter(app, "Time") != paused_at)


def test_a_first_solve_shows_its_figures_once_and_enter_goes_on(app):
    start(app, new_game_delay=False)
    app.board.play(SOLUTION)
    app.find("Your first solve!")
    app.find(re.compile(r" · 6 moves$"))
    assert "Moves" not in app.labels()
    app.press("enter")
    wait_for_moves(app, 0)


def test_escape_closes_whatever_is_on_top(app):
    start(app)
    for keys in "ctrl+d", "ctrl+comma", "ctrl+shift+n", "ctrl+shift+question":
        app.press(keys)
        front_dialog(app)
        app.press("Escape")
        wait_for_window(app)
    app.press("F10")
    app.find("About Quinze").activate()
    front_dialog(app)
    app.press("Escape")
    wait_for_window(app)
    app.press("F11")
    app.wait_until_gone("Main Menu")
    app.press("Escape")
    app.find("Main Menu")


def test_fast_switching_of_pages_and_modes_raises_no_critical(app):
    app.launch()
    modes = ["hard", "easy", "fewest-moves", "blindfold", "relay"]
    for turn in range(40):
        app.settings["mode"] = modes[turn % len(modes)]
        # The focus is often on a button or a page that is about to go.
        keys = ["Left", *["Tab"] * (turn % 4), "alt+2", "Tab", "alt+3", "Tab", "alt+1", "ctrl+n"]
        app.press(*keys, rate=100)
    app.settle()
    app.find("Board", "table")


def test_the_menu_key_right_after_the_focus_view_raises_no_critical(app):
    start(app)
    for delay_ms in range(0, 40, 2):
        app.press("F11")
        app.wait_until_gone("Main Menu")
        app.wait_until_idle(0.1)
        app.press("F11")
        time.sleep(delay_ms / 1000)
        app.press("F10")
        app.find("Main Menu").resting_rect()
        app.press("Escape")
        app.wait_until_gone("About Quinze")
    app.wait_for(lambda: app.press("F10") or app.settle() or app.find_all("About Quinze"))


@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_a_toast_covers_neither_the_board_nor_a_button(app, size):
    app.launch("play", "--mode", "hard", "--position", POSITION, size=size)
    app.board.play(SOLUTION[0])
    wait_for_moves(app, 1)
    quit_after_ten_seconds(app)
    app.launch().press("ctrl+r")
    toast = app.find("Bring Back", "button").resting_rect()
    for name in "Board", "Check", "Hint", "Show the Goal":
        other = app.find(name).rect
        apart = [toast.x + toast.width <= other.x, other.x + other.width <= toast.x]
        apart += [toast.y + toast.height <= other.y, other.y + other.height <= toast.y]
        assert any(apart), name


def test_the_pages_move_to_the_bottom_without_animations(app):
    app.set_gtk_settings({"gtk-enable-animations": 0})
    app.launch(size=(700, 640))
    for width, is_below in [(360, True), (700, False)] * 2:
        app.resize(width, 640)
        app.wait_for(
            lambda: (app.find("Records", "page tab").rect.y > app.board.node.rect.y) == is_below  # noqa: B023
        )


def test_a_held_space_deals_once(app):
    app.launch()
    first = app.board.position
    with app.desktop.holding("space"):
        second = app.wait_for(lambda: app.board.position != first and app.board.position)
        time.sleep(1.2)  # Auto-repeat sets in.
    app.settle()
    assert app.board.position == second


def test_the_same_shuffle_again_is_practice(app):
    app.launch()
    shuffle = app.board.position
    app.press("Left", "Right", "Right", "ctrl+r")
    app.find("Practice")
    assert app.board.position == shuffle


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1000, 640)])
def test_the_goal_stays_in_sight_with_its_missing_tile(app, size):
    app.launch("play", "--position", "7 5 6/2 3 0/8 1 9", size=size)
    app.press("g", "Right")
    wait_for_moves(app, 1)
    goal = type(app.board)(app, app.find("Goal", "table"))
    assert goal.position == "1 2 3/0 5 6/7 8 9"
    assert (goal.node.resting_rect().width > 150) == (size[0] == 1000)
    app.launch_again("play", "--size", "5x5")
    app.wait_for(lambda: goal.size == (5, 5))
    app.find("Show the Goal").click()
    app.wait_until_gone("Goal", "table")


def test_a_second_launch_hands_over_its_game(app):
    app.launch()
    app.press("alt+2")
    app.launch_again("play", "--type", "spiral", "--size", "5x3")
    app.wait_for(lambda: app.board.size == (5, 3))
    app.find("Spiral 5×3")
    assert len(app.windows) == 1


def test_the_focus_view_keeps_the_board_and_the_clock(app):
    start(app)
    app.press("F11")
    app.wait_until_gone("Moves")
    app.wait_until_gone("Main Menu")
    app.find("Time")
    app.press("g")
    app.find("Goal", "table")
    app.press("g")
    app.wait_until_gone("Goal", "table")
    app.wait_for(lambda: "focused" in app.board.node.states)
    app.board.play(SOLUTION)
    app.find(SUCCESS)
    app.find("Leave Focus View", "button").click()
    app.find("Main Menu")


def test_toasts_in_quick_succession_do_no_harm(app):
    app.launch()
    app.press(*["ctrl+c"] * 30, rate=9)
    app.find("Dismiss", "button")
    app.wait_until_gone("Copied")


def test_a_toast_is_spoken_once(app):
    app.launch()
    listener = app.listen()
    app.press("ctrl+c", "alt+e")
    heard = " ".join(Ear(app, listener).hear("Gap in row"))
    app.find("Copied")
    heard += " ".join(str(it.value) for it in listener.events() if it.kind == "Announcement")
    assert heard.count("Copied") == 1 and "toast" not in heard
