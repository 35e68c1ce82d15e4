"""Regenerates po/quinze.pot and merges it into the catalogues that po/LINGUAS lists."""

import argparse
import gettext
import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import rust_messages

try:
    import polib  # type: ignore[import-untyped]
except ImportError:
    sys.exit("Python's polib is missing. Install python3-polib (Arch: python-polib).")

TEMPLATE = Path("po/quinze.pot")
OTHER_SOURCES = ("src/**/*.ui", "data/*.desktop.in", "data/*.metainfo.xml.in")
PLACEHOLDER = re.compile(r"\{\w+\}")
HEADER = {
    "Project-Id-Version": "quinze",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
}


def run(*command: str | Path) -> str:
    if not shutil.which(command[0]):
        sys.exit(f"{command[0]} is missing. Install gettext 0.21 or later.")
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    # xgettext only warns of a kind of file that it is too old to know, and then reads it as C.
    if result.returncode or "unknown" in result.stderr:
        sys.exit(f"{result.stderr}{command[0]} failed. It must be from gettext 0.21 or later.")
    return result.stdout


def found_messages() -> Iterator[tuple[Path, rust_messages.Message]]:
    for path in sorted(Path("src").rglob("*.rs")):
        if {"tests", "tests.rs", "benches"}.isdisjoint(path.parts):
            try:
                yield from ((path, each) for each in rust_messages.messages(path.read_text()))
            except rust_messages.UnreadableError as cause:
                sys.exit(f"{path}, {cause}")
    for path in (path for pattern in OTHER_SOURCES for path in sorted(Path().glob(pattern))):
        found = run("xgettext", "--from-code=UTF-8", "--add-comments=Translators", "-o-", path)
        for entry in polib.pofile(found) if found else []:
            # Without a comment, some versions of xgettext give the XML element's path.
            comment = "" if entry.comment.startswith("(itstool)") else entry.comment
            yield path, rust_messages.Message(entry.msgctxt, entry.msgid, None, comment)


def template() -> str:
    """It has no line numbers and no date, so that it changes only when a string does."""
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.header = "Quinze's translatable strings. build-aux/update-translations writes this."
    catalogue.metadata = HEADER
    entries: dict[tuple[str | None, str], polib.POEntry] = {}
    for path, message in found_messages():
        new = polib.POEntry(msgctxt=message.context, msgid=message.text)
        entry = entries.setdefault((message.context, message.text), new)
        if entry is not new and entry.msgid_plural != (message.plural or ""):
            sys.exit(f"{path}: {message.text!r} has another plural elsewhere")
        if message.plural:
            entry.msgid_plural, entry.msgstr_plural = message.plural, {0: "", 1: ""}
        if PLACEHOLDER.search(message.plural or message.text):
            entry.flags = ["python-brace-format"]  # Makes editors guard the placeholders.
        if message.comment not in entry.comment:
            entry.comment = f"{entry.comment}\n{message.comment}".strip()
        if (str(path), "") not in entry.occurrences:
            entry.occurrences.append((str(path), ""))
    catalogue.extend(entries.values())
    return str(catalogue)


def merge(path: Path) -> None:
    merged = run("msgmerge", "--quiet", "--previous", "-o-", path, TEMPLATE)
    catalogue = polib.pofile(merged, wrapwidth=0)
    catalogue[:] = [entry for entry in catalogue if not entry.obsolete]
    catalogue.metadata.pop("POT-Creation-Date", None)
    catalogue.save(str(path))


def faults(path: Path, wanted: polib.POFile) -> Iterator[str]:
    run("msgfmt", "-o/dev/null", path)
    catalogue = polib.pofile(str(path))
    rule = re.match(r"nplurals=(\d); plural=(.*);", catalogue.metadata.get("Plural-Forms", ""))
    if not rule:
        yield "the header has no Plural-Forms"
        return
    counts_by_form = Counter(map(gettext.c2py(rule[2]), range(200)))
    for original in wanted:
        entry = catalogue.find(original.msgid, msgctxt=original.msgctxt)
        if entry and entry.fuzzy:
            yield f"fuzzy: {original.msgid!r}"
        elif not entry or not entry.translated() or entry.msgid_plural != original.msgid_plural:
            yield f"untranslated: {original.msgid!r}"
        elif entry.msgid_plural and len(entry.msgstr_plural) != int(rule[1]):
            yield f"needs {rule[1]} plural forms: {original.msgid!r}"
        else:
            needed = placeholders(entry.msgid_plural or entry.msgid)
            for form, text in (entry.msgstr_plural or {None: entry.msgstr}).items():
                # A form for just one count, such as the Arabic dual, can do without the figure.
                optional = {"{n}"} if counts_by_form[form] == 1 else set()
                if placeholders(text) - optional != needed - optional:
                    yield f"broken placeholder: {text!r} for {original.msgid!r}"


def placeholders(text: str) -> set[str]:
    """Stray braces count as well."""
    return set(re.findall(r"\{\w+\}|[{}]", text))


def main() -> None:
    parser = argparse.ArgumentParser(prog="update-translations", description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing; fail on any fault")
    check = parser.parse_args().check
    paths = [Path(f"po/{name}.po") for name in Path("po/LINGUAS").read_text().split()]
    current = template()
    if not check:
        TEMPLATE.write_text(current)
        for path in paths:
            merge(path)

    wanted = polib.pofile(current)
    report = [f"{path}: {fault}" for path in paths for fault in faults(path, wanted)]
    report += [
        f"{path}: not in po/LINGUAS" for path in Path("po").glob("*.po") if path not in paths
    ]
    if not TEMPLATE.exists() or TEMPLATE.read_text() != current:
        report.append(f"{TEMPLATE}: stale; run build-aux/update-translations")
    print("\n".join(report) or f"{len(wanted)} strings, complete in {len(paths)} languages")
    sys.exit(1 if check and report else 0)


if __name__ == "__main__":
    main()
