//! Which tiles share a table, and which tables a goal needs.

use engine::Size;

use super::grid::{CellMap, CellSet, Grid, members, symmetries};

/// Up to this many cells, a proof rarely takes a second.
pub const MAX_CELLS: usize = 16;

/// A group of eight would take some 200 MB.
pub const MAX_GROUP: usize = 7;

pub fn has_tables(size: Size) -> bool {
    size.area() <= MAX_CELLS || (size.width(), size.height()) == (5, 5)
}

/// The most tiles in a group on this board.
pub fn largest_group(size: Size) -> usize {
    if size.area() > MAX_CELLS { 6 } else { (size.area() / 2).min(MAX_GROUP) }
}

/// What a table is for. Groups that are mirror images share one, and so do goals whose gaps are
/// at home in the same region.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    pub size: Size,
    /// The home cells of the tiles.
    pub group: CellSet,
    /// The first cell that the gap can reach from its home, with the group at home.
    pub gap_home: u8,
}

/// A group of a goal's tiles, and the table that serves it.
#[derive(Clone, Copy)]
pub struct Part {
    /// The home cells of the tiles.
    pub group: CellSet,
    pub pattern: Pattern,
    /// Takes the group to the pattern's.
    pub symmetry: CellMap,
}

/// Parts that hold every tile once, so that their distances add up to an estimate.
pub type View = Vec<Part>;

/// The search goes by the highest estimate of one or two views.
pub struct Plan {
    pub size: Size,
    pub views: Vec<View>,
}

impl Plan {
    /// The plan for a standard goal, which [`super::frame`] explains.
    pub fn new(size: Size, gap_home: u8) -> Self {
        let grid = Grid::new(size);

        // Of all mirror images of a group, the lowest pattern is the one that gets a table.
        let part = |group| {
            let parts = symmetries(size, size).filter_map(|symmetry| {
                let image = image(group, &symmetry);
                let region = grid.region(symmetry[usize::from(gap_home)], image);
                let pattern = Pattern { size, group: image, gap_home: members(region).next()? };
                Some(Part { group, pattern, symmetry })
            });
            parts.min_by_key(|part| part.pattern)
        };

        let view = |groups: Vec<CellSet>| groups.into_iter().filter_map(part).collect();
        Self { size, views: partitions(size, gap_home).into_iter().map(view).collect() }
    }

    /// Each pattern once.
    pub fn patterns(&self) -> Vec<Pattern> {
        let mut patterns: Vec<_> = self.views.iter().flatten().map(|part| part.pattern).collect();
        patterns.sort();
        patterns.dedup();
        patterns
    }
}

/// Of the partitions tried on random positions, these are the fastest that let three tables of
/// seven tiles serve every 4×4 goal.
fn partitions(size: Size, gap_home: u8) -> Vec<Vec<CellSet>> {
    let drawings: &[&str] = match (size.width(), size.height(), gap_home) {
        (4, 4, 0) => &[".aaa/aaaa/cbbb/bbbb", ".acb/aabb/aabb/aabb"],
        (4, 4, 1) => &["a.cb/aabb/aabb/aabb", "a.aa/aaac/bbbc/bbbb"],
        (4, 4, _) => &["aaaa/a.aa/bbbc/bbbb", "aabb/a.bb/aabb/aacb"],
        (5, 5, _) => return pinwheels(size, gap_home),
        (2, 8, _) => return [8, 9].map(|loner| halves(size, gap_home, Some(loner))).into(),
        _ => return vec![halves(size, gap_home, None)],
    };
    drawings.iter().map(|drawing| drawn(drawing)).collect()
}

/// Korf and Felner's groups for the 5×5: four blocks of six round the centre, whose tile stands in
/// for the gap. The whole blocks share one table, and the block with the gap's home takes another.
/// A mirror image that leaves the gap's home in place gives a second view from the same two.
fn pinwheels(size: Size, gap_home: u8) -> Vec<Vec<CellSet>> {
    let gap = 1 << gap_home;
    let centre = 1 << (size.area() / 2);
    let group = |block: CellSet| if block & gap == 0 { block } else { block ^ gap | centre };
    let groups: Vec<_> = drawn("aaabb/aaabb/cc.bb/ccddd/ccddd").into_iter().map(group).collect();

    let mirrors = symmetries(size, size).filter(|map| map[usize::from(gap_home)] == gap_home);
    let views = mirrors.map(|map| groups.iter().map(|&group| image(group, &map)).collect());
    views.take(2).collect()
}

fn image(group: CellSet, symmetry: &CellMap) -> CellSet {
    members(group).map(|cell| 1 << symmetry[usize::from(cell)]).sum()
}

/// The groups of a board drawn with a letter for each.
fn drawn(drawing: &str) -> Vec<CellSet> {
    let mut groups = Vec::new();
    for (cell, letter) in drawing.bytes().filter(|&letter| letter != b'/').enumerate() {
        if letter == b'.' {
            continue;
        }
        let group = usize::from(letter - b'a');
        if groups.len() <= group {
            groups.resize(group + 1, 0);
        }
        groups[group] |= 1 << cell;
    }
    groups
}

/// The top and the bottom half of the tiles, apart from one that is a group by itself.
fn halves(size: Size, gap_home: u8, loner: Option<u8>) -> Vec<CellSet> {
    let is_shared = |&cell: &u8| cell != gap_home && Some(cell) != loner;
    let tiles: Vec<u8> = (0..size.area() as u8).filter(is_shared).collect();

    let as_set = |cells: &[u8]| cells.iter().map(|cell| 1 << cell).sum();
    let mut groups: Vec<CellSet> = tiles.rchunks(largest_group(size)).map(as_set).collect();
    if let Some(loner) = loner {
        groups.push(1 << loner);
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A tile that is in two groups would make the estimate too high, and proofs wrong.
    #[test]
    fn every_view_of_a_5x5_holds_each_tile_once_in_groups_of_six() {
        for gap_home in 0..25 {
            let plan = Plan::new(Size::clamped(5, 5), gap_home);
            assert!(plan.patterns().len() <= 2);
            for view in &plan.views {
                let tiles = view.iter().fold(1 << gap_home, |all, part| all | part.group);
                assert_eq!((view.len(), tiles), (4, (1 << 25) - 1));
                assert!(view.iter().all(|part| part.group.count_ones() == 6));
            }
        }
    }
}
