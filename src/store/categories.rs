//! Categories, which solves refer to by number.

use engine::{Category, Explain, Message, Numbers, Registry, Size, TileDisplay};
use rusqlite::Row;
use serde::{Deserialize, Serialize};

use crate::{Result, Store};

/// A category as the database and the backup spell it. Neither limits the modes or the sizes.
#[derive(Serialize, Deserialize)]
pub struct CategoryName {
    #[serde(rename = "type")]
    game_type: String,
    mode: String,
    #[serde(default = "usual_display", skip_serializing_if = "is_usual_display")]
    display: String,
    width: usize,
    height: usize,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    picture: bool,
}

fn usual_display() -> String {
    Numbers.id().to_owned()
}

fn is_usual_display(id: &str) -> bool {
    id == Numbers.id()
}

impl CategoryName {
    pub fn of(category: Category) -> Self {
        Self {
            game_type: category.game_type.id().to_owned(),
            mode: category.mode.id(),
            display: category.display.id().to_owned(),
            width: category.size.width().into(),
            height: category.size.height().into(),
            picture: category.picture,
        }
    }

    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        // Databases before version 4 have no such column.
        let display = match row.get("display") {
            Err(rusqlite::Error::InvalidColumnName(_)) => usual_display(),
            display => display?,
        };
        Ok(Self {
            game_type: row.get("type")?,
            mode: row.get("mode")?,
            display,
            width: row.get("width")?,
            height: row.get("height")?,
            picture: row.get("picture")?,
        })
    }

    pub fn resolve(&self, registry: &Registry) -> Result<Category, Message> {
        Ok(Category {
            game_type: registry.game_type(&self.game_type).map_err(|error| error.message())?,
            mode: registry.mode(&self.mode).map_err(|error| error.message())?,
            display: registry.display(&self.display).map_err(|error| error.message())?,
            size: Size::new(self.width, self.height).map_err(|error| error.message())?,
            picture: self.picture,
        })
    }
}

/// A history's categories that the registry knows, with their numbers, oldest first.
#[derive(Debug, Default)]
pub struct Categories(pub Vec<(i64, Category)>);

impl Categories {
    pub fn of(store: &Store) -> Result<Self> {
        Self::read(store, "ORDER BY id")
    }

    /// No solve can be read without its category, and the table's index is a second copy of them.
    pub fn of_damaged(store: &Store) -> Result<Self> {
        Self::of(store).or_else(|_| Self::read(store, "INDEXED BY sqlite_autoindex_categories_1"))
    }

    fn read(store: &Store, clause: &str) -> Result<Self> {
        let mut statement =
            store.db.prepare_cached(&format!("SELECT * FROM categories {clause}"))?;
        let mut rows = statement.query([])?;

        let mut known = Vec::new();
        while let Some(row) = rows.next()? {
            if let Ok(id) = row.get("id")
                && let Ok(name) = CategoryName::from_row(row)
                && let Ok(category) = name.resolve(&store.registry)
            {
                known.push((id, category));
            }
        }
        Ok(Self(known))
    }

    pub fn get(&self, id: i64) -> Option<Category> {
        self.0.iter().find(|(known, _)| *known == id).map(|&(_, category)| category)
    }

    pub fn id(&self, category: Category) -> Option<i64> {
        // The sizes go first because they are much quicker to compare.
        let is_same = |known: Category| known.size == category.size && known == category;
        self.0.iter().find(|(_, known)| is_same(*known)).map(|&(id, _)| id)
    }

    pub fn find_or_add(&mut self, store: &Store, category: Category) -> Result<i64> {
        if let Some(id) = self.id(category) {
            return Ok(id);
        }
        let name = CategoryName::of(category);
        // The row may exist although it is not listed, if the registry does not know its mode.
        let upsert = "INSERT INTO categories (type, mode, display, width, height, picture)
                      VALUES (?, ?, ?, ?, ?, ?)
                      ON CONFLICT DO UPDATE SET picture = picture RETURNING id";
        let values =
            (name.game_type, name.mode, name.display, name.width, name.height, name.picture);
        let id = store.db.query_row(upsert, values, |row| row.get(0))?;
        self.0.push((id, category));
        Ok(id)
    }
}
