"""Koi among water lilies, seen from above."""

from math import pi, sin, tau

from canvas import CREAM, INK, WHITE, Canvas, Color, Point, colors, mix, polar, ramp, rgb

LEAVES = colors("2c7d4f 58a84f 9cc653 d3d465")
PADS = [
    *((95, 110, 125), (265, 45, 66), (45, 305, 66), (900, 95, 105), (735, 40, 52), (965, 270, 55)),
    *((110, 890, 115), (290, 955, 68), (35, 705, 54), (880, 885, 135), (690, 960, 56)),
    *((965, 670, 62), (505, 505, 70), (500, 30, 42), (480, 965, 38)),
]
LILIES = [
    *((125, 135, 88, "f0609a"), (885, 105, 66, "ffd45e"), (130, 875, 70, "b58cf0")),
    *((860, 865, 98, "ff8aa0"), (505, 505, 54, "ffc6dc")),
]
# Where each fish swims on its circle: the radius, its head's angle, its size, and its colours.
KOI = [
    (235, -0.45, 1.25, "fff6e8 e8402a"),
    (235, 2.7, 1.25, "ff8a24 fff6e8"),
    (405, -1.35, 0.85, "ffcb3d f0862a"),
    (400, 0.45, 0.9, "e63c32 2a2438"),
    (385, 1.85, 0.85, "fff6e8 2a2438"),
    (390, 3.55, 0.85, "ffb59a e8402a"),
]


def draw(canvas: Canvas) -> None:
    canvas.wash(colors("3fc1b0 16879c 174f8c 2c2a72"), (150, 0), (850, 1000))
    canvas.glow(1000, 150, 600, rgb("4aa3f0"), 0.8)
    canvas.glow(0, 900, 560, rgb("0b5a48"), 0.9)
    for x, y in canvas.scatter(260, 46):
        with canvas.at(x, y, canvas.chance.uniform(10, 25), canvas.chance.uniform(0, pi)):
            canvas.oval(0, 0, 1.25, 0.9)
            canvas.fill(canvas.chance.choice([INK, INK, CREAM]), canvas.chance.uniform(0.06, 0.2))
    for x, y, radius in [*PADS[::3], (330, 250, 10), (700, 720, 10)]:
        for ring in range(1, 5):
            canvas.pen.arc(x, y, radius + ring**1.3 * 17, 0, tau)
            canvas.stroke(WHITE, 3, 0.4 - ring * 0.07)
    for x, y in canvas.scatter(60, 105):
        with canvas.at(x, y, canvas.chance.uniform(20, 30), canvas.chance.uniform(0, tau)):
            petal(canvas, canvas.chance.choice(colors("ffc6dc fff6e8 f791b5 b9dd6a")))
    for radius, angle, size, skin in KOI:
        koi(canvas, radius, angle, size, *colors(skin))
    for x, y, radius in PADS:
        canvas.disc(x + 7, y + 10, radius, INK, 0.22)
        with canvas.at(x, y, radius, canvas.chance.uniform(0, tau)):
            pad(canvas, ramp(LEAVES, canvas.chance.random()))
    for x, y, radius, code in LILIES:
        with canvas.at(x, y, radius):
            lily(canvas, rgb(code))


def petal(canvas: Canvas, color: Color) -> None:
    canvas.pen.move_to(0, 0)
    canvas.pen.curve_to(0.3, -0.32, 0.75, -0.25, 1, 0)
    canvas.pen.curve_to(0.75, 0.25, 0.3, 0.32, 0, 0)
    canvas.pen.set_source_rgb(*color)
    canvas.pen.fill_preserve()
    canvas.stroke(mix(color, INK, 0.25), 0.012)


def pad(canvas: Canvas, color: Color) -> None:
    canvas.pen.move_to(0.08, 0)
    canvas.pen.arc(0, 0, 1, 0.16, tau - 0.16)
    canvas.pen.clip()
    canvas.wash([mix(color, CREAM, 0.2), mix(color, INK, 0.2)], (-1, -1), (1, 1))
    for vein in range(1, 13):
        canvas.line([(0, 0), polar((0, 0), 0.88, vein / 13 * tau)], CREAM, 0.022, 0.35)


def lily(canvas: Canvas, color: Color) -> None:
    for layer in range(3):
        for index in range(10):
            with canvas.at(0, 0, 1 - layer * 0.22, (index + layer / 2) / 10 * tau):
                petal(canvas, mix(color, WHITE, layer * 0.36))
    canvas.disc(0, 0, 0.19, rgb("ffc42e"))
    for index in range(9):
        canvas.disc(*polar((0, 0), 0.13, index / 9 * tau), 0.028, rgb("e87f1c"))


def koi(canvas: Canvas, radius: float, head: float, size: float, skin: Color, spots: Color) -> None:
    def angle(along: float) -> float:
        return head - along * 300 * size / radius

    def place(along: float, aside: float) -> Point:
        return polar((505, 505), radius + (aside + sin(along * 5) * 9) * size, angle(along))

    def girth(along: float) -> float:
        return float(42 * sin(pi * along**0.56) ** 0.85 + 7 * along**0.5)

    steps = [(step / 80) ** 2 * 0.999 for step in range(81)]
    body = [place(t, girth(t)) for t in steps] + [place(t, -girth(t)) for t in reversed(steps)]
    canvas.polygon([(x + 10, y + 14) for x, y in body], INK, 0.25)
    for along, aside, length, spread in [
        (0.24, 28, 72, 0.95),
        (0.6, 20, 44, 0.6),
        (0.95, 0, 98, 0.4),
    ]:
        for side in (-1, 1):
            turn = angle(along) - pi / 2 + side * spread
            with canvas.at(*place(along, side * aside), length * size, turn):
                petal(canvas, mix(skin, WHITE, 0.35))
    with canvas.at(0, 0):
        canvas.trace(body)
        canvas.pen.clip()
        canvas.wash([skin, skin], (0, 0), (1, 1))
        for along in (0.14, 0.38, 0.46, 0.68, 0.85):
            offset = canvas.chance.uniform(-22, 22)
            for _ in range(3):
                spot = place(along + canvas.chance.uniform(-0.04, 0.04), offset)
                canvas.disc(*spot, canvas.chance.uniform(14, 25) * size, spots)
        canvas.line([place(t / 40, 0) for t in range(13, 28)], INK, 3 * size, 0.2)
    for side in (-1, 1):
        canvas.disc(*place(0.07, side * 21), 4.5 * size, INK)
