//! Positions for a drill from the player's own solves: those where its step cost them moves.

use std::cmp::Reverse;
use std::time::Duration;

use engine::{Board, Category, Recording, Solve};
use store::{DrillOrigin, DrillTry, Scope, Store};

use super::exercise::proved_length;
use super::grade::ALLOWANCE;
use super::memory::has_passed;
use super::par::ParFinder;
use super::program::Services;
use super::step::Step;

const SOLVES_SEARCHED: usize = 20;
const SEARCH_LIMIT: Duration = Duration::from_secs(2);
/// If more tiles than this came home along with the step's, the player was working on those too.
const MOST_BYSTANDERS: usize = 2;

#[derive(Clone, Debug)]
pub struct OwnPosition {
    pub start: Board,
    pub origin: DrillOrigin,
}

/// The positions that were tried and not passed, and then the new ones, the costliest first.
pub async fn find(step: &Step, tries: &[DrillTry], services: &Services) -> Vec<OwnPosition> {
    let size = step.goal.size();
    let category = Category { game_type: step.game_type, size, ..Category::default() };
    let solves = services.history.read(move |store| latest_solves(store, category)).await;

    let finder = ParFinder::new(step, &services.solver);
    let mut costly = Vec::new();
    for solve in solves.unwrap_or_default() {
        let Some(own) = position_in(&solve, step) else { continue };
        let start = own.start.to_string();
        if tries.iter().any(|it| it.start == start) {
            continue;
        }

        let way = finder.shortest_way(own.start.clone(), SEARCH_LIMIT).await;
        let Some(par) = way.as_ref().and_then(proved_length) else { continue };
        if own.origin.moves > par + ALLOWANCE {
            costly.push((own.origin.moves - par, own));
        }
    }
    costly.sort_by_key(|(loss, _)| Reverse(*loss));

    let mut positions = not_yet_passed(step, tries);
    positions.extend(costly.into_iter().map(|(_, own)| own));
    positions
}

fn not_yet_passed(step: &Step, tries: &[DrillTry]) -> Vec<OwnPosition> {
    let mut positions: Vec<OwnPosition> = Vec::new();
    for tried in tries {
        let Some(origin) = tried.origin else { continue };
        let Ok(start) = tried.start.parse::<Board>() else { continue };
        let is_playable = step.goal.is_reachable_from(&start) && !step.is_done(&start);
        let is_passed = tries.iter().any(|it| it.start == tried.start && has_passed(it));
        if is_playable && !is_passed && positions.iter().all(|own| own.start != start) {
            positions.push(OwnPosition { start, origin });
        }
    }
    positions
}

fn latest_solves(store: &Store, category: Category) -> store::Result<Vec<Solve>> {
    let mut solves = Vec::new();
    for &id in store.series(category, Scope::AllTime)?.ids.iter().rev().take(SOLVES_SEARCHED) {
        solves.extend(store.solve(id)?);
    }
    Ok(solves)
}

/// Where the step began in `solve`, if the player took it there.
fn position_in(solve: &Solve, step: &Step) -> Option<OwnPosition> {
    let recording = solve.puzzles.first()?;
    if !step.goal.is_reachable_from(recording.start()) {
        return None;
    }

    let begin = moves_until(recording, |board| step.has_earlier_tiles_home(board))?;
    let end = moves_until(recording, |board| step.is_done(board))?;
    let after = recording.position_after(end);
    let at_home = after.tiles().filter(|&(_, tile)| step.is_home(tile, &after)).count();
    if end == begin || at_home > step.all_tiles().len() + MOST_BYSTANDERS {
        return None;
    }

    let origin = DrillOrigin { day: solve.day, time: solve.time, moves: (end - begin) as u32 };
    Some(OwnPosition { start: recording.position_after(begin), origin })
}

/// The number of moves after which `condition` first holds.
fn moves_until(recording: &Recording, condition: impl Fn(&Board) -> bool) -> Option<usize> {
    let mut board = recording.start().clone();
    let mut count = 0;
    while !condition(&board) {
        board.slide(recording.moves().get(count)?.direction);
        count += 1;
    }
    Some(count)
}
