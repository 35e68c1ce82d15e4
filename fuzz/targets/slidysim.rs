#![no_main]

use engine::{Classic, Goal, Registry};
use quinze_fuzz::OPTIONS;
use rusqlite::{Connection, OpenFlags};
use store::formats::slidysim;

libfuzzer_sys::fuzz_target!(|database: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, database).unwrap();
    let db = Connection::open_with_flags(&file, OpenFlags::SQLITE_OPEN_READ_ONLY).unwrap();
    if !slidysim::is_history(&db) {
        return;
    }
    _ = slidysim::for_each(&db, &OPTIONS, &Registry::default(), &mut |_| true, |_, attempt| {
        for solve in attempt.iter().map(|attempt| &attempt.solve).filter(|solve| !solve.dnf) {
            for puzzle in &solve.puzzles {
                assert_eq!(&puzzle.end(), Goal::of(&Classic, puzzle.start()).board());
            }
        }
        Ok(())
    });
});
