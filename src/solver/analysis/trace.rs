//! When the tiles of a recording came home and left again. Moments count the moves made so far.

use engine::{Board, Cell, Goal, Recording};

use crate::Region;

struct Slide {
    from: Cell,
    to: Cell,
    home: Cell,
}

pub(super) struct Trace<'a> {
    start: &'a Board,
    goal: &'a Goal,
    slides: Vec<Slide>,
    /// By cell: the moments at which its own tile arrived (true) or left (false).
    visits: Vec<Vec<(usize, bool)>>,
}

impl<'a> Trace<'a> {
    pub fn new(recording: &'a Recording, goal: &'a Goal) -> Self {
        let (start, size) = (recording.start(), goal.size());
        let mut visits = vec![Vec::new(); size.area()];
        for (cell, _) in start.tiles().filter(|&(cell, tile)| goal.home(tile) == cell) {
            visits[size.index(cell)].push((0, true));
        }
        let mut board = start.clone();
        let mut slides = Vec::with_capacity(recording.moves().len());
        for (moment, step) in (1..).zip(recording.moves()) {
            let to = board.gap();
            board.slide(step.direction);
            let (from, home) = (board.gap(), board.tile(to).map_or(to, |tile| goal.home(tile)));
            if home == from || home == to {
                visits[size.index(home)].push((moment, home == to));
            }
            slides.push(Slide { from, to, home });
        }
        Self { start, goal, slides, visits }
    }

    pub fn end(&self) -> usize {
        self.slides.len()
    }

    /// The first moment from which `region` stays solved for most of what follows. So neither a
    /// line that comes together by chance nor one that is opened again briefly misleads.
    pub fn solved_at(&self, region: Region) -> Option<usize> {
        let size = self.goal.size();
        let mut visits: Vec<_> =
            region.cells().flat_map(|cell| &self.visits[size.index(cell)]).collect();
        visits.sort_unstable();
        let tiles = region.area() - usize::from(region.contains(self.goal.board().gap()));
        let (mut at_home, mut spells) = (0, Vec::new());
        for (index, &&(moment, arrived)) in visits.iter().enumerate() {
            at_home = if arrived { at_home + 1 } else { at_home - 1 };
            if at_home == tiles {
                spells.push(moment..visits.get(index + 1).map_or(self.end(), |next| next.0));
            }
        }
        let (mut solved_for, mut earliest) = (0, None);
        for spell in spells.into_iter().rev() {
            solved_for += spell.len();
            if 4 * solved_for >= 3 * (self.end() - spell.start) {
                earliest = Some(spell.start);
            }
        }
        earliest
    }

    /// The first moment at which no tile in `region` belongs outside it.
    pub fn gathered_at(&self, region: Region) -> Option<usize> {
        let is_stray = |cell, home| usize::from(region.contains(cell) && !region.contains(home));
        let mut strays: usize =
            self.start.tiles().map(|(cell, tile)| is_stray(cell, self.goal.home(tile))).sum();
        for (moment, slide) in self.slides.iter().enumerate() {
            if strays == 0 {
                return Some(moment);
            }
            strays = strays + is_stray(slide.to, slide.home) - is_stray(slide.from, slide.home);
        }
        None
    }
}
