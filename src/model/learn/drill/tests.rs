use engine::Direction;
use engine::input::{Event, Options};
use rand::SeedableRng;

use super::*;
use crate::model::play::current_game::testing::{Player, stored};
use crate::model::support::testing::{run, until};

fn open(player: &Player) -> Drill {
    Drill::new(Services {
        preferences: player.preferences.clone(),
        history: player.history.clone(),
        solver: Arc::new(Solver::new(None)),
        rng: StdRng::seed_from_u64(15).into(),
    })
}

fn press(drill: &Drill, direction: Direction) {
    let game = drill.game();
    game.input(Event::Key { direction, whole_line: false }, game.now(), Options::default());
}

/// Plays the method's moves, whatever help is showing.
fn solve(drill: &Drill) {
    while !drill.done() {
        let board = drill.game().board();
        let hint = solver::hint(&board.board(), &board.goal()).unwrap();
        press(drill, hint.push.direction);
    }
}

fn position(drill: &Drill) -> Board {
    drill.game().game().board().clone()
}

#[test]
fn the_arrows_lead_through_the_whole_course() {
    run(async {
        let player = Player::new();
        let drill = open(&player);
        drill.start_course();
        for (skill, _) in COURSE {
            assert_eq!(drill.skill(), skill.id());
            while let Some(hint) = drill.game().board().hint() {
                let board = drill.game().board();
                let tile = board.board().tile(hint.cell).unwrap();
                assert!(drill.advice().starts_with(&format!("Push {tile} ")));
                press(&drill, hint.push.direction);
            }
            assert!(drill.done() && drill.suggests_again());
            assert_eq!(drill.go_on(), skill.id() != "4x4");
        }
        assert!(drill.game().game().is_at_goal());
    });
}

#[test]
fn help_fades_with_each_success_and_progress_is_kept() {
    run(async {
        let player = Player::new();
        let help = |drill: &Drill| {
            let board = drill.game().board();
            board.hint().map(|_| if board.aim_only() { "aim" } else { "arrows" })
        };
        let drill = open(&player);
        drill.start_course();
        drill.set_skill("last-pair");
        let first = position(&drill);
        assert_eq!(help(&drill), Some("arrows"));
        solve(&drill);
        drill.again();
        assert_eq!(help(&drill), Some("aim"));
        assert_ne!(position(&drill), first);
        solve(&drill);

        let drill = open(&player);
        drill.start_course();
        assert_eq!((drill.skill().as_str(), help(&drill)), ("last-pair", None));
        drill.hint();
        assert_eq!(help(&drill), Some("arrows"));
        solve(&drill);
        assert!(drill.suggests_again(), "a try with a hint is no unaided one");
        drill.again();
        solve(&drill);
        assert!(!drill.suggests_again());
        drill.start_course();
        assert_eq!(drill.skill(), "last-two-rows");
    });
}

#[test]
fn every_stage_is_graded_against_an_optimum_that_completes_it() {
    run(async {
        let player = Player::new();
        let drill = open(&player);
        for stage in STAGES {
            drill.start_stage(stage.id(), Size::clamped(3, 3));
            until(|| drill.optimum().is_some()).await;
            let (start, best) = (position(&drill), drill.optimum().unwrap().moves().to_vec());
            let first = best[0].direction;
            let detour = if best.len() > 1 { vec![first, first.opposite()] } else { Vec::new() };
            for direction in detour.iter().copied().chain(best.iter().map(|step| step.direction)) {
                press(&drill, direction);
            }
            let (moves, optimum) = (best.len() + detour.len(), best.len());
            assert!(drill.detail().starts_with(&format!("{moves} move")), "{}", drill.detail());
            assert!(drill.detail().ends_with(&format!("the optimum is {optimum}")));

            drill.again();
            assert_eq!(position(&drill), start);
            best.iter().for_each(|step| press(&drill, step.direction));
            assert_eq!(drill.advice(), "Perfect! No way is shorter");
        }
    });
}

#[test]
fn own_positions_come_with_the_costliest_first() {
    run(async {
        let player = Player::new();
        let (current, drill) = (player.launch(), open(&player));
        drill.set_own_positions(true);
        drill.start_stage("first-row", Size::clamped(3, 3));
        until(|| drill.advice() == "Fresh Positions").await;

        let mut shuffles = Vec::new();
        for detours in [20, 60, 40] {
            current.deal(player.setup("easy", 3));
            let game = current.game().game().clone();
            let solution = solver::quick(game.board(), game.goal()).unwrap().moves;
            player.play(&current, &[solution[0], solution[0].opposite()].repeat(detours));
            player.play(&current, &solution);
            stored(&current).await;
            shuffles.push(game.board().clone());
        }
        drill.start_stage("first-row", Size::clamped(3, 3));
        until(|| position(&drill) == shuffles[1]).await;
        drill.go_on();
        assert_eq!(position(&drill), shuffles[2]);
    });
}
