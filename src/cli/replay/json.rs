//! The fields of `quinze replay --json`.

use engine::average::Figures;
use engine::link::{Puzzle, Replay};
use engine::notation::format_moves;
use engine::{Explain, Millis, Tile};
use serde::Serialize;
use solver::analysis::{self, Grade, PlayedStep, Review, Split, Stage};

#[derive(Serialize)]
pub struct Report {
    #[serde(rename = "type")]
    game_type: &'static str,
    /// The first puzzle, with the figures of all together.
    #[serde(flatten)]
    whole: PuzzleReport,
    solved: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    average: Option<AverageReport>,
    splits: Vec<SplitReport>,
    puzzles: Vec<PuzzleReport>,
}

#[derive(Serialize)]
struct AverageReport {
    time_ms: Millis,
    moves: Option<f64>,
    tps: Option<f64>,
}

#[derive(Serialize)]
struct PuzzleReport {
    size: String,
    position: String,
    solution: String,
    moves: Option<u32>,
    time_ms: Millis,
    tps: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    memo_ms: Option<Millis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    splits: Option<Vec<SplitReport>>,
}

#[derive(Serialize)]
struct SplitReport {
    kind: &'static str,
    /// In English, whatever the locale.
    name: String,
    time_ms: Millis,
    moves: usize,
    tps: Option<f64>,
    #[serde(flatten)]
    review: Option<SplitReview>,
}

#[derive(Default, Serialize)]
struct SplitReview {
    tiles: Vec<u16>,
    pause_ms: Millis,
    optimum: Option<usize>,
    lost: Option<Vec<u8>>,
    execution: Option<usize>,
    plan: Option<usize>,
    steps: Vec<StepReport>,
}

#[derive(Serialize)]
struct StepReport {
    tiles: Vec<u16>,
    moves: usize,
    par: usize,
    pause_ms: Millis,
    shortest: String,
}

impl Report {
    /// With `--review`, there is one of `reviews` for each puzzle.
    pub fn new(replay: &Replay, reviews: Option<&[Review]>) -> Self {
        let total = replay.total();
        let whole = PuzzleReport {
            moves: total.moves,
            time_ms: total.time,
            tps: rounded(total.tps()),
            memo_ms: if replay.is_blindfold() { Some(total.memo) } else { None },
            ..PuzzleReport::new(replay.first())
        };

        let mut puzzles: Vec<_> = replay.puzzles().iter().map(PuzzleReport::new).collect();
        for (puzzle, review) in puzzles.iter_mut().zip(reviews.unwrap_or_default()) {
            puzzle.splits = Some(review.splits.iter().map(SplitReport::reviewed).collect());
        }

        Self {
            game_type: replay.game_type().id(),
            whole,
            solved: replay.unsolved_end().is_none(),
            average: replay.average().map(AverageReport::new),
            splits: splits(replay, reviews),
            puzzles,
        }
    }
}

/// The lines of a single puzzle, or else a split for each puzzle.
fn splits(replay: &Replay, reviews: Option<&[Review]>) -> Vec<SplitReport> {
    match (replay.puzzles(), reviews) {
        (_, Some([review])) => review.splits.iter().map(SplitReport::reviewed).collect(),
        ([puzzle], _) => {
            let splits = analysis::splits(replay.game_type(), &puzzle.without_memo());
            splits.iter().map(SplitReport::new).collect()
        }
        (puzzles, _) => {
            let mut splits = Vec::new();
            for (index, puzzle) in puzzles.iter().enumerate() {
                let review = reviews.map(|reviews| &reviews[index]);
                splits.push(SplitReport::of_puzzle(index, puzzle, review));
            }
            splits
        }
    }
}

impl AverageReport {
    fn new(average: Figures) -> Self {
        Self { time_ms: average.time, moves: rounded(average.moves), tps: rounded(average.tps) }
    }
}

impl PuzzleReport {
    fn new(puzzle: &Puzzle) -> Self {
        let start = puzzle.recording.start();
        Self {
            size: start.size().to_string(),
            position: start.to_string(),
            solution: puzzle.recording.solution(),
            moves: puzzle.sample().moves,
            time_ms: puzzle.time,
            tps: rounded(puzzle.sample().tps()),
            memo_ms: puzzle.memo,
            splits: None,
        }
    }
}

impl SplitReport {
    fn new(split: &Split) -> Self {
        Self {
            kind: split.stage.id(),
            name: split.stage.message().to_string(),
            time_ms: split.time,
            moves: split.moves.len(),
            tps: rounded(split.tps()),
            review: None,
        }
    }

    fn reviewed(split: &Split) -> Self {
        let grade = split.grade.as_ref();
        let steps = grade.iter().flat_map(|grade| &grade.steps);
        let review = SplitReview {
            tiles: numbers(&split.tiles),
            pause_ms: split.pause,
            optimum: grade.map(Grade::optimum),
            lost: grade.and_then(|grade| grade.lost.clone()),
            execution: grade.map(Grade::execution),
            plan: grade.map(Grade::plan),
            steps: steps.map(StepReport::new).collect(),
        };
        Self { review: Some(review), ..Self::new(split) }
    }

    /// A whole puzzle has no grade of its own. Those of its lines are in its [`PuzzleReport`].
    fn of_puzzle(index: usize, puzzle: &Puzzle, review: Option<&Review>) -> Self {
        let stage = Stage::Puzzle(index);
        let review = review.map(|review| SplitReview {
            tiles: review.splits.iter().flat_map(|split| numbers(&split.tiles)).collect(),
            pause_ms: review.splits.iter().map(|split| split.pause).sum(),
            ..SplitReview::default()
        });
        Self {
            kind: stage.id(),
            name: stage.message().to_string(),
            time_ms: puzzle.time,
            moves: puzzle.recording.moves().len(),
            tps: rounded(puzzle.sample().tps()),
            review,
        }
    }
}

impl StepReport {
    fn new(step: &PlayedStep) -> Self {
        Self {
            tiles: numbers(&step.tiles),
            moves: step.moves.len(),
            par: step.par(),
            pause_ms: step.pause,
            shortest: format_moves(&step.shortest),
        }
    }
}

fn numbers(tiles: &[Tile]) -> Vec<u16> {
    tiles.iter().map(|tile| tile.number()).collect()
}

fn rounded(figure: Option<f64>) -> Option<f64> {
    Some((figure? * 1000.0).round() / 1000.0)
}
