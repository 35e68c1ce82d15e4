"""The history through kills, a failing disk, damage, other writers and a wrong clock."""

import contextlib
import json
import os
import random
import re
import shutil
import sqlite3
import subprocess
import time
from pathlib import Path

import pytest

from driver import solve
from histories import (
    BY_TIME,
    SMALL_BOARD,
    answer,
    import_text,
    many_records,
    open_ranking,
    play_one,
    sound_count,
    stored,
    wait_for_list,
    write,
)
from playing import SOLUTION, SUCCESS, saved_game, start

FIRST_DATABASE = Path(__file__).parents[2] / "src/store/tests/fixtures/history-1.db"
WAITING = re.compile("waiting to be saved")


def played(app):
    return stored(app, "--size", "2x2")


def spare_files(app):
    return list(app.home.glob("state/quinze/unsaved-*.json"))


def spawn(app, *arguments):
    command = [*app.command, *arguments]
    return subprocess.Popen(command, env=app.environment, stdout=subprocess.DEVNULL)


def kill_within(process, seconds, chance):
    """Returns whether the process was still at work."""
    time.sleep(chance.uniform(0, seconds))
    process.kill()
    return process.wait() != 0


def test_a_killed_import_adds_all_or_nothing(app):
    import_text(app)
    before, path = app.home / "before", write(app, many_records(5000), "many.csv")
    shutil.copytree(app.data_dir, before)
    begun = time.monotonic()
    assert spawn(app, "import", path).wait() == 0
    duration, chance, hits = time.monotonic() - begun, random.Random(15), 0
    for _ in range(70):
        shutil.rmtree(app.data_dir)
        shutil.copytree(before, app.data_dir)
        was_hit = kill_within(spawn(app, "import", path), duration, chance)
        assert sound_count(app) in ((6, 5006) if was_hit else (5006,))
        hits += was_hit
    assert hits > 0


def test_a_killed_creation_leaves_a_history_that_opens(app):
    chance, hits = random.Random(15), 0
    for _ in range(50):
        shutil.rmtree(app.data_dir, ignore_errors=True)
        process = spawn(app, "records")
        while not (app.data_dir / "history.db").exists() and process.poll() is None:
            time.sleep(0.0002)
        hits += kill_within(process, 0.015, chance)
        result = app.run("records", "--json")
        assert (result.stdout, result.stderr, sound_count(app)) == ("[]\n", "", 0)
    assert hits > 0


def test_a_killed_migration_loses_no_solve(app):
    old = shutil.copy(FIRST_DATABASE, app.home / "old.db")
    with contextlib.closing(sqlite3.connect(old)) as database, database:
        database.executemany(
            """INSERT INTO solves (uid, category, time_ms, moves, practice, marks)
               SELECT ?1, id, ?1, 9, 0, 0 FROM categories WHERE width = 2 AND mode = 'easy'""",
            ((time_ms,) for time_ms in range(2000, 12_000)),
        )

    def start_migrating():
        shutil.rmtree(app.data_dir, ignore_errors=True)
        app.data_dir.mkdir(parents=True)
        shutil.copy(old, app.data_dir / "history.db")
        return spawn(app, "records")

    def statistics():
        return json.loads(app.run("stats", "--size", "2x2", "--all-time", "--json").stdout)

    begun = time.monotonic()
    assert start_migrating().wait() == 0
    duration, whole, chance, hits = time.monotonic() - begun, statistics(), random.Random(15), 0
    assert whole["count"] > 10_000
    for _ in range(70):
        hits += kill_within(start_migrating(), duration, chance)
        assert (statistics(), sound_count(app)) == (whole, 10_004)
    assert hits > 0


def play_past_a_save(app):
    start(app)
    app.board.play(SOLUTION[:2])
    app.wait_for(lambda: saved_game(app)["puzzles"][0]["solution"] == SOLUTION[:2])
    app.board.play(SOLUTION[2:])


def test_a_kill_at_the_last_move_leaves_the_solve_or_the_game_but_never_both(app):
    chance = random.Random(15)
    for earlier in range(6):
        play_past_a_save(app)
        time.sleep(chance.uniform(0, 0.02))
        app.kill()
        is_recorded = spare_files(app) or sound_count(app) > earlier

        app.launch()
        if is_recorded:
            app.wait_until_gone("Paused")
        else:
            app.find("Paused")
            app.press("p")
            app.wait_until_gone("Paused")
            app.board.play(solve(app.board.position))
            app.find(SUCCESS)
        app.quit()
        assert sound_count(app) == earlier + 1


