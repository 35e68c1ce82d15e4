#!/usr/bin/env python3
"""Writes cargo-sources.json, the Flatpak manifest's list of crates, from Cargo.lock."""

import argparse
import json
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]
LIST = HERE / "cargo-sources.json"
DOWNLOADS = "https://static.crates.io/crates"
CARGO_CONFIGURATION = """\
[source.crates-io]
replace-with = "vendored"

[source.vendored]
directory = "cargo/vendor"
"""


def locked_crates() -> list[tuple[str, str, str]]:
    """The name, the name with the version, and the checksum of each crate from a registry."""
    packages = tomllib.loads((CHECKOUT / "Cargo.lock").read_text())["package"]
    crates = []
    for package in packages:
        if "checksum" in package:
            name = package["name"]
            crates.append((name, f"{name}-{package['version']}", package["checksum"]))
        elif "source" in package:
            sys.exit(f"{package['name']} does not come from a registry, which this script needs")
    return crates


def inline(folder: str, name: str, contents: str) -> dict[str, str]:
    return {"type": "inline", "dest": folder, "dest-filename": name, "contents": contents}


def source_list() -> str:
    sources = [inline("cargo", "config.toml", CARGO_CONFIGURATION)]
    for name, crate, checksum in locked_crates():
        folder = f"cargo/vendor/{crate}"
        url = f"{DOWNLOADS}/{name}/{crate}.crate"
        archive = {"type": "archive", "archive-type": "tar-gzip", "dest": folder}
        sources.append(archive | {"url": url, "sha256": checksum})
        checksums = json.dumps({"package": checksum, "files": {}})
        sources.append(inline(folder, ".cargo-checksum.json", checksums))
    return "[\n" + ",\n".join(json.dumps(source) for source in sources) + "\n]\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the list is stale instead")
    options = parser.parse_args()
    if not options.check:
        LIST.write_text(source_list())
    elif LIST.read_text() != source_list():
        sys.exit(f"{LIST.name} is stale: run {Path(__file__).resolve().relative_to(CHECKOUT)}")


if __name__ == "__main__":
    main()
