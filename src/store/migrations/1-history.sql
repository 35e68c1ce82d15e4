-- Days count from 1970-01-01 and seconds from midnight, both where the solve was made.
-- A uid is random, and names the same thing in every copy of the history.

CREATE TABLE categories (
    id INTEGER PRIMARY KEY,
    type TEXT NOT NULL,
    mode TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    picture INTEGER NOT NULL,
    UNIQUE (type, mode, width, height, picture)
);

CREATE TABLE sessions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid INTEGER NOT NULL UNIQUE,
    name TEXT,
    started INTEGER, -- NULL for a session that was read from a file
    import INTEGER
);

CREATE TABLE solves (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid INTEGER NOT NULL,
    category INTEGER NOT NULL,
    time_ms INTEGER NOT NULL,
    moves INTEGER,
    optimum INTEGER,
    day INTEGER,
    second INTEGER,
    session INTEGER,
    turn INTEGER, -- the order within the session, which no clock can upset
    practice INTEGER NOT NULL,
    marks INTEGER NOT NULL, -- 1 paused, 2 peeked, 4 random missing tile
    import INTEGER
);

CREATE INDEX solves_by_time ON solves (category, practice, time_ms, ifnull(moves, 1 << 32), day);
CREATE INDEX solves_by_moves ON solves (category, practice, ifnull(moves, 1 << 32), time_ms, day);
CREATE INDEX solves_by_day ON solves (category, practice, day, id, time_ms, moves);
CREATE INDEX solves_by_turn ON solves (session, turn, id, category, practice, time_ms, moves)
    WHERE session IS NOT NULL;

-- Apart from the solves, so that scanning those stays quick. See packing.rs.
CREATE TABLE recordings (
    solve INTEGER PRIMARY KEY,
    packed BLOB NOT NULL
);

CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL
);

-- What a solve was like before an import filled in its gaps.
CREATE TABLE amendments (
    import INTEGER NOT NULL,
    solve INTEGER NOT NULL,
    day INTEGER,
    second INTEGER,
    session INTEGER,
    turn INTEGER,
    marks INTEGER NOT NULL,
    optimum INTEGER,
    recorded INTEGER NOT NULL,
    PRIMARY KEY (import, solve)
) WITHOUT ROWID;

CREATE TABLE state (
    session INTEGER, -- the one that new solves join
    latest_solve INTEGER,
    offered_backup TEXT
);
INSERT INTO state DEFAULT VALUES;
