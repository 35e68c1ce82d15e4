"""A town of painted houses on a hill above the sea."""

from math import sin

from canvas import CREAM, INK, WHITE, Canvas, Color, colors, mix, ramp, rgb

WALLS = colors("f6c453 e8705f fbe9cf 6cb8b0 f2a0a1 f29549 8fa8dc c9d97e d9577a b995cf fff6e0")
ROOFS = colors("b5432f 7d3a3a 34557a cf6436 2f6f6b")
RED = rgb("dc3d3d")
SHORE = 735


def draw(canvas: Canvas) -> None:
    canvas.wash(colors("2b7bc9 7cc6e8 fdeec9 ffb48a"), (250, -50), (620, 720))
    for ring in range(7, 0, -1):
        canvas.disc(800, 190, 62 + ring**1.35 * 24, rgb("fff0b8"), 0.15)
    canvas.disc(800, 190, 66, rgb("ffd04d"))
    for cloud in [(90, 75, 0.9), (400, 85, 1.0), (640, 215, 1.15), (930, 325, 1.0), (690, 60, 0.6)]:
        canvas.cloud(*cloud, WHITE)
    canvas.cloud(745, 415, 0.7, WHITE)
    for x, y in [(545, 55), (480, 170), (560, 290), (935, 60), (680, 335), (835, 350), (950, 450)]:
        canvas.bird(x, y, canvas.chance.uniform(1.1, 1.7), rgb("2c3f66"))
    canvas.bird(955, 175, 1.2, rgb("2c3f66"))
    ridge = [(x, 625 - abs(sin(x / 90)) * 55 - (x - 600) / 12) for x in range(500, 1020, 5)]
    canvas.polygon([*ridge, (1020, 800), (500, 800)], rgb("9a8fc4"))
    sea(canvas, range(0, 3))
    lighthouse(canvas)
    hill = [(x, 225 + max(x - 130, 0) ** 1.75 / 135) for x in range(-10, 720, 10)]
    canvas.polygon([*hill, (-10, 800)], rgb("3f8a5a"))
    town(canvas)
    canvas.box(0, SHORE - 8, 735, 60, rgb("c9a67c"))
    for arch in range(25, 720, 62):
        canvas.line([(arch, SHORE + 22), (arch, SHORE + 60)], rgb("5d4a55"), 30)
    sea(canvas, range(3, 10))
    for x, y, scale, sails in [
        *((600, 835, 0.62, "fff6e0 2a9d8f"), (110, 880, 0.75, "f6c453 fff6e0")),
        *((830, 925, 1.2, "fff6e0 dc3d3d"), (370, 960, 1.0, "f2749a fff6e0")),
    ]:
        with canvas.at(x, y, scale, -0.04):
            boat(canvas, *colors(sails))
    for x, y in [(235, 845), (575, 950), (40, 965), (680, 975), (965, 815)]:
        canvas.disc(x, y, 11, RED if x % 2 else WALLS[0])
        canvas.line([(x, y - 10), (x, y - 26)], CREAM, 4)


def sea(canvas: Canvas, rows: range) -> None:
    for row in rows:
        top = 655 + row * 37
        crest = [
            (x, top + sin(x / (17 + row * 3) + row * 2) * (1 + row)) for x in range(-9, 1019, 3)
        ]
        color = ramp(colors("8fdcd4 35b0c0 1f7db3 1d4388"), row / 9 + row % 2 * 0.08)
        with canvas.at(0, 0):
            canvas.trace([*crest, (1020, 1010), (-10, 1010)])
            canvas.pen.clip()
            canvas.wash([mix(color, rgb("0c9a78"), 0.55), color], (0, 0), (1000, 0))
        canvas.line(crest, WHITE, 2.5, 0.5)


def town(canvas: Canvas) -> None:
    count = 0
    for row, reach in enumerate([290, 400, 490, 590, 670]):
        x = canvas.chance.uniform(-40, -10)
        while x < reach:
            width = canvas.chance.choice([62, 78, 94])
            height = canvas.chance.uniform(105, 150) + (75 if count == 2 else 0)
            with canvas.at(x, 315 + row * 104):
                house(canvas, width, height, WALLS[count * 4 % len(WALLS)], domed=count == 2)
            x, count = x + width + canvas.chance.choice([0, 0, 16]), count + 1
        canvas.oval(x + 10, 275 + row * 104, 17, 52)
        canvas.fill(rgb("1f5f4a"))


def house(canvas: Canvas, width: int, height: float, wall: Color, domed: bool) -> None:
    roof, shutters = canvas.chance.choice(ROOFS), canvas.chance.choice(ROOFS)
    if domed:
        canvas.disc(width / 2, -height, width / 2 - 3, ROOFS[4])
        canvas.line([(width / 2, -height), (width / 2, -height - width * 0.7)], ROOFS[4], 5)
    canvas.box(0, -height, width, height, wall)
    canvas.box(width - 9, -height, 9, height, mix(wall, INK, 0.18))
    if not domed:
        slope, rise = canvas.chance.choice([(width / 2, 34), (14, 22)])
        ridge = [(slope, -height - rise), (width - slope, -height - rise)]
        canvas.polygon([(-5, 2 - height), *ridge, (width + 5, 2 - height)], roof)
    columns = 2 if width < 90 else 3
    for y in range(round(16 - height), -24, 36):
        for column in range(columns):
            x = (width - 9) * (column + 0.5) / columns
            canvas.box(x - 10, y, 20, 20, shutters)
            canvas.box(x - 5, y, 10, 20, INK if canvas.chance.random() < 0.6 else WALLS[0])
            canvas.box(x - 11, y + 20, 22, 3, CREAM)


def lighthouse(canvas: Canvas) -> None:
    with canvas.at(865, 705):
        with canvas.at(0, 0):
            canvas.trace([(-38, 0), (-22, -200), (22, -200), (38, 0)])
            canvas.pen.clip()
            for band in range(5):
                canvas.box(-40, -200 + band * 40, 80, 41, RED if band % 2 else WHITE)
            canvas.polygon([(10, -200), (40, -200), (40, 0), (18, 0)], INK, 0.15)
        canvas.box(-16, -234, 32, 34, WALLS[0])
        canvas.line([(-28, -201), (28, -201)], INK, 7)
        canvas.polygon([(-25, -232), (0, -260), (25, -232)], RED)
        for x, radius, color in zip((-50, 55, 0), (30, 36, 44), ROOFS[:3], strict=True):
            canvas.oval(x, 18, radius * 1.4, radius * 0.7)
            canvas.fill(mix(color, rgb("6d6478"), 0.75))


def boat(canvas: Canvas, main: Color, jib: Color) -> None:
    canvas.line([(0, 0), (0, -150)], rgb("4a3528"), 4)
    for side, color, top in ((-1, main, -146), (1, jib, -125)):
        canvas.pen.move_to(5 * side, top)
        canvas.pen.curve_to(35 * side, -105, 58 * side, -60, 68 * side, -14)
        canvas.polygon([(5 * side, -14)], color)
    canvas.polygon([(0, -162), (24, -155), (0, -147)], RED)
    canvas.polygon([(-74, -5), (82, -8), (54, 24), (-56, 24)], rgb("6e3328"))
    canvas.line([(-73, -4), (80, -7)], CREAM, 5)
