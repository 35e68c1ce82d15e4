//! Deals positions with a given optimum, on any board.

use std::collections::HashSet;

use engine::{Board, Explain, Goal, Message, Size, SplitMix64, msg};

use super::walk::{neighbors, walk_away};

/// Up to this many cells, all positions can be listed, so even the very hardest are dealt.
const MOST_CELLS_TO_LIST: usize = 9;

/// Past these, the proof can take many seconds. It is slower where tiles have less room to pass.
const LIMIT: u32 = 50;
const LIMIT_BELOW_16_CELLS: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub enum TooFar {
    NoSuchPosition { size: Size, most: u32 },
    TooSlow { size: Size, most: u32 },
}

impl Explain for TooFar {
    fn message(&self) -> Message {
        match self {
            Self::NoSuchPosition { size, most } => msg!(
                "No {size} position is that far from the goal; the limit is {most}",
                size = size,
                most = most
            ),
            Self::TooSlow { size, most } => msg!(
                "That would take too long to deal on a {size} board; the limit is {most}",
                size = size,
                most = most
            ),
        }
    }
}

pub struct Dealer {
    goal: Goal,
    optimum: u32,
    /// On a small board, these are all the positions with that optimum.
    listed: Option<Vec<Board>>,
}

impl Dealer {
    pub fn new(goal: Goal, optimum: u32) -> Result<Self, TooFar> {
        let size = goal.size();
        if size.area() <= MOST_CELLS_TO_LIST {
            let listed = Some(all_at_distance(&goal, optimum)?);
            return Ok(Self { goal, optimum, listed });
        }

        let most = if size.area() < 16 { LIMIT_BELOW_16_CELLS } else { LIMIT };
        if optimum > most {
            return Err(TooFar::TooSlow { size, most });
        }
        Ok(Self { goal, optimum, listed: None })
    }

    /// The same seed gives the same position.
    pub fn deal(&self, seed: u64) -> Board {
        match &self.listed {
            Some(listed) => listed[SplitMix64(seed).below(listed.len())].clone(),
            None => walk_away(&self.goal, self.optimum, seed),
        }
    }
}

/// A breadth-first search from the goal.
fn all_at_distance(goal: &Goal, optimum: u32) -> Result<Vec<Board>, TooFar> {
    let mut seen = HashSet::from([goal.board().clone()]);
    let mut layer = vec![goal.board().clone()];

    for distance in 0..optimum {
        layer = layer.iter().flat_map(neighbors).filter(|next| seen.insert(next.clone())).collect();
        if layer.is_empty() {
            return Err(TooFar::NoSuchPosition { size: goal.size(), most: distance });
        }
    }
    Ok(layer)
}
