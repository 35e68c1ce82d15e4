"""Import and export in the window."""

import re
import sqlite3
from contextlib import closing

from dropping import dropped
from histories import (
    BUTTON,
    HEADER,
    RECORDS,
    answer,
    import_by_button,
    import_text,
    labelled,
    pick_file,
    stored,
    use_menu,
    write,
)


def test_an_import_is_summed_up_and_can_be_undone(app):
    import_by_button(app.launch(), RECORDS + "classic;0;4;4;<b>soon;9;2021-05-01\n")
    app.find(re.compile("1 row could not be read"))
    app.find(re.compile("^Line 8: .*<b>soon"), "label")
    app.find("Classic 4×4, 5 solves", "list item")
    answer(app, "Undo")
    kept = app.data_dir / "backups/undone-1.json"
    app.find(f"To bring back what was removed, import {kept}")
    app.find("No Records Yet")
    assert stored(app) == []
    assert app.run("import", kept).stdout.startswith("Added: 6,")


def test_open_dates_are_asked_about(app):
    import_by_button(app.launch(), HEADER + "classic;0;4;4;9.000;50;5/1/21\n")
    app.find("1 May 2021", state="checked")
    app.desktop.flush_input(app.windows[-1])
    app.press("Up")
    app.find("5 January 2021", state="checked")
    app.press("enter")
    app.find("1 Solve Added")
    assert stored(app)[0]["date"] == "2021-01-05"


def test_a_session_without_a_board_is_asked_about(app):
    text = "No.;Time;Comment;Scramble;Date;P.1\n1;12.34;;;2025-03-09 18:04:51;12.34\n"
    import_by_button(app.launch(settings={"width": 5}), text)
    app.find("Which Board?")
    answer(app, "Import")
    app.find("1 Solve Added")
    assert stored(app, "--size", "5x4")[0]["time_ms"] == 12340


def test_a_file_that_is_no_history_is_explained(app):
    import_by_button(app.launch(), "Dear diary,\n")
    app.find("Nothing Was Imported")


def test_an_import_shows_its_progress_and_can_be_cancelled(app):
    app.launch().press("alt+2")
    app.find("No Records Yet")
    # Another writer holds the import up for as long as this takes.
    with closing(sqlite3.connect(app.data_dir / "history.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        import_by_button(app, RECORDS)
        app.find("Importing…", "progress bar").parent.find("Cancel", BUTTON).click()
        app.press("alt+3")
        app.find("No Solves Yet")
    app.wait_until_gone("Importing…")
    assert stored(app) == [] and len(app.windows) == 1


def test_a_dropped_file_is_imported(app):
    app.launch()
    with dropped(app, write(app, RECORDS)):
        app.find("6 Solves Added")
    assert len(stored(app)) == 5


def test_records_are_exported_for_the_android_app(app):
    import_text(app)
    app.launch().press("alt+2")
    use_menu(app, "Records Menu", "Export…")
    app.find("For the Android App", "label").click()
    app.find("5/23/31", "label")
    app.find("The Android app doubles any solve that it already has", "label")
    answer(app, "Save…")
    pick_file(app, app.home / "phone.csv", "Save")
    app.find("6 solves exported")
    assert (app.home / "phone.csv").read_text().endswith("snake;1;3;5;61.000;200;5/24/21\n")


def test_a_backup_is_exported_from_the_statistics_page(app):
    import_text(app)
    app.launch().press("alt+3")
    use_menu(app, "Session Menu", "Export…")
    app.find("Backup", "label").click()
    app.find(labelled("Backup"), state="checked")
    answer(app, "Save…")
    pick_file(app, app.home / "all.json", "Save")
    app.find("6 solves exported")
    assert (app.home / "all.json").read_text() == app.run("export", "backup").stdout
