"""Hot-air balloons at sunrise, over patchwork fields."""

from math import sin, tau

from canvas import CREAM, INK, WHITE, Canvas, Color, colors, mix, polar, ramp, rgb

SUN = (690, 640)
FIELDS = colors("8fbf4d f2c14e 4f9d57 e58f45 b9d16a 2f7f62 a678b8 f4dd8a 6aab4b d9694a")
BALLOONS = [
    (560, 590, 0.24, "e8505b fff6e0"),
    (65, 480, 0.36, "7b4fb5 ffd166"),
    (925, 500, 0.42, "1b9aaa fff6e0"),
    (545, 85, 0.4, "ffd166 e8505b"),
    (80, 95, 0.46, "fff6e0 ef7b45"),
    (605, 400, 0.52, "2a9d6f f4e285 fff6e0"),
    (800, 205, 1.0, "f25f8b fff6e0 5b3a9b fff6e0"),
    (310, 295, 1.62, "e63946 f77f2f fcc13f fff6e0 2ab3a6 1d6fb8"),
]


def draw(canvas: Canvas) -> None:
    canvas.wash(colors("1f4e9e 4a94d4 a8d4e0 ffd9a0 ff9f6b"), (150, -60), (480, 790))
    canvas.glow(1050, 120, 620, rgb("f08cb4"), 0.75)
    for ray in range(0, 36, 2):
        edges = [polar(SUN, 1200, (ray + side) / 36 * tau) for side in (0, 1)]
        canvas.polygon([SUN, *edges], CREAM, 0.13)
    canvas.glow(*SUN, 300, CREAM, 0.8)
    canvas.disc(*SUN, 72, rgb("fffbe6"))
    for x, y, scale in [
        *((215, 70, 0.8), (400, 60, 0.6), (690, 60, 0.7), (955, 90, 0.9), (40, 300, 1.0)),
        *((575, 265, 1.1), (965, 365, 0.8), (730, 475, 0.8), (150, 600, 1.0), (455, 520, 0.8)),
    ]:
        canvas.cloud(x, y, scale, mix(WHITE, rgb("ffdccb"), y / 700))
    for x, y in [(470, 160), (650, 150), (110, 375), (800, 545), (835, 430), (405, 600), (40, 220)]:
        canvas.bird(x, y, canvas.chance.uniform(0.8, 1.3), mix(INK, WHITE, 0.12))
    for layer, color in enumerate(colors("c58aa8 8a6fa8")):
        ridge = [
            (x, 672 + layer * 38 - abs(sin(x / (105 + layer * 40) + layer)) * (78 - x / 18))
            for x in range(-10, 1020, 5)
        ]
        canvas.polygon([*ridge, (1020, 1000), (-10, 1000)], color)
    for row in range(5):
        fields(canvas, row)
    for x, y, scale, stripes in BALLOONS:
        with canvas.at(x, y, scale, canvas.chance.uniform(-0.06, 0.06)):
            balloon(canvas, colors(stripes))


def fields(canvas: Canvas, row: int) -> None:
    def brow(x: float) -> float:
        return 722 + row * 36 + row**2 * 5 + sin(x / 170 + row * 2.1) * (10 + row * 5)

    with canvas.at(0, 0):
        canvas.trace([*((x, brow(x)) for x in range(-10, 1020, 5)), (1020, 1010), (-10, 1010)])
        canvas.pen.clip()
        x, index, top = -200.0, row * 3, 690 + row * 35
        while x < 1100:
            color = mix(FIELDS[index % len(FIELDS)], rgb("ffd9b0"), (4 - row) * 0.08)
            lean = (x - 560) * 0.9
            canvas.polygon([(x, top), (2000, top), (2000, top + 400), (x + lean, top + 400)], color)
            for furrow in range(0, 260, 13 + row * 3) if index % 2 else ():
                start = x + furrow
                ends = [(start, top), (start + (start - 560) * 0.9, top + 400)]
                canvas.line(ends, INK, 2 + row * 0.8, 0.13)
            x, index = x + canvas.chance.uniform(90, 150 + row * 15), index + 1
    for tree in range(9):
        x = (tree + canvas.chance.random()) * 112
        with canvas.at(x, brow(x) + 8, 0.45 + row * 0.2):
            if (tree + row * 2) % 7 == 3:
                canvas.box(-18, -20, 36, 22, CREAM)
                canvas.polygon([(-23, -19), (-12, -36), (12, -36), (23, -19)], rgb("c8402f"))
                canvas.box(-4, -12, 8, 14, INK)
            else:
                canvas.line([(0, 0), (0, -14)], rgb("4a3528"), 4)
                canvas.oval(0, -26, canvas.chance.uniform(8, 16), 19)
                canvas.fill(ramp(colors("17493f 2f7a45"), canvas.chance.random()))


def balloon(canvas: Canvas, stripes: list[Color]) -> None:
    def envelope(width: float) -> None:
        canvas.pen.move_to(0, -105)
        canvas.pen.curve_to(62 * width, -105, 100 * width, -62, 100 * width, -12)
        canvas.pen.curve_to(100 * width, 45, 45 * width, 85, 22 * width, 122)
        canvas.trace([(-22, 122), (-130, 122), (-130, -105)])

    for side in (-1, 1):
        canvas.line([(20 * side, 120), (13 * side, 152)], rgb("4a3528"), 1.8)
    canvas.disc(0, 130, 6, rgb("ffb02e"))
    canvas.polygon([(-17, 150), (17, 150), (14, 175), (-14, 175)], rgb("a5683a"))
    canvas.line([(-17, 151), (17, 151)], rgb("6b4126"), 5)
    with canvas.at(0, 0):
        envelope(1)
        canvas.pen.clip()
        canvas.pen.scale(-1, 1)
        envelope(1)
        canvas.pen.clip()
        canvas.pen.scale(-1, 1)
        for gore in range(12):
            envelope(sin((6 - gore) / 24 * tau))
            canvas.fill(stripes[gore % len(stripes)])
        canvas.glow(-105, 40, 150, INK, 0.36)
        canvas.glow(45, -55, 85, WHITE, 0.33)
        canvas.box(-40, 112, 80, 10, mix(stripes[0], INK, 0.5))