def test_a_game_whose_solve_waited_for_a_locked_history_does_not_come_back(app):
    app.launch(settings=SMALL_BOARD)
    play_one(app)
    app.quit()
    with contextlib.closing(sqlite3.connect(app.data_dir / "history.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        play_past_a_save(app)
        app.wait_for(lambda: spare_files(app))
        app.kill()
    assert saved_game(app)["started"]

    app.launch()
    app.wait_for(lambda: saved_game(app).get("started") is False, "a new game")
    app.wait_for(lambda: sound_count(app) == 2, "the solve")


def test_a_full_disk_is_reported_and_the_solves_follow_later(app):
    # A small disk that only the app sees, mounted in a namespace of its own.
    app.data_dir.mkdir(parents=True)
    as_me = f"unshare --map-user={os.getuid()} --map-group={os.getgid()}"
    script = f'mount -t tmpfs -o size=2m none "$0" && exec {as_me} "$@"'
    app.command = ["unshare", "-rm", "sh", "-c", script, app.data_dir, *app.command]
    app.launch(settings=SMALL_BOARD)
    moves = [play_one(app)]
    app.press("alt+2")
    wait_for_list(app, moves)
    app.press("alt+1")

    ballast = Path(f"/proc/{app.process.pid}/root{app.data_dir}/ballast")
    with contextlib.suppress(OSError):
        ballast.write_bytes(bytes(3_000_000))
    moves += play_one(app), play_one(app)
    app.find("2 solves are waiting to be saved. The disk is full")
    ballast.unlink()
    app.wait_until_gone(WAITING)
    app.press("alt+2")
    open_ranking(app)
    app.find("Sort by Fewest Moves").activate()
    wait_for_list(app, sorted(moves))


def test_a_read_only_history_is_shown_and_its_solves_outlast_a_kill(app):
    import_text(app)
    if os.getuid() == 0:
        app.command = ["setpriv", "--bounding-set=-dac_override", *app.command]
    subprocess.run(["chmod", "-R", "a-w", app.data_dir], check=True)
    assert len(stored(app)) == 5
    refusal = app.run("import", write(app, many_records(1)))
    assert refusal.returncode == 2 and "cannot be written" in refusal.stderr
    app.launch(settings=SMALL_BOARD)
    play_one(app)
    app.find(WAITING)
    app.kill()
    shutil.rmtree(app.cache_dir)
    assert len(json.loads(app.run("export", "backup").stdout)["solves"]) == 7

    app.launch()
    app.find(WAITING)
    subprocess.run(["chmod", "-R", "u+w", app.data_dir], check=True)
    app.wait_until_gone(WAITING)
    app.quit()
    app.launch().quit()
    assert (len(played(app)), sound_count(app)) == (1, 7)


@pytest.mark.parametrize("ending", ["kill", "quit", "unlock"])
def test_a_solve_that_waits_for_another_writer_arrives_once(app, ending):
    import_text(app)
    app.launch(settings=SMALL_BOARD)
    with contextlib.closing(sqlite3.connect(app.data_dir / "history.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        play_one(app)
        app.wait_for(lambda: spare_files(app), "the spare file")
        if ending != "unlock":
            getattr(app, ending)()
    if ending != "unlock":
        app.launch()
    app.wait_for(lambda: not spare_files(app), "the delivery")
    app.quit()
    assert (len(played(app)), sound_count(app)) == (1, 7)


def test_a_damaged_history_is_kept_and_its_backup_restored(app):
    import_text(app)
    (app.data_dir / "history.db").write_text("nonsense" * 999)
    app.launch()
    app.find(re.compile("history-damaged-1.db"))
    answer(app, "Not Now")
    app.quit()
    app.launch()
    answer(app, "Restore")
    app.find("6 Solves Added")
    answer(app, "Close")
    app.find("Records", "label").click()
    wait_for_list(app, BY_TIME)
    assert (app.data_dir / "history-damaged-1.db").read_text() == "nonsense" * 999


def test_a_history_that_vanishes_under_the_window_is_announced(app):
    app.launch(settings=SMALL_BOARD)
    play_one(app)
    app.wait_for(lambda: list(app.data_dir.glob("backups/*.db")), "the automatic backup")
    (app.data_dir / "history.db").unlink()
    app.find(re.compile("was removed or replaced"))
    answer(app, "Restore")
    app.find("1 Solve Added")


def test_a_copy_of_the_one_file_holds_every_solve_after_quitting(app):
    app.launch(settings=SMALL_BOARD)
    play_one(app)
    app.quit()
    assert [file.name for file in app.data_dir.glob("history*")] == ["history.db"]
    copy = shutil.copy(app.data_dir / "history.db", app.home / "copy.db")
    shutil.rmtree(app.data_dir)
    assert json.loads(app.run("import", copy, "--json").stdout)["added"] == 1


def test_a_failed_automatic_backup_is_reported(app):
    app.data_dir.mkdir(parents=True)
    (app.data_dir / "backups").write_text("a file in the folder's place")
    app.launch(settings=SMALL_BOARD)
    play_one(app)
    app.find(re.compile("No automatic backup was made"))


def test_a_newer_history_is_refused_and_left_alone(app):
    import_text(app)
    database = app.data_dir / "history.db"
    with contextlib.closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = database.read_bytes()
    app.launch(settings=SMALL_BOARD)
    play_one(app)
    app.find(re.compile("waiting to be saved.*newer release"))
    app.press("alt+2")
    app.find("The History Could Not Be Read")
    app.quit()
    assert database.read_bytes() == before


def test_the_window_and_commands_write_at_once(app):
    app.launch(settings=SMALL_BOARD)
    path = write(app, many_records(20_000))
    imports = [spawn(app, "import", path) for _ in range(2)]
    for _ in range(3):
        play_one(app)
    assert [process.wait() for process in imports] == [0, 0]
    app.quit()
    assert (len(played(app)), sound_count(app)) == (3, 20_003)


def test_a_clock_set_back_shifts_no_day_and_no_order(app):
    days = []
    for zone in "EAST-14", "WEST+12":
        app.launch(settings=SMALL_BOARD, env={"TZ": zone})
        play_one(app)
        app.quit()
        solves = json.loads(app.run("export", "backup").stdout)["solves"]
        days.append(solves[-1]["date"])
    assert [each["date"] for each in solves] == days and days[1] < days[0]
    last = json.loads(app.run("stats", "--size", "2x2", "--json").stdout)["single"]
    assert (last["time_ms"], last["moves"]) == (solves[1]["time_ms"], solves[1]["moves"])
