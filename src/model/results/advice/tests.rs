use engine::notation::parse_moves;
use engine::{Millis, Size, Solve, Tile};

use super::*;
use crate::model::learn::Request;
use crate::model::support::testing::{run, until};

/// The first row needs two moves, and the rest four more.
const START: &str = "1 0 2/5 7 3/4 8 6";
const AT_PAR: &str = "LU2RDRUL2";

fn category() -> Category {
    Category { size: Size::clamped(3, 3), ..Category::default() }
}

/// A move every 100 ms, but for a `pause` before the second.
fn solve(moves: &str, pause: Millis) -> Solve {
    let moves = parse_moves(moves).unwrap();
    let mut times: Vec<Millis> = (0..moves.len() as Millis).map(|index| index * 100).collect();
    times[1..].iter_mut().for_each(|time| *time += pause);
    let puzzle = Recording::new(START.parse().unwrap(), &moves, &times).unwrap();
    Solve {
        category: category(),
        time: puzzle.end_time(),
        moves: Some(moves.len() as u32),
        puzzles: vec![puzzle],
        ..Solve::default()
    }
}

async fn recommendation_after(solve: Solve) -> Recommendation {
    let (sources, _folder) = Sources::temporary();
    sources.filter.set_category(category());
    sources.history.add_solves(vec![solve.clone(); FEWEST_SOLVES - 1]).await;
    let adviser = Adviser::new(&sources, Arc::new(Solver::new(None)));
    adviser.updater().until_ready().await;
    assert_eq!(adviser.advice().solves, 0);

    sources.history.add_solves(vec![solve]).await;
    until(|| adviser.advice().solves == FEWEST_SOLVES).await;
    let recommendation = adviser.advice().recommendation.unwrap();

    sources.filter.set_category(Category::default());
    until(|| adviser.advice().solves == 0).await;
    recommendation
}

#[test]
fn the_step_with_the_most_extra_moves_is_offered_as_a_drill() {
    run(async {
        let advice = recommendation_after(solve(&format!("LRLR{AT_PAR}"), 0)).await;
        assert_eq!(advice.title, "Tiles 2 and 3");
        assert!(advice.reason.ends_with("take 6 moves, where 2 would do."), "{}", advice.reason);
        let Request::Drill(step) = advice.request else { panic!("{advice:?} is no drill") };
        assert_eq!(step.tiles, [2, 3].map(|number| Tile::new(number).unwrap()));
    });
}

#[test]
fn pauses_are_named_when_they_cost_more_than_extra_moves() {
    run(async {
        let advice = recommendation_after(solve(&format!("LRLR{AT_PAR}"), 2900)).await;
        assert_eq!(advice.title, "Tiles 2 and 3");
        assert!(advice.reason.contains("usually for 3.0 s"), "{}", advice.reason);
    });
}

#[test]
fn steps_at_par_lead_to_a_technique() {
    run(async {
        let advice = recommendation_after(solve(AT_PAR, 0)).await;
        assert!(matches!(advice.request, Request::Topic(_)), "{advice:?}");
    });
}
