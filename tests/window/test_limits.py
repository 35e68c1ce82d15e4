"""Input past a limit is refused within a cap on memory and processor time."""

import base64
import re
import resource
import struct
import zlib
from pathlib import Path
from urllib.parse import quote

import pytest

MEMORY = 96 << 20
PROCESSOR_SECONDS = 3


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS, PROCESSOR_SECONDS))


def sparse_file(folder, name, size, start=b""):
    with open(folder / name, "wb") as file:
        file.write(start)
        file.truncate(size)
    return folder / name


def link_of_a_gigabyte(folder):
    packer = zlib.compressobj(1)
    packed = packer.compress(b'["') + b"".join(packer.compress(b"U" * 2**20) for _ in range(1024))
    payload = quote(base64.b64encode(packed + packer.flush()))
    (folder / "link").write_text("https://slidysim.github.io/replay?r=" + payload)
    return folder / "link"


def png_of_a_gigapixel(folder):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", 32000, 32000, 8, 2, 0, 0, 0))
    pixels = chunk(b"IDAT" + zlib.compress(bytes(1 << 20)))
    (folder / "vast.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND"))
    return folder / "vast.png"


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        (lambda _: ["scramble", "--size", "40000x40000"], "50×50"),
        (lambda _: ["solve", "1 " * 50_000], "50×50"),
        (lambda _: ["verify", "1 2/0 3", "L99999999999"], "1,000,000 moves"),
        (lambda home: ["import", sparse_file(home, "a.csv", (256 << 20) + 1)], "256 MiB"),
        (lambda home: ["stats", sparse_file(home, "a.csv", 1 << 34)], "256 MiB"),
        (lambda home: ["replay", link_of_a_gigabyte(home)], "16 MiB"),
    ],
    ids=["size", "position", "moves", "import", "stats", "link"],
)
def test_commands_refuse_what_is_past_a_limit(app, arguments, limit):
    result = app.run(*arguments(app.home), preexec_fn=capped)
    assert (result.returncode, limit in result.stderr) == (2, True), result.stderr


def test_oversized_pictures_are_refused_without_being_loaded(app):
    def peak_memory():
        status = Path(f"/proc/{app.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) << 10

    app.launch()
    before = peak_memory()
    heavy = sparse_file(app.home, "heavy.jpg", (100 << 20) + 1, b"\xff\xd8\xff\xe0")
    for path, limit in [(heavy, "100 MiB"), (png_of_a_gigapixel(app.home), "200 megapixels")]:
        app.launch_again("play", "--picture", path)
        app.find(re.compile(limit))
    assert peak_memory() - before < MEMORY / 2
