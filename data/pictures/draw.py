"""Draws the built-in pictures into data/resources/pictures. Needs pycairo and Pillow.

    /usr/bin/python3 data/pictures/draw.py

No two tiles may look alike, so every picture changes colour both ways and has detail everywhere.
The first four are for children: one large thing in bold lines, which cross the tiles' edges.
A test in src/model/picture/library.rs checks the result.
"""

from pathlib import Path

import balloons
import cat
import flower
import harbor
import owl
import planets
import pond
import train
import whale
from canvas import Canvas
from PIL import Image  # type: ignore[import-not-found, unused-ignore]

FOLDER = Path(__file__).parent.parent / "resources/pictures"
PIXELS = 1680
THUMBNAIL_PIXELS = 192

for scene in (cat, whale, owl, train, balloons, harbor, pond, planets, flower):
    canvas = Canvas(PIXELS, seed=scene.__name__)
    scene.draw(canvas)
    image = canvas.image()
    image.save(FOLDER / f"{scene.__name__}.webp", quality=82)
    small = image.resize((THUMBNAIL_PIXELS, THUMBNAIL_PIXELS), Image.Resampling.LANCZOS)
    small.save(FOLDER / f"{scene.__name__}-small.webp", quality=90)
