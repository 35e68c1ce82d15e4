//! Learns the weights from the search's own solutions.
//!
//! In each generation, one position leads to the solution that the search ends with. The weights
//! are moved so that it would have stood out more from a few others of its generation.

use std::array;

use engine::{Board, Goal};

use super::beam::{Beam, Score};
use super::frame::{Frame, Tiles};
use super::patterns::{Finder, Patterns};
use super::singles::{ONE, Singles};
use super::weights::{TERMS, Weights};
use super::{Heuristic, PHASES, Reached, left_in, run};
use crate::shorten::{hash::mix, pace::Pace};
use crate::{Budget, Region};

/// How many others the position on the solution is compared with.
const RIVALS: u64 = 8;
/// A position that scores this much more is e times less likely to lead to the solution.
const SPREAD: f32 = 2.0 * ONE;
/// The last moves teach nothing, because any score finds them.
const LAST_MOVES: usize = 10;

/// The slopes that one solve gives. Each says how much harder it would be to tell the solution's
/// positions from their rivals, if one weight rose.
pub struct Lesson {
    pub moves: usize,
    /// For a rise by one step of [`Weights::STEPS`].
    pub weights: [f32; 2 * TERMS],
    /// For a rise by one, in the order of [`Patterns::read_weights`].
    pub patterns: Vec<f32>,
}

impl Lesson {
    /// Solves a board of at most 14×14 with a beam of `width`. `None` if the search stops short.
    pub fn new(position: &Board, goal: &Goal, heuristic: Heuristic, width: usize) -> Option<Self> {
        let frame = Frame::new(Region::whole(goal.size()), goal);
        let finder = Finder::new(&frame);
        let start = frame.encode(position, goal);
        let mut generations = Vec::new();
        let pace = &mut Pace::new(&Budget::default(), 1.0, width);
        let beam = Beam::new(&frame, start, usize::MAX, width);
        let reached = run(beam, heuristic, pace, |beam, phase| {
            generations.push((phase, rivals(beam, width)));
        });
        let Reached { moves, steps_left } = reached?;
        if steps_left > 0 {
            return None;
        }

        let scores: [_; PHASES] = array::from_fn(|phase| heuristic.score(&finder, phase));
        let mut errors: [Vec<(Tiles, f32)>; PHASES] = Default::default();
        let (mut tiles, mut gap) = start;
        let taught = &moves[..moves.len().saturating_sub(LAST_MOVES)];
        for (&direction, (phase, rivals)) in taught.iter().zip(generations) {
            let from = frame.source(gap, direction);
            tiles.swap(gap.into(), from.into());
            gap = from;
            errors[phase].extend(compare([vec![tiles], rivals].concat(), &scores[phase]));
        }

        let mut patterns = Patterns::read_weights("");
        for (tiles, error) in errors.iter().flatten() {
            finder.all(tiles, |pattern| {
                if let Some(index) = Patterns::weight_index(pattern) {
                    patterns[index] += error;
                }
            });
        }
        let weights = weight_slopes(&frame, &heuristic.weights, &errors);
        Some(Self { moves: moves.len(), weights, patterns })
    }
}

/// A few positions of a generation, or none while the beam is far from full.
fn rivals(beam: &Beam, width: usize) -> Vec<Tiles> {
    let count = beam.nodes.len();
    if count == 0 || count < width / 2 {
        return Vec::new();
    }
    let pick = |rival| mix(beam.nodes[0].hash.wrapping_add(rival)) as usize % count;
    (0..RIVALS).map(|rival| *beam.tiles_of(pick(rival))).collect()
}

/// Pairs each position with its error: its true chance of leading to the solution, minus the chance
/// that its score gives it. The first position is the one that led there.
fn compare(positions: Vec<Tiles>, score: &Score) -> Vec<(Tiles, f32)> {
    let scores: Vec<i32> = positions.iter().map(|tiles| score.total(tiles)).collect();
    let lowest = scores.iter().copied().min().unwrap_or(0);
    let odds: Vec<f32> = scores.iter().map(|s| ((lowest - s) as f32 / SPREAD).exp()).collect();
    let sum: f32 = odds.iter().sum();

    let mut errors: Vec<f32> = odds.iter().map(|odds| -odds / sum).collect();
    errors[0] += 1.0;
    positions.into_iter().zip(errors).collect()
}

/// The score is not linear in these weights, so each is raised in turn.
fn weight_slopes(
    frame: &Frame,
    weights: &Weights,
    errors: &[Vec<(Tiles, f32)>; PHASES],
) -> [f32; 2 * TERMS] {
    let mut slopes = [0.0; 2 * TERMS];
    for (phase, errors) in errors.iter().enumerate().filter(|(_, errors)| !errors.is_empty()) {
        let loss = |weights: &Weights| -> f64 {
            let singles = Singles::new(frame, weights, left_in(phase));
            errors.iter().map(|(tiles, e)| f64::from(*e) * f64::from(singles.total(tiles))).sum()
        };

        let before = loss(weights);
        for term in 0..TERMS {
            let mut raised = *weights;
            raised.0[term] += Weights::STEPS[term] / 2.0;
            let slope = 2.0 * (loss(&raised) - before) as f32;
            slopes[term] += slope;
            slopes[TERMS + term] += slope * (2.0 * left_in(phase) - 1.0);
        }
    }
    slopes
}

#[cfg(test)]
mod tests {
    use engine::{Classic, Size};
    use rand::{SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn lessons_shorten_the_solutions_of_other_positions() {
        let rng = &mut StdRng::seed_from_u64(5);
        let goal = Goal::new(&Classic, Size::clamped(4, 4));
        let lesson = |position: &Board, patterns: &[f32]| {
            let weights = Weights::for_area(16);
            let patterns = &Patterns::new(patterns);
            Lesson::new(position, &goal, Heuristic { weights, patterns }, 50)
        };
        let others: Vec<Board> = (0..30).map(|_| goal.shuffle(rng)).collect();
        let moves = |patterns: &[f32]| -> usize {
            others.iter().map(|other| lesson(other, patterns).map_or(100, |l| l.moves)).sum()
        };
        let mut patterns = Patterns::read_weights("");
        let before = moves(&patterns);
        for _ in 0..200 {
            let Some(lesson) = lesson(&goal.shuffle(rng), &patterns) else { continue };
            for (weight, slope) in patterns.iter_mut().zip(lesson.patterns) {
                *weight -= slope.clamp(-1.0, 1.0);
            }
        }
        let after = moves(&patterns);
        assert!(after * 100 < before * 95, "{after} against {before}");
    }
}
