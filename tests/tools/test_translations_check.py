"""Each fault that `build-aux/update-translations --check` must find, on a copy of the sources."""

import shutil
import subprocess

import pytest

from driver.settings import CHECKOUT

PUSH = 'msgstr "Сдвиньте {tile} вверх"'
FAULTS = [
    ("src/model/play/hint.rs", "Push {tile} up", "Shove {tile} up", "quinze.pot: stale"),
    ("src/ui/window/window.ui", ">Main Menu<", ">Big Menu<", "quinze.pot: stale"),
    ("src/model/play/hint.rs", '"Push {tile} up"', "TEXT", "plain string literal"),
    ("po/ru.po", PUSH, 'msgstr "Сдвиньте {плитка} вверх"', "broken placeholder"),
    ("po/ru.po", 'msgstr[0] "{n} ход"', 'msgstr[0] "один ход"', "broken placeholder"),
    ("po/ru.po", 'msgstr[2] "{n} ходов"\n', "", "needs 3 plural forms"),
    ("po/ru.po", PUSH, 'msgstr ""', "untranslated"),
    ("po/ru.po", 'msgid "Main Menu"', '#, fuzzy\nmsgid "Main Menu"', "fuzzy"),
]


@pytest.mark.parametrize(("name", "old", "new", "complaint"), FAULTS)
def test_the_check_finds(tmp_path, name, old, new, complaint):
    for folder in "build-aux", "data", "po", "src":
        shutil.copytree(CHECKOUT / folder, tmp_path / folder)
    path = tmp_path / name
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))
    before = {path: path.read_bytes() for path in (tmp_path / "po").iterdir()}

    command = [tmp_path / "build-aux/update-translations", "--check"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 1 and complaint in result.stdout + result.stderr
    assert before == {path: path.read_bytes() for path in before}
