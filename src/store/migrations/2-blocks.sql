-- What statistics need of the solves, packed 1024 ids to a block. See blocks.rs.
CREATE TABLE blocks (
    block INTEGER NOT NULL,
    category INTEGER NOT NULL,
    packed BLOB NOT NULL,
    UNIQUE (category, block)
);

-- Blocks whose solves have changed since they were packed, whoever changed them.
CREATE TABLE stale_blocks (block INTEGER PRIMARY KEY);

CREATE TRIGGER solve_added AFTER INSERT ON solves BEGIN
    INSERT OR IGNORE INTO stale_blocks VALUES (new.id / 1024);
END;

CREATE TRIGGER solve_changed AFTER UPDATE ON solves BEGIN
    INSERT OR IGNORE INTO stale_blocks VALUES (old.id / 1024), (new.id / 1024);
END;

CREATE TRIGGER solve_removed AFTER DELETE ON solves BEGIN
    INSERT OR IGNORE INTO stale_blocks VALUES (old.id / 1024);
END;

INSERT INTO stale_blocks SELECT DISTINCT id / 1024 FROM solves;

-- The blocks take over from these two covering indexes.
DROP INDEX solves_by_day;
DROP INDEX solves_by_turn;
CREATE INDEX solves_by_turn ON solves (session, turn) WHERE session IS NOT NULL;
