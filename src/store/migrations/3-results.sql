-- Covering indexes take over from the packed blocks.
DROP TRIGGER solve_added;
DROP TRIGGER solve_changed;
DROP TRIGGER solve_removed;
DROP TABLE blocks;
DROP TABLE stale_blocks;
DROP INDEX solves_by_time;
DROP INDEX solves_by_moves;
DROP INDEX solves_by_turn;

ALTER TABLE solves ADD dnf INTEGER NOT NULL DEFAULT 0;
ALTER TABLE solves ADD memo_ms INTEGER;
ALTER TABLE solves ADD device INTEGER; -- 0 mouse, 1 keyboard, 2 touch
ALTER TABLE solves ADD picture_name TEXT;
ALTER TABLE solves ADD daily INTEGER;
ALTER TABLE amendments ADD memo_ms INTEGER;
ALTER TABLE amendments ADD device INTEGER;
ALTER TABLE amendments ADD picture_name TEXT;
ALTER TABLE amendments ADD daily INTEGER;
ALTER TABLE imports ADD changed INTEGER NOT NULL DEFAULT 1;
ALTER TABLE state ADD revision INTEGER; -- drawn anew by every change

CREATE INDEX solves_by_time ON solves (category, dnf, practice, time_ms, ifnull(moves, 1 << 32), day);
CREATE INDEX solves_by_moves ON solves (category, dnf, practice, ifnull(moves, 1 << 32), time_ms, day);
CREATE INDEX solves_by_day ON solves (category, practice, day, id, time_ms, moves, dnf);
CREATE INDEX solves_by_turn ON solves (session, turn, id, category, practice, time_ms, moves, dnf)
    WHERE session IS NOT NULL;
CREATE INDEX solves_by_uid ON solves (uid);
