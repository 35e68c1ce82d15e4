//! The tables that `quinze replay` prints for people.

use engine::average::{Figures, Sample, Score};
use engine::link::Replay;
use engine::{Millis, TimeFormat};
use solver::analysis::{self, Review, Split, Stage};

use crate::cli::{Failure, Output, history};
use crate::i18n::{self, NO_VALUE, figures, review as words, translate};

const FORMAT: TimeFormat = TimeFormat::Milliseconds;

/// With `--review`, there is one of `reviews` for each puzzle.
pub fn print(
    replay: &Replay,
    reviews: Option<&[Review]>,
    output: &mut Output,
) -> Result<(), Failure> {
    for (index, puzzle) in replay.puzzles().iter().enumerate() {
        let recording = &puzzle.recording;
        output.line(format_args!("{}\n{}\n", recording.start(), recording.solution()))?;
        if let Some(reviews) = reviews {
            print_review(&reviews[index], output)?;
        }
    }

    print_splits(replay, output)?;
    if replay.is_blindfold() {
        output.line(figures::memo(replay.total().memo, FORMAT))?;
    }
    if let Some(end) = replay.unsolved_end() {
        output.line(tr!("Not solved. The moves lead to {position}", position = end))?;
    }
    Ok(())
}

/// The lines of a single puzzle, or else a row for each puzzle.
fn print_splits(replay: &Replay, output: &mut Output) -> Result<(), Failure> {
    let mut rows = vec![[tr!("Splits"), tr!("Time"), tr!("Moves"), tr!("TPS")]];
    if let [puzzle] = replay.puzzles() {
        for split in analysis::splits(replay.game_type(), &puzzle.without_memo()) {
            rows.push(figures_row(translate(&split.stage), sample(&split).into()));
        }
    } else {
        for (index, puzzle) in replay.puzzles().iter().enumerate() {
            rows.push(figures_row(translate(&Stage::Puzzle(index)), puzzle.sample().into()));
        }
    }

    rows.push(figures_row(tr!("Total"), replay.total().into()));
    if let Some(average) = replay.average() {
        rows.push(figures_row(figures::average_name(replay.solves().len()), average));
    }
    history::table(&rows).try_for_each(|line| output.line(line))
}

fn sample(split: &Split) -> Sample {
    Sample { time: split.time, moves: Some(split.moves.len() as u32), ..Sample::default() }
}

fn figures_row(name: String, figures: Figures) -> [String; 4] {
    let [time, moves, tps] = figures::cells(Some(Score::Finished(figures)), FORMAT);
    [name, time, moves, tps]
}

fn print_review(review: &Review, output: &mut Output) -> Result<(), Failure> {
    let mut rows = vec![[tr!("Review"), tr!("Moves"), tr!("Needed"), tr!("Extra"), tr!("Pauses")]];
    for split in &review.splits {
        let name = translate(&split.stage);
        let Some(grade) = &split.grade else {
            rows.push(review_row(name, split.moves.len(), None, split.pause));
            continue;
        };

        rows.push(review_row(name, split.moves.len(), Some(grade.optimum()), split.pause));
        if grade.steps.len() > 1 {
            for step in &grade.steps {
                let name = format!("  {}", words::tiles(&step.tiles));
                rows.push(review_row(name, step.moves.len(), Some(step.par()), step.pause));
            }
        }
    }

    history::table(&rows).try_for_each(|line| output.line(line))?;
    if let Some(verdict) = words::verdict(review) {
        output.line(verdict)?;
    }
    output.line("")
}

fn review_row(name: String, moves: usize, par: Option<usize>, pause: Millis) -> [String; 5] {
    let known = |figure: Option<usize>| match figure {
        Some(figure) => figure.to_string(),
        None => NO_VALUE.to_owned(),
    };
    let extra = par.map(|par| moves - par);
    [name, moves.to_string(), known(par), known(extra), i18n::time(pause, FORMAT)]
}
