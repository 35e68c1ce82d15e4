mod fairness;

use std::fs;
use std::time::Duration;

use engine::Direction::{Down, Left, Right, Up};
use engine::input::{Event, Options};
use engine::{Ending, Message, Mode, Phase, Rules, Situation};

use super::testing::{NEARLY_SOLVED, Player, stored};
use super::*;
use crate::model::support::messages::Post;
use crate::model::support::testing::{run, until};

fn is_practice(current: &CurrentGame) -> bool {
    current.game().game().marks().practice
}

#[test]
fn the_game_and_the_preferences_follow_each_other() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        player.preferences.set(key::WIDTH, 5);
        assert_eq!(current.game().name(), "Classic 5×4");
        player.start(&current, "marathon-5");
        assert_eq!(current.game().position_to_copy(), NEARLY_SOLVED);
        assert_eq!(current.chosen(), player.setup("easy", 3));
    });
}

#[test]
fn a_solve_is_stored_with_no_widget_looking_and_only_then_does_its_save_go() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        player.start(&current, "easy");
        player.play(&current, &[Left]);
        let saved = || fs::read_to_string(player.save_file()).unwrap_or_default();
        until(|| saved().contains(r#""solution":"L""#)).await;
        // The history's writer is kept busy, as by a slow disk.
        let (release, held) = std::sync::mpsc::channel::<()>();
        drop(player.history.write(move |_| Ok(held.recv())));
        player.play(&current, &[Left]);
        current.new_game();
        glib::timeout_future(Duration::from_millis(50)).await;
        assert!(saved().contains(r#""solution":"L""#));
        drop(release);
        until(|| saved().contains(r#""started":false"#)).await;
        assert_eq!(player.history.read(|store| store.solve_count()).await.unwrap(), 1);
    });
}

#[test]
fn the_optimum_is_stored_although_the_next_game_starts_at_once() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        player.start(&current, "fewest-moves");
        player.play(&current, &[Down, Up, Left, Left]);
        current.new_game();
        let id = stored(&current).await.id;
        until(|| current.imp().result.borrow().as_ref().unwrap().optimum.is_some()).await;
        let entry = player.history.write(move |store| store.entry(id)).await.unwrap().unwrap();
        assert_eq!((entry.moves, entry.optimum), (Some(4), Some(2)));
    });
}

#[test]
fn an_unfinished_game_comes_back_paused_and_a_second_window_keeps_its_own() {
    run(async {
        let player = Player::new();
        let first = player.launch();
        let second = player.launch();
        player.start(&first, "easy");
        player.play(&first, &[Left]);
        player.start(&second, "easy");
        player.play(&second, &[Left, Left]);
        stored(&second).await;
        second.services().saves.close();
        first.services().saves.close();
        let game =
            Game::from_json(&fs::read(player.save_file()).unwrap(), &player.registry).unwrap();
        assert_eq!((game.phase(), game.moves()), (Phase::Paused, 1));
    });
}

#[test]
fn a_damaged_save_is_set_aside_and_a_failing_one_is_reported_once() {
    run(async {
        let player = Player::new();
        fs::write(player.save_file(), "{").unwrap();
        let current = player.launch();
        let posts = player.messages.take();
        assert!(
            matches!(&posts[..], [Post::Alert { body, .. }] if body.contains("game-damaged-1"))
        );
        assert_eq!(fs::read(player.folder.path().join("game-damaged-1.json")).unwrap(), b"{");

        until(|| player.save_file().exists()).await;
        fs::remove_file(player.save_file()).unwrap();
        fs::create_dir_all(player.save_file().join("in the way")).unwrap();
        current.new_game();
        let post = player.messages.next().await;
        assert!(
            matches!(post, Some(Post::Toast(text)) if text.starts_with("Cannot save the game"))
        );
        current.new_game();
        current.services().saves.close();
        glib::timeout_future(Duration::from_millis(10)).await;
        assert!(player.messages.take().is_empty());
    });
}

#[test]
fn a_game_of_ten_seconds_is_offered_back_and_a_shorter_one_is_not() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        for (time, offers) in [(9_999, 0), (10_000, 1)] {
            player.start(&current, "easy");
            player.play(&current, &[Left]);
            player.wait(time);
            current.new_game();
            current.new_game();
            let posts = player.messages.take();
            assert_eq!(posts.len(), offers);
            if let [Post::Offer(offer)] = &posts[..] {
                (offer.accept)();
            }
        }
        assert_eq!((current.game().phase(), current.game().elapsed()), (Phase::Paused, 10_000));
    });
}

#[test]
fn giving_up_is_a_dnf_if_the_player_wants_and_bringing_the_game_back_undoes_it() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        let give_up = || {
            player.play(&current, &[Left, Right].repeat(6));
            current.new_game();
        };
        let attempts_come_to = async |count| {
            let read = || player.history.read(|store| store.latest_samples(Default::default(), 9));
            while read().await.unwrap().len() != count {}
            read().await.unwrap()
        };
        give_up();
        player.preferences.set(key::COUNT_DNFS, true);
        current.new_game();
        give_up();
        assert!(attempts_come_to(1).await[0].dnf);

        let bring_back = || match player.messages.take().pop() {
            Some(Post::Offer(offer)) => (offer.accept)(),
            _ => panic!("nothing is on offer"),
        };
        bring_back();
        attempts_come_to(0).await;
        // This time the game comes back before its DNF has been stored.
        current.new_game();
        bring_back();
        player.history.record(1, Solve::default(), Default::default()).await.unwrap();
        assert!(!attempts_come_to(1).await[0].dnf);
    });
}

