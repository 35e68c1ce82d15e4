-- Displays rank apart, so a category names its display. SQLite cannot change a UNIQUE constraint,
-- which is why the table is made anew.
ALTER TABLE categories RENAME TO old_categories;
CREATE TABLE categories (
    id INTEGER PRIMARY KEY,
    type TEXT NOT NULL,
    mode TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    picture INTEGER NOT NULL,
    display TEXT NOT NULL DEFAULT 'numbers',
    UNIQUE (type, mode, width, height, picture, display)
);
INSERT INTO categories (id, type, mode, width, height, picture) SELECT * FROM old_categories;
DROP TABLE old_categories;
