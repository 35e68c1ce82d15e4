"""The Records and Statistics pages."""

import re

import pytest

from driver import goal, solve, wait_until_equal
from histories import (
    BUTTON,
    BY_TIME,
    HEADER,
    ROW,
    SMALL_BOARD,
    answer,
    choose,
    import_text,
    labelled,
    many_records,
    open_ranking,
    play_one,
    tab_into_list,
    use_menu,
    wait_for_list,
)

LAST_SOLVE = re.compile("^Last solve, ")


def open_records(app, **options):
    import_text(app)
    app.launch(**options).press("alt+2")
    wait_for_list(app, BY_TIME)


def test_a_solve_is_on_both_pages_and_opens_as_a_replay(app):
    app.launch(settings=SMALL_BOARD)
    moves = play_one(app)
    app.press("alt+2")
    wait_for_list(app, [moves])
    assert app.find(ROW, "list item").description == "Latest"
    app.press("alt+3")
    app.find(re.compile(f"^Last solve, Time .*, Moves {moves},")).click()
    app.find("Next Move")


def test_filters_and_sorts(app):
    open_records(app)
    app.find("Sort by Fewest Moves", BUTTON).click()
    wait_for_list(app, sorted(BY_TIME))
    choose(app, "Type", 1)
    app.find("No Solves Yet")
    for name, position in ("Mode", 4), ("Width", 1), ("Height", 3):
        choose(app, name, position)
    wait_for_list(app, [200])
    assert not app.find_all(labelled("Picture Games")) and not app.find_all("Display", "combo box")
    app.press("Escape")
    app.find("Personal Bests", "label")
    wait_for_list(app, sorted(BY_TIME))


def test_the_ranking_shows_tps_and_keeps_to_one_device(app):
    open_records(app)
    use_menu(app, "Ranking Menu", "Show Tiles per Second")
    app.find("Sort by Most Tiles per Second", BUTTON).click()
    wait_for_list(app, [117, 99, 103, 88, 105])
    use_menu(app, "Ranking Menu", "Solves Made With")
    app.find("Touch").activate()
    app.find("No Solves Yet")
    app.find(labelled("Only: Touch"), BUTTON).click()
    app.find(ROW, "list item")


def test_a_cell_of_the_table_opens_its_average(app):
    import_text(app)
    app.launch().press("alt+2")
    app.find("Your First Level", "label")
    assert not app.find_all("Average of 12", "label")
    app.find(re.compile(r"^Average of 5: 0:21\.6, "), BUTTON).click()
    app.find("Best average of 5: 0:21.6", "label")
    app.find(re.compile(r"^Solve 1, Time 0:25\.0 dropped"), "list item")
    app.find(labelled("Back"), BUTTON).click()
    app.find("Personal Bests", "label")


def test_the_keyboard_comes_back_to_the_cell_that_it_opened(app):
    import_text(app)
    app.launch().press("alt+2")
    cell = app.find(re.compile("^Average of 5: "), BUTTON)
    app.wait_for(lambda: app.press("Tab") or app.settle() or "focused" in cell.states, "the cell")
    app.press("enter")
    app.find(labelled("Back"), BUTTON, "focused")
    app.press("Escape")
    app.find(re.compile("^Average of 5: "), BUTTON, "focused")


def test_the_twelfth_solve_reaches_a_level(app):
    rows = "classic;0;2;2;60.000;4;1.0\n" * 11
    import_text(app, HEADER.replace("date", "tps") + rows, "session.csv")
    app.launch(settings=SMALL_BOARD).press("alt+3")
    use_menu(app, "Session Menu", "New Session")
    app.find("No Solves in This Session")
    choose(app, "Session", 2)
    use_menu(app, "Session Menu", "Continue This Session")
    app.find("1 more solve gives you your first level.", "label")
    app.press("alt+1")
    play_one(app)
    app.find(re.compile("Level 1 reached!"))
    app.press("alt+2")
    app.find("Classic 2×2, 12 solves · Level 1", "list item")


def test_a_newcomer_is_shown_their_solves_and_why_a_hint_does_not_count(app):
    import_text(app, HEADER + "snake;0;3;3;41.200;90;2021-05-24\n")
    app.launch(settings=SMALL_BOARD).press("ctrl+h")
    app.board.play(solve(app.board.position))
    app.board.wait_for(goal(2, 2))
    app.press("alt+3")
    app.find("Only Practice So Far")
    app.press("alt+2")
    app.find("Classic 2×2, 1 practice game", "list item")
    app.find(re.compile("a hint or a known shuffle"))
    open_ranking(app, "Snake 3×3, 1 solve")
    wait_for_list(app, [90])


def test_the_page_opens_on_the_table_again(app):
    open_records(app)
    app.press("alt+1")
    app.find("Board", "table")
    app.press("alt+2")
    app.find("Personal Bests", "label")


def test_a_ranking_is_cleared_and_comes_back(app):
    open_records(app)
    use_menu(app, "Ranking Menu", "Clear This Ranking…")
    app.find(re.compile("^This deletes its 5 games"))
    answer(app, "Clear")
    app.find("No Solves Yet")
    app.find(labelled("Undo"), BUTTON).click()
    wait_for_list(app, BY_TIME)


