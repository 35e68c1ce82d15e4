#!/usr/bin/env python3
"""Fails if modules import each other in a circle, or against the order of the layers.

The app and each crate inside its source folder are checked on their own. The compiler keeps the
crates apart.

Within each folder, every file and subfolder is one node, and the folder's own `mod.rs` is another.
A name that a `mod.rs` only re-exports counts as coming from the module that defines it.

Usage: check_imports.py [SOURCE_FOLDER]
"""

import graphlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

Module = tuple[str, ...]

# Nothing imports these, so they may import anything.
LEFT_OUT = {"tests", "testing", "benches", "examples", "main"}
# Each of these may import only those in later groups, and none in its own.
LAYERS = [
    ["ui::application"],
    ["ui::window"],
    ["ui::pages", "ui::dialogs"],
    ["ui::board"],
    ["ui::widgets"],
    ["model"],
]
PATH = re.compile(r"(?<![\w:])\w+(?:::\w+)+")
USE = re.compile(r"^\s*(pub(?:\(\w+\))? )?use ([^;]+);", re.MULTILINE)


def expand(tree: str) -> Iterator[Module]:
    """Turns `a::{b, c::d}` into `a::b` and `a::c::d`."""
    tree = re.sub(r"\s", "", re.sub(r"\s+as\s+\w+", "", tree))
    while group := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
        paths = ",".join(group[1] + name for name in group[2].split(",") if name)
        tree = tree[: group.start()] + paths + tree[group.end() :]
    return (tuple(path.removesuffix("::self").split("::")) for path in tree.split(","))


def absolute(path: Module, inside: Module) -> Module:
    if path[0] == "crate":
        return path[1:]
    while path[:1] == ("super",):
        path, inside = path[1:], inside[:-1]
    return inside + path


def inner_crates(source: Path) -> list[Path]:
    return sorted(manifest.parent for manifest in source.glob("*/Cargo.toml"))


def read_modules(source: Path) -> dict[Module, str]:
    modules = {}
    crates = {crate.name for crate in inner_crates(source)}
    for file in source.rglob("*.rs"):
        name = file.relative_to(source).with_suffix("").parts
        if name[0] not in crates and not LEFT_OUT.intersection(name):
            text = re.sub(r"//.*|#\[cfg\(test\)\]\nmod tests \{[\s\S]*", "", file.read_text())
            # Inside a nested module, such as a GObject's `imp`, `super` is the file itself.
            nested = r"(?ms)^mod \w+ \{$.*?^\}"
            text = re.sub(nested, lambda block: block[0].replace("super::", ""), text)
            modules[name[:-1] if name[-1] in ("mod", "lib") else name] = text
    return modules


def imports(modules: dict[Module, str]) -> Iterator[tuple[Module, Module]]:
    exported = {
        (*module, path[-1]): absolute(path, module)
        for module, text in modules.items()
        for public, tree in USE.findall(text)
        if public
        for path in expand(tree)
        if path[1:]
    }

    def home(path: Module) -> Module:
        for length in range(len(path), 0, -1):
            if path[:length] in modules:
                return path[:length]
            if path[:length] in exported:
                return home(exported[path[:length]])
        return ()

    for module, text in modules.items():
        paths = [path for public, tree in USE.findall(text) if not public for path in expand(tree)]
        paths += [tuple(path.split("::")) for path in PATH.findall(USE.sub("", text))]
        for path in paths:
            if (target := home(absolute(path, module))) not in (module, ()):
                yield module, target


def layer(module: Module) -> tuple[int, str] | None:
    name = "::".join((*module, ""))
    places = ((depth, part) for depth, parts in enumerate(LAYERS) for part in parts)
    return next((place for place in places if name.startswith(place[1] + "::")), None)


def faults(source: Path) -> Iterator[str]:
    folders: dict[Module, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for module, target in sorted(set(imports(read_modules(source)))):
        depth = 0
        while module[depth : depth + 1] == target[depth : depth + 1]:
            depth += 1
        user, used = ("::".join(path[: depth + 1]) for path in (module, target))
        # The commands share the types of their `mod.rs`, which in turn lists them for clap.
        if (module[:1], target) != (("cli",), ("cli",)):
            folders[module[:depth]][user].add(used)
        above, below = layer(module), layer(target)
        if above and below and above != below and above[0] >= below[0]:
            yield f"{'::'.join(module)} may not import {'::'.join(target)}"
        if module[:depth] == ("ui", "pages"):
            yield f"One page imports another: {user} → {used}"
    for graph in folders.values():
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            yield "These import each other: " + " → ".join(reversed(error.args[1]))


def all_faults(source: Path) -> Iterator[str]:
    yield from faults(source)
    for crate in inner_crates(source):
        yield from (f"{crate.name}: {fault}" for fault in faults(crate))


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent / "src"
    sys.exit("\n".join(all_faults(folder)) or None)
