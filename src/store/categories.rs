//! Categories, which solves refer to by number.

use std::collections::HashMap;

use engine::{Category, Explain, Message, Registry, Size};
use rusqlite::{Connection, OptionalExtension, Params};

use crate::Result;

/// A category as it is stored, which may be one that the registry does not know.
#[derive(Clone, Debug)]
pub struct StoredCategory {
    pub game_type: String,
    pub mode: String,
    pub width: usize,
    pub height: usize,
    pub picture: bool,
}

impl StoredCategory {
    pub fn resolve(&self, registry: &Registry) -> std::result::Result<Category, Message> {
        Ok(Category {
            game_type: registry.game_type(&self.game_type).map_err(|error| error.message())?,
            mode: registry.mode(&self.mode).map_err(|error| error.message())?,
            size: Size::new(self.width, self.height).map_err(|error| error.message())?,
            picture: self.picture,
        })
    }
}

fn columns(category: Category) -> impl Params {
    let Category { game_type, mode, size, picture } = category;
    (game_type.id(), mode.id(), size.width(), size.height(), picture)
}

pub fn find(db: &Connection, category: Category) -> Result<Option<i64>> {
    let mut statement = db.prepare_cached(
        "SELECT id FROM categories WHERE (type, mode, width, height, picture) = (?, ?, ?, ?, ?)",
    )?;
    Ok(statement.query_row(columns(category), |row| row.get(0)).optional()?)
}

pub fn find_or_add(db: &Connection, category: Category) -> Result<i64> {
    if let Some(id) = find(db, category)? {
        return Ok(id);
    }
    db.execute("INSERT INTO categories VALUES (NULL, ?, ?, ?, ?, ?)", columns(category))?;
    Ok(db.last_insert_rowid())
}

pub fn all(db: &Connection) -> Result<HashMap<i64, StoredCategory>> {
    let mut statement =
        db.prepare_cached("SELECT id, type, mode, width, height, picture FROM categories")?;
    let rows = statement.query_map([], |row| {
        let (id, game_type, mode, width, height, picture) = row.try_into()?;
        Ok((id, StoredCategory { game_type, mode, width, height, picture }))
    })?;
    Ok(rows.collect::<rusqlite::Result<_>>()?)
}
