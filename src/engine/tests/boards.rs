//! Goals, solvability and shuffles, for every game type.
#![allow(clippy::unwrap_used)]

use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quinze_engine::*;
use rand::SeedableRng;
use rand::rngs::StdRng;

fn game_types() -> Vec<GameTypeRef> {
    Registry::default().game_types().to_vec()
}

fn reachable(goal: &Goal) -> HashSet<Board> {
    let mut seen = HashSet::from([goal.board().clone()]);
    let mut frontier = vec![goal.board().clone()];
    while let Some(board) = frontier.pop() {
        for direction in Direction::ALL {
            let mut next = board.clone();
            if next.slide(direction) && seen.insert(next.clone()) {
                frontier.push(next);
            }
        }
    }
    seen
}

fn permutations(numbers: &[usize]) -> Vec<Vec<usize>> {
    if numbers.is_empty() {
        return vec![Vec::new()];
    }
    let ending_in = |index: usize| {
        let mut rest = numbers.to_vec();
        let last = rest.remove(index);
        permutations(&rest).into_iter().map(move |start| [start, vec![last]].concat())
    };
    (0..numbers.len()).flat_map(ending_in).collect()
}

/// The textbook test, which shares nothing with the engine's: inversions plus the gap's row.
fn parity(board: &Board) -> usize {
    let tiles: Vec<Tile> = board.tiles().map(|(_, tile)| tile).collect();
    let inversions: usize = (0..tiles.len())
        .map(|i| tiles[i..].iter().filter(|&&later| later < tiles[i]).count())
        .sum();
    (inversions + usize::from(board.size().width() - 1) * usize::from(board.gap().row)) % 2
}

#[test]
fn each_type_has_its_goal() {
    let goal =
        |game_type, size: &str| Goal::new(game_type, size.parse().unwrap()).board().to_string();
    assert_eq!(goal(&Classic, "4x4"), "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0");
    assert_eq!(goal(&Snake, "4x4"), "1 2 3 4/8 7 6 5/9 10 11 12/0 15 14 13");
    assert_eq!(goal(&Spiral, "4x4"), "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7");
    assert_eq!(goal(&Spiral, "2x3"), "1 2/0 3/5 4");
    assert_eq!(goal(&Spiral, "5x3"), "1 2 3 4 5/12 13 14 0 6/11 10 9 8 7");
}

#[test]
fn a_position_tells_its_own_goal() {
    let position = "7 5 6/2 3 0/8 1 9".parse().unwrap();
    assert_eq!(Goal::of(&Classic, &position).board().to_string(), "1 2 3/0 5 6/7 8 9");
}

#[test]
fn solvability_agrees_with_a_search() {
    for (width, height) in [(2, 2), (2, 3), (3, 2), (4, 2)] {
        let size = Size::clamped(width, height);
        for game_type in game_types() {
            for missing in 1..=size.area() {
                compare_with_a_search(game_type, size, missing);
            }
        }
    }
}

fn compare_with_a_search(game_type: GameTypeRef, size: Size, missing: usize) {
    let goal = Goal::with_missing(game_type, size, missing as u16).unwrap();
    let solvable = reachable(&goal);
    let numbers: Vec<usize> = (0..=size.area()).filter(|&number| number != missing).collect();

    // The largest board has 40,320 orders, of which a sample is enough.
    let step = if size.area() > 6 { 7 } else { 1 };
    for order in permutations(&numbers).iter().step_by(step) {
        let board = Board::from_numbers(size, order).unwrap();
        assert_eq!(goal.is_reachable_from(&board), solvable.contains(&board), "{board}");
    }
}

#[test]
fn shuffles_of_a_2x3_are_uniform() {
    let goal = Goal::new(&Classic, Size::clamped(2, 3));
    let mut rng = StdRng::seed_from_u64(15);
    let mut counts: HashMap<Board, f64> = HashMap::new();
    for _ in 0..359 * 200 {
        *counts.entry(goal.shuffle(&mut rng)).or_default() += 1.0;
    }
    assert_eq!(counts.len(), 359, "all solvable positions but the goal");
    let chi_squared: f64 = counts.values().map(|count| (count - 200.0).powi(2) / 200.0).sum();
    // With 358 degrees of freedom, a uniform draw passes 446 once in a thousand times.
    assert!(chi_squared < 446.0, "{chi_squared}");
}

