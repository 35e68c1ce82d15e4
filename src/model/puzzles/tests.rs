use std::fs;
use std::sync::Arc;

use engine::Direction;
use engine::input::{Event, Options};
use solver::puzzles::Puzzle;
use solver::{Budget, Solver, optimal};
use store::{Award, Store};

use super::{PuzzlePlayer, Stars};
use crate::model::history::History;
use crate::model::picture::{Artwork, Library};
use crate::model::preferences::{Preferences, key};
use crate::model::support::messages::Messages;
use crate::model::support::testing::{run, until};

fn player(stars: &Stars, preferences: &Preferences) -> PuzzlePlayer {
    let library = Library::new("no own pictures".into());
    PuzzlePlayer::new(stars, preferences, &library, &Arc::new(Solver::new(None)))
}

fn play(player: &PuzzlePlayer, moves: &[Direction]) {
    for &direction in moves {
        player.game().input(Event::Key { direction, whole_line: false }, 0, Options::default());
    }
}

fn shortest_way(puzzle: Puzzle) -> Vec<Direction> {
    let budget = Budget::default();
    optimal::shortest_within(&puzzle.position(), puzzle.goal().board(), 80, &budget).unwrap()
}

#[test]
fn a_detour_costs_a_star_unless_it_is_undone_and_the_best_result_stays() {
    run(async {
        let (history, _folder) = History::temporary();
        let stars = Stars::new(&history, &Messages::default());
        let player = player(&stars, &Preferences::in_memory());
        let first = Puzzle::default();
        let way = shortest_way(first);
        let with_detour = [way[0], way[0].opposite(), way[0], way[1]];

        player.open(first).await;
        assert_eq!(player.heading(), "Solve it in 2 moves");
        play(&player, &with_detour);
        assert_eq!(player.stars_won(), 2);
        assert_eq!(player.detail(), "4 moves. Can you do it in 2?");

        player.start_over();
        play(&player, &way[..1]);
        player.undo();
        play(&player, &way);
        assert_eq!(player.stars_won(), 3);

        player.start_over();
        play(&player, &with_detour);
        history.finish();
        assert_eq!(stars.of(first), 3);
        assert_eq!(history.read(Store::awards).await.unwrap(), [Award { puzzle: 1, stars: 3 }]);
        assert_eq!(history.read(Store::solve_count).await.unwrap(), 0);
    });
}

#[test]
fn hints_lead_the_shortest_way_for_one_star_and_a_new_try_can_win_all() {
    run(async {
        let (history, _folder) = History::temporary();
        let stars = Stars::new(&history, &Messages::default());
        let player = player(&stars, &Preferences::in_memory());
        let puzzle = Puzzle::numbered(20).unwrap();
        player.open(puzzle).await;

        let arrow = || player.game().board().marks().arrow;
        while !player.solved() {
            player.hint();
            until(|| arrow().is_some()).await;
            assert!(player.detail().starts_with("Push "));
            play(&player, &[arrow().unwrap().direction]);
        }
        assert_eq!(player.game().moves(), puzzle.par());
        assert_eq!(player.stars_won(), 1);

        player.start_over();
        play(&player, &shortest_way(puzzle));
        assert_eq!(player.stars_won(), 3);
    });
}

#[test]
fn next_goes_on_until_the_last_and_an_unsolved_puzzle_waits() {
    run(async {
        let (history, _folder) = History::temporary();
        let stars = Stars::new(&history, &Messages::default());
        let player = player(&stars, &Preferences::in_memory());
        player.open(Puzzle::default()).await;
        assert!(player.go_on());
        until(|| player.title() == "Puzzle 2").await;

        let second = player.puzzle().unwrap();
        play(&player, &shortest_way(second)[..1]);
        player.open(second).await;
        assert_eq!(player.detail(), "1 move so far");

        player.open(Puzzle::all().last().unwrap()).await;
        assert!(!player.go_on());
    });
}

#[test]
fn the_suggestion_is_the_first_unsolved_puzzle_and_then_the_first_imperfect_one() {
    run(async {
        let (history, _folder) = History::temporary();
        let stars = Stars::new(&history, &Messages::default());
        let suggested = || stars.suggested().map(Puzzle::number);
        stars.award(Puzzle::default(), 1);
        assert_eq!(suggested(), Some(2));

        let others = Puzzle::all().skip(1).map(|it| Award { puzzle: it.number(), stars: 3 });
        let others: Vec<Award> = others.collect();
        history.write(move |store| store.add_awards(&others)).await.unwrap();
        until(|| suggested() == Some(1)).await;
        assert_eq!(stars.count(Puzzle::all()), (214, 216));

        stars.award(Puzzle::default(), 3);
        assert_eq!(suggested(), None);
    });
}

#[test]
fn stars_that_could_not_be_saved_are_reported_and_follow_with_the_next() {
    run(async {
        let (history, folder) = History::temporary();
        let blocked = folder.path().join("history.db");
        fs::create_dir(&blocked).unwrap();
        let messages = Messages::default();
        let stars = Stars::new(&history, &messages);

        stars.award(Puzzle::default(), 2);
        until(|| !messages.take().is_empty()).await;
        assert_eq!(stars.of(Puzzle::default()), 2);

        fs::remove_dir(&blocked).unwrap();
        stars.award(Puzzle::numbered(2).unwrap(), 3);
        history.finish();
        assert_eq!(history.read(Store::awards).await.unwrap().len(), 2);
    });
}

#[test]
fn switching_to_pictures_keeps_the_moves() {
    run(async {
        let (history, _folder) = History::temporary();
        crate::process::bundle::register_resources().unwrap();
        let preferences = Preferences::in_memory();
        let player = player(&Stars::new(&history, &Messages::default()), &preferences);
        player.open(Puzzle::default()).await;
        play(&player, &shortest_way(Puzzle::default())[..1]);

        preferences.set(key::PUZZLE_PICTURES, true);
        until(|| matches!(player.game().board().artwork(), Artwork::Picture(_))).await;
        assert_eq!(player.game().moves(), 1);
    });
}