def test_delete_and_undo(app):
    open_records(app)
    assert not app.find_all(labelled("Delete"), BUTTON)
    use_menu(app, "Ranking Menu", "Delete Solves")
    # The menu lies over the first bin until it has closed.
    app.wait_until_gone("Delete Solves")
    app.settle()
    app.find(labelled("Delete"), BUTTON).click()
    wait_for_list(app, BY_TIME[1:])
    app.find(labelled("Undo"), BUTTON).click()
    wait_for_list(app, BY_TIME)


def test_the_list_works_by_keyboard_alone(app):
    open_records(app)
    tab_into_list(app)
    app.press("Down", "Delete")
    wait_for_list(app, [99, 103, 117, 105])
    app.press("ctrl+z")
    wait_for_list(app, BY_TIME)
    app.press("Tab")
    app.wait_for(lambda: not app.find_all(ROW, "list item", "focused"), "Tab to leave the list")


def scroll_to_the_end(app, count, **options):
    import_text(app, many_records(count))
    app.launch(**options).press("alt+2")
    open_ranking(app)
    tab_into_list(app)
    app.press("End")
    app.find(re.compile(f"^Place .*, moves {count},"), "list item")


def test_a_long_list_loads_what_is_scrolled_to_and_another_sort_starts_at_the_top(app):
    scroll_to_the_end(app, 1000, locale="en_US")
    app.find(re.compile("^Place 1,000, "), "list item")
    app.find("Sort by Fewest Moves", BUTTON).click()
    top = app.find(re.compile("^Place 1, "), "list item")
    app.wait_for(lambda: top.rect.y > app.find("Sort by Fewest Moves", BUTTON).rect.y, "the top")


def test_a_scrolled_list_that_was_emptied_can_show_another_category(app):
    """GTK warns if it is scrolled through its adjustment, and a warning fails the test."""
    scroll_to_the_end(app, 40)
    app.run("import", "--undo")
    app.find("No Solves Yet")
    import_text(app, HEADER + "snake;0;4;4;61.000;200;2021-05-24\n")
    choose(app, "Type", 1)
    wait_for_list(app, [200])


def test_a_scrolled_list_follows_changes_made_while_it_was_hidden(app):
    scroll_to_the_end(app, 40)
    app.press("alt+1")
    app.find("Board", "table")
    app.settings["time-format"] = "seconds"
    app.wait_until_idle()
    app.settings["width"] = 3
    app.wait_until_idle()
    app.press("alt+2")
    open_ranking(app)
    app.find(re.compile("^Place 1, moves 1, time 1.000,"), "list item")


def test_the_window_shows_what_the_command_line_does(app):
    app.launch().press("alt+2")
    app.find("No Records Yet")
    import_text(app)
    app.find("Classic 4×4, 5 solves", "list item")
    app.run("import", "--undo")
    app.find("No Records Yet")
    app.wait_until_idle()


def test_statistics_of_all_time_in_figures_and_words(app):
    import_text(app)
    app.launch(size=(1000, 800), settings={"time-format": "seconds"}).press("alt+3")
    app.find("Average of 5, Time 21.661, Moves 102.3, TPS 4.723, Best Ever 21.661")
    app.find("Fewest moves, Time 20.011, Moves 88, TPS 4.398")
    assert "3 times, from 25.011 to 19.854" in app.find("Progress", "image").description
    app.find(re.compile("^An average leaves out its best and its worst solve"), "label")
    app.settings["time-format"] = "tenths"
    app.find(re.compile(r"^Average of 5, Time 0:21\.6,"))


def test_sessions_are_started_renamed_revisited_and_continued(app):
    app.launch(settings=SMALL_BOARD)
    play_one(app)
    app.press("alt+3")
    app.find(LAST_SOLVE, "list item")
    use_menu(app, "Session Menu", "Rename Session…")
    app.find("Name", state="focused")
    app.desktop.type("Mon &amp; Tue")
    app.settle()
    answer(app, "Rename")
    app.find("This Session: Mon &amp; Tue", "label")
    use_menu(app, "Session Menu", "New Session")
    app.find("No Solves in This Session")
    choose(app, "Session", 2)
    app.find(LAST_SOLVE, "list item")
    use_menu(app, "Session Menu", "Continue This Session")
    app.find("This Session: Mon &amp; Tue", "label")


@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_both_pages_fit_a_phone(app, size):
    import_text(app)
    app.launch(size=size, settings={"time-format": "milliseconds", "show-tps": "on"}).press("alt+2")
    open_ranking(app)
    app.find(ROW, "list item")
    use_menu(app, "Ranking Menu", "Delete Solves")
    for name in "Type", "Width", "Back", "Sort by Shortest Time", "Delete":
        assert min(app.find(labelled(name), BUTTON).rect[2:]) >= 40, name
    app.press("alt+3")
    app.find("Average of 5", "label")
    assert app.window.rect[2:] == size


def test_a_long_figure_keeps_its_last_digit_on_a_phone(app):
    times = "360000.001", "360000.001", "360000.008"
    import_text(app, HEADER + "".join(f"classic;0;4;4;{time};99;2021-05-01\n" for time in times))
    app.launch(size=(360, 640), settings={"time-format": "milliseconds", "animation": "off"})
    app.press("alt+2")
    wait_for_list(app, [99] * 3)

    def looks_alike():
        rows = [app.screenshot(row) for row in app.find_all(ROW, "list item")]
        first, *others = (row.crop((90, 8, 240, 36)).tobytes() for row in rows)
        return [other == first for other in others]

    wait_until_equal(looks_alike, [True, False])
