//! What many reviews of one kind of board have in common.

use engine::{Explain, Goal, Millis, Tile};

use super::{Grade, PlayedStep, Review, Split, Stage};

/// A single tile that takes this many moves was fetched on its own, not along with another.
const MOVES_OF_A_SEPARATE_TILE: usize = 5;
/// A mean loss of fewer moves than this is not worth a lesson.
const LEAST_LOSS: f64 = 2.0;

/// A way to save moves that a drill of single steps does not teach, in the order to learn them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    Pairs,
    ColumnAfterRow,
    WholeLine,
    Ending,
    RowOrColumn,
}

/// The means of the splits that have one name, wherever in their solves they came.
#[derive(Clone, Debug, PartialEq)]
pub struct UsualSplit {
    pub stage: Stage,
    /// The number of solves that had it.
    pub count: usize,
    pub moves: f64,
    pub time: Millis,
    pub pause: Millis,
    /// `None` unless it was proved in each of those solves.
    pub optimum: Option<f64>,
}

impl UsualSplit {
    fn total_extra(&self) -> f64 {
        (self.moves - self.optimum.unwrap_or(self.moves)) * self.count as f64
    }
}

/// The means of the steps that brought the same tiles home, whichever tiles came before.
#[derive(Clone, Debug, PartialEq)]
pub struct UsualStep {
    pub tiles: Vec<Tile>,
    /// The tiles that were most often home before it, and the goal in those solves.
    pub earlier: Vec<Tile>,
    pub goal: Goal,
    /// The number of solves that had it.
    pub count: usize,
    pub moves: f64,
    pub par: f64,
    pub pause: Millis,
}

impl UsualStep {
    pub fn over_par(&self) -> f64 {
        self.moves - self.par
    }

    fn total_over_par(&self) -> f64 {
        self.over_par() * self.count as f64
    }

    fn total_pause(&self) -> Millis {
        self.pause * self.count as Millis
    }
}

pub struct Habits<'a> {
    /// The latest first.
    reviews: &'a [Review],
}

impl<'a> Habits<'a> {
    /// The latest of `reviews` comes first.
    pub fn of(reviews: &'a [Review]) -> Self {
        Self { reviews }
    }

    /// The splits that at least a quarter of the solves had, in their usual order.
    pub fn splits(&self) -> Vec<UsualSplit> {
        let mut groups = grouped(self.all_splits(), |split| split.stage.message());
        groups.retain(|group| 4 * group.len() >= self.reviews.len());
        groups.sort_by_key(|group| mean(group, |split| split.moves.end) as usize);
        groups.iter().map(|group| usual_split(group)).collect()
    }

    /// Whether any split has a grade. Without one, nothing is known of the steps.
    pub fn has_grades(&self) -> bool {
        self.all_splits().any(|split| split.grade.is_some())
    }

    /// The step that lost the most moves over all solves, unless even that lost few.
    pub fn weakest_step(&self) -> Option<UsualStep> {
        let steps = self.steps().into_iter();
        let weakest = steps.max_by(|a, b| a.total_over_par().total_cmp(&b.total_over_par()))?;
        if weakest.total_over_par() < LEAST_LOSS * self.reviews.len() as f64 {
            return None;
        }
        Some(weakest)
    }

    /// The step with the longest pauses over all solves, if they took more time than the extra
    /// moves of any split did.
    pub fn step_with_costly_pauses(&self) -> Option<UsualStep> {
        let paused = self.steps().into_iter().max_by_key(UsualStep::total_pause)?;
        let most_extra_moves =
            self.splits().iter().map(UsualSplit::total_extra).fold(0.0, f64::max);
        if paused.total_pause() as f64 <= most_extra_moves * self.pace() {
            return None;
        }
        Some(paused)
    }

    /// The moves that a solve loses in its steps, on average.
    pub fn execution(&self) -> f64 {
        self.per_solve(self.reviews.iter().map(Review::execution).sum())
    }

    /// The moves that a solve loses to its choice of steps, on average.
    pub fn plan(&self) -> f64 {
        self.per_solve(self.reviews.iter().map(Review::plan).sum())
    }

