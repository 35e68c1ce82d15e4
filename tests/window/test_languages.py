"""The window and the commands in other languages."""

import json
import re

import pytest

from driver import apply_moves, goal, solve
from driver.settings import CHECKOUT
from histories import answer, import_by_button, many_records, pick_file, write
from languages import (
    BUTTON,
    POSITION,
    RECORDS,
    Catalogue,
    front_dialog,
    import_records,
    open_last_ranking,
    tour,
    wait_for_window,
)

LANGUAGES = (CHECKOUT / "po/LINGUAS").read_text().split()
PHONE = (360, 640)
# The app's name, a language's own name for itself, and words that GTK, libadwaita and the
# locale supply.
NOT_OURS_TO_TRANSLATE = re.compile(
    r"Quinze|^English$|^(Close|Close the window|Dismiss|Credits|Details|Legal)$"
    r"|^(Page Up|Page Down|Mo|Di|Mi|Do|Fr|Sa|So)$"
    r"|((Ctrl|Alt|Shift)\+)+\w*|\b(Escape|Return|Space)$"
)


def launch(app, language, locale, position=POSITION, size=PHONE):
    options = {"locale": locale, "env": {"LANGUAGE": language}, "size": size}
    app.launch("play", "--position", position, settings={"animation": "off"}, **options)


def untranslated(app):
    def texts():
        nodes = app.root.walk()
        return [{*app.labels(), *(text for n in nodes for text in (n.name, n.description))}]

    found = app.wait_for(texts)[0]
    return {text for text in found if re.search("[A-Za-z]{2}", NOT_OURS_TO_TRANSLATE.sub("", text))}


def test_a_pseudo_language_leaves_no_english_anywhere(app):
    catalogue = Catalogue.pseudo()
    catalogue.install(app, "xx")
    launch(app, "xx", "de_DE")
    found = {stop: untranslated(app) for stop in tour(app, catalogue)}
    assert {stop: texts for stop, texts in found.items() if texts} == {}


def test_a_pseudo_language_reaches_the_import_and_the_choice_of_keys(app):
    _ = Catalogue.pseudo()
    _.install(app, "xx")
    launch(app, "xx", "de_DE")
    app.press("alt+2")
    button = app.find(_("Import…"), BUTTON)
    assert not untranslated(app)
    button.activate()
    pick_file(app, write(app, RECORDS + "classic;0;3;3;?;1;2021-05-01\n", "1"), "Open")
    app.find(_("{n} Solve Added"))
    assert not untranslated(app)
    app.press("Escape")
    wait_for_window(app)
    app.press("ctrl+shift+question")
    front_dialog(app).find(_("Move Up", "command"), "label").click()
    app.find(_("Press a key, or Backspace for none."))
    assert not untranslated(app)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_fits_a_phone(app, language):
    launch(app, language, "de_DE")
    for stop in tour(app, Catalogue.of(language)):
        assert app.window.rect.width == PHONE[0], stop


def test_the_search_for_english_finds_it(app):
    launch(app, "en", "de_DE")
    assert {"Moves", "Main Menu"} <= untranslated(app)


def test_a_solve_in_russian(app):
    launch(app, "ru", "ru_RU", "1 2 3/4 5 6/0 7 8")
    app.find("Классика 3×3", "label")
    app.press("ctrl+h")
    app.find("Сдвиньте 7 влево")
    app.board.play("LL", rate=10)
    app.find("Собрано!")
    app.find(re.compile(r"^0:\d\d,\d · 2 хода$"))
    import_records(app)
    app.press("alt+2")
    app.find(re.compile(r"28\.05\.2021"), BUTTON)


@pytest.mark.parametrize(
    ("locale", "count"), [("en_US", "1,234"), ("de_DE", "1.234"), ("ru_RU", "1\u202f234")]
)
def test_a_number_of_solves_is_grouped_as_the_locale_does_it(app, locale, count):
    launch(app, "en", locale, apply_moves(goal(4, 4), "R"))
    import_by_button(app, many_records(1234))
    app.find(f"{count} Solves Added")
    answer(app, "Close")
    app.find(re.compile(f", {count} solves"), "list item")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_game_page_fits_a_phone(app, language):
    _ = Catalogue.of(language)
    launch(app, language, "de_DE")
    app.launch_again("play", "--position", POSITION, "--mode", "hard")
    app.find(_("The numbers vanish with the first move"))
    window = app.window.rect
    assert window.width == PHONE[0]
    for button in app.find_all(role=BUTTON):
        rect = button.resting_rect()
        assert window.x <= rect.x and rect.x + rect.width <= window.x + window.width, button


# GTK has no catalogue for `xx`, as on a system that lacks its Arabic one.
@pytest.mark.parametrize(("language", "locale"), [("ar", "ar_EG"), ("xx", "de_DE")])
def test_arabic_mirrors_the_window_but_not_the_board(app, language, locale):
    _ = Catalogue.of("ar")
    if language == "xx":
        _.install(app, language)
    position = "1 2 3 4 5/6 7 0 8 9/11 12 13 14 10"
    launch(app, language, locale, position)
    new_game, menu = app.find(_("New Game", "command"), BUTTON), app.find(_("Main Menu"), BUTTON)
    assert menu.resting_rect().x < new_game.resting_rect().x
    app.find(re.compile("\u20665×3\u2069"), "label")

    centers = app.board.centers()
    assert centers[0, 0][0] < centers[0, 4][0]
    app.press("Left")
    app.board.wait_for(apply_moves(position, "L"))
    app.board.play("LU", by="click")
    app.find(_("Solved!"))
    import_records(app)
    app.press("alt+2")
    open_last_ranking(app)
    width, height = (app.find(_(name), "combo box") for name in ("Width", "Height"))
    assert width.resting_rect().x < height.resting_rect().x


@pytest.mark.parametrize(("language", "locale"), [("ru", "ru_RU"), ("ar", "ar_EG")])
def test_exports_and_json_are_the_same_in_every_locale(app, language, locale):
    import_records(app)
    commands = [
        ("export", "records"),
        ("export", "backup"),
        ("records", "--size", "3x3", "--json"),
        ("stats", "--size", "3x3", "--all-time", "--json"),
        ("verify", POSITION, solve(POSITION), "--json"),
    ]
    english = [app.run(*command).stdout for command in commands]
    assert all(english) and len(json.loads(english[2])) == 28
    app.environment |= app.desktop.locale_environment(locale) | {"LANGUAGE": language}
    assert [app.run(*command).stdout for command in commands] == english
    titles = app.run("records", "--size", "3x3").stdout.split("\n")[0].split()
    assert any(map(Catalogue.of(language)("Date").search, titles))
