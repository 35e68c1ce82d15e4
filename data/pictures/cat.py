"""A ginger cat in a garden, with a ball of wool and a butterfly."""

from canvas import CREAM, INK, WHITE, Canvas, colors, rgb

FUR, STRIPE, PINK, TEAL = colors("ffa53d e0701f ff8fa3 16a5a3")
HEAD = (
    "M 480 175 C 640 175 750 270 750 400 C 750 520 630 580 480 580"
    "C 330 580 210 520 210 400 C 210 270 320 175 480 175 Z"
)
BODY = (
    "M 350 530 C 280 640 230 780 270 880 C 290 930 380 930 480 930"
    "C 580 930 670 930 690 880 C 730 780 680 640 610 530 Z"
)
TAIL = (
    "M 670 890 C 860 910 950 790 925 640 C 912 560 870 500 825 520"
    "C 775 545 825 600 832 670 C 840 760 790 800 680 790 Z"
)


def draw(canvas: Canvas) -> None:
    garden(canvas)
    with canvas.inside(TAIL, FUR):
        canvas.disc(835, 520, 85, CREAM)
        canvas.curve("M 810 690 L 950 670 M 790 750 L 920 820 M 740 780 L 790 920", STRIPE, 34)
    body(canvas)
    with canvas.at(480, 400, 1, -0.1), canvas.at(-480, -400):
        head(canvas)
    wool(canvas)
    with canvas.at(865, 165, 1.1, 0.4):
        butterfly(canvas)


def garden(canvas: Canvas) -> None:
    canvas.wash(colors("5ec2f2 b5e6f7 fdf0d0"), (800, -100), (300, 750))
    canvas.sun(95, 100, 72)
    canvas.cloud(520, 95, 1.1, WHITE)
    canvas.cloud(895, 420, 1.1, WHITE)
    canvas.shape("M -20 690 C 250 610 600 740 1020 640 L 1020 1020 L -20 1020 Z", rgb("8fd45a"), 7)
    canvas.patch("M -20 880 C 300 820 700 960 1020 860 L 1020 1020 L -20 1020 Z", rgb("5cb84a"))
    for x, y, radius, color in [(85, 430, 62, "ff5d73"), (165, 590, 46, "ffffff")]:
        canvas.curve(f"M {x} {y} C {x - 25} {y + 90} {x + 10} 650 {x - 10} 720", rgb("2f8f46"), 14)
        canvas.daisy(x, y, radius, rgb(color))
    canvas.daisy(925, 935, 46, rgb("b58cf2"))


def body(canvas: Canvas) -> None:
    with canvas.inside(BODY, FUR):
        canvas.oval(480, 650, 108, 125)
        canvas.fill(CREAM)
        canvas.curve("M 270 660 L 335 690 M 240 750 L 320 765", STRIPE, 30)
        canvas.curve("M 690 660 L 625 690 M 720 750 L 640 765", STRIPE, 30)
    for x in (410, 550):
        with canvas.at(x, 0):
            canvas.shape("M -55 790 L -50 900 L 50 900 L 55 790", FUR)
            canvas.shape("M -68 925 C -68 860 68 860 68 925 C 68 965 -68 965 -68 925 Z", CREAM)
            canvas.curve("M -22 922 L -22 950 M 22 922 L 22 950", INK, 7)
    canvas.shape("M 345 545 L 615 535 L 635 578 C 550 640 410 640 328 588 Z", TEAL)
    canvas.ball(485, 650, 36, rgb("ffd23f"))
    canvas.curve("M 485 658 L 485 682", INK, 8)


def head(canvas: Canvas) -> None:
    canvas.shape("M 235 320 C 205 220 215 130 250 85 C 320 100 380 150 420 200 Z", FUR)
    canvas.patch("M 268 260 C 250 210 255 165 270 132 C 310 150 340 175 360 205 Z", PINK)
    canvas.shape("M 725 320 C 755 220 745 130 710 85 C 640 100 580 150 540 200 Z", STRIPE)
    canvas.patch("M 692 260 C 710 210 705 165 690 132 C 650 150 620 175 600 205 Z", PINK)
    with canvas.inside(HEAD, FUR):
        canvas.curve("M 480 170 L 480 270 M 415 175 L 425 245 M 545 175 L 535 245", STRIPE, 28)
        canvas.oval(480, 510, 150, 100)
        canvas.fill(CREAM)
        canvas.disc(295, 455, 42, PINK, 0.8)
        canvas.disc(665, 455, 42, PINK, 0.8)
    canvas.eye(370, 370, 46)
    canvas.eye(590, 370, 46)
    canvas.shape("M 446 492 C 446 555 514 555 514 492 L 480 470 Z", rgb("f2546b"), 7)
    canvas.patch("M 415 478 C 430 510 475 505 480 460 C 485 505 530 510 545 478 L 480 440 Z", CREAM)
    canvas.curve("M 415 478 C 430 510 475 505 480 460 C 485 505 530 510 545 478", INK, 8)
    canvas.shape(
        "M 450 425 C 465 415 495 415 510 425 C 512 440 490 460 480 460 C 470 460 448 440 450 425 Z",
        PINK,
        7,
    )
    canvas.curve("M 300 440 L 150 405 M 298 475 L 145 485", INK, 7)
    canvas.curve("M 660 440 L 810 405 M 662 475 L 815 485", INK, 7)


def wool(canvas: Canvas) -> None:
    red, dark = colors("ef476f a82249")
    canvas.curve("M 170 925 C 240 1000 300 950 350 978 C 450 1000 640 990 760 955", red, 10)
    canvas.ball(135, 850, 92, red)
    canvas.curve("M 60 805 C 120 800 190 840 212 895 M 48 850 C 100 845 160 880 180 928", dark, 7)
    canvas.curve(
        "M 95 770 C 150 775 205 810 224 850 M 70 905 L 100 865 M 105 932 L 130 882", dark, 7
    )


def butterfly(canvas: Canvas) -> None:
    for side in (-1, 1):
        canvas.ball(36 * side, 36, 31, rgb("ff7ab8"), 6)
        canvas.ball(46 * side, -20, 44, rgb("9b5de5"), 6)
        canvas.disc(52 * side, -24, 17, CREAM)
        canvas.curve(f"M 0 -40 C 0 -60 {8 * side} -78 {20 * side} -86", INK, 5)
    canvas.curve("M 0 -38 L 0 50", INK, 19)
