//! Tests that no game is lost, and that none ranks unless it was played once and without help.

use engine::{Board, Marks};

use super::*;
use crate::model::play::help::{Help, Request};
use crate::model::preferences::PlayStyle;

fn position(current: &CurrentGame) -> Board {
    current.game().game().board().clone()
}

fn accept_offer(player: &Player) {
    let Some(Post::Offer(offer)) = player.messages.take().pop() else {
        panic!("nothing is on offer");
    };
    (offer.accept)();
}

/// Plays on for twelve seconds, without getting anywhere.
fn dither(player: &Player, current: &CurrentGame) {
    player.play(current, &[Left, Right].repeat(7));
}

async fn dnfs(player: &Player) -> usize {
    player.history.finish();
    let read = player.history.write(|store| store.latest_samples(Default::default(), 9));
    read.await.unwrap().iter().filter(|sample| sample.dnf).count()
}

#[test]
fn the_daily_resumes_its_try_however_short_that_was() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        current.deal(player.setup("daily", 4));
        player.play(&current, &[Left, Right]);
        let moves = current.game().moves();
        current.deal(player.setup("easy", 4));

        let current = player.relaunch(current);
        current.deal(player.setup("daily", 4));
        assert_eq!((current.game().moves(), is_practice(&current)), (moves, false));
        current.deal(player.setup("daily", 4));
        assert_eq!((current.game().moves(), is_practice(&current)), (moves, false));
    });
}

#[test]
fn a_settings_reset_gives_no_second_try_at_the_daily() {
    run(async {
        let mut player = Player::new();
        let current = player.launch();
        current.deal(player.setup("daily", 2));
        player.solve_2x2(&current);
        stored(&current).await;

        player.preferences = Preferences::in_memory();
        player.preferences.set_setup(&player.setup("daily", 2));
        let current = player.relaunch(current);
        assert_eq!(current.game().setup().mode, Mode::EASY);
        current.deal(player.setup("daily", 2));
        assert!(is_practice(&current));
    });
}

#[test]
fn a_daily_whose_position_was_pasted_is_practice() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        current.deal(player.setup("daily", 4));
        current.deal_from(player.setup("easy", 4), Some(position(&current)));
        current.deal(player.setup("daily", 4));
        assert!(is_practice(&current));
    });
}

#[test]
fn a_left_game_is_practice_once_a_position_on_its_way_was_pasted() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        let solution = solver::quick(&position(&current), current.game().game().goal());
        let moves = solution.unwrap().moves;
        player.play(&current, &moves[..6]);
        let copied = position(&current);
        player.play(&current, &moves[6..12]);

        current.new_game();
        current.deal_from(current.chosen(), Some(copied));
        accept_offer(&player);
        assert_eq!((current.game().moves(), is_practice(&current)), (12, true));
    });
}

#[test]
fn with_dnfs_on_a_hint_does_not_drop_a_bad_solve() {
    run(async {
        let player = Player::new();
        player.preferences.set(key::COUNT_DNFS, true);
        let current = player.launch();
        dither(&player, &current);
        Help::new(&current).request(Request::Hint);
        current.new_game();
        assert_eq!(dnfs(&player).await, 1);

        accept_offer(&player);
        assert_eq!(dnfs(&player).await, 1);
    });
}

#[test]
fn a_game_that_is_given_up_is_not_marked_as_paused() {
    run(async {
        let player = Player::new();
        player.preferences.set(key::COUNT_DNFS, true);
        let current = player.launch();
        dither(&player, &current);
        current.new_game();

        player.history.finish();
        let dnf = player.history.write(|store| store.entry(store::SolveId(1))).await;
        let dnf = dnf.unwrap().unwrap();
        assert!(dnf.dnf && !dnf.marks.paused);
    });
}

#[test]
fn a_pause_stops_the_memo_clock_and_hides_the_tiles() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        let game = current.game();
        current.deal(player.setup("blindfold", 3));
        player.wait(2000);
        game.pause();
        player.wait(60_000);
        assert_eq!((game.elapsed(), game.game().shows_tiles()), (2000, false));

        game.resume(game.now());
        player.wait(1000);
        assert_eq!((game.elapsed(), game.game().shows_tiles()), (3000, true));
    });
}

#[test]
fn a_solve_whose_save_outlived_a_kill_is_stored_only_once() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        player.start(&current, "easy");
        player.play(&current, &[Left]);
        let saved = || fs::read_to_string(player.save_file()).unwrap_or_default();
        until(|| saved().contains(r#""solution":"L""#)).await;
        let last_save = saved();
        player.play(&current, &[Left]);
        stored(&current).await;

        // This is the disk after a kill between storing the solve and removing the save.
        let launch_after_kill = |current| {
            player.quit(current);
            fs::write(player.save_file(), &last_save).unwrap();
            player.launch()
        };

        // The game is finished again before the history could tell that it has the solve.
        let current = launch_after_kill(current);
        current.game().toggle_pause();
        player.play(&current, &[Left]);
        stored(&current).await;
        assert_eq!(player.history.write(|store| store.solve_count()).await.unwrap(), 1);

        let current = launch_after_kill(current);
        until(|| current.game().phase() == Phase::Ready).await;
        assert!(current.left_games().is_empty());
    });
}

#[test]
fn a_save_of_any_length_opens() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        dither(&player, &current);
        let moves = current.game().moves();
        current.finish();

        let save = fs::read_to_string(player.save_file()).unwrap();
        fs::write(player.save_file(), " ".repeat(33 << 20) + &save).unwrap();
        assert_eq!(player.relaunch(current).game().moves(), moves);
    });
}

