//! What `quick` and `Solver::solve` promise.

use std::time::Duration;

use engine::{Board, Classic, Goal, Registry, Size, Spiral, notation};
use quinze_solver::{Budget, Solution, SolveError, Solver, quick};
use rand::{SeedableRng, rngs::StdRng};

fn check(solution: &Solution, position: &Board, goal: &Goal) {
    let mut board = position.clone();
    assert_eq!(board.play(solution.moves.iter().copied()), Ok(()));
    assert_eq!(board, *goal.board());
    assert!(solution.lower_bound <= solution.moves.len());
    assert_eq!(solution.optimal, solution.lower_bound == solution.moves.len());
}

#[test]
fn quick_solves_every_type_and_size() {
    let rng = &mut StdRng::seed_from_u64(1);
    let sizes = (2..=20).flat_map(|width| (2..=20).map(move |height| Size::clamped(width, height)));
    for size in sizes {
        for &game_type in Registry::default().game_types() {
            let goal = Goal::with_random_missing(game_type, size, rng);
            let position = goal.shuffle(rng);
            check(&quick(&position, &goal).unwrap(), &position, &goal);
        }
    }
}

#[test]
fn the_optimum_lies_between_the_quick_bound_and_the_quick_solution() {
    let rng = &mut StdRng::seed_from_u64(2);
    let solver = Solver::new(None);
    for _ in 0..100 {
        let goal = Goal::with_random_missing(&Spiral, Size::clamped(3, 3), rng);
        let position = goal.shuffle(rng);
        let best = solver.solve(&position, &goal, &Budget::default(), &|_| ()).unwrap();
        check(&best, &position, &goal);
        assert!(best.optimal);
        let quick = quick(&position, &goal).unwrap();
        assert!((quick.lower_bound..=quick.moves.len()).contains(&best.moves.len()));
    }
}

#[test]
fn a_large_board_near_its_goal_is_solved_optimally() {
    let goal = Goal::new(&Classic, Size::clamped(8, 8));
    let mut position = goal.board().clone();
    position.play(notation::parse_moves("D2R2ULDR2D2LU").unwrap()).unwrap();
    let best = Solver::new(None).solve(&position, &goal, &Budget::default(), &|_| ()).unwrap();
    check(&best, &position, &goal);
    assert_eq!((best.optimal, best.moves.len()), (true, 13));
}

#[test]
fn without_time_the_quick_solution_stands_unproved() {
    let rng = &mut StdRng::seed_from_u64(3);
    for size in [Size::default(), Size::clamped(8, 2), Size::clamped(9, 9)] {
        let goal = Goal::new(&Classic, size);
        let position = goal.shuffle(rng);
        let budget = Budget::lasting(Duration::ZERO);
        let solution = Solver::new(None).solve(&position, &goal, &budget, &|_| ()).unwrap();
        assert!(!solution.optimal);
        assert_eq!(Ok(solution), quick(&position, &goal));
    }
}

#[test]
fn an_answer_without_building_leaves_the_tables_unbuilt() {
    let rng = &mut StdRng::seed_from_u64(4);
    let solver = Solver::new(None);
    for side in [4, 5] {
        let goal = Goal::new(&Spiral, Size::clamped(side, side));
        let position = goal.shuffle(rng);
        let budget = Budget::lasting(Duration::from_millis(100));
        check(&solver.solve_without_building(&position, &goal, &budget).unwrap(), &position, &goal);
        assert!(!solver.searcher().is_ready(goal.board()));
    }
}

#[test]
fn cancelling_while_tables_are_built_ends_the_search() {
    let goal = Goal::new(&Classic, Size::default());
    let position = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1".parse().unwrap();
    let budget = Budget::default();
    let result = Solver::new(None).solve(&position, &goal, &budget, &|_| budget.cancel.cancel());
    assert_eq!(result, Err(SolveError::Cancelled));
}

#[test]
fn a_position_that_cannot_reach_the_goal_is_refused() {
    let goal = Goal::new(&Classic, Size::clamped(3, 3));
    for position in ["2 1 3/4 5 6/7 8 0", "1 2/0 3", "1 2 3/4 5 6/7 0 9"] {
        let position = position.parse().unwrap();
        let result = Solver::new(None).solve(&position, &goal, &Budget::default(), &|_| ());
        assert_eq!(result, Err(SolveError::Unsolvable));
    }
}
