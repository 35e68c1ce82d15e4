"""A steam engine, with a rabbit for its driver."""

from math import tau

from canvas import CREAM, INK, WHITE, Canvas, Color, colors, polar, rgb

RED, GREEN, BLUE, GOLD, PINK, SLATE = colors("ef4444 22b07d 3b82e6 ffd23f ff9db0 46506e")


def draw(canvas: Canvas) -> None:
    country(canvas)
    for x, y, scale in [(275, 195, 0.6), (400, 115, 0.9), (610, 90, 1.15)]:
        with canvas.at(x, y, scale):
            puff(canvas)
    boiler(canvas)
    cab(canvas)
    canvas.shape("M 120 680 L 940 680 L 940 750 L 120 750 Z", SLATE)
    with canvas.inside("M 125 700 L 170 700 L 170 860 L 30 860 Z", GOLD):
        canvas.curve("M 135 740 L 85 860 M 155 760 L 130 860", INK, 7)
    wheel(canvas, 275, 805, 82, rgb("ff9f1c"))
    wheel(canvas, 470, 805, 82, rgb("a66be8"))
    wheel(canvas, 755, 742, 145, RED)
    canvas.curve("M 275 835 L 470 835 L 755 800", INK, 30)
    canvas.curve("M 275 835 L 470 835 L 755 800", CREAM, 16)


def country(canvas: Canvas) -> None:
    canvas.wash(colors("58bdf0 aee3f8 fff1c9"), (850, -50), (350, 700))
    canvas.sun(90, 95, 64)
    canvas.bird(880, 70, 2.0, INK)
    canvas.bird(945, 135, 1.4, INK)
    canvas.shape("M -20 560 C 200 440 600 640 1020 500 L 1020 1020 L -20 1020 Z", rgb("9bdb63"), 7)
    canvas.patch("M -20 900 L 1020 900 L 1020 1020 L -20 1020 Z", rgb("5cb84a"))
    for x in range(20, 1000, 95):
        canvas.line([(x, 915), (x + 40, 915)], rgb("8a5a3c"), 22)
    canvas.line([(-20, 897), (1020, 897)], INK, 16)
    for x, color in [(95, WHITE), (330, PINK), (620, rgb("ff9f1c")), (905, rgb("b58cf2"))]:
        canvas.daisy(x, 962, 32, color)


def puff(canvas: Canvas) -> None:
    balls = [(-55, 10, 42), (-10, -20, 50), (48, -2, 44), (8, 25, 40)]
    for x, y, radius in balls:
        canvas.disc(x, y, radius + 7, INK)
    for x, y, radius in balls:
        canvas.disc(x, y, radius, WHITE)


def boiler(canvas: Canvas) -> None:
    with canvas.inside("M 215 450 L 180 300 L 180 260 L 330 260 L 330 300 L 295 450 Z", BLUE):
        canvas.shape("M 160 250 L 350 250 L 350 305 L 160 305 Z", GOLD)
    canvas.shape("M 405 450 C 400 335 520 335 515 450 Z", GOLD)
    canvas.ball(460, 350, 16, RED, 7)
    canvas.glow(75, 545, 110, rgb("fff7b0"), 0.95)
    canvas.ball(100, 545, 42, GOLD)
    with canvas.inside("M 200 435 L 620 435 L 620 690 L 200 690 C 80 680 80 445 200 435 Z", GREEN):
        canvas.curve("M 230 480 L 600 480", rgb("7fe0b8"), 22)
        canvas.shape("M 60 420 L 215 420 L 215 700 L 60 700 Z", RED)
        canvas.shape("M 345 420 L 380 420 L 380 700 L 345 700 Z", GOLD, 7)
    canvas.star(495, 580, 56, CREAM)


def cab(canvas: Canvas) -> None:
    canvas.shape("M 600 270 L 915 270 L 915 690 L 600 690 Z", BLUE)
    with canvas.inside("M 640 315 L 875 315 L 875 545 L 640 545 Z", rgb("ffe9a8")):
        for x, angle in [(728, -0.15), (792, 0.25)]:
            with canvas.at(x, 385, 1, angle):
                canvas.oval(0, 0, 24, 58)
                canvas.outlined(WHITE, 7)
                canvas.oval(0, 0, 10, 38)
                canvas.fill(PINK)
        canvas.oval(755, 485, 84, 70)
        canvas.outlined(WHITE, 7)
        canvas.eye(720, 470, 13)
        canvas.eye(782, 470, 13)
        canvas.disc(698, 500, 14, PINK)
        canvas.disc(806, 500, 14, PINK)
        canvas.disc(750, 492, 9, RED)
        canvas.curve("M 730 510 C 740 526 762 526 772 510", INK, 6)
    canvas.shape("M 565 280 C 565 195 950 195 950 280 Z", RED)


def wheel(canvas: Canvas, x: float, y: float, radius: float, color: Color) -> None:
    canvas.ball(x, y, radius, color)
    canvas.ball(x, y, radius * 0.72, CREAM, 7)
    for spoke in range(8):
        canvas.line([(x, y), polar((x, y), radius * 0.7, spoke * tau / 8)], color, radius * 0.12)
    canvas.ball(x, y, radius * 0.2, GOLD, 7)
