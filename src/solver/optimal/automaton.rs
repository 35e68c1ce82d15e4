//! Tells which moves are worth trying after the moves so far.
//!
//! Two paths of the gap often have the same effect: half-way round a 2×2 block one way, or the
//! other. A search need only follow the first. This automaton remembers just enough of a path to
//! refuse the last move of any stretch that has a shorter or earlier twin (Taylor and Korf, 1993).

use engine::Size;
use rustc_hash::FxHashSet;

use super::grid::{Grid, members};
use super::packed::Packed;

/// Paths are compared, shortest first, until there are this many.
const PATHS: usize = 30_000;

type State = u16;

/// The gap goes to `cell`.
#[derive(Clone, Copy, Default)]
pub struct Move {
    pub cell: u8,
    state: State,
}

#[derive(Clone, Copy, Default)]
struct Moves {
    count: u8,
    list: [Move; 4],
}

pub struct Automaton(Vec<Moves>);

impl Automaton {
    pub fn new(size: Size) -> Self {
        let paths = distinct_paths(size);

        // Each remembered path is a state. Any other path behaves like its tail, and shares its state.
        let mut states = vec![0; paths.len()];
        let mut next_state: State = 0;
        for (index, path) in paths.iter().enumerate() {
            if path.is_remembered {
                states[index] = next_state;
                next_state += 1;
            } else {
                states[index] = states[path.tail];
            }
        }

        let mut by_state = Vec::new();
        for path in paths.iter().filter(|path| path.is_remembered) {
            let mut moves = Moves::default();
            for longer in path.longer.clone() {
                moves.list[usize::from(moves.count)] =
                    Move { cell: paths[longer].gap, state: states[longer] };
                moves.count += 1;
            }
            by_state.push(moves);
        }
        Self(by_state)
    }

    /// The state before the first move of a search, with the gap on `gap`.
    pub fn start(gap: u8) -> Move {
        Move { cell: gap, state: gap.into() }
    }

    /// The moves that may follow, padded to a fixed length, and their number.
    #[inline]
    pub fn moves(&self, last: Move) -> ([Move; 4], usize) {
        let moves = &self.0[usize::from(last.state)];
        (moves.list, moves.count.into())
    }
}

/// A path without a shorter or earlier twin. It refers to others by their index.
struct Path {
    start: u8,
    gap: u8,
    /// What the path makes of a board whose cells hold their own numbers.
    board: u128,
    /// This path without its last move.
    head: usize,
    /// This path without its first move.
    tail: usize,
    /// The paths that are this one and one more move.
    longer: std::ops::Range<usize>,
    /// Whether the automaton needs a state for this path. It does if some continuation is refused
    /// only because of the path's first move.
    is_remembered: bool,
}

/// The paths that have no twin, shortest first. The list begins with the empty path from each cell.
fn distinct_paths(size: Size) -> Vec<Path> {
    let area = size.area();
    let grid = Grid::new(size);
    let unmoved = (0..area as u8).fold(0_u128, |board, cell| board.toggled(cell, cell));
    let empty = |cell: usize| Path {
        start: cell as u8,
        gap: cell as u8,
        board: unmoved,
        head: cell,
        tail: cell,
        longer: 0..0,
        is_remembered: true,
    };
    let mut paths: Vec<Path> = (0..area).map(empty).collect();
    let mut effects = FxHashSet::default();
    effects.extend(paths.iter().map(|path| (path.start, path.board)));

    let mut index = 0;
    while index < paths.len() && paths.len() < PATHS {
        let Path { start, gap, board, tail, .. } = paths[index];
        let first = paths.len();
        for cell in members(grid.neighbours(gap)) {
            let tail = if index < area {
                Some(usize::from(cell))
            } else {
                paths[tail].longer.clone().find(|&longer| paths[longer].gap == cell)
            };
            // A path whose tail was refused is refused too.
            let Some(tail) = tail else { continue };

            let swap = board.tile(cell) ^ board.tile(gap);
            let board = board.toggled(cell, swap).toggled(gap, swap);
            let is_new = effects.insert((start, board));
            if is_new {
                paths.push(Path {
                    start,
                    gap: cell,
                    board,
                    head: index,
                    tail,
                    longer: 0..0,
                    is_remembered: false,
                });
            } else {
                remember(&mut paths, index);
            }
        }

        paths[index].longer = first..paths.len();
        index += 1;
    }
    paths
}

/// Gives a state to the path at `index`, and to each shorter path that it begins with.
fn remember(paths: &mut [Path], mut index: usize) {
    while !paths[index].is_remembered {
        paths[index].is_remembered = true;
        index = paths[index].head;
    }
}
