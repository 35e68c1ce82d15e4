//! Positions, moves, sizes, times and messages as text.
#![allow(clippy::unwrap_used)]

use quinze_engine::notation::{
    Mover, MovesError, PositionLines, count_pushes, format_moves, parse_moves, parse_moves_on,
};
use quinze_engine::{Board, Classic, Goal, Size, Spiral, TimeFormat, msg, nmsg};
use rand::{SeedableRng, rngs::StdRng};

#[test]
fn positions_read_in_every_spelling() {
    for text in [
        "1 2 3/4 0 5/7 8 6",
        " 1,2,3 / 4,0,5 / 7,8,6 /",
        "\u{feff}1\t2\t3\r\n4\t0\t5\r\n\r\n7\t8\t6\r\n",
        "1 2 3 4 0 5 7 8 6",
        "3x3:1,2,3,4,0,5,7,8,6",
        "3 x 3: 1,2,3,4,\n0,5,7,8,6",
        "[[1, 2, 3], [4, 0, 5], [7, 8, 6]]",
        "(('1', '2', '3'), ('4', '', '5'), ('7', '8', '6'))",
        "[[1. 2. 3.]\n [4. 0. 5.]\n [7. 8. 6.]]",
        "[1][2][3]\n[4][ ][5]\n[7][8][6]",
        "+---+---+---+\n| 1 | 2 | 3 |\n+---+---+---+\n| 4 |   | 5 |\n| 7 | 8 | 6 |\n=====",
        "┌─┬─┬─┐\n│1│2│3│\n│4│ │5│\n│7│8│6│\n└─┴─┴─┘",
        "|1|2|3|\n|:-|--|--|\n|4||5|\n|7|8|6|",
        "```text\n1.0,2.0,3.0\n4.0,0.0,5.0\n7.0,8.0,6.0\n```",
        "1 2 3 4 x 5 7 8 6",
        "1 2 3/4 __ 5/7 8 6",
        "1 2 3/4 * 5/7 8 6",
        "1 2 3/4 . 5/7 8 6",
        "1 2 3/4 - 5/7 8 6",
        "[[1, 2, 3], [4, None, 5], [7, 8, 6]]",
        "[1,2,3,4,null,5,7,8,6]",
        "1 2 3\n4 -1 5\n7 8 6",
        "1 2 3/4 B 5/7 8 6",
        "1234b5786",
        "1\n2\n3\n4\n0\n5\n7\n8\n6\n",
        "array([[1, 2, 3],\n       [4, 0, 5],\n       [7, 8, 6]], dtype=int8)",
        "start = np.array([1, 2, 3, 4, 0, 5, 7, 8, 6])",
        "state = (1, 2, 3, 4, 0, 5, 7, 8, 6)",
        "# easy\r3x3\r1 2 3\r4 0 5\r7 8 6\r",
        "1,2,3,4,,5,7,8,6",
        "1;2;3;4;0;5;7;8;6",
        "# level 1/9: easy\n1 2 3 # top\n4 0 5\n7 8 6",
        "3\n\n 1  2  3\n 4  0  5\n 7  8  6\n",
        "3 3\n1 2 3\n4 0 5\n7 8 6",
        "8\n1 2 3 4 0 5 7 8 6",
        "# size\n3x3\n1 2 3\n4   5\n7 8 6",
        "3   1 2 3 4 0 5 7 8 6",
        "100: 1 2 3 4 0 5 7 8 6",
        "123405786",
        "123\n4_5\n786",
        "https://example.org/fifteen.html#3x3:1,2,3,4,0,5,7,8,6\n",
        "https://example.org/fifteen.html#3x3%3A1%2C2%2C3%2C4%2C0%2C5%2C7%2C8%2C6",
    ] {
        assert_eq!(text.parse::<Board>().unwrap().to_string(), "1 2 3/4 0 5/7 8 6", "{text:?}");
    }
    for (text, position) in [
        ("2x3:1,2,3,4,5,0", "1 2/3 4/5 0"),
        ("2x3\n1 2 3\n4 5 0", "1 2 3/4 5 0"),
        ("3 2\n1 2\n3 4\n5 0", "1 2/3 4/5 0"),
        ("[1 2 3; 4 5 0]", "1 2 3/4 5 0"),
        ("[\n [\n  1,\n  2,\n  3\n ],\n [\n  4,\n  5,\n  0\n ]\n]", "1 2 3/4 5 0"),
        ("1234\n5678\n9abc\nde0f", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"),
        ("2 x 3\n1 4 5", "2 0 3/1 4 5"),
        ("123456789ABCDe0f", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"),
    ] {
        assert_eq!(text.parse::<Board>().unwrap().to_string(), position, "{text:?}");
    }
}

/// A way to draw a grid: how a cell is padded, and what stands between two.
type Layout = (fn(&str) -> String, &'static str);

const LAYOUTS: [Layout; 6] = [
    (|cell| format!("{cell:>3}"), " "),
    (|cell| format!("{cell:<3}"), " "),
    (|cell| format!("{cell:^4}"), "|"),
    (|cell| cell.to_owned(), ","),
    (|cell| cell.to_owned(), "\t"),
    (|cell| cell.to_owned(), " "),
];

fn drawn(board: &Board, layout: usize, gap: &str) -> Vec<String> {
    let (pad, between) = LAYOUTS[layout];
    let cells = board.cells().iter().map(|tile| pad(&tile.map_or(gap.into(), |t| t.to_string())));
    let cells: Vec<_> = cells.collect();
    cells.chunks(board.size().width().into()).map(|row| row.join(between)).collect()
}

fn random_boards() -> impl Iterator<Item = Board> {
    let mut rng = StdRng::seed_from_u64(15);
    let sizes = [(2, 2), (3, 3), (4, 4), (4, 4), (3, 5), (5, 2), (2, 4), (11, 11)];
    (sizes.into_iter().cycle().take(200)).map(move |(width, height)| {
        Goal::new(&Classic, Size::clamped(width, height)).shuffle(&mut rng)
    })
}

#[test]
fn an_empty_cell_is_found_wherever_it_is() {
    for board in random_boards() {
        for layout in 0..LAYOUTS.len() {
            let mut lines = drawn(&board, layout, "");
            assert_eq!(lines.join("\n").parse().as_ref(), Ok(&board), "{lines:#?}");
            // An editor trims the ends of lines, which only padded columns make up for.
            lines.iter_mut().for_each(|line| line.truncate(line.trim_end().len()));
            match lines.join("\r\n").parse::<Board>() {
                Ok(read) => assert_eq!(read, board, "{lines:#?}"),
                Err(_) => assert!(layout > 3, "{lines:#?}"),
            }
        }
    }
}

#[test]
fn the_largest_board_reads_back() {
    let goal = Goal::with_missing(&Spiral, Size::clamped(50, 50), 2499).unwrap();
    let board = goal.shuffle(&mut StdRng::seed_from_u64(1));
    assert_eq!(board.to_string().parse().as_ref(), Ok(&board));
    assert_eq!(Goal::reachable_from(&Spiral, &board), Ok(goal));
    let grid = format!("50\n{}", drawn(&board, 0, "0").join("\n"));
    assert_eq!(entries(&grid), [format!("1: {board}")]);
}

/// Each entry's line and its position, or `-`.
fn entries(input: &str) -> Vec<String> {
    let mut lines = PositionLines::default();
    let mut found: Vec<_> =
        (1..).zip(input.lines()).flat_map(|(line, text)| lines.push(line, text)).collect();
    found.extend(lines.finish());
    let shown = found.into_iter().map(|entry| {
        format!("{}: {}", entry.line, entry.position.map_or("-".into(), |board| board.to_string()))
    });
    shown.collect()
}

#[test]
fn lines_make_a_grid_only_together() {
    const SMALL: &str = "2 4 3/1 6 0/7 5 8";
    for (input, expected) in [
        // The first two rows are a position too, and so is the first row of the next.
        ("2 4 3\n1 6 0\n7 5 8", &[(1, SMALL)][..]),
        (
            "1 2 0 3\n5 6 7 4\n9 10 11 8\n13 14 15 12",
            &[(1, "1 2 0 3/5 6 7 4/9 10 11 8/13 14 15 12")],
        ),
        ("1 2 0 3\n1 0 3 2\n", &[(1, "1 2/0 3"), (2, "1 0/3 2")]),
        ("# a\n3\n2 4 3\n\n1 6 0\n\n7 5 8\n3x3\n2 4 3 1 6 0 7 5 8", &[(2, SMALL), (8, SMALL)]),
        ("2 4 3\n1 6 0\n7 4 8\n243160758", &[(1, "-"), (4, SMALL)]),
        ("2 4 3\n1 6 0\n7 5\n1 2/0 3", &[(1, "-"), (4, "1 2/0 3")]),
        ("1 2 3\n2 4 3 1 6 0 7 5 8\nwords", &[(1, "-"), (2, SMALL), (3, "-")]),
        ("1 2 3 4 4\n1 2 3 4 4\n7 2 4 3 1 6 0 7 5 8", &[(1, "-"), (2, "-"), (3, SMALL)]),
    ] {
        let expected: Vec<_> = expected.iter().map(|(line, to)| format!("{line}: {to}")).collect();
        assert_eq!(entries(input), expected, "{input:?}");
    }
}

#[test]
fn grids_in_a_row_are_told_apart() {
    let boards: Vec<_> = random_boards().collect();
    for (layout, gap) in [(0, "0"), (1, "_"), (2, ""), (3, "0")] {
        let grids: Vec<_> = boards.iter().map(|b| drawn(b, layout, gap).join("\n")).collect();
        let found = entries(&grids.join("\n\n"));
        for (entry, board) in found.iter().zip(&boards) {
            assert_eq!(entry.split_once(": ").unwrap().1, board.to_string());
        }
        assert_eq!(found.len(), boards.len());
    }
}

#[test]
fn a_pause_in_the_input_answers_only_what_is_whole() {
    let mut lines = PositionLines::default();
    let mut answers = |text| lines.push(1, text).len() + lines.pause().iter().len();
    let typed = ["2 4 3", "1 6 0", "7 5 8", "1 2 0 3", "1 2 3", "4 0 5", "", "1 2/0 3"];
    assert_eq!(typed.map(&mut answers), [0, 0, 1, 1, 0, 0, 1, 1]);
}

#[test]
fn a_malformed_position_says_what_is_wrong() {
    for (text, cause) in [
        ("", "empty"),
        ("1 2 3/4 4 6/7 8 0", "Tile 4 is repeated"),
        ("1 2/3 4 5/6 7 0", "Row 1 is short: it has 2 cells instead of 3"),
        ("1 2 3/4 5 6 9/7 8 0", "Row 2 is too long"),
        ("1 2/y 0", "“y” is not a tile’s number"),
        ("1 2/-2 3", "“-2” is not a tile’s number"),
        ("1 2/0 3;1 0/3 2;0 1/3 2", "These are 3 positions"),
        ("1 2 3/4 5/6 7 8", "Row 2 is short"),
        ("1 6 2 4\n5 3 8\n9 11 7 12\n13 10 14 15", "Row 2 is short"),
        ("1 2 3 4 5 6 7 8 9 0", "10 numbers does not fill a square"),
        ("3\n1 2 3\n4 4 6\n7 8 0", "Tile 4 is repeated"),
        ("4\n1 2 3\n4 5 6\n7 8 0", "Row 1 is short"),
        ("123455780", "Tile 5 is repeated"),
        (&"many words ".repeat(100_000), "“many” is not"),
        ("51x4:1,2", "50×50"),
        ("https://example.org/fifteen.html#4x4%231234", "holds no position"),
        ("1 2/7 0", "There is no tile 7"),
        ("1 2/3 4", "no gap"),
        ("1 0/3 0", "more than one gap"),
        ("1 2 3 4 0", "5 numbers does not fill a square"),
        ("3x3:1,2,0", "3 numbers does not fill a 3x3 board"),
        ("1/0", "1×2 is outside the limits"),
        (&"1 ".repeat(5_000_000), "limit of 50×50"),
    ] {
        let message = text.parse::<Board>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn moves_have_counts_of_any_length() {
    let moves = parse_moves("r2 U l12\nD").unwrap();
    assert_eq!((moves.len(), count_pushes(&moves)), (16, 4));
    assert_eq!(format_moves(&moves), "R2UL12D");
}

#[test]
fn moves_read_in_every_spelling() {
    let start: Board = "1 2 3/4 5 6/7 8 0".parse().unwrap();
    let read = |text, mover| format_moves(&parse_moves_on(&start, text, mover).unwrap());
    for text in [
        "r,r,d,l,u",
        "right, Right, DOWN, left, up.",
        "['Right', 'Right', 'Down', 'Left', 'Up']",
        "right 2 -> down -> left -> up",
        "# round the corner\nR2 D # halfway\nLU",
        "# round the corner\rR2 D\rLU",
        "→→↓←↑",
        "\u{ffeb}2 \u{ffec} \u{ffe9} \u{ffea}",
        "➡\u{fe0f}➡\u{fe0f}⬇\u{fe0f}⬅\u{fe0f}⬆\u{fe0f}",
        "8 7 4 5 7",
        "[7, 4, 5, 7]",
    ] {
        assert_eq!(read(text, Mover::Tiles), "R2DLU", "{text}");
    }
    assert_eq!(["lluRd", "7 4 5 7"].map(|text| read(text, Mover::Gap)), ["R2DLU"; 2]);
    for (text, tile) in [("8 1", "1"), ("8 0", "0"), ("8 99999", "99999")] {
        let refusal = MovesError::CannotPush { tile: tile.into(), index: 2 };
        assert_eq!(parse_moves_on(&start, text, Mover::Tiles), Err(refusal));
    }
}

#[test]
fn bad_moves_are_refused() {
    assert_eq!(parse_moves("up → left"), Err(MovesError::NotAMove { letter: '→', place: 4 }));
    assert_eq!(parse_moves("RUX"), Err(MovesError::NotAMove { letter: 'X', place: 3 }));
    assert_eq!(parse_moves("2R"), Err(MovesError::NotAMove { letter: '2', place: 1 }));
    assert_eq!(parse_moves("UR0"), Err(MovesError::ZeroCount { place: 2 }));
    assert_eq!(parse_moves("R1000000").unwrap().len(), 1_000_000);
    assert_eq!(parse_moves("R1000000L"), Err(MovesError::TooMany));
    assert_eq!(parse_moves(&format!("R{}", "9".repeat(40))), Err(MovesError::TooMany));
}

#[test]
fn sizes_stay_within_the_limits() {
    assert_eq!("3X50".parse(), Ok(Size::clamped(3, 50)));
    for text in ["51x4", "4x1", "260x4", "4", "x", "-3x3"] {
        assert!(text.parse::<Size>().is_err(), "{text}");
    }
}

#[test]
fn times_are_cut_and_gain_hours_when_needed() {
    use TimeFormat::*;
    let all =
        |time| [Tenths, Milliseconds, Seconds, WholeSeconds].map(|format| format.format(time));
    assert_eq!(all(12_999), ["0:12.9", "0:12.999", "12.999", "0:12"]);
    assert_eq!(all(3_723_004), ["1:02:03.0", "1:02:03.004", "3723.004", "1:02:03"]);
}

#[test]
fn a_message_leaves_braces_in_its_values_alone() {
    assert_eq!(msg!("{a} and {b}", a = "{b}", b = 2).to_string(), "{b} and 2");
    assert_eq!(
        [1, 2].map(|count| nmsg!("{n} tile", "{n} tiles", count).to_string()),
        ["1 tile", "2 tiles"]
    );
}
