//! Which tiles share a table.

use engine::Size;

use super::grid::{CellMap, CellSet, symmetries};

/// A group of eight would take 150 MB.
pub const MAX_GROUP: usize = 7;
pub const MAX_GROUPS: usize = 3;
pub const MAX_VIEWS: usize = 4;

/// The tables for one standard goal, and the ways to consult them.
#[derive(Clone, PartialEq, Eq)]
pub struct Plan {
    pub size: Size,
    pub gap_home: u8,
    /// The home cells of each table's tiles.
    pub groups: Vec<CellSet>,
    pub views: Vec<View>,
}

/// One estimate of a position: the sum over groups that hold every tile once, after a symmetry
/// that leaves the goal as it is. The search takes the highest.
#[derive(Clone, PartialEq, Eq)]
pub struct View {
    pub symmetry: CellMap,
    /// Indices into [`Plan::groups`].
    pub groups: Vec<usize>,
}

impl Plan {
    pub fn new(size: Size, gap_home: u8) -> Self {
        let mut plan = Self { size, gap_home, groups: Vec::new(), views: Vec::new() };
        for partition in partitions(size, gap_home) {
            let groups: Vec<usize> = partition.into_iter().map(|group| plan.add(group)).collect();
            let views = symmetries(size, size)
                .filter(|symmetry| symmetry[usize::from(gap_home)] == gap_home)
                .map(|symmetry| View { symmetry, groups: groups.clone() });
            plan.views.extend(views);
        }
        plan.views.truncate(MAX_VIEWS);
        plan
    }

    fn add(&mut self, group: CellSet) -> usize {
        self.groups.iter().position(|&known| known == group).unwrap_or_else(|| {
            self.groups.push(group);
            self.groups.len() - 1
        })
    }
}

/// Drawn partitions are the best of those tried on random positions.
fn partitions(size: Size, gap_home: u8) -> Vec<Vec<CellSet>> {
    let drawings: &[&str] = match (size.width(), size.height(), gap_home) {
        (4, 4, 0) => &[".aab/aabb/aabb/cccb"],
        (4, 4, 1) => &["a.bb/aabb/aabb/accc", "c.aa/caaa/cbba/bbbb"],
        (4, 4, _) => &["aaab/a.bb/aabb/cccb"],
        _ => return vec![bands(size, gap_home)],
    };
    drawings.iter().map(|drawing| drawn(drawing)).collect()
}

/// The groups of a board drawn with a letter for each.
fn drawn(drawing: &str) -> Vec<CellSet> {
    let cells = || drawing.bytes().filter(|&letter| letter != b'/').enumerate();
    let group = |name| cells().filter(|&(_, letter)| letter == name).map(|(c, _)| 1 << c).sum();
    (b'a'..).take(MAX_GROUPS).map(group).filter(|&group| group != 0).collect()
}

/// Runs of tiles in reading order, as few as possible; the smallest is at the gap's end.
fn bands(size: Size, gap_home: u8) -> Vec<CellSet> {
    let tiles: Vec<u8> = (0..size.area() as u8).filter(|&cell| cell != gap_home).collect();
    let length = tiles.len().div_ceil(2).min(MAX_GROUP);
    tiles.rchunks(length).map(|band| band.iter().map(|cell| 1 << cell).sum()).collect()
}
