//! The stars won in the ladder of puzzles.

use serde::{Deserialize, Serialize};

use crate::{Result, Store};

/// The best result in one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Award {
    /// The puzzle's number. A later release may have more puzzles, so any number is kept.
    pub puzzle: u32,
    pub stars: u8,
}

impl Award {
    pub(crate) fn is_valid(self) -> bool {
        self.puzzle > 0 && (1..=3).contains(&self.stars)
    }
}

impl Store {
    /// The best result in each puzzle that has been solved, in the order of the puzzles.
    pub fn awards(&self) -> Result<Vec<Award>> {
        let query = "SELECT puzzle, max(stars) FROM awards WHERE stars IN (1, 2, 3)
                     GROUP BY puzzle ORDER BY puzzle";
        let mut statement = self.db.prepare_cached(query)?;
        let mut rows = statement.query([])?;

        let mut awards = Vec::new();
        while let Some(row) = rows.next()? {
            // A bad value costs only its own row.
            if let Ok((puzzle, stars)) = row.try_into() {
                awards.push(Award { puzzle, stars });
            }
        }
        Ok(awards)
    }

    /// Keeps results that were won here. They stay even if an import with better ones is undone.
    pub fn add_awards(&mut self, awards: &[Award]) -> Result<()> {
        let insert = "INSERT INTO awards (puzzle, stars) SELECT ?1, ?2 WHERE NOT EXISTS (
            SELECT * FROM awards WHERE puzzle = ?1 AND stars BETWEEN ?2 AND 3 AND import IS NULL)";
        self.write(|store| {
            for award in awards {
                store.db.execute(insert, (award.puzzle, award.stars))?;
            }
            Ok(())
        })
    }

    /// Keeps those of a file's results that beat the stored ones. Returns whether any did.
    pub(crate) fn import_awards(&self, awards: &[Award], import: i64) -> Result<bool> {
        let mut insert = self.db.prepare(
            "INSERT INTO awards (puzzle, stars, import) SELECT ?1, ?2, ?3
             WHERE NOT EXISTS (SELECT * FROM awards WHERE puzzle = ?1 AND stars BETWEEN ?2 AND 3)",
        )?;
        let mut added = 0;
        for award in awards {
            added += insert.execute((award.puzzle, award.stars, import))?;
        }
        Ok(added > 0)
    }
}
