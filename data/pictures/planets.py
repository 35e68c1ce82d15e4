"""Planets around a sun, with a rocket and a comet."""

from math import pi, sin, tau

from canvas import CREAM, INK, WHITE, Canvas, Color, colors, mix, polar, ramp, rgb

SUN = (40, 960)
PLANETS = [
    *((335, 885, 36, "d9c2a8 8c7468"), (150, 590, 56, "ffe0a0 e8934a")),
    *((610, 880, 68, "ff9466 b8362e"), (150, 190, 108, "b4f0e8 3a9fc8 e0fff4 2f6fc0")),
    *((880, 660, 98, "e0b4ff 7a45c8 ff9ad0"), (905, 95, 58, "c4f08a 2a9470")),
    *(
        (905, 915, 40, "8ab8ff 3448b8"),
        (420, 70, 38, "ffb4c4 d9487a"),
        (60, 405, 26, "fff6e0 a8a0c0"),
    ),
]


def draw(canvas: Canvas) -> None:
    canvas.wash(colors("7a2a62 351f6e 141a4a 0c2a52"), SUN, (900, 0))
    canvas.glow(1000, 950, 560, rgb("0e8f9c"), 0.85)
    canvas.glow(330, -30, 480, rgb("2456d0"), 0.8)
    canvas.glow(1020, 330, 380, rgb("c42f8a"), 0.75)
    for orbit in range(9, 0, -1):
        canvas.disc(*SUN, 180 + orbit * 112, rgb("ff9a6a"), 0.035)
        canvas.pen.arc(*SUN, 180 + orbit * 112, 0, tau)
        canvas.stroke(CREAM, 2, 0.3)
    stars(canvas)
    canvas.glow(*SUN, 430, rgb("ff7a3a"), 0.9)
    flames = [polar(SUN, 262 if tip % 2 else 215, tip / 56 * tau) for tip in range(56)]
    canvas.polygon(flames, rgb("ff8f2e"))
    for ring, color in enumerate(colors("ffb02e ffcc45 ffe478 fff6c4")):
        canvas.disc(*SUN, 212 - ring * 46, color)
    for x, y, radius, bands in PLANETS:
        with canvas.at(x, y, radius, canvas.chance.uniform(-0.6, 0.4)):
            planet(canvas, colors(bands))
    with canvas.at(625, 335, 148, -0.38):
        rings(canvas, pi)
        planet(canvas, colors("fff0c8 e8a355 fbd896 c46a42 ffe2b0"))
        rings(canvas, 0)
    with canvas.at(425, 665, 84, 0.3):
        earth(canvas)
    canvas.disc(535, 600, 17, rgb("dcdce8"))
    with canvas.at(255, 430, 0.95, 0.75):
        rocket(canvas)
    with canvas.at(610, 95, 1, -0.3):
        for width in (20, 13, 6):
            canvas.polygon([(0, -width), (260 - width * 3, 0), (0, width)], rgb("a8f0ff"), 0.4)
        canvas.disc(0, 0, 19, WHITE)


def stars(canvas: Canvas) -> None:
    tints = colors("ffffff ffe08a 9ae0ff ffb0d8")
    for x, y in canvas.scatter(500, 20):
        canvas.disc(x, y, canvas.chance.uniform(0.8, 2.6), canvas.chance.choice(tints), 0.85)
    for star in canvas.scatter(125, 72):
        size = canvas.chance.uniform(12, 25)
        points = [polar(star, size * (0.3 if tip % 2 else 1), tip / 8 * tau) for tip in range(8)]
        canvas.polygon(points, canvas.chance.choice(tints))


def planet(canvas: Canvas, bands: list[Color]) -> None:
    with canvas.at(0, 0):
        canvas.pen.arc(0, 0, 1, 0, tau)
        canvas.pen.clip()
        for band in range(10):
            top = -1.15 + band * 0.22 + canvas.chance.uniform(-0.05, 0.05)
            edge = [
                (x / 20, top + sin(x / 4 + band * 2) * 0.04 - x * x / 4000) for x in range(-21, 22)
            ]
            canvas.polygon([*edge, (1, 1), (-1, 1)], ramp(bands, band * 0.37 % 1))
        night(canvas)


def night(canvas: Canvas) -> None:
    for radius in (1.15, 1.35):
        canvas.pen.arc(-0.4, 0.25, radius + 1, 0, tau)
        canvas.stroke(INK, 2, 0.22)


def rings(canvas: Canvas, start: float) -> None:
    """The far half starts at pi, and the near half at 0."""
    for radius, color in zip((1.32, 1.53, 1.76), colors("c98a6a ffe9c0 e8a0a8"), strict=True):
        canvas.pen.save()
        canvas.pen.scale(1, 0.3)
        canvas.pen.arc(0, 0, radius, start, start + pi)
        canvas.stroke(color, 0.18)
        canvas.pen.restore()


def earth(canvas: Canvas) -> None:
    canvas.disc(0, 0, 1.1, rgb("9ae0ff"), 0.3)
    canvas.pen.arc(0, 0, 1, 0, tau)
    canvas.pen.clip()
    canvas.disc(0, 0, 1, rgb("2f8ae0"))
    for x, y, size in [(-0.45, -0.35, 0.42), (0.45, 0.2, 0.45), (-0.35, 0.7, 0.28)]:
        turns = (step / 60 * tau for step in range(60))
        coast = [polar((x, y), size * (1 + sin(t * 3 + x) / 4 + sin(t * 5) / 9), t) for t in turns]
        canvas.polygon(coast, rgb("62c46a"))
    for x, y in [(0.05, -0.62), (-0.8, 0.22), (0.1, 0.58)]:
        canvas.line([(x, y), (x + 0.45, y)], WHITE, 0.11, 0.9)
    night(canvas)


def rocket(canvas: Canvas) -> None:
    red, orange = colors("ee4646 ffb02e")
    canvas.polygon([(-16, 50), (0, 125), (16, 50)], orange)
    canvas.polygon([(-8, 50), (0, 92), (8, 50)], CREAM)
    canvas.polygon([(0, -20), (44, 42), (44, 70), (0, 34), (-44, 70), (-44, 42)], red)
    canvas.pen.move_to(-19, 52)
    canvas.pen.curve_to(-40, 0, -30, -55, 0, -88)
    canvas.pen.curve_to(30, -55, 40, 0, 19, 52)
    canvas.pen.clip()
    canvas.wash([WHITE, mix(WHITE, INK, 0.25)], (-10, 0), (30, 0))
    canvas.box(-40, -90, 80, 40, red)
    canvas.disc(0, -14, 16, red)
    canvas.disc(0, -14, 11, rgb("58c4f0"))
