//! What each display shows, and that a game keeps its display.
#![allow(clippy::unwrap_used)]

use quinze_engine::Direction::{Left, Right};
use quinze_engine::*;
use rand::SeedableRng;
use rand::rngs::StdRng;

fn shown(display: DisplayRef, game_type: GameTypeRef, position: &str) -> ShownBoard {
    let board: Board = position.parse().unwrap();
    let goal = Goal::of(game_type, &board);
    let mut shown = ShownBoard::new(board, goal);
    shown.set_display(display);
    shown
}

/// What a screen reader says for each tile, in reading order.
fn words(shown: &ShownBoard) -> String {
    let faces = shown.board().tiles().map(|(cell, tile)| shown.face_of(tile, cell));
    let words: Vec<String> = faces.map(|face| face.symbol.words().to_string()).collect();
    words.join(", ")
}

fn nearly_solved(display: DisplayRef, mode: Mode) -> Game {
    let setup = Setup { display, mode, ..Setup::default() };
    let position = "1 2 3/4 5 6/0 7 8".parse().unwrap();
    Game::from_position(setup, position, &mut StdRng::seed_from_u64(15)).unwrap()
}

#[test]
fn each_display_tells_its_own_part_of_a_position() {
    for (id, expected) in [
        ("numbers", "1, 3, 5, 2, 4"),
        ("vectors", "In place, East, Southwest, Northeast, West"),
        ("manhattan", "Distance 0, Distance 1, Distance 2, Distance 2, Distance 1"),
        ("fading", "1, 3, 5, 2, 4"),
        ("rgb", "In place, Home row, Out of place, Out of place, Home row"),
        ("adjacent", "Hidden, Hidden, 5, Hidden, 4"),
    ] {
        let display = Registry::default().display(id).unwrap();
        assert_eq!(words(&shown(display, &Classic, "1 3 5/2 4 0")), expected, "{id}");
    }
}

#[test]
fn a_display_goes_by_the_goal_of_the_game_type() {
    assert_eq!(words(&shown(&Vectors, &Classic, "1 2/0 3")), "In place, In place, West");
    assert_eq!(words(&shown(&Vectors, &Snake, "1 2/0 3")), "In place, In place, In place");
}

#[test]
fn an_arrow_reaches_across_the_largest_board() {
    let goal = Goal::new(&Classic, Size::clamped(50, 50));
    let mut shown = ShownBoard::new(goal.board().clone(), goal);
    shown.set_display(&Vectors);

    let face = shown.face_of(Tile::new(1).unwrap(), Cell::new(49, 49));
    assert_eq!(face.symbol, Symbol::Arrow { down: -49, right: -49 });
}

#[test]
fn rgb_is_red_in_the_row_blue_in_the_column_and_green_at_home() {
    let shown = shown(&Rgb, &Classic, "1 2/3 0");
    let tint = |cell| shown.face_of(Tile::new(1).unwrap(), cell).tint.unwrap();
    let tints: Vec<Tint> = shown.board().size().cells().map(tint).collect();
    assert_eq!(tints, [Tint::Green, Tint::Red, Tint::Blue, Tint::Grey]);
}

#[test]
fn a_number_fades_with_each_move_of_its_own_tile() {
    let mut shown = shown(&Fading, &Classic, "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0");
    let there = Push { direction: Right, tiles: 2 };

    let mut opacities = Vec::new();
    for _ in 0..4 {
        opacities.push(shown.face_at(Cell::new(3, 1)).unwrap().opacity);
        shown.push(there);
        shown.push(there.reversed());
    }
    assert_eq!(opacities, [100, 75, 50, 25]);
    assert!(words(&shown).ends_with("12, 13, Hidden, Hidden"));
}

#[test]
fn a_recording_tells_how_far_the_numbers_have_faded() {
    let start: Board = "1 2/3 0".parse().unwrap();
    let goal = Goal::of(&Classic, &start);
    let puzzle = Recording::evenly_timed(start, &[Right, Left, Right, Left], 0).unwrap();

    let after = |moves| words(&ShownBoard::after(&puzzle, moves, goal.clone(), &Fading));
    assert_eq!(after(3), "1, 2, 3");
    assert_eq!(after(4), "1, 2, Hidden");
}

#[test]
fn a_game_gives_no_position_away_until_it_is_over() {
    let mut game = nearly_solved(&Vectors, Mode::EASY);
    assert_eq!(game.display().id(), "vectors");
    assert!(!game.tells_position());

    game.push(Push { direction: Left, tiles: 2 }, 0);
    assert!(game.display().is_usual());
    assert!(game.tells_position());
}

#[test]
fn a_peek_shows_the_display_and_not_the_numbers() {
    let mut game = nearly_solved(&Manhattan, Mode::HARD);
    game.push(Push::single(Left), 0);
    assert!(game.display().is_blank());

    game.set_peeking(true);
    assert_eq!(game.display().id(), "manhattan");
}

/// Only the tiles with odd numbers show them.
#[derive(Debug)]
struct Odd;

impl TileDisplay for Odd {
    fn id(&self) -> &'static str {
        "odd"
    }

    fn name(&self) -> Message {
        Message::new(None, "Odd", None)
    }

    fn summary(&self) -> Message {
        Message::new(None, "Only odd numbers show", None)
    }

    fn face(&self, state: &TileState) -> Face {
        if state.tile.number() % 2 == 1 {
            Face::of(Symbol::Number(state.tile))
        } else {
            Face::of(Symbol::Hidden)
        }
    }
}

#[test]
fn a_new_display_is_shown_saved_and_ranked_apart_once_it_is_registered() {
    let registry = Registry::default().with_display(&Odd);
    let display = registry.display("ODD").unwrap();
    assert_eq!(words(&shown(display, &Classic, "1 2/3 0")), "1, Hidden, 3");

    let json = nearly_solved(display, Mode::EASY).to_json(0).unwrap();
    let error = Game::from_json(json.as_bytes(), &Registry::default()).unwrap_err();
    assert!(error.to_string().starts_with("Unknown display “odd”"), "{error}");

    let mut game = Game::from_json(json.as_bytes(), &registry).unwrap();
    game.push(Push { direction: Left, tiles: 2 }, 0);
    let category = game.solve().unwrap().category;
    assert_eq!(category.display, display);
    assert_ne!(category, Category { display: &Numbers, ..category });
}
