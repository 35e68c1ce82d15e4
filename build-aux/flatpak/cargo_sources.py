#!/usr/bin/env python3
"""Writes cargo-sources.json, the Flatpak manifest's list of crates, from Cargo.lock.

The list names files in target/flatpak/crates, each with its checksum. Cargo downloads them, so a
mirror that it is set up to use is used here too.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]
LIST = HERE / "cargo-sources.json"
CRATES = CHECKOUT / "target/flatpak/crates"
CARGO_CONFIGURATION = """\
[source.crates-io]
replace-with = "vendored"

[source.vendored]
directory = "cargo/vendor"
"""


def locked_crates() -> dict[str, str]:
    """The checksum of each crate from outside the workspace, by name and version."""
    packages = tomllib.loads((CHECKOUT / "Cargo.lock").read_text())["package"]
    crates = {}
    for package in packages:
        if "checksum" in package:
            crates[f"{package['name']}-{package['version']}"] = package["checksum"]
        elif "source" in package:
            sys.exit(f"{package['name']} does not come from a registry, which this script needs")
    return crates


def inline(folder: str, name: str, contents: str) -> dict[str, str]:
    return {"type": "inline", "dest": folder, "dest-filename": name, "contents": contents}


def source_list() -> str:
    sources = [inline("cargo", "config.toml", CARGO_CONFIGURATION)]
    for crate, checksum in locked_crates().items():
        folder = f"cargo/vendor/{crate}"
        path = os.path.relpath(CRATES / f"{crate}.crate", HERE)
        archive = {"type": "archive", "archive-type": "tar-gzip", "dest": folder}
        sources.append(archive | {"path": path, "sha256": checksum})
        checksums = json.dumps({"package": checksum, "files": {}})
        sources.append(inline(folder, ".cargo-checksum.json", checksums))
    return "[\n" + ",\n".join(json.dumps(source) for source in sources) + "\n]\n"


def fetch() -> None:
    subprocess.run(["cargo", "fetch", "--locked"], cwd=CHECKOUT, check=True)
    cache = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo")) / "registry/cache"
    CRATES.mkdir(parents=True, exist_ok=True)
    for crate in locked_crates():
        file = next(cache.glob(f"*/{crate}.crate"), None)
        if file is None:
            sys.exit(f"Cargo did not put {crate} into {cache}")
        shutil.copy(file, CRATES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the list is stale instead")
    parser.add_argument("--fetch", action="store_true", help="also download the crates")
    options = parser.parse_args()
    if not options.check:
        LIST.write_text(source_list())
    elif LIST.read_text() != source_list():
        sys.exit(f"{LIST.name} is stale: run {Path(__file__).resolve().relative_to(CHECKOUT)}")
    if options.fetch:
        fetch()


if __name__ == "__main__":
    main()