#[test]
fn the_key_for_a_new_game_first_checks_a_hidden_board() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        for (mode, moves, phase) in [
            ("hard", &[Left, Left][..], Phase::Solved),
            ("hard", &[Left], Phase::Ready),
            ("blindfold", &[Left, Left], Phase::Solved),
            ("blindfold", &[Left], Phase::Lost),
            ("blindfold", &[], Phase::Ready),
            ("easy", &[Left], Phase::Ready),
        ] {
            player.start(&current, mode);
            player.play(&current, moves);
            current.check_or_deal(player.time.get());
            assert_eq!((current.game().phase(), is_practice(&current)), (phase, phase.is_over()));
        }
    });
}

#[test]
fn only_the_first_try_of_a_daily_puzzle_counts_and_help_is_a_try() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        current.deal(player.setup("daily", 4));
        let today = current.game().position_to_copy();
        current.deal(player.setup("daily", 4));
        assert!(!is_practice(&current));
        current.game().mark_practice();
        current.deal(player.setup("daily", 4));
        assert!(is_practice(&current));
        assert_eq!(current.game().position_to_copy(), today);
        player.wait(24 * 3_600_000);
        current.deal(player.setup("daily", 4));
        assert!(!is_practice(&current));
        assert_ne!(current.game().position_to_copy(), today);
    });
}

#[test]
fn a_click_right_after_a_solve_starts_nothing_unless_the_delay_is_off() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        for (delays, after, phase) in
            [(true, 499, Phase::Solved), (true, 500, Phase::Ready), (false, 0, Phase::Ready)]
        {
            player.preferences.set(key::NEW_GAME_DELAY, delays);
            player.start(&current, "easy");
            player.play(&current, &[Left, Left]);
            current.click_for_next(player.time.get() + after);
            assert_eq!(current.game().phase(), phase);
        }
    });
}

#[test]
fn a_click_leaves_a_finished_picture_whole_and_the_main_button_deals_the_next() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        current.deal(Setup { picture: Some("pond".to_owned()), ..player.setup("easy", 2) });
        player.solve_2x2(&current);
        current.click_for_next(player.time.get() + 60_000);
        assert!(current.game().shows_finished_picture());

        current.deal_next();
        assert_eq!(current.game().setup().picture.as_deref(), Some("planets"));
    });
}

#[test]
fn a_game_typed_during_a_stall_keeps_its_time_or_else_does_not_rank() {
    run(async {
        for events_were_seen_before in [true, false] {
            let player = Player::new();
            let current = player.launch();
            current.deal(player.setup("easy", 4));
            let game = current.game();
            let typed_at = player.time.get() as u32;
            if events_were_seen_before {
                game.time_of_event(typed_at);
            }
            player.wait(30_000);
            for (direction, after) in [(Left, 0), (Right, 0), (Left, 11_500), (Right, 11_500)] {
                let key = Event::Key { direction, whole_line: false };
                game.input(key, game.time_of_event(typed_at + after), Options::default());
            }
            assert_eq!(is_practice(&current), !events_were_seen_before);
            assert_eq!(game.game().puzzles()[0].end_time() == 11_500, events_were_seen_before);
        }
    });
}

/// It is won when 7 is home, whatever the other tiles do, and lost with the third move.
const SEVEN_IN_TWO: Rules = Rules {
    id: "seven-in-two",
    name: || Message::new(None, "Seven in Two", None),
    judge: judge_seven_in_two,
    ..Rules::ORDINARY
};

fn judge_seven_in_two(situation: &Situation) -> Option<Ending> {
    if situation.moves >= 3 {
        return Some(Ending::Lost);
    }
    let seven = engine::Tile::new(7)?;
    let is_home = situation.board.tile(situation.goal.home(seven)) == Some(seven);
    if is_home { Some(Ending::Won) } else { None }
}

#[test]
fn a_mode_that_is_only_registered_is_won_and_lost_by_its_own_rules() {
    run(async {
        let mut player = Player::new();
        player.registry = player.registry.with_mode(Mode::new(&SEVEN_IN_TWO));
        let current = player.launch();
        let notice = player.notice(&current);
        for (moves, phase, title) in [
            (&[Left][..], Phase::Solved, "Solved!"),
            (&[Down, Up, Down], Phase::Lost, "Not solved"),
        ] {
            player.start(&current, "seven-in-two");
            player.play(&current, moves);
            assert_eq!(
                (current.game().phase(), current.game().game().is_at_goal()),
                (phase, false)
            );
            stored(&current).await;
            assert_eq!(notice.headline(), title);
            assert_eq!(current.last_solve().unwrap().dnf, phase == Phase::Lost);
        }
    });
}

#[test]
fn the_save_outlasts_a_solve_that_can_be_written_nowhere() {
    run(async {
        let player = Player::new();
        let spare = player.folder.path().join("spare");
        let database = player.folder.path().join("history.db");
        fs::write(&spare, "").unwrap();
        fs::create_dir(&database).unwrap();
        let current = player.launch();
        player.start(&current, "easy");
        player.play(&current, &[Left]);
        let saved = || fs::read_to_string(player.save_file()).unwrap_or_default();
        until(|| saved().contains(r#""solution":"L""#)).await;
        player.play(&current, &[Left]);
        until(|| current.imp().unsettled.get() == 0).await;
        current.new_game();
        current.finish();
        assert_eq!((player.history.solves_at_risk(), player.history.recorder().unsaved()), (1, 1));
        assert!(saved().contains(r#""solution":"L""#));

        fs::remove_dir(&database).unwrap();
        player.history.recorder().save_waiting();
        until(|| player.history.solves_at_risk() == 0).await;
    });
}