#[test]
fn every_type_and_size_deals_solvable_shuffles() {
    let mut rng = StdRng::seed_from_u64(15);
    for game_type in game_types() {
        for size in
            (2..=20).flat_map(|width| (2..=20).map(move |height| Size::clamped(width, height)))
        {
            let goal = Goal::with_random_missing(game_type, size, &mut rng);
            let shuffle = goal.shuffle(&mut rng);
            assert_eq!(shuffle.to_string().parse(), Ok(shuffle.clone()));
            assert_eq!(parity(&shuffle), parity(goal.board()), "{shuffle}");
        }
    }
}

#[test]
fn a_new_type_needs_only_its_order() {
    #[derive(Debug)]
    struct Columns;

    impl GameType for Columns {
        fn id(&self) -> &'static str {
            "columns"
        }

        fn name(&self) -> Message {
            Message::new(None, "Columns", None)
        }

        fn order(&self, size: Size) -> Vec<Cell> {
            let mut cells: Vec<Cell> = size.cells().collect();
            cells.sort_by_key(|cell| cell.column);
            cells
        }
    }

    let registry = Registry::default().with_game_type(&Columns);
    let setup = Setup {
        game_type: registry.game_type("columns").unwrap(),
        size: Size::clamped(3, 2),
        ..Setup::default()
    };
    let game = Game::deal(setup, 0, &mut StdRng::seed_from_u64(15));
    assert_eq!(game.goal().board().to_string(), "1 3 5/2 4 0");
    assert!(reachable(game.goal()).contains(game.board()));
    assert_eq!(Game::from_json(game.to_json(0).unwrap().as_bytes(), &registry).unwrap(), game);
}

#[test]
fn colours_go_by_the_home_cell() {
    let cell = Cell::new(0, 0);
    let home = Cell::new(12, 3);
    let tint = |scheme: ColorScheme, cell, home| scheme.tint(Size::clamped(20, 20), cell, home);
    let group = |index, second_shade| Tint::Group { index, count: 20, second_shade };
    assert_eq!(tint(ColorScheme::Rows, cell, home), group(12, false));
    assert_eq!(tint(ColorScheme::Columns, cell, home), group(3, false));
    assert_eq!(tint(ColorScheme::Fringe, cell, home), group(3, false));
    assert_eq!(tint(ColorScheme::Fringe3, cell, home), group(3, true));
    assert_eq!(tint(ColorScheme::Fringe3, cell, Cell::new(10, 10)), group(10, false));
    let by_place = [cell, home].map(|at| tint(ColorScheme::Solved, at, home));
    assert_eq!(by_place, [Tint::Dim, Tint::Plain]);
}

#[test]
fn an_oblong_boards_surplus_lines_are_its_first_layers() {
    // Each layer is written as a letter, which is a capital for the second shade.
    let layers = |width, height| -> String {
        let size = Size::clamped(width, height);
        let letter = |home| match ColorScheme::Fringe3.tint(size, home, home) {
            Tint::Group { index, count: 5, second_shade } => {
                char::from(index + if second_shade { b'A' } else { b'a' })
            }
            other => panic!("{other:?}"),
        };
        size.cells().map(letter).collect()
    };
    assert_eq!(layers(3, 5), ["aaa", "bbb", "ccc", "Cdd", "CDe"].concat());
    assert_eq!(layers(5, 3), ["abccc", "abCdd", "abCDe"].concat());
}

fn any_goal() -> impl Strategy<Value = Goal> {
    (prop::sample::select(game_types()), 2..=20u8, 2..=20u8, any::<prop::sample::Index>()).prop_map(
        |(game_type, width, height, missing)| {
            let size = Size::clamped(width, height);
            Goal::with_missing(game_type, size, missing.index(size.area()) as u16 + 1).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn shuffles_are_solvable_and_unsolved(goal in any_goal(), seed: u64) {
        let shuffle = goal.shuffle(&mut StdRng::seed_from_u64(seed));
        prop_assert_ne!(&shuffle, goal.board());
        prop_assert_eq!(parity(&shuffle), parity(goal.board()));
    }

    #[test]
    fn pushes_can_be_undone(goal in any_goal(), pushes in prop::collection::vec((0..4usize, 1..6u8), 0..80)) {
        let mut board = goal.board().clone();
        let pushes = pushes.into_iter().map(|(way, tiles)| Push { direction: Direction::ALL[way], tiles });
        let played: Vec<Push> = pushes.filter(|&push| board.push(push)).collect();
        prop_assert!(goal.is_reachable_from(&board));
        for push in played.into_iter().rev() {
            prop_assert!(board.push(push.reversed()));
        }
        prop_assert_eq!(&board, goal.board());
    }
}