#[test]
fn a_left_game_can_be_continued_after_a_restart_which_takes_its_dnf_back() {
    run(async {
        let player = Player::new();
        player.preferences.set(key::COUNT_DNFS, true);
        let current = player.launch();
        dither(&player, &current);
        let left_position = position(&current);
        current.deal(player.setup("easy", 3));
        assert_eq!(dnfs(&player).await, 1);

        let current = player.relaunch(current);
        assert!(current.has_left_games());
        current.continue_game(current.left_games()[0].notes.id);
        assert_eq!(position(&current), left_position);
        assert!(!is_practice(&current) && !current.has_left_games());
        assert_eq!(dnfs(&player).await, 0);

        let current = player.relaunch(current);
        assert_eq!(position(&current), left_position);
        assert_eq!(fs::read_dir(player.folder.path().join("left-games")).unwrap().count(), 0);
    });
}

#[test]
fn many_short_games_push_out_neither_a_long_one_nor_the_daily_try() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        current.deal(player.setup("daily", 4));
        player.play(&current, &[Left, Right]);
        current.deal(player.setup("easy", 20));
        for _ in 0..3 {
            dither(&player, &current);
        }
        current.game().pause();

        // The clocks of the short games run on after they are left, and soon pass the long one's.
        player.preferences.set(key::STRICT_CLOCK, true);
        for _ in 0..20 {
            current.deal(player.setup("easy", 4));
            dither(&player, &current);
        }

        let current = player.relaunch(current);
        let left = current.left_games();
        assert_eq!(left.len(), 11);
        assert_eq!(left[9].game.setup().size.width(), 20);
        assert!(left[10].game.daily().is_some());
    });
}

#[test]
fn the_guide_of_another_game_leaves_a_continued_one_ranked() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        let help = Help::new(&current);
        current.deal(player.setup("easy", 5));
        dither(&player, &current);
        current.deal(player.setup("easy", 4));
        help.request(Request::Guide);

        current.continue_game(current.left_games()[0].notes.id);
        current.game().resume(current.game().now());
        assert!(!help.guiding());
        assert!(!is_practice(&current));
    });
}

#[test]
fn a_position_copied_from_a_fewest_moves_game_is_recognised_after_an_undo() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        current.deal(player.setup("fewest-moves", 4));
        player.play(&current, &[Left, Right, Up, Down, Left]);
        let copied = current.game().position_to_copy();
        while current.game().can_undo() {
            current.game().undo(current.game().now());
        }

        current.mark_seen(&copied.parse().unwrap());
        assert!(is_practice(&current));
    });
}

#[test]
fn a_game_that_cannot_be_saved_after_it_is_continued_keeps_its_old_file() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        current.deal(player.setup("easy", 5));
        dither(&player, &current);
        current.deal(player.setup("easy", 4));
        let current = player.relaunch(current);

        // No file can take the place of a folder.
        let blocked = player.save_file();
        until(|| std::fs::remove_file(&blocked).is_ok() && std::fs::create_dir(&blocked).is_ok())
            .await;
        current.continue_game(current.left_games()[0].notes.id);
        player.quit(current);

        std::fs::remove_dir(&blocked).unwrap();
        assert_eq!(player.launch().left_games()[0].game.setup().size.width(), 5);
    });
}

#[test]
fn a_replay_of_its_shuffle_makes_an_untouched_game_practice() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        current.mark_seen(&NEARLY_SOLVED.parse().unwrap());
        assert!(!is_practice(&current));
        current.mark_seen(&position(&current));
        assert!(is_practice(&current));
    });
}

#[test]
fn a_daily_try_that_an_earlier_release_noted_in_the_settings_is_used() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        current.deal(player.setup("daily", 4));
        let entry = format!("0 classic {}", position(&current));
        player.preferences.set(key::DAILY_PUZZLES_TRIED, vec![entry]);

        let current = player.relaunch(current);
        current.deal(player.setup("daily", 4));
        assert!(is_practice(&current));
    });
}

#[test]
fn a_strict_clock_runs_on_through_a_pause_and_while_the_game_is_left() {
    run(async {
        let player = Player::new();
        player.preferences.set_play_style(PlayStyle::SpeedSolving);
        let current = player.launch();
        let game = current.game();
        dither(&player, &current);
        let before = game.elapsed();

        game.pause();
        player.wait(5000);
        assert!(game.clock_runs_on() && !game.game().shows_tiles());
        current.new_game();
        player.wait(2000);
        accept_offer(&player);
        game.resume(game.now());

        assert_eq!(game.elapsed(), before + 7000);
        assert_eq!(game.game().marks(), Marks::default());
        assert_eq!(dnfs(&player).await, 0);
    });
}

#[test]
fn with_a_strict_clock_a_game_goes_on_as_practice_and_is_one_dnf_after_any_break() {
    run(async {
        for kind_of_break in ["suspend", "quit", "kill", "left"] {
            let player = Player::new();
            player.preferences.set_play_style(PlayStyle::SpeedSolving);
            let mut current = player.launch();
            dither(&player, &current);
            let moves = current.game().moves();

            match kind_of_break {
                "suspend" => current.game().interrupt(),
                "quit" => current = player.relaunch(current),
                "kill" => {
                    current.save();
                    current.services().saves.close();
                    fs::remove_file(player.folder.path().join("game.lock")).unwrap();
                    current = player.launch();
                    while dnfs(&player).await == 0 {}
                }
                _ => {
                    current.new_game();
                    current = player.relaunch(current);
                    current.continue_game(current.left_games()[0].notes.id);
                }
            }
            assert_eq!(current.game().moves(), moves, "{kind_of_break}");
            assert!(is_practice(&current) && !current.game().clock_runs_on(), "{kind_of_break}");
            assert_eq!(dnfs(&player).await, 1, "{kind_of_break}");
        }
    });
}
