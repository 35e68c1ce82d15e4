"""An owl in a scarf that waves from its branch, under the moon."""

from canvas import CREAM, INK, WHITE, Canvas, colors, rgb

BROWN, DARK_BROWN, GOLD, RED, LEAF = colors("c47f4e 94552f ffd23f e63946 52c26b")
BODY = (
    "M 270 130 C 330 150 370 175 395 195 C 460 178 560 178 625 195 C 650 175 690 150 750 130"
    "C 765 190 755 240 740 275 C 790 380 790 520 770 630 C 745 780 640 850 510 850"
    "C 380 850 275 780 250 630 C 230 520 230 380 280 275 C 265 240 255 190 270 130 Z"
)


def draw(canvas: Canvas) -> None:
    night(canvas)
    branch(canvas)
    waving = (
        "M 740 640 C 860 650 965 540 955 385 C 925 385 905 405 895 430"
        "C 880 395 850 390 830 395 C 825 460 790 500 740 520 Z"
    )
    canvas.shape(waving, DARK_BROWN)
    canvas.curve("M 895 430 C 890 490 865 540 825 570", INK, 7)
    with canvas.inside(BODY, BROWN):
        canvas.oval(520, 735, 175, 170)
        canvas.fill(rgb("ffe3b3"))
        for x, y in [(450, 670), (530, 675), (410, 735), (490, 740), (570, 740), (530, 800)]:
            with canvas.at(x, y):
                canvas.curve("M -24 0 C -18 28 18 28 24 0", BROWN, 9)
        canvas.curve("M 510 215 L 510 255 M 465 220 L 475 250 M 555 220 L 545 250", DARK_BROWN, 14)
    canvas.shape("M 255 540 C 150 600 160 750 235 815 C 330 760 350 640 310 560 Z", DARK_BROWN)
    canvas.curve("M 215 660 C 235 690 265 690 285 660 M 220 725 C 238 748 258 745 272 722", BROWN)
    face(canvas)
    scarf(canvas)
    for foot in (425, 595):
        for toe in (-32, 32, 0):
            canvas.oval(foot + toe, 858, 19, 36)
            canvas.outlined(rgb("ff9f1c"), 7)


def night(canvas: Canvas) -> None:
    canvas.wash(colors("2b3f9e 6a4fc2 d070b8 ffab8a"), (100, 0), (800, 1050))
    canvas.glow(120, 140, 260, CREAM, 0.4)
    canvas.shape(
        "M 150 35 C 20 45 5 230 140 255 C 185 260 220 240 238 210 C 120 220 85 100 150 35 Z",
        GOLD,
        7,
    )
    for x, y, radius in [
        (480, 80, 34),
        (640, 60, 18),
        (110, 400, 36),
        (60, 560, 20),
        (930, 715, 30),
        (330, 50, 15),
    ]:
        canvas.star(x, y, radius, CREAM)
    canvas.star(885, 130, 62, GOLD)
    canvas.star(850, 280, 20, rgb("9be7ff"))
    canvas.cloud(520, 1005, 1.5, rgb("ffe1e8"))


def branch(canvas: Canvas) -> None:
    canvas.shape(
        "M -20 850 C 250 860 600 830 900 835 C 930 840 930 875 900 880C 600 890 300 930 -20 950 Z",
        rgb("7a4a35"),
    )
    canvas.curve("M 40 895 L 170 890 M 240 885 L 310 880", rgb("5a3324"), 8)
    for x, y, angle in [(70, 850, -1.7), (790, 885, 0.9), (910, 850, -0.7), (905, 878, 0.8)]:
        with canvas.at(x, y, 1, angle):
            canvas.shape("M 0 0 C 30 -50 95 -40 130 0 C 95 40 30 50 0 0 Z", LEAF, 7)
            canvas.curve("M 0 0 L 85 0", INK, 5)


def face(canvas: Canvas) -> None:
    canvas.shape(
        "M 510 310 C 440 220 285 260 285 385 C 285 500 420 530 510 490"
        "C 600 530 735 500 735 385 C 735 260 580 220 510 310 Z",
        CREAM,
        7,
    )
    for x in (400, 620):
        canvas.ball(x, 380, 76, GOLD, 7)
        canvas.eye(x + 6, 378, 56)
    canvas.shape(
        "M 510 410 C 545 410 555 435 548 450 L 510 510 L 472 450 C 465 435 475 410 510 410 Z",
        rgb("ff9f1c"),
        8,
    )


def scarf(canvas: Canvas) -> None:
    with canvas.inside("M 610 570 L 700 555 L 740 740 L 640 760 Z", RED):
        canvas.curve("M 600 665 L 750 640 M 600 725 L 750 698", WHITE, 24)
    band = (
        "M 238 490 C 400 560 620 560 782 490 C 795 515 792 545 778 568"
        "C 620 640 400 640 242 568 C 228 545 225 515 238 490 Z"
    )
    with canvas.inside(band, RED):
        for x in range(300, 780, 105):
            canvas.line([(x, 480), (x - 20, 650)], WHITE, 30)
