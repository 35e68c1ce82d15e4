"""What packagers and software centres read."""

import json
import subprocess
from xml.etree import ElementTree

from driver import APP_ID
from driver.settings import CHECKOUT


def test_the_flatpak_needs_only_a_clone_and_checked_downloads():
    folder = CHECKOUT / "build-aux/flatpak"
    [module] = json.loads((folder / f"{APP_ID}.json").read_text())["modules"]
    checkout, name = module["sources"]
    assert (folder / checkout["path"]).resolve() == CHECKOUT.resolve()
    subprocess.run(["git", "ls-files", "--error-unmatch", name], cwd=folder, check=True)
    archives = [each for each in json.loads((folder / name).read_text()) if "contents" not in each]
    assert archives
    for archive in archives:
        assert "path" not in archive and archive["url"].startswith("https://") and archive["sha256"]


def test_the_metainfo_has_what_software_centres_show():
    metainfo = ElementTree.parse(CHECKOUT / f"data/{APP_ID}.metainfo.xml.in")
    assert metainfo.findtext("developer/name") == metainfo.findtext("developer_name") is not None
    schemes = [color.get("scheme_preference") for color in metainfo.findall("branding/color")]
    assert schemes == ["light", "dark"]
    controls = {control.text for control in metainfo.findall("supports/control")}
    assert controls == {"pointing", "keyboard", "touch"}
    assert metainfo.findtext("requires/display_length") == "360"
