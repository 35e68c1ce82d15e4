"""A few brushes over Cairo, on a square of 1000 units."""

import contextlib
import random
import re
from collections.abc import Iterator, Sequence
from math import cos, sin, tau

import cairo  # type: ignore[import-not-found, unused-ignore]
from PIL import Image  # type: ignore[import-not-found, unused-ignore]

Color = tuple[float, float, float]
Point = tuple[float, float]
SIDE = 1000
OUTLINE = 9


def rgb(code: str) -> Color:
    red, green, blue = bytes.fromhex(code)
    return red / 255, green / 255, blue / 255


def colors(codes: str) -> list[Color]:
    return [rgb(code) for code in codes.split()]


WHITE, CREAM, INK = colors("ffffff fff6e0 1d1b3a")


def mix(a: Color, b: Color, share: float) -> Color:
    red, green, blue = (x + (y - x) * share for x, y in zip(a, b, strict=True))
    return red, green, blue


def ramp(stops: Sequence[Color], share: float) -> Color:
    place = min(max(share, 0), 0.9999) * (len(stops) - 1)
    return mix(stops[int(place)], stops[int(place) + 1], place % 1)


def polar(center: Point, radius: float, angle: float) -> Point:
    return center[0] + radius * cos(angle), center[1] + radius * sin(angle)


