//! Opens every puzzle of the ladder in turn, with numbers and then with pictures, and prints how
//! long it takes from Next until the puzzle is on the board. It needs no display.

use std::time::{Duration, Instant};

use engine::Registry;
use gtk::glib;
use quinze::model::history::{Folders, History};
use quinze::model::picture::{Artwork, Library};
use quinze::model::puzzles::{PuzzlePlayer, Stars};
use quinze::model::{Messages, Preferences, key};
use solver::puzzles::Puzzle;

/// No player is quicker. The next picture is decoded in this time.
const TIME_ON_EACH: Duration = Duration::from_millis(500);

/// The milliseconds for each puzzle after the first, the quickest first.
async fn open_all(player: &PuzzlePlayer) -> Vec<f64> {
    let mut times = Vec::new();
    player.open(Puzzle::default()).await;
    for puzzle in Puzzle::all().skip(1) {
        glib::timeout_future(TIME_ON_EACH).await;
        let began = Instant::now();
        player.open(puzzle).await;
        while player.game().board().artwork() == Artwork::Loading {
            glib::timeout_future(Duration::from_millis(1)).await;
        }
        times.push(began.elapsed().as_secs_f64() * 1000.0);
    }
    times.sort_by(f64::total_cmp);
    times
}

async fn measure() -> Result<(), Box<dyn std::error::Error>> {
    quinze::process::bundle::register_resources()?;
    let home = tempfile::tempdir()?;
    let folders = Folders { data: home.path().into(), spare: Vec::new(), old_spare: Vec::new() };
    let history = History::new(&Registry::default(), folders, Default::default);
    let stars = Stars::new(&history, &Messages::default());
    let preferences = Preferences::open()?;
    let library = Library::new(home.path().into());
    let solver = std::sync::Arc::new(solver::Solver::new(None));
    let player = PuzzlePlayer::new(&stars, &preferences, &library, &solver);

    println!("| the next puzzle is ready | median, ms | slowest, ms |\n|---|---|---|");
    for (name, has_pictures) in [("with numbers", false), ("with pictures", true)] {
        preferences.set(key::PUZZLE_PICTURES, has_pictures);
        let times = open_all(&player).await;
        println!("| {name} | {:.1} | {:.1} |", times[times.len() / 2], times[times.len() - 1]);
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if std::env::var("GSETTINGS_BACKEND").as_deref() != Ok("memory") {
        return Err(
            "set GSETTINGS_BACKEND=memory, so that your own settings stay as they are".into()
        );
    }
    glib::MainContext::default().block_on(measure())
}
