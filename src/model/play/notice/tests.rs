use std::rc::Rc;

use engine::Direction::{Down, Left, Right, Up};

use super::*;
use crate::model::Counters;
use crate::model::play::current_game::testing::{Player, stored};
use crate::model::play::help::Request;
use crate::model::preferences::{PlayStyle, Showing};
use crate::model::support::testing::{run, until};

#[test]
fn the_notice_follows_a_hard_game_which_gives_nothing_away() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        let game = current.game();
        let notice = player.notice(&current);
        player.start(&current, "hard");
        assert_eq!(notice.title(), "Hard");
        assert!(game.can_copy());

        player.play(&current, &[Left]);
        game.set_peeking(true);
        assert!(!notice.shown());
        assert!(!game.can_copy() && !game.can_hint() && !game.can_show_solution());

        game.check(game.now());
        assert_eq!(notice.title(), "Not yet");

        player.play(&current, &[Left]);
        game.check(game.now());
        stored(&current).await;
        assert_eq!(notice.figures(), "0:01.0 · 2 moves");
    });
}

#[test]
fn every_run_opens_with_the_welcome_and_only_the_first_explains_the_game() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        let first = player.notice(&current);
        let second = player.notice(&current);
        assert!(first.welcomes() && second.welcomes());
        assert_eq!([first.title(), second.title()], ["Slide the tiles into order", ""]);

        current.new_game();
        assert_eq!(first.title(), "");
    });
}

#[test]
fn each_new_board_offers_the_other_things_to_do_but_not_to_a_speed_solver() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        let notice = player.notice(&current);
        for mode in ["gentle", "easy"] {
            current.deal(player.setup(mode, 4));
            assert!(notice.welcomes());
            player.play(&current, &[Left, Right]);
            assert!(!notice.shown());
        }

        current.new_game();
        notice.set_minimal(true);
        assert!(!notice.shown());

        notice.set_minimal(false);
        player.preferences.set(key::SHOW_SESSION, true);
        current.new_game();
        assert!(!notice.shown());
    });
}

#[test]
fn a_win_shows_the_figures_of_the_play_style_and_leaves_with_the_next_shuffle() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        let notice = player.notice(&current);
        assert_eq!(player.preferences.play_style(), Some(PlayStyle::Standard));

        for (style, figures, title) in [
            (PlayStyle::Relaxed, "", "Your first solve!"),
            (PlayStyle::Standard, "0:01.0 · 2 moves", ""),
            (PlayStyle::SpeedSolving, "0:01.000 · 2 moves · 2.000 TPS", ""),
        ] {
            player.preferences.set_play_style(style);
            assert_eq!(player.preferences.play_style(), Some(style));
            player.start(&current, "easy");
            assert!(notice.title().is_empty() && !notice.has_result());

            player.play(&current, &[Left, Left]);
            stored(&current).await;
            assert_eq!([notice.headline(), notice.figures()], ["Solved!", figures]);
            assert_eq!(notice.title(), title);
        }

        player.preferences.set(key::SHOW_TPS, Showing::AfterSolve);
        assert_eq!(player.preferences.play_style(), None);
    });
}

#[test]
fn a_gentle_game_ends_with_neither_a_time_nor_an_optimum() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        let notice = player.notice(&current);
        player.start(&current, "gentle");
        player.play(&current, &[Down, Up, Left, Left]);
        stored(&current).await;
        assert_eq!(notice.figures(), "4 moves");
    });
}

#[test]
fn a_remark_joins_the_result_and_is_spoken_alone() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        let notice = player.notice(&current);
        assert!(!notice.add_remark("Too early"));

        player.start(&current, "easy");
        player.play(&current, &[Left, Left]);
        stored(&current).await;
        assert!(notice.add_remark("New best average"));
        assert!(notice.body().ends_with("!\nNew best average"));
        assert_eq!(notice.spoken(), "New best average");
    });
}

#[test]
fn the_guide_speaks_once_for_each_move() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        let notice = player.notice(&current);
        player.start(&current, "easy");
        notice.sources().help.request(Request::Guide);

        let heard = Rc::new(RefCell::new(Vec::new()));
        let ear = heard.clone();
        notice.connect_spoken_notify(move |notice| ear.borrow_mut().push(notice.spoken()));
        player.play(&current, &[Down, Up]);
        assert_eq!(heard.borrow().len(), 2, "{heard:?}");
        assert!(heard.borrow()[1].starts_with(&notice.title()));
    });
}

#[test]
fn a_game_names_a_missing_tile_that_is_not_the_last() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        let notice = player.notice(&current);
        let counters = Counters::new(&current, &player.preferences);
        current.deal_from(player.setup("easy", 3), "7 5 6/2 3 0/8 1 9".parse().ok());
        assert_eq!(notice.title(), "Tile 4 is missing");

        player.play(&current, &[Up]);
        assert!(!notice.shown());
        assert_eq!(counters.status(), "Tile 4 is missing · Practice");
    });
}

#[test]
fn a_daily_win_has_its_streak_and_its_optimum() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        let notice = player.notice(&current);
        current.deal(player.setup("daily", 2));
        player.solve_2x2(&current);
        until(|| notice.title() == "1 day in a row" && !notice.body().is_empty()).await;
        assert!(notice.offers_copy() && notice.body().contains("short"), "{}", notice.body());
    });
}

#[test]
fn a_blindfold_game_shows_its_memo_time_and_keeps_its_device() {
    run(async {
        let player = Player::new();
        let current = player.launch();
        let notice = player.notice(&current);
        player.preferences.set(key::SHOW_TPS, Showing::Always);
        let counters = Counters::new(&current, &player.preferences);

        player.start(&current, "blindfold");
        player.wait(6000);
        player.play(&current, &[Left, Left]);
        assert_eq!(counters.status(), "Blindfold · Memo 0:07.0 · Practice");

        current.game().check(player.time.get());
        stored(&current).await;
        assert_eq!(notice.figures(), "0:08.0 · 2 moves · 2.000 TPS · Memo 0:07.0");
        assert_eq!(counters.status(), "Blindfold · Practice");
        assert_eq!(current.last_solve().unwrap().device, Some(engine::Device::Keyboard));
    });
}
