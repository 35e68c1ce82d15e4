"""Replays, the solver's solution, and copying and pasting."""

import base64
import csv
import io
import json
import re
import subprocess
import time
import zlib
from pathlib import Path
from urllib.parse import quote, unquote

import pytest
from PIL import Image

from driver import apply_moves, goal, solve, unsolve
from driver.board import Board

VIEWER = "https://slidysim.github.io/replay?r="
PAGE = re.compile("panel|group|filler")
BUILDING = "Preparing the solver, only this once"
START = "1 2 3/0 4 6/7 5 8"


@pytest.fixture(autouse=True)
def roomy_window(app):
    """Wide enough to have the review beside the board, where its rows can be clicked."""
    app.settings.update({"window-width": 900, "window-height": 700})


def encode(solution, position, times):
    packed = zlib.compress(json.dumps([solution, 1000, position, times]).encode())
    return VIEWER + quote(base64.b64encode(packed), safe="")


def decode(link):
    assert re.fullmatch(re.escape(VIEWER) + r"[\w%]+", link)
    return json.loads(zlib.decompress(base64.b64decode(unquote(link.removeprefix(VIEWER)))))


def paste(app, content, kind="UTF8_STRING"):
    data = content.encode() if isinstance(content, str) else content
    command = ["xclip", "-selection", "clipboard", "-target", kind]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(command, input=data, env=app.environment, check=True, **quiet)
    app.wait_for(lambda: clipboard(app, kind) == data)
    app.press("ctrl+v")


def clipboard(app, kind="UTF8_STRING"):
    command = ["xclip", "-selection", "clipboard", "-target", kind, "-out"]
    return subprocess.run(command, env=app.environment, capture_output=True, check=False).stdout


def copied(app, *keys):
    """What the keys put on the clipboard in place of something else."""
    before = clipboard(app)
    app.press(*keys)
    return app.wait_for(lambda: (text := clipboard(app)) != before and text).decode()


def page_of(app):
    page = app.find(re.compile("^(Review|Solution)$"), PAGE)
    app.wait_for(lambda: page.find_all(state="focused"))
    return page


def player_of(app):
    page = page_of(app)
    return page, Board(app, page.find("Board", "table"))


def close(app):
    app.press("Escape")
    wait_for_window(app)


def wait_for_window(app):
    app.wait_for(lambda: len(app.windows) == 1 and "active" in app.window.states)
    app.find("Main Menu")


def finish(app):
    app.board.play(solve(app.board.position))
    app.find(re.compile("^Solved!"))


def test_the_last_solve_plays_steps_and_is_tried_again(app):
    app.launch("play", "--position", START)
    finish(app)
    app.press("ctrl+l")
    page, board = player_of(app)
    assert page.name == "Review"
    board.wait_for(goal(3, 3))
    for key, moves in [("Home", ""), ("Right", "L"), ("End", "LUL"), ("Left", "LU")]:
        app.press(key)
        board.wait_for(apply_moves(START, moves))
    assert page.find("Moves", "slider").value == 2
    app.press("space")
    board.wait_for(goal(3, 3))
    page.find("Try This Shuffle Again", "list item").click()
    wait_for_window(app)
    app.board.wait_for(START)


def test_our_link_decodes_to_the_short_form(app):
    app.launch("play", "--position", START)
    app.board.play("LUL", rate=10)
    app.find(re.compile("^Solved!"))
    solution, tps, position, times = decode(copied(app, "ctrl+shift+c"))
    assert (solution, position, len(times), times[0]) == ("LUL", START, 3, 0)
    assert times == sorted(times) and abs(tps - 3e6 / times[-1]) <= 0.5
    assert copied(app, "ctrl+c") == START


def test_a_link_keeps_its_times_and_leads_to_its_pause(app):
    times = [0, 100, 200, 300, 3_600_000]
    app.launch()
    paste(app, encode("LDU2L", START, times))
    page, board = player_of(app)
    board.wait_for(apply_moves(START, "LDU2"))
    page.find(re.compile("^Pause"), "button")
    assert decode(copied(app, "ctrl+shift+c"))[3] == times
    page.wait_until_gone("Searching…")
    page.find("Last 3×2", "list item").click()
    board.wait_for(START)
    page.find(re.compile("^Play"), "button")
    page.find("Go to the Longest Pause", "list item").click()
    board.wait_for(apply_moves(START, "LDU2"))
    assert copied(app, "ctrl+c") == apply_moves(START, "LDU2")


