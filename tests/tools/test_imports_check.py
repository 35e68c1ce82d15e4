"""Each fault that `build-aux/check_imports.py` must find."""

import subprocess

import pytest

from driver.settings import CHECKOUT

SOUND = {
    "model/mod.rs": "pub use game::Game;\npub use saves::Saves;",
    "model/game.rs": "use super::saves::Saves;",
    "model/saves.rs": "",
    "ui/window.rs": "use super::pages::{game::Page, records};",
    "ui/pages/game.rs": "use crate::model::Game;",
    "ui/pages/records.rs": "",
    "ui/dialogs/about.rs": "",
    "store/Cargo.toml": "",
    "store/lib.rs": "pub use entry::Entry;",
    "store/entry.rs": "use crate::formats::cells::Cells;",
    "store/formats/mod.rs": "",
    "store/formats/cells.rs": "use super::layout::Layout;",
    "store/formats/layout.rs": "",
}


def check(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    command = [CHECKOUT / "build-aux/check_imports.py", folder]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_imports_that_run_one_way_pass(tmp_path):
    assert check(tmp_path, SOUND).returncode == 0


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("model/saves.rs", "use crate::model::{Game as Saved};", "import each other"),
        ("store/formats/layout.rs", "use super::cells::Cells;", "store: These import each other"),
        ("store/formats/layout.rs", "use crate::Entry;", "store: These import each other"),
        ("ui/pages/records.rs", "fn f() { super::game::open() }", "One page imports another"),
        ("ui/dialogs/about.rs", "use crate::ui::pages::game::Page;", "may not import"),
        ("ui/dialogs/about.rs", "use crate::ui::window::Window;", "may not import"),
    ],
)
def test_the_check_finds(tmp_path, name, text, complaint):
    result = check(tmp_path, SOUND | {name: text})
    assert result.returncode == 1 and complaint in result.stderr
