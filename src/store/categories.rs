//! Categories, which solves refer to by number.

use engine::{Category, Explain, Message, Registry, Size};
use serde::{Deserialize, Serialize};

use crate::{Result, Store};

/// A category as the database and the backup spell it. Neither limits the modes or the sizes.
#[derive(Serialize, Deserialize)]
pub struct CategoryName {
    #[serde(rename = "type")]
    game_type: String,
    mode: String,
    width: usize,
    height: usize,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    picture: bool,
}

impl CategoryName {
    pub fn of(Category { game_type, mode, size, picture }: Category) -> Self {
        let (width, height) = (size.width().into(), size.height().into());
        Self { game_type: game_type.id().into(), mode: mode.id().into(), width, height, picture }
    }

    pub fn resolve(&self, registry: &Registry) -> Result<Category, Message> {
        Ok(Category {
            game_type: registry.game_type(&self.game_type).map_err(|error| error.message())?,
            mode: registry.mode(&self.mode).map_err(|error| error.message())?,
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
        let (mut rows, mut known) = (statement.query([])?, Vec::new());
        while let Some(row) = rows.next()? {
            if let Ok((id, game_type, mode, width, height, picture)) = row.try_into() {
                let name = CategoryName { game_type, mode, width, height, picture };
                known.extend(name.resolve(&store.registry).map(|category| (id, category)));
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
        let CategoryName { game_type, mode, width, height, picture } = CategoryName::of(category);
        // The row may exist although it is not listed, if the registry does not know its mode.
        let upsert = "INSERT INTO categories VALUES (NULL, ?, ?, ?, ?, ?)
                      ON CONFLICT DO UPDATE SET picture = picture RETURNING id";
        let name = (game_type, mode, width, height, picture);
        let id = store.db.query_row(upsert, name, |row| row.get(0))?;
        self.0.push((id, category));
        Ok(id)
    }
}