def test_a_paused_replay_does_not_wake(app):
    app.launch()
    paste(app, encode("LUL", START, [0, 100, 3_600_000]))
    page, board = player_of(app)
    board.wait_for(apply_moves(START, "LU"))
    page.wait_until_gone("Searching…")
    status = Path(f"/proc/{app.process.pid}/status")

    def wakes():
        def count():
            return int(status.read_text().split("\nvoluntary_ctxt_switches:")[1].split()[0])

        before = count()
        time.sleep(0.5)
        return count() - before

    assert wakes() > 0
    app.press("space")
    app.wait_for(lambda: wakes() == 0, "half a second of sleep")


def test_a_better_way_is_played_and_left(app):
    moves = "RDLURDLU"
    start = unsolve(goal(2, 2), moves)
    app.launch()
    paste(app, f"{start}\n{moves}")
    page, board = player_of(app)
    card = page.find("Whole board", PAGE)
    assert "8 moves, where 4 would do" in card.labels()
    assert "4 moves" in page.find("Watch the Shortest Solution", "list item").labels()
    card.find("Show a Better Way", "button").click()
    page.find("4 / 4")
    board.wait_for(goal(2, 2))
    page.find("Back to the Solve", "button").click()
    page.find("0 / 8")
    board.wait_for(start)


def test_a_split_opens_into_its_steps(app):
    start = "1 0 2/5 7 3/4 8 6"
    app.launch()
    paste(app, f"{start}\nLU2RDRUL2")
    page, board = player_of(app)
    page.wait_until_gone("Searching…")
    page.find("Steps of Last 3×2").click()
    page.find("Tiles 4 and 7", "list item").click()
    board.wait_for(apply_moves(start, "LU"))


def test_a_relay_is_reviewed_puzzle_by_puzzle(app):
    app.launch("play", "--size", "3x3", "--mode", "relay")
    first = app.board.position
    app.board.play(solve(first))
    app.wait_for(lambda: app.board.size == (2, 2))
    second = app.board.position
    finish(app)
    app.press("ctrl+l")
    page, board = player_of(app)
    app.press("Home")
    for name, position in [("Next Puzzle", second), ("Previous Puzzle", first)]:
        page.find(name, "button").click()
        board.wait_for(position)
    link = copied(app, "ctrl+shift+c")
    puzzles = json.loads(app.run("replay", link, "--json").stdout)["puzzles"]
    assert [puzzle["position"] for puzzle in puzzles] == [first, second]
    app.find("Copy", "button").find(role=re.compile("button")).activate()
    app.find("Copy Link to This Puzzle").activate()
    app.wait_for(lambda: clipboard(app).decode() != link)
    assert decode(clipboard(app).decode())[2] == first


def test_the_solution_is_optimal_and_makes_the_game_practice(app):
    app.launch("play", "--size", "3x3")
    start = app.board.position
    app.press("ctrl+shift+h")
    page, board = player_of(app)
    app.find(re.compile(f"^{len(solve(start))} moves?, optimal"))
    app.press("End")
    board.wait_for(goal(3, 3))
    close(app)
    assert app.board.position == start
    finish(app)
    app.quit()
    assert json.loads(app.run("records", "--size", "3x3", "--json").stdout) == []


def test_a_solution_is_proved_once_the_tables_are_built(app):
    app.set_gtk_settings({"gtk-enable-animations": 0})
    app.launch("play", "--position", "0 13 12 11 10 9 8/7 6 5 4 3 2 1")
    app.press("ctrl+shift+h")
    app.find(re.compile(r"^\d+ moves, optimal"))
    app.wait_for(lambda: not app.find_all(BUILDING))


def test_a_solution_does_not_wait_for_tables_whose_build_can_be_cancelled(app):
    app.set_gtk_settings({"gtk-enable-animations": 0})
    app.launch("play", "--size", "5x5")
    app.press("ctrl+shift+h")
    page, board = player_of(app)
    app.find(BUILDING, "progress bar")
    page.find("Cancel", "button").activate()
    app.wait_for(lambda: not app.find_all(BUILDING))
    app.press("End")
    board.wait_for(goal(5, 5))
    app.find(re.compile(r"^\d+ moves, not proved optimal"))


