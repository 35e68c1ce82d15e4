"""A flower of stained glass, whose colours go round the wheel."""

from math import tau

from canvas import CREAM, INK, WHITE, Canvas, Color, colors, mix, polar, ramp

CENTER = (500, 500)
WHEEL = colors("e8384f f9782e fdc62f 8ccb45 1fb59a 2492e0 4a55cf 9b48c9 e8489b e8384f")
# From the outside in: the petals' number, where they start and end, and how pale they are.
RINGS = [
    *((32, 560, 790, -0.35), (32, 470, 665, 0.4), (32, 400, 565, -0.2), (16, 250, 490, 0.0)),
    *((16, 190, 385, 0.55), (16, 130, 290, -0.12), (8, 30, 205, 0.25), (8, 10, 125, 0.0)),
]


def draw(canvas: Canvas) -> None:
    canvas.wash([INK, INK], (0, 0), (1, 1))
    for ring, (count, start, end, paleness) in enumerate(RINGS):
        for index in range(count):
            turn = (index + ring % 2 / 2) / count
            hue = ramp(WHEEL, (turn + ring * 0.045 + canvas.chance.uniform(-0.02, 0.02)) % 1)
            color = mix(hue, CREAM if paleness > 0 else INK, abs(paleness))
            jewel = ramp(WHEEL, (turn + 0.3) % 1)
            with canvas.at(*CENTER, 1, turn * tau):
                petal(canvas, start, end, (start + end) * 2.05 / count, color, jewel)
    canvas.disc(*CENTER, 44, INK)
    canvas.disc(*CENTER, 39, WHEEL[2])
    rays = [polar(CENTER, 14 if tip % 2 else 33, tip / 16 * tau) for tip in range(16)]
    canvas.polygon(rays, CREAM)


def petal(
    canvas: Canvas, start: float, end: float, width: float, color: Color, jewel: Color
) -> None:
    length = end - start

    def outline() -> None:
        canvas.pen.move_to(start - length * 0.3, 0)
        canvas.pen.curve_to(start + length * 0.2, -width, end - length * 0.3, -width * 1.2, end, 0)
        canvas.pen.curve_to(
            end - length * 0.3, width * 1.2, start + length * 0.2, width, start - length * 0.3, 0
        )

    with canvas.at(0, 0):
        outline()
        canvas.pen.clip()
        canvas.wash([mix(color, INK, 0.3), color, mix(color, WHITE, 0.3)], (start, 0), (end, 0))
        canvas.polygon([(0, 0), (end, 0), (end, 200), (0, 200)], INK, 0.12)
    canvas.line([(start, 0), (end, 0)], INK, 2.5)
    outline()
    canvas.stroke(INK, 5.5)
    canvas.disc(end - length * 0.27, 0, width * 0.2 + 3, INK)
    canvas.disc(end - length * 0.27, 0, width * 0.2, mix(jewel, WHITE, 0.35))