class Canvas:
    def __init__(self, pixels: int, seed: str) -> None:
        self.surface = cairo.ImageSurface(cairo.FORMAT_RGB24, pixels, pixels)
        self.pen = cairo.Context(self.surface)
        self.pen.scale(pixels / SIDE, pixels / SIDE)
        self.pen.set_line_cap(cairo.LINE_CAP_ROUND)
        self.pen.set_line_join(cairo.LINE_JOIN_ROUND)
        self.chance = random.Random(seed)

    def image(self) -> Image.Image:
        size = self.surface.get_width(), self.surface.get_height()
        return Image.frombytes("RGB", size, bytes(self.surface.get_data()), "raw", "BGRX")

    @contextlib.contextmanager
    def at(self, x: float, y: float, scale: float = 1, angle: float = 0) -> Iterator[None]:
        """Moves the origin. Any clip ends with the `with` statement too."""
        self.pen.save()
        self.pen.translate(x, y)
        self.pen.rotate(angle)
        self.pen.scale(scale, scale)
        yield
        self.pen.restore()

    def fill(self, color: Color, alpha: float = 1) -> None:
        self.pen.set_source_rgba(*color, alpha)
        self.pen.fill()

    def stroke(self, color: Color, width: float, alpha: float = 1) -> None:
        self.pen.set_source_rgba(*color, alpha)
        self.pen.set_line_width(width)
        self.pen.stroke()

    def trace(self, points: Sequence[Point]) -> None:
        for point in points:
            self.pen.line_to(*point)

    def polygon(self, points: Sequence[Point], color: Color, alpha: float = 1) -> None:
        self.trace(points)
        self.fill(color, alpha)

    def line(self, points: Sequence[Point], color: Color, width: float, alpha: float = 1) -> None:
        self.trace(points)
        self.stroke(color, width, alpha)

    def box(self, x: float, y: float, width: float, height: float, color: Color) -> None:
        self.pen.rectangle(x, y, width, height)
        self.fill(color)

    def disc(self, x: float, y: float, radius: float, color: Color, alpha: float = 1) -> None:
        self.pen.arc(x, y, radius, 0, tau)
        self.fill(color, alpha)

    def oval(self, x: float, y: float, across: float, down: float) -> None:
        """Only traces it."""
        angles = (step / 96 * tau for step in range(97))
        self.trace([(x + across * cos(angle), y + down * sin(angle)) for angle in angles])

    def path(self, steps: str) -> None:
        """Traces steps written as in SVG, with capitals only: `M`, `L`, `C` and `Z`."""
        for letter, numbers in re.findall(r"([MLCZ])([^MLCZ]*)", steps):
            step = {
                "M": self.pen.move_to,
                "L": self.pen.line_to,
                "C": self.pen.curve_to,
                "Z": self.pen.close_path,
            }[letter]
            step(*map(float, numbers.split()))

    def outlined(self, color: Color, width: float = OUTLINE) -> None:
        """Fills what has been traced, and draws a dark line round it."""
        self.pen.set_source_rgb(*color)
        self.pen.fill_preserve()
        self.stroke(INK, width)

    def shape(self, steps: str, color: Color, width: float = OUTLINE) -> None:
        self.path(steps)
        self.outlined(color, width)

    def patch(self, steps: str, color: Color, alpha: float = 1) -> None:
        """A shape without an outline."""
        self.path(steps)
        self.fill(color, alpha)

    def curve(self, steps: str, color: Color = INK, width: float = OUTLINE) -> None:
        self.path(steps)
        self.stroke(color, width)

    def ball(self, x: float, y: float, radius: float, color: Color, width: float = OUTLINE) -> None:
        self.pen.arc(x, y, radius, 0, tau)
        self.outlined(color, width)

    @contextlib.contextmanager
    def inside(self, steps: str, color: Color) -> Iterator[None]:
        """An outlined shape, to which all that is drawn meanwhile is clipped."""
        with self.at(0, 0):
            self.path(steps)
            self.pen.clip()
            self.box(-SIDE, -SIDE, 3 * SIDE, 3 * SIDE, color)
            yield
        self.curve(steps)

    def eye(self, x: float, y: float, radius: float) -> None:
        self.disc(x, y, radius, INK)
        self.disc(x + radius * 0.32, y - radius * 0.36, radius * 0.34, WHITE)
        self.disc(x - radius * 0.34, y + radius * 0.38, radius * 0.15, WHITE)

    def star(self, x: float, y: float, radius: float, color: Color) -> None:
        turn = self.chance.uniform(0, tau)
        lengths = [radius, radius * 0.48] * 5
        tips = [polar((x, y), length, turn + tip * tau / 10) for tip, length in enumerate(lengths)]
        self.trace(tips)
        self.pen.close_path()
        self.pen.set_source_rgb(*color)
        self.pen.fill_preserve()
        self.stroke(color, radius * 0.25)

    def daisy(self, x: float, y: float, radius: float, color: Color) -> None:
        for petal in range(6):
            self.ball(*polar((x, y), radius * 0.62, petal * tau / 6), radius * 0.4, color, 5)
        self.ball(x, y, radius * 0.36, rgb("ffd23f"), 5)

    def sun(self, x: float, y: float, radius: float) -> None:
        for ray in range(12):
            ends = [polar((x, y), radius * reach, ray * tau / 12) for reach in (1.28, 1.58)]
            self.line(ends, rgb("ffb627"), radius * 0.17)
        self.ball(x, y, radius, rgb("ffd23f"), 7)
        with self.at(x, y, radius / 100):
            self.disc(-33, -14, 9, INK)
            self.disc(33, -14, 9, INK)
            self.curve("M -34 24 C -18 52 18 52 34 24", INK, 8)

    def wash(self, stops: Sequence[Color], start: Point, end: Point) -> None:
        gradient = cairo.LinearGradient(*start, *end)
        for index, color in enumerate(stops):
            gradient.add_color_stop_rgb(index / (len(stops) - 1), *color)
        self.pen.set_source(gradient)
        self.pen.paint()

    def glow(self, x: float, y: float, radius: float, color: Color, alpha: float) -> None:
        gradient = cairo.RadialGradient(x, y, 0, x, y, radius)
        for step in range(9):
            gradient.add_color_stop_rgba(step / 8, *color, alpha * (1 + cos(step * tau / 16)) / 2)
        self.pen.set_source(gradient)
        self.pen.paint()

    def scatter(self, count: int, distance: float) -> list[Point]:
        """Up to `count` points, at least `distance` apart."""
        points: list[Point] = []
        for _ in range(count * 30):
            x, y = self.chance.uniform(0, SIDE), self.chance.uniform(0, SIDE)
            if all((x - a) ** 2 + (y - b) ** 2 >= distance**2 for a, b in points):
                points.append((x, y))
        return points[:count]

    def cloud(self, x: float, y: float, scale: float, color: Color) -> None:
        with self.at(x, y, scale):
            self.pen.rectangle(-100, -100, 200, 100)
            self.pen.clip()
            for puff in ((-56, 0, 22), (-26, -12, 28), (12, -20, 34), (46, -4, 25), (68, 2, 14)):
                self.disc(*puff, color)
            self.box(-56, -8, 110, 8, color)

    def bird(self, x: float, y: float, scale: float, color: Color) -> None:
        with self.at(x, y, scale, self.chance.uniform(-0.35, 0.35)):
            for side in (-1, 1):
                self.pen.move_to(0, 3)
                self.pen.curve_to(4 * side, -4, 11 * side, -7, 21 * side, -4)
                self.pen.curve_to(11 * side, -12, 3 * side, -9, 0, -2)
                self.fill(color)
