//! A beam search through the method's tasks, a tile or two at a time. It prefers routes that also
//! take the other tiles nearer home.

mod grid;
mod seen;
mod stage;

use std::mem;

use engine::{Board, Direction, Goal, Size};

use self::grid::{Grid, Index, MOVE};
use self::seen::Seen;
use super::hash::mix;
use super::pace::Pace;
use super::trail::{Archive, Trail};
use crate::method::plan::Task;
use crate::method::route::Area;

/// The score for each move that the current task is expected to take.
const TASK_WEIGHT: i32 = MOVE * 7 / 4;
/// How many generations the others get to catch up, once a node has done the task.
const GRACE: u32 = 12;
/// The memory of one search.
const MAX_BYTES: usize = 40_000_000;

/// The widest beam that fits in memory.
pub fn max_width(size: Size) -> usize {
    let trail = size.area() * (usize::from(size.width()) + usize::from(size.height())) / 2;
    let bytes_per_node =
        4 * size.area() + 2 * size_of::<Node>() + 4 * size_of::<Candidate>() + trail;
    MAX_BYTES / bytes_per_node
}

/// Does the tasks in fewer than `limit` moves. `None` if that fails or the time is up.
pub fn search(
    position: &Board,
    goal: &Goal,
    tasks: &[Task],
    limit: usize,
    pace: Pace,
) -> Option<Vec<Direction>> {
    let mut beam = Beam::new(position, goal, limit, pace);
    for (done, task) in tasks.iter().enumerate() {
        beam.tasks_left = tasks.len() - done;
        beam.complete(task)?;
    }

    let score = |node: &&Node| node.trail.length() as i32 * MOVE + node.disorder;
    let best = beam.nodes.iter().min_by_key(score)?;
    Some(beam.archive.moves(best.trail))
}

/// How the next generation is chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Selection {
    /// The best scores.
    Best,
    /// Only one node for each placing of the gap and the task's tiles. Otherwise, endless small
    /// changes elsewhere could keep the beam from a task that needs a detour.
    Varied,
    /// Only nodes that have done the task.
    Done,
}

#[derive(Clone, Copy, Default)]
struct Node {
    trail: Trail,
    gap: Index,
    /// Where the current task's tiles are.
    focus: [Index; 2],
    /// The moves that the current task is expected to take.
    estimate: u32,
    /// How much more disordered the board is than at the start.
    disorder: i32,
    hash: u64,
}

/// A node of the next generation, before it is known to be worth making.
#[derive(Clone, Copy)]
struct Candidate {
    score: i32,
    disorder: i32,
    estimate: u16,
    parent: u32,
    /// `None` for a node that has done the task, and waits for the others.
    slide: Option<Direction>,
}

struct Beam {
    size: Size,
    grid: Grid,
    /// By cell and direction: the tile that would slide into a gap there.
    sources: Vec<[Option<Index>; 4]>,
    area: Area,
    nodes: Vec<Node>,
    /// The tiles of all nodes, end to end.
    tiles: Vec<Index>,
    /// The lists of the generation before, kept to spare allocations.
    spare_nodes: Vec<Node>,
    spare_tiles: Vec<Index>,
    candidates: Vec<Candidate>,
    archive: Archive,
    seen: Seen,
    pace: Pace,
    /// The number of tasks to do, including the current one.
    tasks_left: usize,
    /// Only solutions shorter than this are of interest.
    limit: u32,
}

impl Beam {
    fn new(position: &Board, goal: &Goal, limit: usize, pace: Pace) -> Self {
        let size = goal.size();
        let grid = Grid::new(goal);
        let tiles = grid.encode(position, goal);
        let gap = grid.index(position.gap());
        Self {
            size,
            grid,
            sources: Vec::new(),
            area: Area::whole(size),
            nodes: vec![Node { gap, ..Node::default() }],
            tiles,
            spare_nodes: Vec::new(),
            spare_tiles: Vec::new(),
            candidates: Vec::new(),
            archive: Archive::default(),
            seen: Seen::new(pace.width()),
            pace,
            tasks_left: 0,
            limit: limit as u32,
        }
    }

    /// Brings the task's tiles home in every node, and locks them. Fails if no node gets there.
    fn complete(&mut self, task: &Task) -> Option<()> {
        self.begin_stage();
        let homes = stage::homes(task).map(|home| self.grid.index(home));
        for (node, tiles) in self.nodes.iter_mut().zip(self.tiles.chunks(self.size.area())) {
            let find = |home| tiles.iter().position(|&tile| tile == home).unwrap_or_default();
            node.focus = homes.map(|home| find(home) as Index);
            node.estimate = estimate(&self.grid, self.size, task, node);
        }

        let mut patience = 2 * self.nodes.iter().map(|node| node.estimate).min()? + 40;
        let mut waited = 0;
        while self.nodes.iter().any(|node| node.estimate > 0) {
            if self.nodes.iter().any(|node| node.estimate == 0) {
                waited += 1;
            } else {
                waited = 0;
            }
            patience = patience.saturating_sub(1);

            let selection = if waited > GRACE {
                Selection::Done
            } else if patience == 0 {
                Selection::Varied
            } else {
                Selection::Best
            };
            self.advance(task, selection)?;
        }

        for slot in task.slots() {
            self.area.lock(slot.home);
        }
        Some(())
    }