def test_a_cancelled_search_leaves_the_game_alone(app):
    app.launch("play", "--size", "20x20")
    app.press("ctrl+shift+h")
    page_of(app).find("Cancel", "button").activate()
    wait_for_window(app)
    assert not app.find_all("Practice")


@pytest.mark.parametrize(("mode", "keys"), [("hard", []), ("easy", ["p"])])
def test_a_hidden_position_is_not_copied(app, mode, keys):
    app.launch("play", "--position", START, "--mode", mode)
    assert copied(app, "ctrl+c") == START
    app.press("Left", *keys)
    app.wait_for(lambda: "?" in app.board.position)
    app.press("ctrl+c", *(["ctrl+shift+h"] if mode == "hard" else []))
    app.settle()
    assert clipboard(app).decode() == START
    assert not app.find_all("Solution")


def test_an_unsolvable_position_changes_the_type_only_if_asked(app):
    loyd = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"
    app.launch("play", "--position", START)
    paste(app, loyd.replace("/", "\n"))
    app.find(re.compile("^This position cannot be solved"))
    app.wait_for(lambda: "active" not in app.window.states)
    close(app)
    assert app.board.position == START
    app.press("ctrl+v")
    app.find(re.compile("^Play as Snake"), "button").activate()
    app.wait_for(lambda: app.settings["game-type"] == "snake")
    app.board.wait_for(loyd)


def test_moves_can_be_a_scramble_or_a_solution(app):
    app.launch()
    paste(app, "↓ →3 ↑")
    app.board.wait_for(apply_moves(goal(4, 4), "DR3U"))
    app.find("Practice")
    paste(app, "R D L U")
    app.find(re.compile("^Play the Scramble"), "button")
    app.find(re.compile("^Watch as a Solution"), "button").activate()
    player_of(app)[1].wait_for(goal(2, 2))


def test_a_relay_is_shared_whole(app):
    app.launch("play", "--mode", "relay", "--size", "3x3")
    app.board.play(solve(app.board.position))
    app.wait_for(lambda: app.board.position.count("/") == 1)
    finish(app)
    link = copied(app, "ctrl+shift+c")
    assert decode(link)[0]["gameMode"] == "2-N relay"
    paste(app, link)
    app.find("Classic · 3×3 · 2 puzzles")
    page_of(app).find("Next Puzzle", "button")


@pytest.mark.reference
def test_the_reported_pastes(app, reference_data):
    app.launch()
    paste(app, (reference_data / "reported/scramble-paste-a.txt").read_text())
    app.board.wait_for("1 6 3 4/5 7 2 8/13 9 10 11/0 14 15 12")
    paste(app, (reference_data / "reported/average-link-a.txt").read_text())
    assert {"Average of 5", "0:04.000", "16"} <= set(page_of(app).labels())
    close(app)
    paste(app, (reference_data / "reported/solve-line-a.txt").read_text())
    page, board = player_of(app)
    app.press("Home")
    board.wait_for("0 1 2 8/5 6 4 3/9 10 7 15/13 14 12 11")
    page.find("0 / 14")
    close(app)
    paste(app, (reference_data / "reported/unsolvable-paste-a.txt").read_text())
    app.find(re.compile("^Play as Snake"), "button")


@pytest.mark.parametrize("kind", ["image/png", "text/uri-list"])
def test_a_pasted_picture_is_played(app, kind):
    image = io.BytesIO()
    Image.radial_gradient("L").save(image, "PNG")
    path = app.home / "picture.png"
    path.write_bytes(image.getvalue())
    app.launch()
    paste(app, image.getvalue() if kind == "image/png" else f"{path.as_uri()}\r\n", kind)
    app.wait_for(lambda: app.settings["picture"])


def test_what_cannot_be_pasted_is_explained(app):
    app.launch("play", "--position", START)
    bomb = VIEWER + base64.b64encode(zlib.compress(b" " * (17 << 20))).decode()
    for text, reason in [
        ("<b>hello</b>", "Copy a position"),
        ("1 2 2/4 5 6/7 8 0", "Tile 2 is repeated"),
        (encode("LUL", START, [0, 1, 2])[:-12], "cut short"),
        (bomb, "limit of 16 MiB"),
    ]:
        paste(app, text)
        app.wait_for(lambda: "active" not in app.window.states)
        app.find(re.compile(reason))
        close(app)
    assert app.board.position == START