    /// The first technique that most of the solves do without.
    pub fn next_technique(&self) -> Technique {
        let mostly = |habit: fn(&Review) -> bool| {
            2 * self.reviews.iter().filter(|review| habit(review)).count() > self.reviews.len()
        };
        let first_lines = self.reviews.iter().filter_map(|it| it.splits.first()?.grade.as_ref());
        let endings = self.reviews.iter().filter_map(|it| it.splits.last()?.grade.as_ref());

        if mostly(fetches_tiles_singly) {
            Technique::Pairs
        } else if mostly(goes_row_by_row) {
            Technique::ColumnAfterRow
        } else if self.per_solve(first_lines.map(Grade::plan).sum()) >= LEAST_LOSS {
            Technique::WholeLine
        } else if self.per_solve(endings.map(|it| it.whole.over_par()).sum()) >= LEAST_LOSS {
            Technique::Ending
        } else {
            Technique::RowOrColumn
        }
    }

    /// The mean time of a move, without the pauses, in milliseconds.
    fn pace(&self) -> f64 {
        let time: Millis = self.all_splits().map(|split| split.time - split.pause).sum();
        let moves: usize = self.all_splits().map(|split| split.moves.len()).sum();
        time as f64 / moves.max(1) as f64
    }

    fn steps(&self) -> Vec<UsualStep> {
        let mut played = Vec::new();
        for review in self.reviews {
            for step in review.grades().flat_map(|grade| &grade.steps) {
                played.push(Occurrence { step, goal: &review.goal });
            }
        }

        let groups = grouped(played, |it| it.step.tiles.clone());
        groups.iter().map(|group| usual_step(group)).collect()
    }

    fn all_splits(&self) -> impl Iterator<Item = &'a Split> {
        self.reviews.iter().flat_map(|review| &review.splits)
    }

    fn per_solve(&self, total: usize) -> f64 {
        total as f64 / self.reviews.len().max(1) as f64
    }
}

struct Occurrence<'a> {
    step: &'a PlayedStep,
    goal: &'a Goal,
}

fn usual_split(group: &[&Split]) -> UsualSplit {
    let grades: Option<Vec<&Grade>> = group.iter().map(|split| split.grade.as_ref()).collect();
    UsualSplit {
        stage: group[0].stage,
        count: group.len(),
        moves: mean(group, |split| split.moves.len()),
        time: mean(group, |split| split.time as usize) as Millis,
        pause: mean(group, |split| split.pause as usize) as Millis,
        optimum: grades.map(|grades| mean(&grades, |grade| grade.optimum())),
    }
}

fn usual_step(group: &[Occurrence<'_>]) -> UsualStep {
    let variants = grouped(group, |it| &it.step.earlier);
    let usual = variants.iter().max_by_key(|variant| variant.len()).map_or(&group[0], |it| it[0]);
    UsualStep {
        tiles: usual.step.tiles.clone(),
        earlier: usual.step.earlier.clone(),
        goal: usual.goal.clone(),
        count: group.len(),
        moves: mean(group, |it| it.step.moves.len()),
        par: mean(group, |it| it.step.par()),
        pause: mean(group, |it| it.step.pause as usize) as Millis,
    }
}

/// Whether the second tile of the first line came home in a step of its own.
fn fetches_tiles_singly(review: &Review) -> bool {
    let Some(Split { grade: Some(grade), .. }) = review.splits.first() else { return false };
    let Some(second) = grade.steps.get(1) else { return false };
    second.tiles.len() == 1 && second.moves.len() >= MOVES_OF_A_SEPARATE_TILE
}

/// Whether the first two lines were both rows, or both columns.
fn goes_row_by_row(review: &Review) -> bool {
    match &review.splits[..] {
        [Split { stage: Stage::Line(first), .. }, Split { stage: Stage::Line(second), .. }, ..] => {
            (first.height() == 1) == (second.height() == 1)
        }
        _ => false,
    }
}

/// The items in groups of an equal key. Groups and items keep the order in which they came.
fn grouped<Item, Key: PartialEq>(
    items: impl IntoIterator<Item = Item>,
    key: impl Fn(&Item) -> Key,
) -> Vec<Vec<Item>> {
    let mut groups: Vec<(Key, Vec<Item>)> = Vec::new();
    for item in items {
        let key = key(&item);
        match groups.iter_mut().find(|(other, _)| *other == key) {
            Some((_, group)) => group.push(item),
            None => groups.push((key, vec![item])),
        }
    }
    groups.into_iter().map(|(_, group)| group).collect()
}

fn mean<Item>(items: &[Item], figure: impl Fn(&Item) -> usize) -> f64 {
    items.iter().map(figure).sum::<usize>() as f64 / items.len() as f64
}
