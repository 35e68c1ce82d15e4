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

-- A turn counted the solves of a session. It becomes a moment, which every solve has: see turn.rs.
DROP INDEX solves_by_day;
DROP INDEX solves_by_turn;

-- The old turns of a session are right if it was played on one computer at a time, so that none
-- occurs twice. Any other session goes by its moments, if it has them.
WITH
    kinds AS (
        SELECT
            session,
            min(solves.id) AS first_id,
            count(second) = count(*) AND (started IS NULL OR count(DISTINCT turn) < count(*))
                AS goes_by_moment
        FROM solves JOIN sessions ON sessions.id = session
        GROUP BY session
    ),
    places AS (
        SELECT
            id,
            session,
            ifnull((day * 86400 + second) * 1000, first_id) AS earliest,
            row_number() OVER (
                PARTITION BY session
                ORDER BY CASE WHEN goes_by_moment THEN day * 86400 + second END, turn, id
            ) AS place
        FROM solves JOIN kinds USING (session)
    ),
    turns AS (
        SELECT id, place + max(earliest - place) OVER (PARTITION BY session ORDER BY place) AS turn
        FROM places
        UNION ALL
        SELECT
            id,
            ifnull(
                (day * 86400 + ifnull(second, 0)) * 1000
                    + row_number() OVER (PARTITION BY day, second ORDER BY id) - 1,
                id
            )
        FROM solves WHERE session IS NULL
    )
UPDATE solves SET turn = turns.turn FROM turns WHERE turns.id = solves.id;

CREATE INDEX solves_by_day ON solves (category, practice, day, turn, time_ms, moves, dnf, session);
CREATE INDEX solves_by_turn ON solves (session, category, practice, turn, time_ms, moves, dnf)
    WHERE session IS NOT NULL;

-- An import may give a stored solve a penalty, its proper display, or the uid that its file has.
ALTER TABLE amendments ADD time_ms INTEGER;
ALTER TABLE amendments ADD dnf INTEGER;
ALTER TABLE amendments ADD category INTEGER;
ALTER TABLE amendments ADD practice INTEGER;
ALTER TABLE amendments ADD uid INTEGER;
UPDATE amendments SET (turn, time_ms, dnf, category, practice, uid) =
    (SELECT turn, time_ms, dnf, category, practice, uid FROM solves WHERE id = solve);

-- The sessions that an import made part of another, kept for its undo.
CREATE TABLE joined_sessions (
    id INTEGER NOT NULL,
    uid INTEGER NOT NULL,
    name TEXT,
    started INTEGER,
    import INTEGER,
    joined_by INTEGER NOT NULL
);

-- Each finished try at a drill. The origin is the solve that its position was taken from, if any.
CREATE TABLE drill_tries (
    drill TEXT NOT NULL,
    at_ms INTEGER NOT NULL, -- local time since 1970
    start TEXT NOT NULL,
    moves INTEGER NOT NULL,
    par INTEGER NOT NULL,
    helped INTEGER NOT NULL,
    repeated INTEGER NOT NULL,
    origin_day INTEGER,
    origin_time_ms INTEGER,
    origin_moves INTEGER,
    import INTEGER,
    UNIQUE (drill, at_ms, start, moves)
);

-- The stars won in the ladder of puzzles. A puzzle has a row for each time its result was bettered,
-- so that undoing an import brings back the result before it.
CREATE TABLE awards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    puzzle INTEGER NOT NULL,
    stars INTEGER NOT NULL,
    import INTEGER
);
