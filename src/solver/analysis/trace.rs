//! When the tiles of a recording came home and left again.

use std::ops::Range;

use engine::{Board, Cell, Goal, Recording, Tile};

use crate::Region;

/// Stretches of moments, in order and apart from each other.
pub(super) type Stays = Vec<Range<usize>>;

struct Slide {
    from: Cell,
    to: Cell,
    home: Cell,
}

/// The moments that one tile spent at home.
#[derive(Clone, Default)]
struct TileStays {
    stays: Stays,
    /// For each stay, the length of that one and all later ones together.
    remaining: Vec<usize>,
}

impl TileStays {
    fn new(stays: Stays) -> Self {
        let mut remaining = vec![0; stays.len()];
        let mut total = 0;
        for (index, stay) in stays.iter().enumerate().rev() {
            total += stay.len();
            remaining[index] = total;
        }
        Self { stays, remaining }
    }

    fn moments_from(&self, moment: usize) -> usize {
        let index = self.stays.partition_point(|stay| stay.end <= moment);
        match self.stays.get(index) {
            Some(stay) => self.remaining[index] - moment.saturating_sub(stay.start),
            None => 0,
        }
    }
}

pub(super) struct Trace<'a> {
    start: &'a Board,
    goal: &'a Goal,
    slides: Vec<Slide>,
    /// By [`Tile::index`].
    tiles: Vec<TileStays>,
}

impl<'a> Trace<'a> {
    pub fn new(recording: &'a Recording, goal: &'a Goal) -> Self {
        let start = recording.start();
        // A stay lasts past the last moment, unless a later move cuts it short.
        let past_the_end = recording.moves().len() + 1;
        let mut stays = vec![Stays::new(); goal.size().area()];
        for (cell, tile) in start.tiles() {
            if goal.home(tile) == cell {
                stays[tile.index()].push(0..past_the_end);
            }
        }

        let mut board = start.clone();
        let mut slides = Vec::with_capacity(recording.moves().len());
        for (moment, step) in (1..).zip(recording.moves()) {
            let to = board.gap();
            board.slide(step.direction);
            let from = board.gap();
            let Some(tile) = board.tile(to) else { continue };
            let home = goal.home(tile);
            slides.push(Slide { from, to, home });

            let stays = &mut stays[tile.index()];
            if home == to {
                stays.push(moment..past_the_end);
            } else if home == from
                && let Some(stay) = stays.last_mut()
            {
                stay.end = moment;
            }
        }

        let tiles = stays.into_iter().map(TileStays::new).collect();
        Self { start, goal, slides, tiles }
    }

    pub fn goal(&self) -> &'a Goal {
        self.goal
    }

    /// The last moment.
    pub fn end(&self) -> usize {
        self.slides.len()
    }

    /// The tiles that belong in `region`, by number.
    pub fn tiles_of(&self, region: Region) -> Vec<Tile> {
        let mut tiles: Vec<Tile> =
            region.cells().filter_map(|cell| self.goal.board().tile(cell)).collect();
        tiles.sort();
        tiles
    }

    /// Those of the moments `within` at which all `tiles` are home.
    pub fn all_home(&self, tiles: &[Tile], within: &[Range<usize>]) -> Stays {
        let mut stays = within.to_vec();
        for tile in tiles {
            stays = overlap(&stays, &self.tiles[tile.index()].stays);
        }
        stays
    }

    /// At how many of the moments from `moment` on `tile` is home.
    pub fn moments_at_home(&self, tile: Tile, moment: usize) -> usize {
        self.tiles[tile.index()].moments_from(moment)
    }

    /// The first of the moments `within` at which all `tiles` are home, and not just in passing:
    /// from then on, they spend at least a quarter of their time there. The share is so low because
    /// the shortest way through an ending often opens the line before it for most of its moves.
    pub fn settled_at(&self, tiles: &[Tile], within: &[Range<usize>]) -> Option<usize> {
        let mut arrivals = self.all_home(tiles, within).into_iter().map(|stay| stay.start);
        arrivals.find(|&arrival| {
            let at_home: usize =
                tiles.iter().map(|&tile| self.moments_at_home(tile, arrival)).sum();
            let possible = tiles.len() * (self.end() + 1 - arrival);
            4 * at_home >= possible
        })
    }

    /// The first moment at which no tile in `region` belongs outside it.
    pub fn gathered_at(&self, region: Region) -> Option<usize> {
        let is_stray = |cell, home| region.contains(cell) && !region.contains(home);
        let mut strays =
            self.start.tiles().filter(|&(cell, tile)| is_stray(cell, self.goal.home(tile))).count();

        for (moment, slide) in self.slides.iter().enumerate() {
            if strays == 0 {
                return Some(moment);
            }
            if is_stray(slide.to, slide.home) {
                strays += 1;
            }
            if is_stray(slide.from, slide.home) {
                strays -= 1;
            }
        }
        None
    }
}

/// The moments that lie in both lists of stays.
fn overlap(mut first: &[Range<usize>], mut second: &[Range<usize>]) -> Stays {
    let mut both = Stays::new();
    while let Some(one) = first.first()
        && let Some(other) = second.first()
    {
        let common = one.start.max(other.start)..one.end.min(other.end);
        if !common.is_empty() {
            both.push(common);
        }
        if one.end < other.end {
            first = &first[1..];
        } else {
            second = &second[1..];
        }
    }
    both
}
