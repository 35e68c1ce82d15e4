use engine::average::Sample;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use rusqlite::Connection;

use crate::*;

/// Compares the series of every scope with what the table of solves says.
fn check(store: &Store, table: &Connection) {
    let sessions = store.sessions().unwrap().into_iter();
    let sessions = sessions.map(|session| {
        (Scope::Session(session.id), format!("AND session = {} ORDER BY turn", session.id.0))
    });
    for (scope, rest) in sessions.chain([(Scope::AllTime, "ORDER BY day, turn".to_owned())]) {
        let query = format!(
            "SELECT solves.id, time_ms, moves FROM solves JOIN categories ON category = categories.id
             WHERE width = 2 AND NOT practice {rest}, time_ms, moves"
        );
        let mut statement = table.prepare(&query).unwrap();
        let rows = statement.query_map([], |row| {
            Ok((
                SolveId(row.get(0)?),
                Sample { time: row.get(1)?, moves: row.get(2)?, ..Sample::default() },
            ))
        });
        let (ids, samples): (Vec<_>, _) = rows.unwrap().map(Result::unwrap).unzip();
        if scope == Scope::AllTime {
            assert_eq!(store.counts(category()).unwrap().ranked as usize, ids.len());
        }
        assert_eq!(store.series(category(), scope).unwrap(), Series { ids, samples }, "{scope:?}");
    }
    let current = store.series(category(), Scope::CurrentSession).unwrap().samples;
    let end = &current[current.len().saturating_sub(12)..];
    assert_eq!(store.latest_samples(category(), 12).unwrap(), end);
}

#[test]
fn series_follow_every_kind_of_change() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = open(&folder);
    let table = raw(&folder);
    let mut rng = StdRng::seed_from_u64(15);
    let mut deleted = Vec::new();
    for step in 0..60 {
        let date = |rng: &mut StdRng| format!("2021-05-{:02}", rng.random_range(1..=9));
        let some_id = rng.random_range(0..=store.solve_count().unwrap()) as i64;
        match rng.random_range(0..9) {
            kind @ (0 | 1) => {
                let count = rng.random_range(1..40);
                let rows = (0..count).map(|_| {
                    let last = if kind == 0 { date(&mut rng) } else { "1.0".to_owned() };
                    format!("{}.500;{};{last}", rng.random_range(1..99), rng.random_range(1..99))
                });
                import(&mut store, &file([RECORDS, SESSION][kind], &rows.collect::<Vec<_>>()));
            }
            2 => _ = store.undo_import(None, &mut |_| true).unwrap(),
            3 => deleted.extend(store.delete(SolveId(some_id)).unwrap()),
            4 => {
                if let Some(solve) = deleted.pop() {
                    store.restore(&solve).unwrap();
                }
            }
            5 => _ = store.start_session(day("2021-05-05")).unwrap(),
            6 => {
                let by_another_program = "UPDATE solves SET moves = NULL WHERE id = ?";
                table.execute(by_another_program, [some_id]).unwrap();
            }
            _ => {
                let mut solve = solve(step, 2);
                solve.marks.practice = rng.random_bool(0.3);
                solve.category.size = Size::clamped(rng.random_range(2..=3), 2);
                store.add(&at(noon(&date(&mut rng)), solve)).unwrap();
            }
        }
        check(&store, &table);
    }
    assert!(store.solve_count().unwrap() > 50, "the steps have left enough solves to compare");
}
