//! Opens the real window on the game that the preferences ask for, plays random moves, and prints
//! the microseconds that each took, from the input event to the board's finished render node.

use std::time::{Duration, Instant};

use engine::input::{Event, Options};
use engine::{Direction, Push};
use gtk::glib;
use gtk::prelude::*;
use quinze::model::support::time;
use quinze::ui::Application;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

const MOVES: usize = 500;
/// A record holder's pace.
const INTERVAL: Duration = Duration::from_millis(20);

async fn play(application: &Application, window: gtk::Window) -> Option<()> {
    glib::timeout_future_seconds(2).await;
    let game = application.model()?.current.game();
    // The board has the focus from the start.
    let board = &GtkWindowExt::focus(&window)?;

    let mut rng = StdRng::seed_from_u64(15);
    for _ in 0..MOVES {
        glib::timeout_future(INTERVAL).await;
        let is_possible =
            |&direction: &Direction| game.game().board().clone().push(Push::single(direction));
        let possible: Vec<Direction> = Direction::ALL.into_iter().filter(is_possible).collect();
        let event = Event::Key { direction: *possible.choose(&mut rng)?, whole_line: false };

        let began = Instant::now();
        game.input(event, time::now(), Options::default());
        let snapshot = gtk::Snapshot::new();
        board.parent()?.snapshot_child(board, &snapshot);
        snapshot.to_node()?;
        println!("{}", began.elapsed().as_micros());
    }
    assert_eq!(game.moves() as usize, MOVES);
    Some(())
}

fn main() -> glib::ExitCode {
    quinze::i18n::init();
    let application = Application::default();
    application.connect_window_added(|application, window| {
        let application = application.clone();
        let window = window.clone();
        glib::spawn_future_local(async move {
            play(&application, window).await;
            application.quit();
        });
    });
    application.run()
}
