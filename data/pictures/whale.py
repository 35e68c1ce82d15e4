"""A blue whale that spouts, with a boat above and sea creatures below."""

from math import sin

from canvas import CREAM, INK, WHITE, Canvas, colors, rgb

BLUE, DARK_BLUE, CORAL, SPRAY = colors("4f7fe8 3a5fc4 ff6f61 d8f6ff")
WHALE = (
    "M 70 540 C 70 370 200 290 350 290 C 520 290 600 410 670 490"
    "C 720 545 790 520 795 430 C 720 420 670 350 675 270 C 750 265 810 300 835 350"
    "C 855 295 910 260 975 262 C 985 345 945 410 885 432"
    "C 895 660 700 800 400 800 C 190 800 70 700 70 540 Z"
)


def draw(canvas: Canvas) -> None:
    sky(canvas)
    sea(canvas)
    spout(canvas)
    with canvas.inside(WHALE, BLUE):
        canvas.glow(260, 340, 260, WHITE, 0.3)
        belly = "M 40 600 C 200 680 330 690 480 680 C 640 670 790 660 900 540 L 900 850 L 40 850 Z"
        canvas.shape(belly, CREAM, 7)
        canvas.curve(
            "M 110 690 C 250 750 500 740 780 690 M 200 760 C 330 785 480 775 640 760",
            rgb("e3c9a0"),
            8,
        )
        for x, y, radius in [(470, 370, 22), (530, 425, 16), (470, 435, 12), (590, 480, 20)]:
            canvas.disc(x, y, radius, DARK_BLUE)
        canvas.disc(350, 560, 42, rgb("ff8fa3"), 0.9)
    canvas.shape("M 455 640 C 450 740 520 830 620 835 C 640 760 610 680 565 630", DARK_BLUE)
    canvas.eye(270, 480, 44)
    canvas.shape(
        "M 125 560 C 170 585 230 585 275 568 C 260 650 150 650 125 560 Z", rgb("d8365d"), 8
    )
    creatures(canvas)


def sky(canvas: Canvas) -> None:
    canvas.wash(colors("ffc9d6 ffeccb c4ecfa"), (0, 0), (950, 300))
    canvas.sun(880, 105, 66)
    canvas.cloud(640, 130, 1.05, WHITE)
    canvas.bird(590, 235, 2.0, INK)
    with canvas.at(85, 310, 1, -0.08):
        canvas.shape("M 0 -10 L 0 -175 L 75 -30 L 0 -30", WHITE, 7)
        canvas.shape("M -14 -140 L -66 -30 L -14 -30 Z", rgb("ffd23f"), 7)
        canvas.shape("M -75 -8 L 85 -8 L 55 50 L -50 50 Z", rgb("e63946"), 7)


def sea(canvas: Canvas) -> None:
    surface = [(x, 335 + x / 9 + 13 * sin(x / 30)) for x in range(-20, 1030, 4)]
    with canvas.at(0, 0):
        canvas.trace([*surface, (1030, 1030), (-20, 1030)])
        canvas.pen.clip()
        canvas.wash(colors("7fe3e0 22b3c4 127fa8"), (300, 330), (650, 1000))
    canvas.line(surface, WHITE, 13)
    canvas.shape("M -20 910 C 250 850 600 990 1020 900 L 1020 1020 L -20 1020 Z", rgb("f7d98b"), 7)
    for x, top in [(45, 730), (105, 790)]:
        weed = [(x + 15 * sin(y / 24), y) for y in range(top, 960, 4)]
        canvas.line(weed, INK, 38)
        canvas.line(weed, rgb("4cc35a"), 25)
    for x, y, radius in [(945, 530, 22), (915, 610, 14), (960, 660, 17), (32, 430, 14)]:
        canvas.ball(x, y, radius, SPRAY, 5)


def spout(canvas: Canvas) -> None:
    water = rgb("6fd3f7")
    canvas.shape(
        "M 335 300 C 335 220 310 170 270 165 C 240 162 235 200 205 190 C 160 165 205 85 275 92"
        "C 320 97 345 130 355 165 C 365 115 395 70 450 70 C 520 72 545 155 500 170"
        "C 470 178 470 145 440 148 C 390 155 378 230 378 300 Z",
        water,
        8,
    )
    for x, y, radius in [(195, 55, 17), (350, 45, 20), (520, 225, 16), (235, 240, 13)]:
        canvas.ball(x, y, radius, water, 6)


def creatures(canvas: Canvas) -> None:
    with canvas.at(850, 810, 1, 0.15):
        canvas.shape("M 55 0 L 120 -48 L 120 48 Z", CORAL, 7)
        with canvas.inside("M -85 0 C -50 -75 40 -70 78 0 C 40 70 -50 75 -85 0 Z", rgb("ffb627")):
            canvas.curve("M 0 -60 L 0 60 M 42 -60 L 42 60", CREAM, 18)
        canvas.eye(-42, -10, 13)
    canvas.star(725, 945, 42, rgb("b565e0"))
    with canvas.at(255, 930):
        for side in (-1, 1):
            canvas.curve(
                f"M 0 0 L {85 * side} 35 M 0 0 L {72 * side} -12 L {85 * side} -45", INK, 9
            )
            canvas.ball(88 * side, -60, 23, CORAL, 7)
        canvas.oval(0, 0, 60, 42)
        canvas.outlined(CORAL, 7)
        canvas.eye(-20, -12, 10)
        canvas.eye(20, -12, 10)
        canvas.curve("M -15 12 C -6 24 6 24 15 12", INK, 6)