    fn begin_stage(&mut self) {
        self.seen.forget();
        let source = |gap, slide: Direction| self.area.step(gap, slide.opposite());
        self.sources = (self.size.cells())
            .map(|gap| Direction::ALL.map(|slide| Some(self.grid.index(source(gap, slide)?))))
            .collect();
    }

    /// Makes the next generation. Fails if it is empty or the time is up.
    fn advance(&mut self, task: &Task, selection: Selection) -> Option<()> {
        // A task takes about this many generations on a shuffled board.
        let per_task = usize::from(self.size.width()) + usize::from(self.size.height());
        let width = self.pace.next_generation(self.nodes.len(), self.tasks_left * per_task)?;

        self.list_candidates(task);
        if selection == Selection::Done {
            self.candidates.retain(|candidate| candidate.estimate == 0);
        }
        if selection == Selection::Varied {
            // Most candidates will turn out to be repeats, so the list cannot be cut to the width yet.
            self.candidates.sort_unstable_by_key(|candidate| (candidate.estimate, candidate.score));
        } else if self.candidates.len() > width {
            self.candidates.select_nth_unstable_by_key(width, |candidate| candidate.score);
            self.candidates.truncate(width);
        }

        self.take_candidates(selection, width)
    }

    /// Replaces the nodes by the first `width` candidates that are new. Fails if there is none.
    fn take_candidates(&mut self, selection: Selection, width: usize) -> Option<()> {
        let area = self.size.area();
        let mut nodes = mem::take(&mut self.spare_nodes);
        let mut tiles = mem::take(&mut self.spare_tiles);
        nodes.clear();
        tiles.clear();

        for &Candidate { parent, slide, disorder, estimate, .. } in &self.candidates {
            let old = self.nodes[parent as usize];
            let old_tiles = &self.tiles[parent as usize * area..][..area];
            let mut node = old;
            if let Some(slide) = slide {
                let from = self.sources[usize::from(old.gap)][slide as usize]?;
                let tile = old_tiles[usize::from(from)];
                node = Node { disorder, estimate: estimate.into(), ..old.slid(from) };
                node.hash ^= key(tile, from) ^ key(tile, old.gap);
                let is_new = if selection == Selection::Varied {
                    self.seen.insert(key(node.focus[0], node.focus[1]) ^ u64::from(from), 0)
                } else {
                    self.seen.insert(node.hash, old.trail.length())
                };
                if !is_new {
                    continue;
                }
                node.trail = self.archive.extend(old.trail, slide);
            }

            tiles.extend_from_slice(old_tiles);
            tiles[nodes.len() * area..].swap(old.gap.into(), node.gap.into());
            nodes.push(node);
            if nodes.len() == width {
                break;
            }
        }

        self.spare_nodes = mem::replace(&mut self.nodes, nodes);
        self.spare_tiles = mem::replace(&mut self.tiles, tiles);
        if self.nodes.is_empty() { None } else { Some(()) }
    }

    fn list_candidates(&mut self, task: &Task) {
        self.candidates.clear();
        let all_tiles = self.tiles.chunks(self.size.area());
        for ((parent, node), tiles) in (0..).zip(&self.nodes).zip(all_tiles) {
            let mut offer = |slide: Option<Direction>, disorder: i32, estimate: u32| {
                let mut length = node.trail.length();
                if slide.is_some() {
                    length += 1;
                }
                if length < self.limit {
                    let score = length as i32 * MOVE + estimate as i32 * TASK_WEIGHT + disorder;
                    let estimate = estimate as u16;
                    self.candidates.push(Candidate { score, disorder, estimate, parent, slide });
                }
            };

            if node.estimate == 0 {
                offer(None, node.disorder, 0);
                continue;
            }

            let undo = node.trail.last().map(Direction::opposite);
            for (slide, from) in Direction::ALL.into_iter().zip(self.sources[usize::from(node.gap)])
            {
                let Some(from) = from else { continue };
                if Some(slide) == undo {
                    continue;
                }
                let change = self.grid.change(tiles, from, node.gap, slide);
                let estimate = estimate(&self.grid, self.size, task, &node.slid(from));
                offer(Some(slide), node.disorder + change, estimate);
            }
        }
    }
}

impl Node {
    /// This node after the tile on `from` has moved. Only the gap and the focus are updated.
    fn slid(self, from: Index) -> Self {
        let focus = self.focus.map(|cell| if cell == from { self.gap } else { cell });
        Self { gap: from, focus, ..self }
    }
}

fn estimate(grid: &Grid, size: Size, task: &Task, node: &Node) -> u32 {
    stage::estimate(task, size, grid.cell(node.gap), node.focus.map(|cell| grid.cell(cell)))
}

/// A tile's share in a position's hash.
fn key(tile: Index, cell: Index) -> u64 {
    mix(u64::from(tile) << 16 | u64::from(cell))
}
