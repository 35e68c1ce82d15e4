"""The scripts that install what is missing, against a stand-in for apt."""

import os
import subprocess

from driver.settings import CHECKOUT

# Like apt, it settles a conflict by removing a package, unless it is told not to.
APT_GET = """#!/bin/sh
case "$*" in
    update*) ;;
    *--no-remove*) exit 100 ;;
    *) rm "$INSTALLED" ;;
esac
"""

SCRIPT = """
source build-aux/dependencies.sh
package_manager() { echo apt; }
as_root() { "$@"; }
install_packages rustc-web cargo-web
"""


def test_a_conflict_removes_no_package(tmp_path):
    installed, apt_get = tmp_path / "rustc", tmp_path / "apt-get"
    installed.touch()
    apt_get.write_text(APT_GET)
    apt_get.chmod(0o755)
    environment = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "INSTALLED": str(installed)}
    result = subprocess.run(
        ["bash", "-c", SCRIPT], cwd=CHECKOUT, env=environment, capture_output=True, text=True
    )
    assert installed.exists()
    assert result.returncode == 1
    assert "apt install rustc-web cargo-web" in result.stderr
