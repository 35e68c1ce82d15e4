//! Levels: a ladder of target times for the best average of 12.
//!
//! The ladder is set for a 4×4. Any other board, or a run of several, is so many 4×4s of work, and
//! its times and moves are scaled by that.

use crate::average::Figures;
use crate::{Category, Millis, Size};

/// A level goes by the best average of this many attempts.
pub const LEVEL_SPAN: usize = 12;

/// On a 4×4, level 2 is under the first of these times, level 3 under the second, and so on.
const TARGET_SECONDS: [f64; 11] = [180.0, 90.0, 50.0, 30.0, 20.0, 14.0, 10.0, 7.0, 5.0, 3.5, 2.5];

/// A board's work grows with this power of the distance that its tiles have to travel.
const WORK_EXPONENT: f64 = 1.2;

/// Players who solve a 4×4 in `t` seconds take about `52 × t^0.29` moves. This is a fit to the
/// medians of slidysim's leaderboard.
const MOVES_AT_ONE_SECOND: f64 = 52.0;
const MOVES_EXPONENT: f64 = 0.29;

/// The fit is no closer than this share, so a smaller difference from it means nothing.
const MOVES_TOLERANCE: f64 = 0.12;

/// Where a player stands on a [`Ladder`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Level {
    /// It counts from 1.
    pub number: usize,
    /// An average under this time is the next level. The top level has none.
    pub target: Option<Millis>,
    /// How much of the way to the next level is done, from 0 to 1.
    pub progress: f64,
}

/// What keeps a player back, compared with others who are as fast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weakness {
    Moves,
    Speed,
    Neither,
}

/// The levels of one category.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ladder {
    /// A 4×4 is 1.
    work: f64,
}

impl Ladder {
    /// A mode without a clock has no levels.
    pub fn of(category: Category) -> Option<Self> {
        if !category.mode.is_timed() {
            return None;
        }
        let work = category.mode.sizes(category.size).into_iter().map(work).sum();
        Some(Self { work })
    }

    /// The level of a player whose best average of 12 is `time`.
    pub fn level(self, time: Millis) -> Level {
        let targets = TARGET_SECONDS.map(|seconds| two_digits(seconds * 1000.0 * self.work));
        let reached = targets.iter().take_while(|&&target| time < target).count();
        let number = reached + 1;
        let Some(&target) = targets.get(reached) else {
            return Level { number, target: None, progress: 1.0 };
        };

        // Level 1 has no upper limit, so its way is taken to begin at twice its target.
        let start = if reached == 0 { 2 * target } else { targets[reached - 1] };
        let progress = start.saturating_sub(time) as f64 / (start - target) as f64;
        Level { number, target: Some(target), progress }
    }

    /// About how many moves players take whose average is `time`.
    pub fn typical_moves(self, time: Millis) -> u64 {
        let seconds_on_4x4 = time as f64 / 1000.0 / self.work;
        two_digits(self.work * MOVES_AT_ONE_SECOND * seconds_on_4x4.powf(MOVES_EXPONENT))
    }

    /// A player who takes more moves than others in the same time has the faster hands, and the
    /// other way round. It is unknown if the moves are.
    pub fn weakness(self, average: Figures) -> Option<Weakness> {
        let ratio = average.moves? / self.typical_moves(average.time) as f64;
        if ratio > 1.0 + MOVES_TOLERANCE {
            Some(Weakness::Moves)
        } else if ratio < 1.0 - MOVES_TOLERANCE {
            Some(Weakness::Speed)
        } else {
            Some(Weakness::Neither)
        }
    }
}

fn work(size: Size) -> f64 {
    (shuffle_distance(size) / shuffle_distance(Size::clamped(4, 4))).powf(WORK_EXPONENT)
}

/// How many rows and columns the tiles of a shuffle are from home, in total and on average.
fn shuffle_distance(size: Size) -> f64 {
    let along = |side: f64| (side * side - 1.0) / (3.0 * side);
    let tiles = (size.area() - 1) as f64;
    tiles * (along(size.width().into()) + along(size.height().into()))
}

/// Rounds to two significant digits, so that a target is easy to remember.
fn two_digits(value: f64) -> u64 {
    let mut unit = 1.0;
    while value / unit >= 100.0 {
        unit *= 10.0;
    }
    ((value / unit).round() * unit) as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Registry;

    fn ladder(mode: &str, side: u8) -> Option<Ladder> {
        let mode = Registry::default().mode(mode).unwrap();
        Ladder::of(Category { mode, size: Size::clamped(side, side), ..Category::default() })
    }

    #[test]
    fn a_level_needs_a_time_under_its_target() {
        let ladder = ladder("easy", 4).unwrap();
        let times = [9_000_000, 180_000, 179_999, 20_000, 19_999, 2500, 2499, 0];
        assert_eq!(times.map(|time| ladder.level(time).number), [1, 1, 2, 5, 6, 11, 12, 12]);
        assert_eq!(ladder.level(25_000), Level { number: 5, target: Some(20_000), progress: 0.5 });
        assert_eq!(ladder.level(9_000_000).progress, 0.0);
        assert_eq!(ladder.level(2499).target, None);
    }

    #[test]
    fn other_boards_scale_about_as_ranked_players_times_do() {
        for (side, share) in [(3, 0.27), (5, 2.6), (7, 9.0), (10, 25.0)] {
            let ratio = ladder("easy", side).unwrap().work / share;
            assert!((0.8..1.25).contains(&ratio), "{side}: {ratio}");
        }
        assert_eq!(ladder("marathon-10", 4).unwrap().level(250_000).target, Some(200_000));
        assert_eq!(ladder("fewest-moves", 4), None);
    }

    #[test]
    fn every_board_has_twelve_levels() {
        for side in Size::MIN_SIDE..=Size::MAX_SIDE {
            let ladder = ladder("easy", side).unwrap();
            let mut level = ladder.level(Millis::MAX);
            while let Some(target) = level.target {
                let next = ladder.level(target - 1);
                assert_eq!(next.number, level.number + 1);
                level = next;
            }
            assert_eq!(level.number, 12);
        }
    }

    #[test]
    fn the_moves_beside_those_of_others_tell_the_weakness() {
        let weakness = |side, time, moves| {
            ladder("easy", side).unwrap().weakness(Figures { time, moves, tps: None })
        };
        assert_eq!(weakness(4, 19_000, Some(160.0)), Some(Weakness::Moves));
        assert_eq!(weakness(4, 19_000, Some(90.0)), Some(Weakness::Speed));
        assert_eq!(weakness(4, 19_000, None), None);

        // These are medians of the leaderboard.
        for (side, time, moves) in [(3, 2900, 31.0), (4, 29_000, 139.0), (5, 17_000, 215.0)] {
            assert_eq!(weakness(side, time, Some(moves)), Some(Weakness::Neither));
        }
    }
}