@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_it_fits_a_phone_and_tab_reaches_every_control(app, size):
    app.launch(size=size)
    paste(app, encode("LDU2L", START, [0, 100, 200, 300, 400]))
    page, _ = player_of(app)
    page.find(re.compile("^Play"), "button")
    page.find("Watch the Shortest Solution", "list item")
    assert app.desktop.window_rect(app.window)[2:] == size
    reached = set()
    for _ in range(20):
        app.press("Tab")
        app.settle()
        reached |= {node.name.strip() for node in app.find_all(state="focused")}
    controls = {"Copy", "Board", "Moves", "To the Start", "Previous Move", "Play", "Next Move"}
    assert reached >= controls | {"Show a Better Way", "Last 3×2", "Try This Shuffle Again"}
    assert reached & {"Speed", "1×"}, "current GTK names a drop-down after its value"
    assert "" not in reached


def test_the_board_and_transport_are_not_mirrored(app):
    app.launch(env={"GTK_DEBUG": "invert-text-dir"}, size=(800, 500))
    paste(app, encode("LUL", START, [0, 100, 200]))
    page = page_of(app)
    grid, slider = page.find(role="table"), page.find(role="slider")
    board = Board(app, grid)
    board.wait_for(goal(3, 3))
    assert page.find(role="list item").rect.x < grid.rect.x
    assert board.center((0, 0))[0] < board.center((0, 1))[0]
    left, top, _, height = slider.rect
    app.desktop.mouse.click((left + 14, top + height / 2))
    board.wait_for(START)


@pytest.mark.reference
def test_every_record_link_opens(app, reference_data):
    csv.field_size_limit(1 << 24)
    with (reference_data / "replays.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    app.launch(settings={"time-format": "seconds"})
    for row in rows:
        paste(app, row["link"])
        page = page_of(app)
        app.press("Home")
        Board(app, page.find("Board", "table")).wait_for(row["position"])
        assert {f"{int(row['time_ms']) / 1000:.3f}", row["moves"]} <= set(page.labels())
        solution, _, position, times = decode(copied(app, "ctrl+shift+c"))
        assert (solution, position) == (row["solution"], row["position"])
        assert ",".join(map(str, times)) == row["move_times_ms"]
        close(app)


FUMBLED = "1 0 2/5 7 3/4 8 6", "LRLU2RDRUL2"


def test_the_costliest_moment_is_tried_again_and_graded(app):
    start, moves = FUMBLED
    app.launch()
    paste(app, f"{start}\n{moves}")
    card = page_of(app).find("Row 1", PAGE)
    card.find("Try Again", "button").click()
    app.find(re.compile("^In your solve, this took 4 moves"))
    app.board.wait_for(start)
    app.board.play("LU")
    app.find(re.compile("2 moves fewer than in your solve"))
    app.find("Back to the Review", "button").click()
    page_of(app).find("Part by Part", "list")


def test_statistics_offers_the_drill_of_the_weakest_step(app):
    start, moves = FUMBLED
    header = "game_link,created_at,consecutive_solves,time,moves,tps,scramble,md,solve_path"
    rows = [f',2025-03-09 18:0{n}:00,1,2.{n},11,5,"{start}",9,{moves}' for n in range(3)]
    (app.home / "solves.csv").write_text("\n".join([header, *rows]))
    assert app.run("import", "solves.csv").returncode == 0
    app.launch("play", "--size", "3x3").press("alt+3")
    app.find("This step costs you the most. You usually take 4 moves, where 2 would do.")
    app.find("Practice This Step", "button").activate()
    app.find(re.compile("^Bring 2 and 3 home"))


def test_a_solve_ends_with_one_sentence_and_a_button_for_its_review(app):
    start, moves = FUMBLED
    app.launch("play", "--position", start)
    # A player's first solve gets only praise.
    finish(app)
    app.press("ctrl+r")
    app.board.wait_for(start)
    app.board.play(moves)
    app.find(re.compile(r"Row 1: you took 4 moves, where 2 would do\."))
    app.find("Review", "button").click()
    page_of(app).find("Row 1", "list item")


def test_a_card_whose_buttons_are_stacked_pushes_the_rest_down(app):
    app.launch(size=(700, 700))
    paste(app, encode("LRLRLUL", START, [0] * 7))
    button = app.find("Show a Better Way", "button").resting_rect()
    assert button.y > app.find("Try Again", "button").rect.y
    assert app.find("Part by Part", "label").rect.y > button.y + button.height
